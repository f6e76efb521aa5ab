"""From install to a working shortcut and back, on a machine that has never seen gestured."""

import json
import re
from pathlib import Path

from machine import SHARE, Device, as_user, run, uid
from programs import wait_until


def readme_steps():
    blocks = re.findall(r"```sh\n(.*?)```", (SHARE / "README.md").read_text(), re.DOTALL)
    [steps] = [block for block in blocks if "gestured-bind" in block]
    return steps


def running(program):
    return run("pgrep", "-x", program, check=False).stdout.split()


def test_install_bind_a_swipe_and_remove(alice, panel):
    run("dpkg", "--install", *(SHARE / "packages").glob("*.deb"))
    run("systemctl", "is-active", "gestured")
    run("systemctl", "is-enabled", "gestured")
    assert run("systemctl", "--global", "is-enabled", "gestured-bind", check=False).returncode

    screen = Device(panel.description())
    wait_until(lambda: screen.node in run("gesturectl", "devices").stdout, "the touchscreen")
    alice.activate()
    assert run("id", "--groups", "--name", "alice").stdout.split() == ["alice"]
    shell = as_user("alice", "env", f"XDG_RUNTIME_DIR=/run/user/{uid('alice')}", "sh", "-ec")
    run(*shell, "gesturectl status\n" + readme_steps())

    swipes = Path("/home/alice/swipes")
    panel.swipe(150, 100, -60, 0, fingers=3).wait(500).swipe(150, 100, 60, 0, fingers=2)
    screen.play(panel)
    wait_until(swipes.exists, "the command")
    assert len(swipes.read_text().splitlines()) == 1

    # A desktop comes up after the unit, and commands need its environment.
    run(*shell, "sed -i 's/date/echo $DISPLAY/' ~/.config/gestured/bindings.json; "
                "systemctl --user set-environment DISPLAY=:7")
    assert run("systemctl", "is-enabled", "gestured-filter", check=False).stdout == "disabled\n"
    run("systemctl", "enable", "--now", "gestured-filter")
    wait_until(lambda: json.loads(run("gesturectl", "devices", "--json").stdout)["filtered"],
               "the filter")
    screen.play(panel.swipe(150, 100, -60, 0, fingers=3))
    wait_until(lambda: swipes.read_text().splitlines()[1:] == [":7"], "the desktop's environment")
    screen.unplug()

    run("dpkg", "--remove", "gestured")
    assert running("gestured") == running("gesturectl") == running("gestured-filter") == []
    assert run("busctl", "introspect", "org.gestured.Gestures1", "/", check=False).returncode
