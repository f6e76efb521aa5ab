#!/bin/bash
# Runs in the guest, in the folder that run.sh prepared.
set -euo pipefail

if [[ $(<guest) == dbus-broker ]]; then
    systemctl --quiet enable dbus-broker.service
    systemctl --quiet stop dbus.socket dbus.service systemd-logind.service
    systemctl daemon-reload
    systemctl start dbus.socket dbus.service systemd-logind.service
fi

# What the README says to do after `meson install`.
if [[ -d root ]]; then
    cp -r root/usr /
    ldconfig
    systemd-sysusers
    systemctl reload dbus
    udevadm control --reload
    systemctl --quiet enable --now gestured
fi

mapfile -t arguments <arguments
cp -r tests /srv
cd /srv/tests
python3 -m pytest -q -rs --durations=5 --tb=short -p no:cacheprovider "${arguments[@]}"
