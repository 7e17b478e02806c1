# The steps of CI that run `check` on other drivers and in other ways. Sourced by .ci/run.
# shellcheck shell=bash

BUILD=${BUILD:-build}
GLES=fragment,feedback,scatter
SWIFTSHADER=/usr/lib/chromium/vk_swiftshader_icd.json
ON_DRIVER=() # a command that `conform` runs the program under

# Takes a name for the results, and options. Prints the summary only if something is wrong.
conform() {
    local folder=$BUILD/conformance/$1 start=$SECONDS summary
    shift
    if ! summary=$("${ON_DRIVER[@]}" "$BUILD/gpgpu-bench" check -o "$folder" --timeout 30 \
        "$@"); then
        echo "$summary"
        return 1
    fi
    echo "$folder: passed in $((SECONDS - start)) s"
}

# The quick level leaves out the algorithms that use subgroups.
conform_vulkan() {
    conform "$@" --backend vulkan --skips .ci/large-sizes.txt
}

# The tests have run the default level on llvmpipe and lavapipe.
step_drivers() {
    MESA_LOADER_DRIVER_OVERRIDE=zink GALLIUM_DRIVER=zink LIBGL_ALWAYS_SOFTWARE=1 \
        conform zink --level quick --backend $GLES,gles-compute --require-driver zink
    GALLIUM_DRIVER=softpipe conform softpipe --level quick --backend $GLES \
        --require-driver softpipe
    LP_NATIVE_VECTOR_WIDTH=128 conform_vulkan subgroup-4 --require-driver 'llvmpipe.* 128 bits'
    LP_NATIVE_VECTOR_WIDTH=512 conform_vulkan subgroup-16 --require-driver 'llvmpipe.* 512 bits'
    VK_DRIVER_FILES=$SWIFTSHADER conform_vulkan swiftshader --require-driver SwiftShader
}

# Under another name llvmpipe gets the shaders and the tuning that are meant for real GPUs.
# With the case list, `unsupported` fails too.
step_weak() {
    force_gl_renderer=board conform weakest --limits minimum --disable all --validate \
        --require-driver '^board$' --require-driver 'Vulkan.*llvmpipe' \
        --caselist <("$BUILD/gpgpu-bench" list --level quick)
    conform half-floats --level quick --backend scatter --disable EXT_float_blend
}

step_validate() {
    conform validate-gles --level quick --backend $GLES --validate --require-driver llvmpipe
    conform validate-gles-compute --filter '*/gles-compute/*' --validate --require-driver llvmpipe
    LP_NATIVE_VECTOR_WIDTH=256 conform_vulkan validate-subgroup-8 --validate \
        --require-driver 'llvmpipe.* 256 bits'
}

step_sanitize() {
    local BUILD=$BUILD-sanitize
    rm -rf "$BUILD"
    meson setup "$BUILD" -Db_sanitize=address,undefined -Db_lundef=false -Doptimization=0 \
        -Dc_args=-fno-sanitize-recover=all
    ninja -C "$BUILD" gpgpu-bench tests/support/libkeep_loaded.so
    # Without abort_on_error, criterion passes a test that leaks. The leak checker guesses at the
    # layout of a driver's thread-local storage, and now and then crashes on that.
    local -x LD_PRELOAD
    local -x ASAN_OPTIONS=abort_on_error=1:verify_asan_link_order=0:intercept_tls_get_addr=0
    LD_PRELOAD=$(realpath "$BUILD/tests/support/libkeep_loaded.so")
    meson test -C "$BUILD" --print-errorlogs backends kernels bench execute "array files" reports statistics
    conform sanitize --level quick
}

# One case of modest size for each op, backend, algorithm, type and weaker device. Takes a level
# and backends.
one_of_each_kind() {
    "$BUILD/gpgpu-bench" list --level "$1" --backend "$2" | awk -F/ '
        { kind = $1 $2 $3 $4 $5 ($NF ~ /^caps=/ ? $NF : "") }
        $6 > 100 && $6 < 11000 && !seen[kind]++'
}
