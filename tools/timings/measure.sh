#!/usr/bin/env bash
# Prints the timings as Markdown tables. timings.sh starts it on a display of its own.
# shellcheck disable=SC2154 source=tools/common.sh
. "$(dirname "$0")/../common.sh"
# shellcheck source=tools/timings/inputs.sh
. "$root/tools/timings/inputs.sh"
# shellcheck source=tools/timings/window.sh
. "$root/tools/timings/window.sh"

export LC_ALL=C.UTF-8 XDG_DATA_HOME=$scratch/data OCL_ICD_VENDORS=/etc/OpenCL/vendors/pocl.icd
unset OCL_ICD_FILENAMES
cli=$build/clgauge-cli
cd "$scratch"

now_ms() {
    echo $((${EPOCHREALTIME/./} / 1000))
}

median() {
    sort -n | awk '{ values[NR] = $1 } END { if (NR == 0) exit 1; printf "%.0f\n", values[int((NR + 1) / 2)] }'
}

# time_cli INPUT ARGUMENT…: status 1 is a finding, not a failure to run.
time_cli() {
    local start i
    for ((i = 0; i < repeats; i++)); do
        start=$(now_ms)
        "$cli" "${@:2}" >/dev/null 2>log || (($? == 1)) || die "clgauge-cli ${*:2} failed:" "$(<log)"
        echo $(($(now_ms) - start))
    done >elapsed
    printf '| %-64s | %-14s | %7s |\n' "${*:2}" "$1" "$(median <elapsed)"
}

time_the_cli() {
    local count command format
    printf '| %-64s | %-14s | %7s |\n|---|---|--:|\n' clgauge-cli input ms
    for count in 1 "$many_devices"; do
        for command in list info doctor; do
            devices "$count" time_cli "devices: $count" "$command"
        done
        devices "$count" time_cli "devices: $count" diff device:1 "device:$count"
        devices "$count" time_cli "devices: $count" export --output out.pdf
    done
    for count in 10 "$large_dump_kb"; do
        time_cli "dump: $count KB" list "dump-$count.txt"
        time_cli "dump: $count KB" info "dump-$count.txt"
        time_cli "dump: $count KB" diff "dump-$count.txt" run.clgauge
        time_cli "dump: $count KB" export --output out.html "dump-$count.txt"
    done
    for count in 10 "$many_runs"; do
        runs "$count" time_cli "runs: $count" history
        runs "$count" time_cli "runs: $count" compare
        for format in png pdf html; do
            runs "$count" time_cli "runs: $count" export --output "out.$format" --compare
        done
        runs "$count" time_cli "runs: $count" export --output out.svg --chart sort
        runs "$count" time_cli "runs: $count" import run.clgauge
        runs "$count" time_cli "runs: $count" bench --no-save
    done
    time_cli "devices: 1" kernel fill.cl --name fill --global 64 --arg buffer:uint:64:zero
}

make_inputs
printf '%s, %s cores, load %s; median of %s.\n\n' "$(sed -n '/^model name/{s/.*: //p;q}' /proc/cpuinfo)" \
    "$(nproc)" "$(cut -d ' ' -f 1 /proc/loadavg)" "$repeats"
time_the_cli
echo
time_the_window
echo
measure_at_rest

[[ ! -e missed ]] || die "" "A figure marked ! misses its target."
