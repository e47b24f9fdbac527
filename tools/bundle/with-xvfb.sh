#!/bin/sh
# with-xvfb COMMAND…: runs it on the bundle's own X server, which draws to no screen.
set -eu
if [ $# -eq 0 ]; then
    echo "Usage: with-xvfb COMMAND [ARGUMENT…]" >&2
    exit 2
fi

self=$(readlink -f "$0")
scratch=$(mktemp -d)
mkfifo "$scratch/display"
(
    cd "${self%/bin/*}/libexec/xvfb"
    exec ./Xvfb -displayfd 3 -screen 0 1600x1000x24 -noreset -nolisten tcp -extension GLX -xkbdir "$PWD/xkb"
) 3>"$scratch/display" >"$scratch/log" 2>&1 &
server=$!
trap 'kill $server 2>/dev/null || true; rm -rf "$scratch"' EXIT
trap 'exit 130' INT TERM

if ! read -r number <"$scratch/display"; then
    cat "$scratch/log" >&2
    exit 1
fi
DISPLAY=:$number GDK_BACKEND=x11 NO_AT_BRIDGE=1 "$@"
