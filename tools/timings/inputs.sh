# shellcheck shell=bash disable=SC2154
# The inputs, all grown from what the real driver gives on this machine.

# devices COUNT COMMAND…: runs it with that many devices, or with another of the test driver's faults.
devices() {
    local fault=$1
    [[ $fault == *=* ]] || fault=devices=$1
    CLGAUGE_FAULT=$fault OCL_ICD_VENDORS=$build/tests/faults/libfault-driver.so "${@:2}"
}

# runs COUNT COMMAND…: runs it with a history of that many runs.
runs() {
    XDG_DATA_HOME=$scratch/runs-$1 "${@:2}"
}

# make_dump KB: clinfo's output, with as many devices as fill that size.
make_dump() {
    clinfo | awk -v bytes="$(($1 * 1000))" '
        /^NULL platform/ { exit }
        /^Number of devices/ { in_device = 1; next }
        in_device { device = device $0 "\n"; next }
        { print }
        END {
            count = int(bytes / length(device)) + 1
            printf "%-50s%d\n", "Number of devices", count
            while (count--)
                printf "%s", device
        }' >"$scratch/dump-$1.txt"
}

make_inputs() {
    local run count
    say "Making the inputs…"
    "$cli" bench --json >"$scratch/run.json"
    run=$(compgen -G "$XDG_DATA_HOME/clgauge/*.clgauge")
    for count in 10 "$many_runs"; do
        runs "$count" "$build/tests/packaging/make-history" "$run" "$count"
    done
    cp "$run" "$scratch/run.clgauge"
    make_dump 10
    make_dump "$large_dump_kb"
    echo 'kernel void fill(global uint *out) { out[get_global_id(0)] = 1; }' >"$scratch/fill.cl"
}
