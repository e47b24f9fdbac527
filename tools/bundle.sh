#!/usr/bin/env bash
# Makes a folder that can be copied anywhere and needs only glibc (this machine's or newer) and a GPU driver.
# shellcheck source=tools/common.sh
. "$(dirname "$0")/common.sh"

peers=false
xvfb=false
sets=(build window bundle)
for option; do
    case $option in
    --peers) peers=true sets+=(peers) ;;
    --xvfb) xvfb=true sets+=(xvfb) ;;
    *) refuse_option "$option" ;;
    esac
done
[[ $(distribution) == debian ]] || die "The bundle is made on Debian or Ubuntu; it then runs on any distribution."
need "${sets[@]}"

build=$(readlink -m "${BUILD_DIR:-$root/build-bundle}")
bundle=${BUNDLE_DIR:-$root/bundle}
[[ ! -e $bundle || -e $bundle/lib/clgauge-cli ]] || die "$bundle is not a bundle, so it is not replaced."
make_scratch
stage=$scratch/bundle

# shellcheck source=tools/bundle/libraries.sh
. "$root/tools/bundle/libraries.sh"
# shellcheck source=tools/bundle/data.sh
. "$root/tools/bundle/data.sh"

# add_program FILE: it goes beside its libraries, as deep as bin/ so that its relative paths hold.
add_program() {
    local name=${1##*/}
    install -D -s "$1" "$stage/lib/$name"
    link_to_bundle "$stage/lib/$name" . "${@:2}"
    rm -f "$stage/bin/$name"
    install "$root/tools/bundle/launch.sh" "$stage/bin/$name"
}

add_peers() {
    add_program "$build/tools/peers/clgauge-peers" ../libexec/clgauge/loader
    add_program /usr/bin/clpeak ../libexec/clgauge/loader
    add_program /usr/bin/clinfo ../libexec/clgauge/loader
    credit /usr/bin/clpeak /usr/bin/clinfo /usr/include/vkFFT.h /usr/include/boost/compute.hpp
}

add_xvfb() {
    local program folder=$stage/libexec/xvfb
    for program in /usr/bin/{Xvfb,xkbcomp}; do
        install -D -t "$folder" "$program"
        link_to_bundle "$folder/${program##*/}" ../../lib
        credit "$program"
    done
    # Xvfb has xkbcomp's folder compiled in. This names the working directory in as many bytes.
    LC_ALL=C sed -i 's|\x00/usr/bin\x00|\x00././././\x00|' "$folder/Xvfb"
    mkdir "$folder/xkb"
    cp -rL /usr/share/X11/xkb/{compat,geometry,keycodes,symbols,types} "$folder/xkb"
    install -D -m 644 -t "$folder/xkb/rules" /usr/share/X11/xkb/rules/evdev
    credit /usr/share/X11/xkb/rules/evdev
    install "$root/tools/bundle/with-xvfb.sh" "$stage/bin/with-xvfb"
}

configure --prefix=/ --bindir=bin --libexecdir=libexec --datadir=share --localedir=share/locale \
    -Dgui=true -Dtools=$peers
compile
meson install -C "$build" --no-rebuild --quiet --strip --destdir "$stage" >&2
install -D -m 644 -t "$stage/share/doc/clgauge" "$root/LICENSE"

add_program "$stage/bin/clgauge"
add_program "$stage/bin/clgauge-cli"
# The loader is kept off the worker's RUNPATH, so that the doctor sees the one that other programs get.
link_to_bundle "$stage/libexec/clgauge/clgauge-worker" ../../lib
link_to_bundle "$stage/libexec/clgauge/clgauge-export.so" ../../lib
add_data
if $peers; then add_peers; fi
if $xvfb; then add_xvfb; fi
add_licences

rm -rf "$bundle"
mv "$stage" "$bundle"
say "$bundle holds $(du -sm --apparent-size "$bundle" | cut -f 1) MiB. Run bin/clgauge or bin/clgauge-cli in it."
