#!/usr/bin/env bash
# install.sh WAY: installs clgauge one way, outside the checkout, removes what built it, then uses it.
# Each way is a whole build, so .ci/run calls this and meson test does not.
# shellcheck source=tools/common.sh
. "$(dirname "$0")/../../tools/common.sh"

make_scratch
sources=$scratch/work/clgauge
build=$scratch/work/build
mkdir "$scratch/work"
export XDG_DATA_HOME=$scratch/data XDG_CONFIG_HOME=$scratch/config
export OCL_ICD_VENDORS=/etc/OpenCL/vendors/pocl.icd POCL_CACHE_DIR=$scratch/pocl
unset OCL_ICD_FILENAMES CLGAUGE_WORKER BUILD_DIR

# meson_install MESON_OPTION…
meson_install() {
    meson setup "$build" "$sources" -Dbuildtype=plain -Dtests=false "$@" >/dev/null
    meson install -C "$build" --quiet
}

runs_the_kernels() {
    "$1/bin/clgauge-cli" bench --json >"$scratch/run.json"
    jq -e '.runs[0].results | all(.status == "ok") and (map(.test) | unique == ["fft", "printf", "sort"])' \
        "$scratch/run.json" >/dev/null || die "The three kernels did not all pass:" "$(<"$scratch/run.json")"
}

exports_a_report() {
    "$1/bin/clgauge-cli" export --output "$scratch/report.pdf"
    pdftotext "$scratch/report.pdf" - | grep 'Bitonic sort' >/dev/null || die "The report lacks the run."
}

# opens_the_window COMMAND…: a warning, such as of a missing schema or icon, fails it.
opens_the_window() {
    G_DEBUG=fatal-warnings "$@" --page history --screenshot "$scratch/window.png"
    (($(identify -format %k "$scratch/window.png") > 100)) || die "The window is blank."
}

# works PREFIX [DISPLAY_COMMAND]
works() {
    cd /
    rm -rf "$scratch/work"
    runs_the_kernels "$1"
    exports_a_report "$1"
    opens_the_window "${2:-with_display}" "$1/bin/clgauge"
}

by_prefix() {
    copy_sources "$sources"
    meson_install --prefix "$scratch/a prefix" --libexecdir lib/programs
    works "$scratch/a prefix"
}

by_deb() {
    local package
    DIST_DIR=$scratch "$root/dev" package
    # What apt would put on an empty machine.
    apt-get --simulate -o Dir::State::status=/dev/null -o Dir::Cache::pkgcache= install \
        "$scratch"/clgauge-cli_*.deb >"$scratch/server"
    grep -q '^Inst clgauge-cli' "$scratch/server"
    if grep '^Inst libgtk' "$scratch/server"; then
        die "clgauge-cli brings GTK with it."
    fi
    for package in "$scratch"/*.deb; do
        dpkg-deb --extract "$package" "$scratch/root"
    done
    glib-compile-schemas "$scratch/root/usr/share/glib-2.0/schemas" # as dpkg's trigger does
    works "$scratch/root/usr"
}

by_tarball() {
    meson setup "$scratch/work/dist" "$root" -Dtests=false >/dev/null
    meson dist -C "$scratch/work/dist" --no-tests --allow-dirty
    mkdir "$sources"
    tar -C "$sources" --strip-components 1 -xf "$scratch"/work/dist/meson-dist/*.tar.xz
    DESTDIR=$scratch/stage meson_install --prefix /opt/clgauge
    glib-compile-schemas "$scratch/stage/opt/clgauge/share/glib-2.0/schemas" # DESTDIR leaves it to the packager
    works "$scratch/stage/opt/clgauge"
}

by_clone() {
    git clone --quiet "file://$root" "$sources"
    cd "$sources"
    env -u DISPLAY -u WAYLAND_DISPLAY ./dev run
    compgen -G "$XDG_DATA_HOME/clgauge/*.clgauge" >/dev/null || die "./dev run saved no run."
    opens_the_window with_display ./dev run
    meson configure build --prefix "$scratch/prefix"
    meson install -C build --quiet
    works "$scratch/prefix"
}

by_bundle() {
    BUILD_DIR=$build BUNDLE_DIR=$scratch/bundle "$root/dev" bundle --xvfb
    mv "$scratch/bundle" "$scratch/moved bundle"
    if ldd "$scratch/moved bundle/lib/clgauge" | grep -F '=>' |
        grep -vE "=> $scratch/|lib(c|m|dl|pthread|stdc\+\+|gcc_s)\.so"; then
        die "The bundle takes those libraries from this machine."
    fi
    works "$scratch/moved bundle" "$scratch/moved bundle/bin/with-xvfb"
}

[[ $(type -t "by_${1-}") == function ]] || die "Usage: $0 prefix|deb|tarball|clone|bundle"
"by_$1"
