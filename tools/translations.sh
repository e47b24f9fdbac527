#!/usr/bin/env bash
# Brings po/ up to date with the sources; with --check, changes nothing and fails if it is not.
# shellcheck source=tools/common.sh
. "$(dirname "$0")/common.sh"

export LC_ALL=C.UTF-8
cd "$root"

marked_files() {
    {
        grep -rlE '\b(N?C?_|ngettext|g_dngettext) ?\(|translatable=' src ui data
        ls data/*.in
    } | sort -u
}

check() {
    marked_files | diff -u po/POTFILES - || die "po/POTFILES is out of date: run ./dev translations."
    if grep -rnE 'translatable="([^y]|y[^e])' ui; then
        die 'xgettext takes only translatable="yes".'
    fi
    find po -name '*.po' -printf '%f\n' | sed 's/\.po$//' | sort | diff -u <(sed '/^#/d' po/LINGUAS | sort) - ||
        die "po/LINGUAS must name each .po file, one a line."
    find po -name '*.po' -print0 | xargs -0 -r -n 1 msgfmt --check --statistics --verbose -o /dev/null
}

update() {
    need build
    marked_files >po/POTFILES
    configure
    compile clgauge-update-po
    check
}

case ${1-} in
'') update ;;
--check) check ;;
*) refuse_option "$1" ;;
esac
