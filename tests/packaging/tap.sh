# shellcheck shell=bash
# Runs each function named test_* in an empty folder of its own, and reports in TAP.
# A test fails at its first failing command.

root=$(readlink -f "$(dirname "${BASH_SOURCE[0]}")/../..")
export root

# fails COMMAND…: unlike "!", this stops a test when the command succeeds.
fails() {
    ! "$@"
}

run_tests() {
    local name names folder status number=0
    mapfile -t names < <(compgen -A function test_)
    echo "1..${#names[@]}"
    for name in "${names[@]}"; do
        folder=$(mktemp -d)
        mkdir "$folder/work"
        (
            BASH_XTRACEFD=3
            set -eux -o pipefail
            cd "$folder/work"
            "$name"
        ) &>"$folder/log" 3>&1 </dev/null
        status=$?
        ((status == 0)) || { cat "$folder/log" >&2 && printf 'not '; }
        echo "ok $((++number)) ${name#test_}"
        rm -rf "$folder"
    done
}
