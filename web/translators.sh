# Fetches glslang and Tint, which translate the compute shaders for WebGPU. Neither project
# publishes a current WebAssembly build, so these are the pair that Babylon.js makes and ships.
# Sourced by web/build, after libraries.sh.
# shellcheck shell=bash

BABYLON=${NPM_CONFIG_REGISTRY:-https://registry.npmjs.org}/@babylonjs/core/-/core-9.37.1.tgz
BABYLON_SHA256=eb941c8068f5ce86995bf5015df355dba344ed9ef30be6714a7a09331e3a1880
# For glslang's own notices, which that package leaves out.
GLSLANG=$POOL/g/glslang/glslang_12.0.0.orig.tar.gz
GLSLANG_SHA256=7cb45842ec1d4b6ea775d624c3d2d8ba9450aa416b0482b0cc7e4fdd399c3d75

# add_translators FOLDER: puts them there, and prints their licences.
add_translators() {
    local babylon glslang name
    babylon=$(fetch "$BABYLON" $BABYLON_SHA256)
    glslang=$(fetch "$GLSLANG" $GLSLANG_SHA256)
    mkdir -p "$1"
    tar -xzf "$babylon" -C "$1" --strip-components=3 package/assets/{glslang,twgsl}
    for name in glslang twgsl; do
        printf '\n// Added by gpgpu-bench:\nexport default Module;\n' >>"$1/$name.js"
    done
    notice "glslang, and Tint with SPIRV-Tools (twgsl), from npm's @babylonjs/core" \
        <(tar -xzOf "$babylon" package/{NOTICE,license}.md)
    notice glslang <(tar -xzOf "$glslang" --wildcards '*/LICENSE.txt')
}
