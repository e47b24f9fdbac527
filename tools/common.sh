# shellcheck shell=bash
# Sourced by every script: where things lie, and how to build. Standard output is left to the product.
set -euo pipefail

root=$(readlink -f "$(dirname "${BASH_SOURCE[0]}")/..")
build=$(readlink -m "${BUILD_DIR:-$root/build}")

say() {
    printf '%s\n' "$@" >&2
}

die() {
    say "$@"
    exit 1
}

refuse_option() {
    say "There is no option \"$1\". See ./dev help."
    exit 2
}

# configure [MESON_OPTION…]: meson is heard only when it fails.
# The window and the tests need more packages, so a new folder has them only when they are asked for.
configure() {
    local log command=(setup "$build" "$root" -Dgui=false -Dtests=false)
    if [[ -f $build/build.ninja ]]; then
        command=(configure "$build")
    fi
    log=$(meson "${command[@]}" "$@" 2>&1) || die "$log"
}

# compile [TARGET…]
compile() {
    ninja -C "$build" "$@" >&2
}

# Sets $scratch to a new folder that is removed when the script ends.
make_scratch() {
    scratch=$(mktemp -d -t clgauge-XXXXXX)
    trap 'rm -rf "$scratch"' EXIT
}

# copy_sources FOLDER: the working tree, without anything built from it.
copy_sources() {
    mkdir -p "$1"
    tar -C "$root" --exclude=.git --exclude='./build*' --exclude=./bundle --exclude=./dist -c . |
        tar -C "$1" -x
}

# with_display COMMAND…: runs it on an X server and a session bus of its own.
with_display() {
    env -u WAYLAND_DISPLAY NO_AT_BRIDGE=1 GSETTINGS_BACKEND=memory \
        xvfb-run -a -s '-screen 0 1280x800x24 -noreset' dbus-run-session -- "$@"
}

# shellcheck source=tools/packages.sh
. "$root/tools/packages.sh"
