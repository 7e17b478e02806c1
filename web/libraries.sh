# Fetches the C libraries that the program uses, and compiles them to WebAssembly, into a cache that
# all checkouts share. Sourced by web/build. Their own build systems would spend many minutes on
# configuration tests, so this file gives the answers for Emscripten.
# shellcheck shell=bash

CACHE=${XDG_CACHE_HOME:-$HOME/.cache}/gpgpu-bench/web
POOL=${DEBIAN_MIRROR:-https://deb.debian.org/debian}/pool/main

# fetch URL SHA256: prints the path of the file in the cache.
fetch() {
    local file=$CACHE/downloads/$2
    if [ ! -e "$file" ]; then
        curl --fail --silent --show-error --location --retry 2 --create-dirs -o "$file.$$" "$1" ||
            return
        if ! echo "$2 $file.$$" | sha256sum --check --status; then
            echo "$1 does not have the checksum that it is pinned to" >&2
            return 1
        fi
        mv "$file.$$" "$file"
    fi
    echo "$file"
}

# notice TITLE FILE...
notice() {
    printf '======== %s ========\n\n' "$1"
    cat "${@:2}"
    echo
}

# enter PATH SHA256 LICENCE...: unpacks one of Debian's upstream archives, and goes into it.
enter() {
    local archive name=${1##*/}
    name=${name%.orig.*}
    archive=$(fetch "$POOL/$1" "$2")
    mkdir "$LIBRARIES/work/$name"
    cd "$LIBRARIES/work/$name" || return
    tar -xf "$archive" --strip-components=1
    notice "${name/_/ }, unchanged, from Debian's pool/main/$1" "${@:3}" >>"$LIBRARIES/licences.txt"
}

# compile_files FLAGS FILE...
# shellcheck disable=SC2086 # the flags are split on purpose
compile_files() {
    printf '%s\n' "${@:2}" | xargs -P"$(nproc)" -n8 emcc -c -Os -w -I"$INCLUDE" -I. $1
}

# fill TEMPLATE NAME=VALUE...: prints it with each @NAME@ replaced. A NAME alone turns on the line
# that defines it on condition.
fill() {
    local pair edits=()
    for pair in "${@:2}"; do
        edits+=(-e "s|@${pair%%=*}@|${pair#*=}|g" -e "s/^#\(cmake\|meson\)define ${pair%%=*}\b/#define ${pair%%=*}/")
    done
    sed "${edits[@]}" -e '/^#\(cmake\|meson\)define/d' "$1"
}

make_zlib() {
    enter z/zlib/zlib_1.2.13.dfsg.orig.tar.bz2 \
        71feb7947e3c00ef125f83b79a4e529bde31171e5babe48b391f06758d1ab0a1 LICENSE
    cp zlib.h zconf.h "$INCLUDE"
    compile_files "" adler32.c compress.c crc32.c deflate.c inf{fast,late,trees}.c trees.c \
        uncompr.c zutil.c
}

make_png() {
    enter libp/libpng1.6/libpng1.6_1.6.39.orig.tar.gz \
        a00e9d2f2f664186e4202db9299397f851aea71b36a35e74910b8820e380d441 LICENSE
    cp scripts/pnglibconf.h.prebuilt "$INCLUDE/pnglibconf.h"
    cp png.h pngconf.h "$INCLUDE"
    rm pngtest.c
    compile_files "" png*.c
}

# Only its decoder.
make_jpeg() {
    enter libj/libjpeg-turbo/libjpeg-turbo_2.1.5.orig.tar.gz \
        254f3642b04e309fee775123133c6464181addc150499561020312ec61c1bf7c LICENSE.md README.ijg
    fill jconfig.h.in JPEG_LIB_VERSION=62 VERSION=2.1.5 LIBJPEG_TURBO_VERSION_NUMBER=2001005 \
        BITS_IN_JSAMPLE=8 D_ARITH_CODING_SUPPORTED MEM_SRCDST_SUPPORTED >"$INCLUDE/jconfig.h"
    fill jconfigint.h.in BUILD= INLINE=inline THREAD_LOCAL= CMAKE_PROJECT_NAME=libjpeg-turbo \
        VERSION=2.1.5 SIZE_T=4 >jconfigint.h
    fill jversion.h.in COPYRIGHT_YEAR=1991-2023 >jversion.h
    cp jpeglib.h jmorecfg.h jerror.h "$INCLUDE"
    compile_files "" jaricom.c jcomapi.c jerror.c jidct*.c jmemmgr.c jmemnobs.c jquant?.c \
        jsimd_none.c jutils.c jd{apimin,apistd,arith,atasrc,coefct,color,dctmgr,huff,input}.c \
        jd{mainct,marker,master,merge,phuff,postct,sample}.c
}

make_jansson() {
    enter j/jansson/jansson_2.14.orig.tar.gz \
        c739578bf6b764aa0752db9a2fdadcfe921c78f1228c7ec0bb47fa804c55d17b LICENSE
    fill src/jansson_config.h.in json_inline=inline json_have_long_long=1 json_have_localeconv=0 \
        json_have_atomic_builtins=0 json_have_sync_builtins=0 >"$INCLUDE/jansson_config.h"
    cp src/jansson.h "$INCLUDE"
    echo '#define HAVE_STDINT_H 1' >jansson_private_config.h
    compile_files -DHAVE_CONFIG_H src/*.c
}

make_csv() {
    enter libc/libcsv/libcsv_3.0.3+dfsg.orig.tar.gz \
        06fddfaca720a4be7603bad63eb1833bca5b6c5a69b42b1c518a02cda2a73aef COPYING.LESSER
    cp csv.h "$INCLUDE"
    compile_files "" libcsv.c
}

make_pcre2() {
    local files
    enter p/pcre2/pcre2_10.42.orig.tar.gz \
        c33b418e3b936ee3153de2c61cc638e7e4fe3156022a5c77d0711bcbb9d64f1f LICENCE
    cp src/config.h.generic config.h
    cp src/pcre2.h.generic "$INCLUDE/pcre2.h"
    cp src/pcre2_chartables.c.dist src/pcre2_chartables.c
    # All but its tools, and the files that others include.
    mapfile -t files < <(printf '%s\n' src/pcre2_*.c |
        grep -Ev 'dftables|fuzzsupport|jit_(match|misc|test)|printint|ucptables')
    compile_files "-DHAVE_CONFIG_H -DHAVE_MEMMOVE -DPCRE2_CODE_UNIT_WIDTH=8 -DSUPPORT_UNICODE" \
        "${files[@]}"
}

glib_public_config() {
    fill glib/glibconfig.h.in GLIB_HAVE_ALLOCA_H GLIB_USING_SYSTEM_PRINTF \
        GLIB_MAJOR_VERSION=2 GLIB_MINOR_VERSION=74 GLIB_MICRO_VERSION=6 \
        gint16=short 'gint16_modifier="h"' 'gint16_format="hi"' 'guint16_format="hu"' \
        gint32=int 'gint32_modifier=""' 'gint32_format="i"' 'guint32_format="u"' \
        'gint64=long long' 'gint64_modifier="ll"' 'gint64_format="lli"' 'guint64_format="llu"' \
        'gint64_constant=(val##LL)' 'guint64_constant=(val##ULL)' glib_extension= \
        glib_{void_p,long,size_t,ssize_t}=4 g{long,int,size}bits=32 glib_gp{i,ui}_cast= \
        glib_{size,intptr}_type_define=long glib_msize_type=LONG g{size,ssize,intptr}_modifier='"l"' \
        g{size,uintptr}_format='"lu"' g{ssize,intptr}_format='"li"' g_{pid,pollfd}_format='"i"' \
        g_bs_native=LE g_bs_alien=BE g_byte_order=G_LITTLE_ENDIAN g_threads_impl_def=POSIX \
        'glib_os=#define G_OS_UNIX' 'glib_vacopy=#define G_VA_COPY va_copy' g_pid_type=int \
        g_pollin=1 g_pollpri=2 g_pollout=4 g_pollerr=8 g_pollhup=16 g_pollnval=32 \
        g_dir_separator=/ g_searchpath_separator=:
}

glib_private_config() {
    printf '#define HAVE_%s 1\n' ALIGNED_ALLOC CODESET DIRENT_H GMTIME_R LANGINFO_CODESET \
        LANGINFO_TIME LOCALTIME_R LSTAT MMAP POLL POSIX_MEMALIGN PTHREAD_CONDATTR_SETCLOCK \
        READLINK SETENV SIG_ATOMIC_T STDINT_H STPCPY STRERROR_R STRSIGNAL SYS_RESOURCE_H \
        SYS_SELECT_H SYS_TIME_H TIMEGM UNSETENV VASPRINTF WCHAR_H
    printf '#define %s\n' '_GNU_SOURCE 1' 'USE_SYSTEM_PRINTF 1' 'THREADS_POSIX 1' 'SIZEOF_CHAR 1' \
        {SIZEOF_{INT,VOID_P,WCHAR_T},ALIGNOF_{GUINT32,UNSIGNED_LONG}}' 4' 'ALIGNOF_GUINT64 8' \
        GLIB_{BINARY,INTERFACE}_AGE' 0' {GETTEXT_PACKAGE,GLIB_{LOCALE,CHARSETALIAS}_DIR}' "glib"'
}

# Without GObject and GIO, and the parts that are for other systems or that nothing here uses.
make_glib() {
    enter g/glib2.0/glib2.0_2.74.6.orig.tar.xz \
        069cf7e51cd261eb163aaf06c8d1754c6835f31252180aff5814e5afc7757fbc COPYING
    glib_public_config >"$INCLUDE/glibconfig.h"
    glib_private_config >config.h
    cp --parents glib/*.h glib/deprecated/*.h "$INCLUDE"
    cp glib/glib.h "$INCLUDE"
    rm glib/*win32*.c glib/g{bookmarkfile,journal-private,scanner,stdio-private,tester}.c
    # With gettext's header left out, GLib translates nothing.
    compile_files '-Iglib -D_LIBINTL_H -DGLIB_COMPILATION -DG_LOG_DOMAIN="GLib"' glib/g*.c \
        glib/libcharset/localcharset.c
}

emscripten_notices() {
    notice "Emscripten's runtime" <(sed 's/^Copyright.*/Copyright 2010-2022 The Emscripten Authors/' LICENSE)
    notice musl "$(em-config EMSCRIPTEN_ROOT)/system/lib/libc/musl/COPYRIGHT"
}

# Sets LIBRARIES to a folder with libraries.a, include/ and licences.txt. Other callers wait.
provide_libraries() {
    local version
    version=$({ emcc -dumpversion && cat web/libraries.sh; } | sha256sum)
    LIBRARIES=$CACHE/${version:0:12}
    INCLUDE=$LIBRARIES/include
    mkdir -p "$CACHE"
    (
        flock 9
        [ ! -e "$LIBRARIES/complete" ] || exit 0
        echo "Compiling libraries into $LIBRARIES, once"
        rm -rf "$LIBRARIES"
        mkdir -p "$LIBRARIES/work" "$INCLUDE"
        emscripten_notices >"$LIBRARIES/licences.txt"
        for library in zlib png jpeg jansson csv pcre2 glib; do
            "make_$library"
        done
        cd "$LIBRARIES" || exit
        emar qcs libraries.a work/*/*.o
        rm -r work
        touch complete
    ) 9>"$CACHE/lock"
}
