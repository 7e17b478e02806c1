# The Debian packages that the project needs, and how to get them. Sourced by quickstart and CI.
# shellcheck shell=sh disable=SC2034 # the lists are for those scripts

LIBRARY_PACKAGES="libglib2.0-dev libjansson-dev libpng-dev libjpeg-dev libcsv-dev libegl-dev
    libgles-dev libvulkan-dev libshaderc-dev spirv-tools glslang-dev zlib1g-dev"
BUILD_PACKAGES="gcc g++ meson ninja-build pkg-config $LIBRARY_PACKAGES
    libegl-mesa0 libgl1-mesa-dri mesa-vulkan-drivers"
WEB_PACKAGES="emscripten meson ninja-build pkg-config curl ca-certificates xz-utils bzip2"
TEST_PACKAGES="git make libcriterion-dev vulkan-validationlayers chromium chromium-driver locales
    python3-numpy python3-pil python3-selenium python3-scipy libbenchmark-tools"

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
    if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
        echo "There is no apt here. Going on, in the hope that you have what Debian calls:" $1
        return
    fi
    missing=$(missing_packages "$1")
    if [ -z "$missing" ]; then
        return
    fi
    if [ "$(id -u)" != 0 ] && ! command -v sudo >/dev/null; then
        echo "Packages are missing, and there is no sudo. As root, run: apt-get install$missing"
        return 1
    fi
    echo "Installing the missing packages:$missing"
    # One unreachable source fails the update, though the others may have all that is needed.
    as_root apt-get update || echo "Going on with the package lists as they are."
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends $missing
}
