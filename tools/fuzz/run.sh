#!/usr/bin/env bash
# Usage: run.sh [SECONDS [dumps|runs|records]…]
# Runs libFuzzer over each parser, 60 seconds each by default. What it learns, and any input that
# fails, stays in build-fuzz/corpus.
set -euo pipefail
root=$(readlink -f "$(dirname "$0")/../..")
build=$root/build-fuzz
seconds=${1:-60}
targets=("${@:2}")
[ ${#targets[@]} -gt 0 ] || targets=(dumps runs records)

if ! [[ $seconds =~ ^[1-9][0-9]*$ && " ${targets[*]}" =~ ^(\ (dumps|runs|records))+$ ]]; then
    echo "Usage: ./dev fuzz [SECONDS [dumps|runs|records]…]" >&2
    exit 2
fi

[ -f "$build/build.ninja" ] || CC=clang meson setup "$build" "$root" -Dgui=false -Doptimization=1 \
    -Db_sanitize=address,undefined -Db_lundef=false -Dc_args=-fsanitize=fuzzer-no-link
ninja -C "$build" tests/import/fuzz-{seeds,dumps,runs,records}

export G_DEBUG=fatal-criticals G_SLICE=always-malloc UBSAN_OPTIONS=halt_on_error=1:print_stacktrace=1
mkdir -p "$build"/corpus/{dumps,runs,records}
cd "$build/corpus"
cp "$root"/tests/import/dumps/* dumps/
"$build/tests/import/fuzz-seeds" dumps/plain.txt
for target in "${targets[@]}"; do
    "$build/tests/import/fuzz-$target" -max_total_time="$seconds" -timeout=20 -max_len=16384 -verbosity=0 \
        -print_final_stats=1 "$target"
done
