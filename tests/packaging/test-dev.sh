#!/usr/bin/env bash
# ./dev on a machine that lacks meson. Its apt-get and sudo only write down how they were called.
# shellcheck source=tests/packaging/tap.sh
. "$(dirname "$0")/tap.sh"

# machine_of OS_RELEASE_LINE…
machine_of() {
    local program
    mkdir bin
    for program in bash env dirname readlink grep sed sort fold cat; do
        ln -s "$(command -v $program)" bin
    done
    printf '#!/bin/sh\necho "$*" >>%s/apt.log\n' "$PWD" >bin/apt-get
    printf '#!/bin/sh\necho "$*" >>%s/sudo.log\nexec "$@"\n' "$PWD" >bin/sudo
    chmod +x bin/apt-get bin/sudo
    printf '%s\n' "$@" >os-release
    printf '#!/bin/sh\nPATH=%s OS_RELEASE=%s BUILD_DIR=%s exec "%s/dev" "$@"\n' \
        "$PWD/bin" "$PWD/os-release" "$PWD/build" "$root" >dev
    chmod +x dev
}

# on_terminal ANSWER: ./dev test always fails here, for want of meson.
on_terminal() {
    fails script -qec './dev test' /dev/null <<<"$1" >terminal
}

test_debian_lists_then_installs_what_is_missing() {
    machine_of ID=ubuntu ID_LIKE=debian
    fails ./dev test 2>message
    grep -w meson message
    grep -E ' install .* meson' apt.log
    if ((EUID == 0)); then [[ ! -e sudo.log ]]; else grep -q apt-get sudo.log; fi
}

test_a_terminal_is_asked_first() {
    machine_of ID=debian
    on_terminal n
    grep -F '[Y/n]' terminal
    [[ ! -e apt.log ]]
    on_terminal y
    grep -w install apt.log
}

test_another_distribution_is_told_its_own_names() {
    machine_of ID=rocky 'ID_LIKE="rhel centos fedora"'
    fails ./dev test 2>message
    grep -E 'dnf install .*gtk3-devel.* meson' message
    [[ ! -e apt.log ]]
}

test_an_unknown_distribution_is_told_debians_names() {
    machine_of ID=void
    fails ./dev test 2>message
    grep libgtk-3-dev message
    [[ ! -e apt.log ]]
}

test_running_without_a_display_needs_no_gtk() {
    machine_of ID=debian
    fails env -u DISPLAY -u WAYLAND_DISPLAY ./dev run
    grep -w meson apt.log
    fails grep gtk apt.log
    fails env DISPLAY=:99 ./dev run
    grep libgtk-3-dev apt.log
}

test_an_unknown_command_shows_the_usage() {
    fails "$root/dev" rnu 2>message
    grep '"rnu"' message
    grep ^Usage message
}

run_tests
