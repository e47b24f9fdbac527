#!/usr/bin/env bash
# Builds the Debian packages into dist/ and checks them with lintian.
# shellcheck source=tools/common.sh
. "$(dirname "$0")/common.sh"

(($# == 0)) || refuse_option "$1"
[[ $(distribution) == debian ]] || die "Debian packages are built on Debian or Ubuntu. Here, use meson install."
need build window package

# dpkg-buildpackage writes into the tree and beside it, so it gets a copy.
make_scratch
copy_sources "$scratch/clgauge"
(cd "$scratch/clgauge" && dpkg-buildpackage --build=binary --no-sign >&2)
lintian --info --fail-on error,warning "$scratch"/*.changes >&2

dist=${DIST_DIR:-$root/dist}
mkdir -p "$dist"
for package in "$scratch"/clgauge{,-cli}_*.deb; do
    cp "$package" "$dist"
    echo "$dist/${package##*/}"
done
