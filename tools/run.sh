#!/usr/bin/env bash
# Builds clgauge and opens the window; without a display, lists the devices and benchmarks them.
# shellcheck source=tools/common.sh
. "$(dirname "$0")/common.sh"

if [[ -n ${DISPLAY-}${WAYLAND_DISPLAY-} ]]; then
    need build window "$(fallback_driver)"
    configure -Dgui=true
    compile
    exec "$build/clgauge" "$@"
fi

need build "$(fallback_driver)"
configure
compile
say "" "There is no display, so this runs in the terminal. For more: $build/clgauge-cli --help" ""
if ! "$build/clgauge-cli" list; then
    echo
    "$build/clgauge-cli" doctor || true
    exit 3
fi
echo
exec "$build/clgauge-cli" bench "$@"
