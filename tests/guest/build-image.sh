#!/bin/bash
# Build the test guest: vmlinuz, initrd.img and rootfs.img in IMAGE_DIR.
#
# Usage: build-image.sh IMAGE_DIR      (as root)
# Environment:
#   SUITE           Debian suite. Default: the host's, so that host-built binaries run in the guest.
#   MIRROR          Default: the one the host's apt uses for SUITE.
#   GUEST_PACKAGES  More packages, such as "weston mutter".
# Needs: mmdebstrap, e2fsprogs.
set -euo pipefail

image=$(realpath -m "$1")
# shellcheck disable=SC1091
suite=${SUITE:-$(. /etc/os-release && echo "$VERSION_CODENAME")}
# shellcheck disable=SC2016  # $(REPO_URI) is apt's syntax
mirror=${MIRROR:-$(apt-get indextargets --format '$(REPO_URI)' \
    'Origin: Debian' "Codename: $suite" 'Identifier: Packages' | sed -n 1p)}
packages=(linux-image-amd64 tiny-initramfs kmod systemd systemd-sysv udev dbus libpam-systemd
    libnss-systemd dbus-broker dbus-user-session kbd procps sudo evemu-tools evtest libinput-tools
    python3 python3-jeepney python3-pytest libevdev2 libinput10 strace interception-tools
    # These bring their libraries, whose names differ between suites.
    libfmt-dev libhwy-dev libmtdev-dev
    cage sway swayidle wlr-randr wtype xwayland xserver-xorg-core xserver-xorg-input-libinput
    libxcb-randr0 x11-xserver-utils xdotool xinput python3-gi gir1.2-gtk-3.0 fonts-dejavu-core)

mkdir -p "$image"
work=$(mktemp -d "$image/build.XXXXXX")
trap 'rm -rf --one-file-system "$work"' EXIT
chmod 755 "$work"    # apt downloads as the user _apt
root=$work/root

# mmdebstrap mounts /proc and /sys in the tree; a private mount namespace keeps them off the host.
# INITRD=No stops the kernel package from building an initramfs for the *host's* hardware.
INITRD=No unshare --mount mmdebstrap --quiet --mode=root --variant=minbase --architectures=amd64 \
    --include="${packages[*]} ${GUEST_PACKAGES:-}" \
    --dpkgopt='force-unsafe-io' \
    --dpkgopt='path-exclude=/usr/share/doc/*' \
    --dpkgopt='path-exclude=/usr/share/locale/*' \
    --dpkgopt='path-exclude=*/lib/modules/*/kernel/drivers/net/*' \
    --dpkgopt='path-exclude=*/lib/modules/*/kernel/drivers/media/*' \
    --dpkgopt='path-exclude=*/lib/modules/*/kernel/sound/*' \
    "$suite" "$root" ${mirror:+"$mirror"}

kernel=$(ls "$root/lib/modules")
chroot "$root" mktirfs -o /boot/initrd.img -m no -M no \
    --include-modules=virtio_pci,virtio_blk,crc32c_generic,ext4 "$kernel"

echo guest >"$root/etc/hostname"
: >"$root/etc/resolv.conf"
echo 'share /mnt/share 9p trans=virtio,version=9p2000.L,msize=512000 0 0' >"$root/etc/fstab"
printf '%s\n' 9pnet_virtio 9p >"$root/etc/modules-load.d/share.conf"
mkdir -p "$root/mnt/share"
chroot "$root" useradd --create-home --uid 1000 alice
chroot "$root" useradd --create-home --uid 1001 bob
chroot "$root" useradd --system --uid 900 kiosk

cat >"$root/usr/local/sbin/guest-main" <<'SCRIPT'
#!/bin/sh
cd /mnt/share || exit
cut -d' ' -f1 /proc/uptime >results/boot-seconds
bash ./main.sh >results/output.log 2>&1
status=$?
journalctl --boot --output=short-monotonic >results/journal.log
echo "$status" >results/exit-status
sync
SCRIPT
chmod 755 "$root/usr/local/sbin/guest-main"

cat >"$root/etc/systemd/system/guest-main.service" <<'UNIT'
[Unit]
Description=Run main.sh from the shared folder, then power off
RequiresMountsFor=/mnt/share
Wants=dbus.service systemd-logind.service
After=dbus.service systemd-logind.service systemd-user-sessions.service
SuccessAction=poweroff-immediate
FailureAction=poweroff-immediate

[Service]
Type=exec
ExecStart=/usr/local/sbin/guest-main
TimeoutStopSec=2

[Install]
WantedBy=multi-user.target
UNIT
systemctl --quiet --root="$root" enable guest-main.service
# main.sh switches to it when asked.
systemctl --quiet --root="$root" disable dbus-broker.service
systemctl --quiet --root="$root" --global disable dbus-broker.service
# Gettys would compete with test sessions for the VTs; the rest only costs boot time.
systemctl --quiet --root="$root" mask getty.target getty@.service autovt@.service \
    serial-getty@.service timers.target e2scrub_reap.service

mv "$root/boot/vmlinuz-$kernel" "$work/vmlinuz"
mv "$root/boot/initrd.img" "$work/initrd.img"
mke2fs -q -t ext4 -d "$root" "$work/rootfs.img" 3G >/dev/null
chmod 644 "$work"/{vmlinuz,initrd.img,rootfs.img}
mv "$work"/{vmlinuz,initrd.img,rootfs.img} "$image/"
echo "Built $image: $suite, Linux $kernel"
