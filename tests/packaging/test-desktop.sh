#!/usr/bin/env bash
# test-desktop.sh LAUNCHER METAINFO MIME_TYPE, as built. A missing validator fails its test.
# shellcheck source=tests/packaging/tap.sh
. "$(dirname "$0")/tap.sh"

launcher=$(readlink -f "$1")
metainfo=$(readlink -f "$2")
mime_type=$(readlink -f "$3")

test_the_launcher_is_valid() {
    desktop-file-validate --no-hints "$launcher" >complaints
    fails grep . complaints
}

test_the_launcher_names_icons_that_exist() {
    local icon
    icon=$root/data/icons/$(sed -n 's/^Icon=//p' "$launcher")
    xmllint --noout "$icon.svg" "$icon-symbolic.svg"
}

test_the_appstream_data_is_valid() {
    # Newer validators want a home page, which the project lacks; older ones do not know that complaint's name.
    appstreamcli validate --no-net "$metainfo" ||
        appstreamcli validate --no-net --override=url-homepage-missing=info "$metainfo"
}

test_a_clgauge_file_opens_with_clgauge() {
    install -D -t mime/packages "$mime_type"
    install -D -t applications "$launcher"
    export XDG_DATA_HOME=$PWD
    update-mime-database mime
    update-desktop-database applications
    echo '[clgauge]' >run.clgauge
    local type
    type=$(gio info --attributes=standard::content-type run.clgauge | sed -n 's/.*content-type: //p')
    [[ $type == application/x-clgauge ]]
    grep -Fx "$type=${launcher##*/};" applications/mimeinfo.cache
}

test_the_man_pages_are_valid() {
    local page
    for page in "$root"/data/man/*.1; do
        groff -man -k -ww -z -Tutf8 "$page"
    done 2>complaints
    fails grep . complaints
}

test_the_completions_register_themselves() {
    local program
    for program in clgauge clgauge-cli; do
        bash -ec '. "$1"; complete -p "$2"' - "$root/data/completion/$program" $program
    done
}

test_the_settings_schema_is_valid() {
    glib-compile-schemas --strict --dry-run "$root/data"
}

test_every_file_names_the_programs_version() {
    local version
    version=$(sed -n "s/^  version: '\(.*\)',/\1/p" "$root/meson.build")
    [[ $(xmllint --xpath 'string(//release[1]/@version)' "$metainfo") == "$version" ]]
    [[ $(head -n 1 "$root/debian/changelog") == "clgauge ($version) "* ]]
    grep -Fx "## $version" "$root/CHANGELOG.md"
}

run_tests
