# The steps of CI that use the drivers of real GPUs. Sourced by .ci/run, after conformance.sh.
# shellcheck shell=bash

ALL_GLES=$GLES,gles-compute
DESKTOP_SHIMS=(renoir navi21 navi31 nouveau)
MOBILE_SHIMS=(adreno530 adreno630 mali-t860 mali-g52 mali-g610 v3d intel)

# For each name of .ci/on-driver, what its GLES device is called, and its Vulkan device if any.
declare -A GLES_DEVICE=(
    [renoir]="radeonsi, renoir" [navi21]="radeonsi, navi21" [navi31]="radeonsi, navi31"
    [nouveau]=NV134 [adreno530]=FD530 [adreno630]=FD630 [mali-t860]=Mali-T860 [mali-g52]=Mali-G52
    [mali-g610]=Mali-G610 [v3d]="V3D 4.2" [intel]="TGL GT2"
)
declare -A VULKAN_DEVICE=(
    [renoir]="RADV RENOIR" [navi21]="RADV NAVI21" [navi31]="RADV NAVI31"
    [adreno630]="Turnip Adreno (TM) 630" [intel]="TGL GT2"
)
# Midgard's compiler takes minutes over these private tables, which are meant for software drivers.
declare -A LEFT_OUT=([mali-t860]='^(histogram|splat)/.*/serial/')

# Takes backends. The quick level leaves some algorithms out, so add one case of each.
quick_and_each_algorithm() {
    {
        "$BUILD/gpgpu-bench" list --level quick --backend "$1"
        one_of_each_kind default "$1" | grep -v -e /caps= -e /tuned/
    } | sort -u
}

backends_of() {
    echo "$ALL_GLES${VULKAN_DEVICE[$1]:+,vulkan}"
}

# Takes a driver on a no-op shim, a folder with cases.txt, and options. Wrong results are certain
# there, so the exit status 1 says nothing. Intel's timer never answers.
check_on_shim() {
    .ci/on-driver "$1" true # fetches it, in plain sight
    .ci/on-driver "$1" "$BUILD/gpgpu-bench" check -o "$2" --backend "$(backends_of "$1")" "${@:3}" \
        --disable EXT_disjoint_timer_query,timestamps >"$2/output.txt" 2>&1 ||
        [ $? = 1 ] || { cat "$2/output.txt" && false; }
    .ci/judge_shim.py "$1" "$2" --gles "${GLES_DEVICE[$1]}" --vulkan "${VULKAN_DEVICE[$1]-}"
}

compile_and_issue() {
    local folder=$BUILD/conformance/$1
    rm -rf "$folder"
    mkdir -p "$folder"
    quick_and_each_algorithm "$(backends_of "$1")" |
        grep -Ev "${LEFT_OUT[$1]:-^$}" >"$folder/cases.txt"
    check_on_shim "$1" "$folder" --caselist "$folder/cases.txt"
}

# Takes a driver, and options for the judge.
judge_tuned_shaders() {
    local folder=$BUILD/conformance/$1-tuned selection=(--variant tuned --size 2^20)
    rm -rf "$folder"
    mkdir -p "$folder"
    "$BUILD/gpgpu-bench" list --backend "$(backends_of "$1")" "${selection[@]}" >"$folder/cases.txt"
    check_on_shim "$1" "$folder" "${selection[@]}"
    .ci/judge_statistics.py "$1" "$folder/results.json" "${@:2}"
}

on_shims() {
    for driver; do
        compile_and_issue "$driver"
        judge_tuned_shaders "$driver"
    done
}

# Takes a driver that computes, and options.
execute_on() {
    # shellcheck disable=SC2034 # for conform
    local ON_DRIVER=(.ci/on-driver "$1")
    conform "$@" --backend "$ALL_GLES" --caselist <(quick_and_each_algorithm "$ALL_GLES")
}

step_hardware() {
    on_shims "${DESKTOP_SHIMS[@]}"
    # Under another name llvmpipe gets the shaders and the tuning that are meant for real GPUs.
    force_gl_renderer=board execute_on es31 --require-driver '^OpenGL ES 3\.1 '
    execute_on virgl --require-driver '^virgl' --expect-file .ci/virgl-failures.csv
}

# Not among the default steps: the first time, it builds Mesa.
step_mobile() {
    on_shims "${MOBILE_SHIMS[@]}"
}

# Not a check: rewrites .ci/waves.csv.
step_waves() {
    for driver in "${DESKTOP_SHIMS[@]}" "${MOBILE_SHIMS[@]}"; do
        judge_tuned_shaders "$driver" --write
    done
}
