# shellcheck shell=bash disable=SC2154
# The window's figures, from the "trace NAME NUMBER" lines that CLGAUGE_TRACE makes it print.

first_paint_target_ms=300
stall_target_ms=50
rest_target_mb=100

# against TARGET FIGURE
against() {
    if (($2 > $1)); then
        touch missed
        printf '! '
    fi
    echo "$2"
}

traced() {
    awk -v name="$1" '$1 == "trace" && $2 == name { print $3 }' trace | median ||
        die "The window did not report $1:" "$(<trace)"
}

# window_row FEATURE INPUT DONE_MS
window_row() {
    local paint stall peak
    paint=$(traced first-paint)
    stall=$(traced longest-stall)
    peak=$(traced peak-rss)
    printf '| %-14s | %-14s | %10s | %8s | %10s | %8s |\n' "$1" "$2" "$(against $first_paint_target_ms "$paint")" \
        "$3" "$(against $stall_target_ms "$stall")" $((peak / 1024))
}

# time_page INPUT PAGE [FILE]
time_page() {
    local i filled
    for ((i = 0; i < repeats; i++)); do
        CLGAUGE_TRACE=1 "$build/clgauge" "${@:3}" --page "$2" --screenshot out.png
    done 2>trace
    filled=$(traced filled)
    window_row "$2" "$1" "$filled"
}

time_the_window() {
    local count page
    printf '| %-14s | %-14s | %10s | %8s | %10s | %8s |\n|---|---|--:|--:|--:|--:|\n' \
        window input 'painted ms' 'done ms' 'stall ms' 'peak MB'
    for count in 1 "$many_devices"; do
        for page in overview capabilities benchmarks; do
            devices "$count" time_page "devices: $count" $page
        done
    done
    devices hang=load time_page "a hung driver" overview
    for count in 10 "$large_dump_kb"; do
        for page in overview capabilities; do
            time_page "dump: $count KB" $page "dump-$count.txt"
        done
    done
    for count in 10 "$many_runs"; do
        for page in overview history; do
            runs "$count" time_page "runs: $count" $page
        done
        runs "$count" time_run "runs: $count"
    done
}

# wait_for COMMAND…
wait_for() {
    local deadline=$((SECONDS + 300))
    until "$@"; do
        [[ $SECONDS -lt $deadline && -e /proc/$window ]] || die "Gave up waiting for: $*" "$(<trace)"
        sleep 0.05
    done
}

cpu_ticks() {
    awk '{ print $14 + $15 }' "/proc/$window/stat"
}

workers() {
    cat "/proc/$window"/task/*/children 2>/dev/null | wc -w
}

is_quiet() {
    local before
    before=$(cpu_ticks)
    sleep 0.5
    (($(cpu_ticks) == before && $(workers) == 0))
}

# on_window [XDOTOOL_COMMAND…]: fails until it is shown.
on_window() {
    xdotool search --all --onlyvisible --pid "$window" --class clgauge "$@" >/dev/null
}

open_window() {
    "$build/clgauge" "$@" 2>trace &
    window=$!
    wait_for on_window
}

close_window() {
    kill "$window"
    wait "$window"
}

saved_runs() {
    find "$XDG_DATA_HOME/clgauge" -maxdepth 1 -name '*.clgauge' | wc -l
}

has_saved_more_than() {
    (($(saved_runs) > $1))
}

# time_run INPUT: from pressing Run until the run is saved; once, since it is itself many rounds.
time_run() {
    local before start elapsed
    before=$(saved_runs)
    CLGAUGE_TRACE=1 open_window --page benchmarks
    wait_for grep -q '^trace filled' trace
    on_window windowfocus --sync
    wait_for is_quiet
    start=$(now_ms)
    on_window windowfocus --sync key ctrl+r
    wait_for has_saved_more_than "$before"
    elapsed=$(($(now_ms) - start))
    close_window
    window_row run "$1" "$elapsed"
}

# rest_row INPUT
rest_row() {
    local before ticks drivers
    open_window --page history
    wait_for is_quiet
    before=$(cpu_ticks)
    sleep 5
    ticks=$(($(cpu_ticks) - before))
    drivers=$(($(workers) + $(grep -cE 'libOpenCL|libpocl' "/proc/$window/maps" || true)))
    printf '| %-14s | %6s | %13s | %7s |\n' "$1" \
        "$(against $rest_target_mb "$(awk '/^VmRSS/ { print int($2 / 1024) }' "/proc/$window/status")")" \
        "$(against 0 $((ticks * 1000 / $(getconf CLK_TCK))))" "$(against 0 $drivers)"
    close_window
}

measure_at_rest() {
    printf '| %-14s | %6s | %13s | %7s |\n|---|--:|--:|--:|\n' 'window at rest' MB 'CPU ms in 5 s' drivers
    runs 10 rest_row "runs: 10"
    runs "$many_runs" rest_row "runs: $many_runs"
    devices "$many_devices" rest_row "devices: $many_devices"
}
