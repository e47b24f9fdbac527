#!/usr/bin/env bash
# Builds clgauge and runs the tests. Arguments go to meson test.
# shellcheck source=tools/common.sh
. "$(dirname "$0")/common.sh"

need build window pocl test
configure -Dgui=true -Dtests=true -Dtools=false
compile
exec meson test -C "$build" --no-rebuild --print-errorlogs "$@"
