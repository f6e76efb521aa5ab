#!/bin/bash
# Run the tests in this folder on a real kernel, in throwaway guests.
#
# Usage: run.sh BUILD_DIR [GUEST [PYTEST_ARGUMENT...]]      (as root)
# Guests, by default all four:
#   dbus-daemon  `meson install`, and every test that is not for another guest
#   dbus-broker  the same install, and the tests that depend on the broker
#   desktop      the same install with a display, and the tests in desktop/
#   packages     the Debian packages on a machine that has never seen gestured
# Logs are left in BUILD_DIR/guest/GUEST/results.
set -euo pipefail

here=$(realpath "$(dirname "$0")")
build=$(realpath "$1")
recordings=${GESTURED_RECORDINGS:-$here/../../../shared/recordings}
image=${GUEST_CACHE:-/var/cache/gestured-guest}/$(
    cat "$here/build-image.sh" - <<<"${GUEST_PACKAGES:-}" | sha256sum | cut -c-12)

declare -A selection=(
    [dbus-daemon]='--ignore=guest/test_packages.py --ignore=guest/desktop guest'
    [dbus-broker]='guest/test_access.py guest/test_faults.py'
    [desktop]='guest/desktop'
    [packages]='guest/test_packages.py'
)

# The image has no SDL, so each probe takes the libraries that it was built with.
copy_sdl_probes() {
    local sdl probe
    for sdl in sdl2 sdl3; do
        probe=$build/tests/unit/library/$sdl-probe
        [[ -f $probe ]] || continue
        install -D "$probe" "$1/$sdl/probe"
        ldd "$probe" | awk '$2 == "=>" && $1 !~ /^lib(c|m|dl|pthread|gestured.*)\.so/ {print $3}' |
            xargs cp -t "$1/$sdl"
    done
}

run_guest() {
    local guest=$1 share=$build/guest/$1
    shift
    rm -rf "$share"
    mkdir -p "$share/tests"
    cp -r "$here" "$here/../support" "$here/../pytest.ini" "$share/tests"
    cp "$here/main.sh" "$here/../../README.md" "$here/../../docs/recipes.md" "$share"
    [[ ! -d $recordings ]] || cp -r --no-preserve=mode "$recordings" "$share/recordings"
    [[ ! -f $build/tests/bench/filter/filter-probe ]] ||
        cp "$build/tests/bench/filter/filter-probe" "$share"
    if [[ $guest == packages ]]; then
        # Another guest may be playing gestures in real time.
        nice -n 19 "$here/build-packages.sh" "$share/packages"
    else
        meson install -C "$build" --quiet --no-rebuild --destdir "$share/root"
    fi
    [[ $guest != desktop ]] || copy_sdl_probes "$share"
    echo "$guest" >"$share/guest"
    if (($#)); then printf '%s\n' "$@"; else tr ' ' '\n' <<<"${selection[$guest]}"; fi \
        >"$share/arguments"
    # Desktops are slow under emulation. With -icount the guest's clock counts its instructions
    # while it is busy, so that no gesture's timing depends on the host's speed.
    local qemu=()
    [[ $guest != desktop ]] || qemu=(-icount shift=0 -device "virtio-gpu-pci,xres=800,yres=600")
    "$here/boot.sh" "$image" "$share" "${qemu[@]}" | sed "s/^/$guest: /"
}

[[ -f $image/rootfs.img ]] || "$here/build-image.sh" "$image"
if (($# > 1)); then
    run_guest "${@:2}"
else
    (run_guest desktop) &
    trap 'wait' EXIT
    run_guest dbus-daemon
    run_guest dbus-broker
    run_guest packages
    wait $!
fi
