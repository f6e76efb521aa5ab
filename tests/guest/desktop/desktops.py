"""Real desktops on the guest's 800 by 600 display, as alice on the fourth console."""

import shutil
import time
from pathlib import Path

from machine import as_user, run
from programs import Process, wait_until

RUNTIME = Path("/run/user/1000")
X_SOCKET = Path("/tmp/.X11-unix/X0")
UNIT = "desktop"
ENVIRONMENT = {
    "XDG_RUNTIME_DIR": RUNTIME, "DBUS_SESSION_BUS_ADDRESS": f"unix:path={RUNTIME}/bus",
    "WLR_RENDERER": "pixman", "WLR_NO_HARDWARE_CURSORS": 1,
    "NO_AT_BRIDGE": 1, "GDK_GL": "disable", "GSETTINGS_BACKEND": "memory",
}
FILES = {
    "/run/sway.conf": "default_border none\nxwayland disable\nswaybg_command -\n",
    "/etc/X11/xorg.conf": 'Section "Device"\nIdentifier "d"\nDriver "modesetting"\n'
                          'Option "AccelMethod" "none"\nEndSection\n',
}
COMMANDS = {
    "sway": "sway -c /run/sway.conf",
    "cage": "cage -- sleep infinity",
    "xorg": "/usr/lib/xorg/Xorg :0 vt4 -keeptty -noreset -ac -nolisten tcp -extension GLX",
    # GUEST_PACKAGES="weston mutter" adds these two.
    "weston": "weston --use-pixman --shell=kiosk-shell.so --idle-time=0",
    "mutter": "mutter --wayland --no-x11",
}


def is_installed(name):
    return shutil.which(COMMANDS[name].split()[0]) is not None


def wait_until_idle(hundredths=10):
    """Returns once the guest has had nothing to do for that long, so what was sent has arrived."""
    def idle():
        return int(Path("/proc/stat").read_text().split()[4])
    end = idle() + hundredths
    while idle() < end:
        time.sleep(0.03)


class Desktop:
    """`command` replaces the usual one, as a list of words."""

    def __init__(self, name, command=None):
        self.name = name
        self.stop()
        for path, text in FILES.items():
            Path(path).write_text(text)
        for stale in [X_SOCKET, Path("/tmp/.X0-lock"), *RUNTIME.glob("wayland-*"),
                      *RUNTIME.glob("sway-ipc*")]:
            stale.unlink(missing_ok=True)
        run("chvt", 4)
        variables = ENVIRONMENT | {"XDG_SEAT": "seat0", "XDG_VTNR": 4}
        run("systemd-run", "--collect", f"--unit={UNIT}", "--uid=alice", "-pPAMName=login",
            "-pTTYPath=/dev/tty4", "-pStandardInput=tty", "-pStandardOutput=journal",
            "-pTimeoutStopSec=3", *(f"-E{key}={value}" for key, value in variables.items()),
            *(command or COMMANDS[name].split()))
        self.env = dict(ENVIRONMENT)
        if name == "xorg":
            wait_until(X_SOCKET.exists, "Xorg")
            self.env["DISPLAY"] = ":0"
        else:
            self.env["WAYLAND_DISPLAY"] = self.socket("wayland-?").name
        if name == "sway":
            self.env["SWAYSOCK"] = self.socket("sway-ipc*")
        wait_until_idle()

    @staticmethod
    def socket(pattern):
        return wait_until(lambda: next(RUNTIME.glob(pattern), None), pattern)

    def command(self, *words):
        """The words that run a program in this desktop, for `run` or the `start` fixture."""
        return as_user("alice", "env", *(f"{key}={value}" for key, value in self.env.items()),
                       *words)

    def run(self, *words, **options):
        return run(*self.command(*words), **options)

    def stop(self):
        # The session's scope, not the unit, holds its processes.
        for fields in map(str.split, run("loginctl", "--no-legend").stdout.splitlines()):
            if "tty4" in fields:
                run("loginctl", "kill-session", "--signal=KILL", fields[0], check=False)
        run("systemctl", "stop", UNIT, check=False)
        wait_until_idle()


class Page:
    """page.py, filling the screen."""

    PROGRAM = Path(__file__).with_name("page.py")

    def __init__(self, desktop):
        self.process = Process(desktop.command("python3", self.PROGRAM))
        while self.process.line() != "ready":
            pass
        self.heard()

    def heard(self):
        """The lines that it has printed since this was last called."""
        wait_until_idle()
        output = self.process.output
        return [output.get() for _ in range(output.qsize())]
