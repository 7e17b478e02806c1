#!/bin/sh
# Starts the bundled gpgpu-bench, with a spare for each library that this machine lacks.
set -eu

self=$0
if [ -L "$self" ]; then
    self=$(readlink -f "$self")
fi
case $self in
*/*) bundle=$(CDPATH='' cd -- "${self%/*}/" && pwd -P) ;;
*) bundle=$(pwd -P) ;;
esac
program=$bundle/libexec/gpgpu-bench

# A spare may need another that is missing too, so the dynamic linker is asked until none is.
tried=
while needs=$(LD_TRACE_LOADED_OBJECTS=1 "$program" 2>/dev/null); do
    before=$tried
    for spare in "$bundle"/spare/*; do
        name=${spare##*/}
        case "$tried" in *"/$name/"*) continue ;; esac
        case "$needs" in
        *"$name => not found"*)
            export LD_LIBRARY_PATH="${LD_LIBRARY_PATH:+$LD_LIBRARY_PATH:}\$ORIGIN/../spare/$name"
            tried=$tried/$name/
            ;;
        esac
    done
    if [ "$tried" = "$before" ]; then
        break
    fi
done

# Workers start from /proc/self/exe, which must be the program itself.
exec "$program" "$@"
