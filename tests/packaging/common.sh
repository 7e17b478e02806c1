# Sourced by the packaging tests: a scratch folder to work in, and ways to check.
# shellcheck shell=bash
set -euo pipefail

root=$(readlink -f "$(dirname "$0")/../..")
# shellcheck source=scripts/packages.sh
. "$root/scripts/packages.sh"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# expect_text PHRASE COMMAND...: the command succeeds and prints the phrase.
expect_text() {
    local output
    output=$("${@:2}") || fail "${*:2}"
    [[ $output == *"$1"* ]] || fail "${*:2} printed no '$1' but: $output"
}

# expect_passes BACKENDS COMMAND...: a reduction and a scan pass on each backend of the list.
expect_passes() {
    local backend
    rm -rf "$work/out/results"
    "${@:2}" run --workload reduce,scan --variant tuned --size 1000 --backend "$1" \
        --sample-time 0.001 --timeout 600 -o results >/dev/null
    for backend in ${1//,/ }; do
        [ "$(grep -c "^[a-z]*/[a-z]*/$backend/.*,pass," "$work/out/results/results.csv")" = 2 ] ||
            fail "two cases should have passed on $backend"
    done
}

mkdir "$work/out"
