#!/usr/bin/env bash
# Fuzzes the file readers.
# shellcheck source=tools/common.sh
. "$(dirname "$0")/common.sh"

need build fuzz
exec "$root/tools/fuzz/run.sh" "$@"
