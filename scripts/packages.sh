# The packages that the project needs, and how to get Debian's. Sourced by quickstart and CI.
# shellcheck shell=sh disable=SC2034 # the lists are for those scripts

LIBRARY_PACKAGES="libglib2.0-dev libjansson-dev libpng-dev libjpeg-dev libcsv-dev libegl-dev
    libgles-dev libvulkan-dev libshaderc-dev spirv-tools glslang-dev zlib1g-dev"
BUILD_PACKAGES="gcc g++ meson ninja-build pkg-config $LIBRARY_PACKAGES
    libegl-mesa0 libgl1-mesa-dri mesa-vulkan-drivers"
WEB_PACKAGES="emscripten meson ninja-build pkg-config curl ca-certificates xz-utils bzip2"
TEST_PACKAGES="git make libcriterion-dev vulkan-validationlayers chromium chromium-driver locales
    python3-numpy python3-pil python3-selenium python3-scipy libbenchmark-tools"

# BUILD_PACKAGES by other names.
FEDORA_PACKAGES="gcc meson ninja-build pkgconf-pkg-config glib2-devel jansson-devel libpng-devel
    libjpeg-turbo-devel libcsv-devel zlib-devel libglvnd-devel vulkan-loader-devel libshaderc-devel
    mesa-libEGL mesa-dri-drivers mesa-vulkan-drivers"
ARCH_PACKAGES="gcc meson ninja pkgconf glib2 jansson libpng libjpeg-turbo zlib libglvnd
    vulkan-headers vulkan-icd-loader shaderc mesa vulkan-swrast"

has_command() {
    command -v "$1" >/dev/null
}

has_apt() {
    has_command apt-get && has_command dpkg-query
}

# A package also counts as there if an installed one provides it, as pkgconf does pkg-config.
missing_packages() {
    present=$(dpkg-query -W -f '${db:Status-Status} ${Package} ${Provides} \n' |
        sed -n 's/^installed / /p' | tr ',' ' ')
    for package in $1; do
        case "$present" in
        *" $package "*) ;;
        *) printf ' %s' "$package" ;;
        esac
    done
}

as_root() {
    if [ "$(id -u)" = 0 ]; then
        "$@"
    else
        sudo "$@"
    fi
}

# Takes one list of names, separated by white space.
# shellcheck disable=SC2086 # lists are split on purpose
install_packages() {
    if ! has_apt; then
        echo "There is no apt here, so nothing is installed. This takes what Debian 12 calls:" $1
        return
    fi
    missing=$(missing_packages "$1")
    if [ -z "$missing" ]; then
        return
    fi
    if [ "$(id -u)" != 0 ] && ! has_command sudo; then
        echo "Packages are missing, and there is no sudo. As root, run: apt-get install$missing"
        return 1
    fi
    echo "Installing the missing packages:$missing"
    # One unreachable source fails the update, though the others may have all that is needed.
    as_root apt-get update || echo "Going on with the package lists as they are."
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends $missing
}
