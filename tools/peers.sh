#!/usr/bin/env bash
# Runs the benchmarks beside other libraries that do the same work.
# shellcheck source=tools/common.sh
. "$(dirname "$0")/common.sh"

need build peers "$(fallback_driver)"
configure -Dtools=true
compile
exec "$build/tools/peers/clgauge-peers" "$@"
