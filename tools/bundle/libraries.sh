# shellcheck shell=bash disable=SC2154
# The bundle's shared libraries. They are found by RUNPATH, which unlike LD_LIBRARY_PATH and RPATH
# does not reach the libraries that a driver asks for.

# credit FILE…: keeps the licence of each one's package.
credit() {
    printf '%s\n' "$@" >>"$scratch/borrowed"
}

add_licences() {
    local package
    # dpkg knows a file under /usr/lib or /lib, whichever its package names.
    sed 's|^/usr||; s|^|*|' "$scratch/borrowed" | sort -u | xargs dpkg-query --search | cut -d : -f 1 | sort -u |
        while read -r package; do
            gzip -9n <"/usr/share/doc/$package/copyright" >"$stage/share/doc/$package.copyright.gz"
        done
}

# add_library SONAME FILE
add_library() {
    local target=$stage/lib/$1
    case $1 in
    # The target's drivers are built against its own C and C++ runtimes; older ones would stop them loading.
    libc.so.* | libm.so.* | libmvec.so.* | libdl.so.* | libpthread.so.* | librt.so.* | libresolv.so.* | \
        libstdc++.so.* | libgcc_s.so.*)
        return
        ;;
    libOpenCL.so.*) target=$stage/libexec/clgauge/loader/$1 ;;
    esac
    [[ ! -e $target ]] || return 0
    install -D -m 644 "$2" "$target"
    patchelf --set-rpath "\$ORIGIN" "$target"
    credit "$2"
}

# link_to_bundle PROGRAM FOLDER…: bundles what it needs, and has it look in these folders, relative to itself.
link_to_bundle() {
    local soname arrow file folders=("${@:2}")
    patchelf --remove-rpath "$1"
    while read -r soname arrow file _; do
        [[ $arrow != '=>' || $soname == /* ]] || add_library "$soname" "$file"
    done < <(env -u LD_LIBRARY_PATH ldd "$1")
    patchelf --set-rpath "$(IFS=: && echo "${folders[*]/#/\$ORIGIN/}")" "$1"
}
