"""The whole kiosk of docs/recipes.md, as it is written, with stand-ins for its programs."""

import re
from pathlib import Path

import pytest
from desktops import ENVIRONMENT, Page, wait_until_idle
from filtering import wait_until_claimed, wait_until_filtered
from machine import SHARE, run
from programs import wait_until

LOG = Path("/run/kiosk.log")
COMMANDS = ["kiosk-home", "kiosk-back", "maintenance-menu"]


@pytest.fixture
def kiosk():
    recipe = (SHARE / "recipes.md").read_text().split("## A whole kiosk")[1].split("\n## ")[0]
    unit, config, bindings, steps = re.findall(r"```\w+\n(.*?)```", recipe, re.S)
    emulated = " ".join(f"{key}={value}" for key, value in ENVIRONMENT.items()
                        if "/" not in str(value))
    files = {
        "/etc/systemd/system/kiosk.service": unit,
        "/etc/systemd/system/kiosk.service.d/guest.conf": f"[Service]\nEnvironment={emulated}\n",
        "/etc/gestured/config.json": config,
        "/etc/gestured/bindings.json": bindings,
        "/usr/local/bin/chromium": f"#!/bin/sh\nexec python3 {Page.PROGRAM} >>{LOG}\n",
        LOG: "",
    } | {f"/usr/local/bin/{name}": f"#!/bin/sh\necho {name} >>{LOG}\n" for name in COMMANDS}
    for path, text in files.items():
        Path(path).parent.mkdir(exist_ok=True)
        Path(path).write_text(text)
    run("chmod", "+x", *Path("/usr/local/bin").iterdir())
    LOG.chmod(0o666)
    run("sh", "-ec", steps)
    yield
    run("systemctl", "disable", "--now", "gestured-filter", "gestured-bind@kiosk", "kiosk")
    run("rm", *files)
    run("systemctl", "reload", "gestured")


def test_its_gestures_run_their_commands_and_only_a_tap_reaches_the_page(screen, panel, kiosk):
    wait_until(lambda: "ready" in LOG.read_text(), "the page")
    wait_until_filtered(screen)
    wait_until_claimed(screen, "1-finger hold in a zone, 3 fingers, left edge")
    wait_until_idle()
    panel.swipe(150, 100, 60, 0, fingers=3).wait(400).swipe(2, 100, 60, 0).wait(400)
    screen.play(panel.hold(15, 10, ms=3200).wait(400).tap(225, 100))
    wait_until_idle()
    assert LOG.read_text().splitlines() == ["ready", *COMMANDS, "touch 75 50", "lift",
                                            "click right"]
