#!/bin/sh
# Applies the doctor's commands for /etc, /dev and the loader as it prints them, to private copies in a mount
# namespace, and checks that each clears its finding. Needs root, to be an ordinary user in between.
set -eu

if [ "${1:-}" != inside ]; then
    if [ "$(id -u)" != 0 ] || ! unshare --mount true 2>/dev/null; then
        echo "Skipped: this needs root and a mount namespace."
        exit 77
    fi
    scratch=$(mktemp -d)
    trap 'rm -rf "$scratch"' EXIT
    unshare --mount --propagation private "$0" inside "$scratch"
    exit
fi

cd "$2"
chmod 755 .
mkdir bin dev cache
chmod 777 cache
cp "$CLGAUGE_CLI" "$CLGAUGE_WORKER" bin/
cp "$CLGAUGE_FAULT_DRIVER" bin/libigdrcl.so
printf '#!/bin/sh\nexec "$@"\n' >bin/sudo
chmod 755 bin/*
export PATH="$PWD/bin:$PATH" CLGAUGE_WORKER="$PWD/bin/clgauge-worker" USER=clgauge-test
unset OCL_ICD_VENDORS OCL_ICD_FILENAMES

cp -a /etc etc
mount --bind etc /etc
mkdir -p /etc/udev/rules.d
echo "$USER:x:4242:4242::/:/bin/sh" >>/etc/passwd
echo "clgauge-gpu:x:4243:" >>/etc/group

# shellcheck disable=SC2317 # called through $runner
as_user() {
    POCL_CACHE_DIR=$PWD/cache setpriv --reuid 4242 --regid 4242 "$groups" "$@"
}

# expect ERRORS [TEXT]: the ids of the errors, and something that the answer says.
expect() {
    $runner clgauge-cli doctor --json >answer.json || true
    found=$(jq -r '[.findings[] | select(.severity != "info") | .id] | join(" ")' answer.json)
    if [ "$found" != "$1" ] || ! grep -q "${2:-findings}" answer.json; then
        cat answer.json
        echo "Expected '$1' and '${2:-}'."
        exit 1
    fi
    echo "ok: ${1:-healthy} ${2:-}"
}

apply_fix() {
    jq -r '.findings[0].command' answer.json | sh -ex
}

mkdir -p sys/bus/pci/devices
mount --bind sys/bus /sys/bus
runner="env"
rm -r /etc/OpenCL
expect icd-missing "a device appears"
apply_fix
expect ""

# As conda's loader does, this one looks in a folder of its own.
loader=$(realpath "$(ldd bin/clgauge-worker | awk '/libOpenCL/ { print $3 }')")
mkdir conda
sed 's|/etc/OpenCL/vendors|/opt/OpenCL/vendors|' "$loader" >conda/libOpenCL.so.1
runner="env LD_LIBRARY_PATH=$PWD/conda"
expect foreign-loader "a device appears"
eval "$(jq -r '.findings[0].command' answer.json)"
expect "" foreign-loader
unset OCL_ICD_VENDORS

sed 's|clCreateCommandQueueWithProperties|clCreateCommandQueueWithoutVersion|g' "$loader" >conda/libOpenCL.so.1
expect foreign-loader "too old"

runner=as_user groups=--init-groups
chmod 600 /etc/OpenCL/vendors/pocl.icd
expect icd-malformed "cannot be read"
apply_fix
expect ""

# An Intel GPU whose driver, like the real one, offers nothing unless it can open the render node.
card=sys/bus/pci/devices/0000:00:02.0
mkdir -p $card/drm/renderD128 dev/dri
echo 0x030000 >$card/class
echo 0x8086 >$card/vendor
echo 0x9a49 >$card/device
ln -s ../../drivers/i915 $card/driver
echo "$PWD/bin/libigdrcl.so" >/etc/OpenCL/vendors/intel.icd
for node in null zero urandom; do
    touch dev/$node
    mount --bind /dev/$node dev/$node
done
mount --rbind dev /dev
cat >bin/with-driver <<'END'
#!/bin/sh
[ -w /dev/dri/renderD128 ] && devices=1 || devices=0
CLGAUGE_FAULT=gpu,vendor=0x8086,devices=$devices exec "$@"
END
chmod 755 bin/with-driver
runner="as_user with-driver"

expect node-missing renderD128
install -m 660 -g clgauge-gpu /dev/null /dev/dri/renderD128
expect node-denied "not in the group"
apply_fix
groups=--clear-groups
expect node-denied "after this login"
groups=--init-groups
expect "" "is detected and computes correctly"

chmod 600 /dev/dri/renderD128
expect node-denied udev
apply_fix
expect "" "is detected and computes correctly"

mount --bind /dev/null "$loader"
expect no-loader
