#!/usr/bin/env bash
# Measures how often a comparison gives the wrong verdict.
# shellcheck source=tools/common.sh
. "$(dirname "$0")/common.sh"

need build window pocl test
configure -Dtests=true
compile
exec "$root/tools/calibrate/run.sh" "$build" "$@"
