# Fetches and builds drivers into a cache that all checkouts share. Sourced by .ci/on-driver.
# apt keeps its lists there too, so the system's Mesa and apt sources stay as they are.
# shellcheck shell=bash

CACHE=${XDG_CACHE_HOME:-$HOME/.cache}/gpgpu-bench/drivers
MESA_BUILD_PACKAGES="bison flex glslang-tools libdrm-dev libexpat1-dev python3-mako
    python3-packaging python3-yaml xz-utils zlib1g-dev"

# Runs make_NAME in the empty folder $CACHE/NAME, unless that has been done. Other callers wait.
provide() (
    mkdir -p "$CACHE"
    exec 9>"$CACHE/$1.lock" >&2 </dev/null
    flock 9
    if [ ! -e "$CACHE/$1/complete" ]; then
        echo "Preparing $CACHE/$1"
        rm -rf "${CACHE:?}/$1"
        mkdir "$CACHE/$1"
        cd "$CACHE/$1" || exit
        "make_$1"
        touch complete
    fi
)

private_apt() {
    apt-get -qq -o Dir::Etc::SourceList="$CACHE/apt/sources.list" -o Dir::Etc::SourceParts=- \
        -o Dir::State::Lists="$CACHE/apt/lists" -o Dir::Cache="$CACHE/apt" \
        -o APT::Sandbox::User="$(id -un)" -t bookworm-backports "$@"
}

# shellcheck disable=SC2016 # the format is apt's
make_apt() {
    local mirror
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Codename: bookworm' |
        sed -n 1p)
    [ -n "$mirror" ] || fail "apt knows no mirror of Debian 12; has apt-get update been run?"
    mkdir -p lists/partial archives/partial
    printf '%s\n' "deb $mirror bookworm main" "deb $mirror bookworm-backports main" \
        "deb-src $mirror bookworm-backports main" >sources.list
    private_apt update --error-on=any
}

# Unpacks the named packages, without their dependencies, into the working directory.
unpack() {
    provide apt
    private_apt download "$@"
    for package in ./*.deb; do
        dpkg-deb --extract "$package" .
        rm "$package"
    done
}

make_desktop() {
    unpack mesa-drm-shim mesa-libgallium mesa-vulkan-drivers libegl-mesa0 libgbm1 libdrm2 \
        libdrm-amdgpu1 libdrm-intel1 libdrm-radeon1
    ln -s usr/lib/*-linux-* lib
    ln -s usr/share share
}

make_virgl() {
    unpack virgl-server libvirglrenderer1 libepoxy0 libva2 libva-drm2
    ln -s usr/lib/*-linux-* lib
}

# Configures Mesa's source in ./work with the given options, and builds a target.
# Without optimisation the build is much shorter.
build_mesa() (
    local prefix=$PWD
    install_packages "$MESA_BUILD_PACKAGES"
    mkdir work
    cd work || exit
    unpack meson
    private_apt source --download-only mesa
    tar -xf mesa_*.orig.tar.xz --strip-components=1
    export PYTHONPATH=$PWD/usr/lib/python3/dist-packages PATH=$PWD/usr/bin:/usr/bin:$PATH
    meson setup build --prefix "$prefix" --libdir lib --buildtype plain --wrap-mode nodownload \
        -Db_ndebug=true -Dllvm=disabled -Dplatforms= -Dglx=disabled -Dgbm=disabled "${@:2}"
    nice ninja -C build "$1"
)

# Debian packages no shims for these GPUs.
make_mobile() {
    build_mesa install -Dtools=drm-shim -Dglvnd=enabled -Dgallium-drivers=panfrost,freedreno,v3d \
        -Dvulkan-drivers=freedreno
    rm -r work
}

# Only the shim: Intel's drivers need LLVM to build, and the desktop packages have them.
make_intel() {
    local shim=src/intel/tools/libintel_noop_drm_shim.so
    build_mesa $shim -Dtools=drm-shim,intel -Dgallium-drivers= -Dvulkan-drivers=
    install -D -t lib work/build/$shim
    rm -r work
}
