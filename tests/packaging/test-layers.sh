#!/usr/bin/env bash
# shellcheck source=tests/packaging/tap.sh
. "$(dirname "$0")/tap.sh"

# refuses FOLDER HEADER
refuses() {
    rm -rf src
    mkdir -p "src/$1"
    echo "#include $2" >"src/$1/file.c"
    fails "$root/tests/packaging/check-layers.sh" src >message
    grep -q "^$1/file.c:1: " message
}

libraries_of() {
    readelf --dynamic "$1" | grep NEEDED
}

test_the_sources_keep_to_their_layers() {
    "$root/tests/packaging/check-layers.sh" "$root/src"
}

test_an_include_against_the_flow_is_refused() {
    refuses model '"driver/probe.h"'
    refuses history/store '"report/json.h"'
    refuses worker '"driver/worker.h"'
    refuses gui '"cli/options.h"'
    refuses model '"../gui/window.h"'
    refuses new-folder '"model/base.h"'
}

test_opencl_and_gtk_are_refused_outside_their_folders() {
    refuses doctor '<CL/cl.h>'
    refuses driver '"worker/session.h"'
    refuses report/chart '<gtk/gtk.h>'
}

test_the_cli_links_no_opencl_or_drawing_library() {
    libraries_of "$CLGAUGE_CLI" >libraries
    fails grep -E 'libOpenCL|libg[dt]k|pango|cairo' libraries
}

test_the_worker_links_no_drawing_library_or_cpp_runtime() {
    libraries_of "$CLGAUGE_WORKER" >libraries
    grep -q libOpenCL libraries
    fails grep -E 'libg[dt]k|libgio|pango|cairo|stdc\+\+' libraries
}

run_tests
