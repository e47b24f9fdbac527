# shellcheck shell=bash disable=SC2154
# Finds which rows of packages.txt are missing, and installs or names them. Sourced by common.sh.

# Prints debian, fedora, arch, suse or other.
distribution() {
    local file=${OS_RELEASE:-/etc/os-release}
    case $(grep -sE '^ID(_LIKE)?=' "$file") in
    *debian* | *ubuntu*) echo debian ;;
    *fedora* | *rhel*) echo fedora ;;
    *arch*) echo arch ;;
    *suse*) echo suse ;;
    *) echo other ;;
    esac
}

# is_present PROBE DEBIAN_PACKAGE
is_present() {
    case $1 in
    cmd:*) command -v "${1#*:}" ;;
    pc:*) pkg-config --exists "${1#*:}" ;;
    file:*) compgen -G "/usr/${1#*:}" ;;
    deb) [[ $(distribution) != debian || $(dpkg-query -W -f '${db:Status-Status}' "$2") == installed ]] ;;
    esac &>/dev/null
}

# missing_packages SET…: one a line, by this distribution's names.
missing_packages() {
    local family set probe debian fedora arch suse name
    family=$(distribution)
    while read -r set probe debian fedora arch suse; do
        if [[ -z $set || " $* " != *" $set "* ]] || is_present "$probe" "$debian"; then
            continue
        fi
        case $family in
        fedora) name=$fedora ;;
        arch) name=$arch ;;
        suse) name=$suse ;;
        *) name= ;;
        esac
        name=${name#-}
        echo "${name:-$debian}"
    done <"$root/tools/packages.txt" | sort -u
}

install_with_apt() {
    local answer sudo=() apt=(env DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=300)
    if ((EUID != 0)); then
        is_present cmd:sudo sudo ||
            die "There is no sudo here. As root, run this, then try again:" "  apt-get install $*"
        sudo=(sudo)
    fi
    if [[ -t 0 ]]; then
        read -r -p "Install them with ${sudo[*]:+sudo }apt-get? [Y/n] " answer || answer=no
        [[ ${answer:-y} == [Yy]* ]] || die "Nothing was installed."
    fi
    # One unreachable third-party source must not stop an install from the others.
    "${sudo[@]}" "${apt[@]}" update >&2 || say "Not every package list could be updated; trying anyway."
    "${sudo[@]}" "${apt[@]}" install -y --no-install-recommends --no-remove "$@" >&2 ||
        die "The packages could not be installed; apt-get says why above."
}

# need SET…: returns once everything in these sets is there.
need() {
    local missing again="Install them, then try again:"
    mapfile -t missing < <(missing_packages "$@")
    ((${#missing[@]} > 0)) || return 0

    say "These packages are missing:" "$(fold -s -w 76 <<<"${missing[*]}" | sed 's/^/  /')"
    case $(distribution) in
    debian) install_with_apt "${missing[@]}" ;;
    fedora) die "$again" "  sudo dnf install ${missing[*]}" ;;
    arch) die "$again" "  sudo pacman -S --needed ${missing[*]}" ;;
    suse) die "$again" "  sudo zypper install ${missing[*]}" ;;
    *) die "Those are Debian's names. Install what your distribution has for them, then try again." ;;
    esac
}

# Prints the set that gives this machine an OpenCL driver, if it has none at all.
fallback_driver() {
    if [[ -z ${OCL_ICD_VENDORS-}${OCL_ICD_FILENAMES-} ]] && ! compgen -G '/etc/OpenCL/vendors/*.icd' >/dev/null; then
        echo pocl
    fi
}
