"""Bindings as a user sets them up: the shipped units, on real desktops."""

import json
import re
import shutil
from pathlib import Path

import pytest
from desktops import FILES, Desktop, Page, wait_until_idle
from machine import SHARE, run
from programs import wait_until

BINDINGS = Path("/home/alice/.config/gestured/bindings.json")
FLEET_BINDINGS = Path("/etc/gestured/bindings.json")
LOG = Path("/home/alice/fired")


def logging(words, on={"type": "swipe", "fingers": 3}, **keys):
    command = ["sh", "-c", f"echo {words} >> {LOG}"]
    return json.dumps({"bindings": [{"on": on, "run": command}]} | keys)


def save(text):
    run("install", "-d", "-o", "alice", BINDINGS.parents[1], BINDINGS.parent)
    BINDINGS.write_text(text)


def fired_by(screen, script):
    LOG.unlink(missing_ok=True)
    screen.play(script)
    return wait_until(lambda: LOG.exists() and LOG.read_text().strip(), "a command")


@pytest.fixture
def journal(start):
    """Waits for a line that `gesturectl` logs, after the one that was last waited for."""
    def said(words):
        while True:
            print(line := reader.line())
            if words in line:
                return

    cursor = run("journalctl", "--lines=0", "--show-cursor").stdout.split()[-1]
    reader = start("journalctl", "--follow", "--output=cat", "--identifier=gesturectl",
                   f"--after-cursor={cursor}")
    return said


def look_until(condition):
    """For a condition that runs a program, which is dear under emulation."""
    for _ in range(20):
        wait_until_idle()
        if condition():
            return
    raise TimeoutError


@pytest.fixture(autouse=True)
def clean_up():
    yield
    run("systemctl", "stop", "gestured-bind@alice", "user@1000")
    shutil.rmtree(BINDINGS.parents[1], ignore_errors=True)
    FLEET_BINDINGS.unlink(missing_ok=True)


@pytest.fixture
def log_in():
    """Logs out if need be, and in to a desktop. sway reads Debian's own snippets."""
    desktops = []

    def start(name="sway"):
        config = Path("/run/sway-debian.conf")
        config.write_text(FILES["/run/sway.conf"] + "include /etc/sway/config.d/*\n"
                          "input type:touch map_to_output Virtual-1\n")
        desktops.append(Desktop(name, ["sway", "-c", config] if name == "sway" else None))
        if name == "sway":
            look_until(lambda: str(desktops[-1].env["SWAYSOCK"]) in desktops[-1].run(
                "systemctl", "--user", "show-environment").stdout)
        return desktops[-1]
    yield start
    desktops[-1].stop()


def test_the_first_recipe_works_at_every_login(log_in, screen, panel, journal):
    def swipe_to_the_next_workspace(sway):
        def focused():
            workspaces = json.loads(sway.run("swaymsg", "-t", "get_workspaces").stdout)
            return next(each["name"] for each in workspaces if each["focused"])
        page = Page(sway)
        sway.run("swaymsg", "workspace", "2")
        assert focused() == "2"
        screen.play(panel.swipe(200, 100, -80, 0, fingers=3))
        look_until(lambda: focused() == "1")
        page.process.stop()

    recipe = (SHARE / "recipes.md").read_text()
    for program in ("wofi", "playerctl"):
        shutil.copy("/bin/true", f"/usr/local/bin/{program}")
    sway = log_in()
    save(re.search(r"```json\n(.*?)```", recipe, re.DOTALL)[1])
    sway.run("sh", "-e", "-c", re.search(r"```sh\n(.*?)```", recipe, re.DOTALL)[1])
    journal("listening for 5 bindings")
    swipe_to_the_next_workspace(sway)

    # The user's manager outlives a short absence, with the last desktop's variables.
    swipe_to_the_next_workspace(log_in())

    sway.stop()
    run("systemctl", "stop", "user@1000")
    sway = log_in()
    journal("listening for 5 bindings")
    swipe_to_the_next_workspace(sway)


