#!/usr/bin/env bash
# run.sh BUILD_DIR [RUNS [FOLDER [TESTS]]]: how often a comparison is right, on real runs of PoCL.
# Runs that FOLDER already holds are judged again, not recorded again. TESTS is as for `bench --test`.
set -euo pipefail

build=$(realpath "$1")
runs=${2:-20}
folder=${3:-$(mktemp -d)}
tests=${4:-sort,fft,printf}
cli=$build/clgauge-cli
slowdown=1.10
barely=1.06 # just outside what counts as unchanged

# One core busy for 0.5 to 2 s, then idle for 2 to 6 s.
disturb() {
    while :; do
        timeout "$((5 + RANDOM % 16))e-1" sh -c 'while :; do :; done' || true
        sleep "$((20 + RANDOM % 41))e-1"
    done
}

# record KIND NUMBER DRIVER: one history for all, so that every run does the same work.
record() {
    local file=$folder/$1-$2.clgauge saved
    [[ ! -e $file ]] || return 0
    echo "Recording $1 run $2 of $runs" >&2
    saved=$(XDG_DATA_HOME=$folder/history "$cli" bench --json --test "$tests" --driver "$3" 2>/dev/null | jq -r '.runs[0].file')
    cp "${saved/#\~/$HOME}" "$file"
}

# The kinds take turns, so that a change in the machine's mood meets them all.
record_all() {
    local pocl=/etc/OpenCL/vendors/pocl.icd children
    for number in $(seq "$runs"); do
        record idle "$number" $pocl
        CLGAUGE_FAULT=slow=$slowdown record slowed "$number" "$build/tests/faults/libfault-driver.so"
        disturb 2>/dev/null &
        trap 'kill $! 2>/dev/null' EXIT
        record busy "$number" $pocl
        children=$(pgrep -P $! || true)
        # shellcheck disable=SC2086 # a list of numbers, some of which may have ended
        kill $! $children 2>/dev/null || true
        wait $! || true
        trap - EXIT
    done
}

# stretch KIND FACTOR: copies of the idle runs, with every time multiplied. The test driver's pauses also slow
# the execution after them a little, so only these are slower by an exact amount.
stretch() {
    for number in $(seq "$runs"); do
        LC_ALL=C awk -F '[=;]' -v factor="$2" '
            !/^(rounds|samples)-/ { print; next }
            { printf "%s=", $1; for (i = 2; i < NF; i++) printf "%.17g;", $i * factor; print "" }
        ' "$folder/idle-$number.clgauge" >"$folder/$1-$number.clgauge"
    done
}

# compare_pairs BEFORE AFTER: each pair of different runs once. A copy is not set against its original.
compare_pairs() {
    for before in $(seq "$runs"); do
        for after in $(seq "$runs"); do
            [[ $1 == "$2" ]] && ((before >= after)) && continue
            [[ $2 == stretched* ]] && ((before == after)) && continue
            "$cli" compare --json "$folder/$1-$before.clgauge" "$folder/$2-$after.clgauge" || (($? == 1))
        done
    done | jq 'del(.results[] | select(.before == null and .after == null))'
}

# shellcheck disable=SC2016 # jq's variables, not the shell's
shares='def share(test): (1000 * (map(select(test)) | length) / length | round / 10 | tostring) + "%";
    def by_test(test): group_by([.test, .size]) | map("\(.[0].test) \(.[0].size): \(share(test))") | join(", ");'

judge_unchanged() {
    compare_pairs "$1" "$2" | jq -rs --arg name "$1 against $2" "$shares"'
        [.[].results[]] as $results |
        "\($name): \(length) comparisons",
        "  report a change   \(share(any(.results[]; .verdict != "unchanged" and .verdict != "inconclusive")))  (target: 2.5% at most)",
        "  intervals hold 1  \($results | share(.low <= 1 and 1 <= .high))",
        "  results unchanged \($results | share(.verdict == "unchanged"))  (target: 80% at least)",
        "    \($results | by_test(.verdict == "unchanged"))"'
}

judge_slowed() {
    compare_pairs idle "$1" | jq -rs --arg name "$1" --argjson slowdown $slowdown "$shares"'
        def found: .verdict == "slower" and .low <= 1 / $slowdown and 1 / $slowdown <= .high;
        [.[].results[]] as $results |
        "idle against \($name) \($slowdown) times: \(length) comparisons",
        "  report a slower test                        \(share(any(.results[]; .verdict == "slower")))",
        "  results slower, with the truth in their interval \($results | share(found))  (target: 90% at least)",
        "    \($results | by_test(found))"'
}

judge_barely_slowed() {
    compare_pairs idle stretched-barely | jq -rs --arg factor $barely "$shares"'
        "idle against stretched \($factor) times: \(length) comparisons",
        "  results wrongly unchanged \([.[].results[]] | share(.verdict == "unchanged"))"'
}

mkdir -p "$folder"
record_all
judge_unchanged idle idle
judge_unchanged busy busy
judge_unchanged idle busy
judge_slowed slowed
stretch stretched $slowdown
judge_slowed stretched
stretch stretched-barely $barely
judge_barely_slowed
echo "The runs are in $folder"
