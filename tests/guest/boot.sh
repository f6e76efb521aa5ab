#!/bin/bash
# Boot a throwaway guest (software emulation, no network) and run DIR/main.sh in it as root.
#
# Usage: boot.sh IMAGE_DIR DIR [QEMU_OPTION...]
# DIR is the guest's /mnt/share and main.sh's working directory. DIR/results is replaced, and gets
# output.log (also printed), exit-status, boot-seconds, journal.log and console.log.
# Exit status: main.sh's; 124 on timeout; 125 if the guest gave no result.
# Environment: GUEST_TIMEOUT (seconds, 900).
set -euo pipefail

die() { echo "boot.sh: $2" >&2; exit "$1"; }

[[ $# -ge 2 && -f $2/main.sh ]] || die 125 "usage: $0 IMAGE_DIR DIR (DIR must hold main.sh)"
image=$(realpath -m "$1")
share=$(realpath "$2")
[[ -f $image/rootfs.img ]] || die 125 "no image in $image; run build-image.sh"
results=$share/results
rm -rf "$results"
mkdir "$results"

# Under emulation one CPU is faster than two. Commas are doubled because QEMU splits options on them.
status=0
timeout --foreground --kill-after=5 "${GUEST_TIMEOUT:-900}" qemu-system-x86_64 \
    -accel tcg -machine q35 -smp 1 -m 1024 \
    -nodefaults -nic none -display none -no-reboot -device virtio-rng-pci \
    -serial "file:$results/console.log" \
    -kernel "$image/vmlinuz" -initrd "$image/initrd.img" \
    -append 'root=/dev/vda rootfstype=ext4 rw console=ttyS0 quiet panic=-1 mitigations=off cryptomgr.notests' \
    -drive "file=${image//,/,,}/rootfs.img,format=raw,if=virtio,snapshot=on" \
    -virtfs "local,path=${share//,/,,},mount_tag=share,security_model=none" \
    "${@:3}" </dev/null || status=$?

[[ ! -f $results/output.log ]] || cat "$results/output.log"
[[ $status -ne 124 && $status -ne 137 ]] || die 124 "timed out; see $results/console.log"
[[ -s $results/exit-status ]] || die 125 "no result from the guest; see $results/console.log"
exit "$(<"$results/exit-status")"