def test_a_trailing_comma_at_start_is_mended_by_saving(log_in, screen, panel, journal):
    sway = log_in()
    save(logging("mended").replace("]}]", "]},]"))
    sway.run("systemctl", "--user", "start", "gestured-bind")
    journal("comma")
    save(logging("mended"))
    journal("reread 1 binding")
    assert fired_by(screen, panel.swipe(200, 100, -80, 0, fingers=3)) == "mended"


def test_a_swipe_keeps_its_direction_as_sway_turns(log_in, plug, panel, journal):
    def seen_by_the_page(x, y):
        page.heard()
        screen.play(panel.tap(x, y))
        while not (line := page.process.line()).startswith("touch"):
            pass
        page.heard()
        return complex(*map(int, line.split()[1:]))

    save(logging("$GESTURED_DIRECTION", rotation="auto"))
    log_in().run("systemctl", "--user", "enable", "--now", "gestured-bind")
    journal("listening")
    sway = log_in()
    screen = plug(panel.description())
    page = Page(sway)
    directions = []
    for transform in ("90", "180", "270", "normal"):
        sway.run("swaymsg", "output", "*", "transform", transform)
        journal(f"with rotation {0 if transform == 'normal' else 360 - int(transform)}")
        wait_until_idle()
        way = seen_by_the_page(200, 100) - seen_by_the_page(100, 100)
        on_the_page = (("left", "right")[way.real > 0] if abs(way.real) > abs(way.imag)
                       else ("up", "down")[way.imag > 0])
        assert fired_by(screen, panel.swipe(100, 100, 100, 0, fingers=3)) == on_the_page
        directions.append(on_the_page)
    assert directions == ["up", "left", "down", "right"]
    page.process.stop()


def test_a_swipe_keeps_its_direction_as_xorg_turns(log_in, screen, panel, start):
    xorg = log_in("xorg")
    save(logging("$GESTURED_DIRECTION", rotation="auto"))
    bind = start(*xorg.command("gesturectl", "bind", BINDINGS))
    bind.said("listening")
    # "left" puts the top of the picture on the panel's left, so the panel's right is down.
    for turn, rotation, direction in [("normal", 0, "right"), ("left", 90, "down"),
                                      ("inverted", 180, "left"), ("right", 270, "up")]:
        xorg.run("xrandr", "--output", "Virtual-1", "--rotate", turn)
        bind.said(f"with rotation {rotation}")
        wait_until_idle()
        assert fired_by(screen, panel.swipe(100, 100, 100, 0, fingers=3)) == direction


def test_a_kiosk_account_gets_the_fleets_bindings_from_boot(log_in, screen, panel, journal):
    FLEET_BINDINGS.parent.mkdir(exist_ok=True)
    FLEET_BINDINGS.write_text(logging("fleet $USER $XDG_RUNTIME_DIR", rotation="auto"))
    run("systemctl", "start", "gestured-bind@alice")
    journal(f"1 binding from {FLEET_BINDINGS}")
    log_in("cage")
    journal("with rotation 0")
    said = fired_by(screen, panel.swipe(200, 100, -80, 0, fingers=3))
    assert said == "fleet alice /run/user/1000"

    save(logging("own", {"type": "idle", "seconds": 5}))
    journal(f"1 binding from {BINDINGS}")
    assert fired_by(screen, panel.tap(50, 50)) == "own"


def test_the_unit_waits_for_a_daemon_that_cannot_start(log_in, screen, panel, journal):
    sway = log_in()
    save(logging("recovered"))
    run("systemctl", "mask", "--runtime", "--now", "gestured")
    try:
        sway.run("systemctl", "--user", "start", "gestured-bind")
        journal("waiting")
    finally:
        run("systemctl", "unmask", "--runtime", "gestured")
    journal("listening for 1 binding")
    wait_until_idle()
    assert fired_by(screen, panel.swipe(200, 100, -80, 0, fingers=3)) == "recovered"
