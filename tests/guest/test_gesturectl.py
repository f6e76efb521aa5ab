"""What gesturectl does for a user who may hear only shortcuts."""

import json
from pathlib import Path

import pytest
from machine import as_user, run

JOIN = "sudo usermod -aG gestures bob"


def as_bob(*arguments):
    return as_user("bob", "gesturectl", *arguments)


@pytest.fixture
def bindings():
    path = Path("/home/bob/bindings.json")
    path.write_text(json.dumps({"bindings": [
        {"name": "poke", "on": {"type": "tap", "fingers": 1}, "run": ["echo", "poke"]},
        {"on": {"type": "swipe", "fingers": 3}, "run": ["echo", "swipe"]}]}))
    yield path
    path.unlink()


def test_monitor_and_status_explain_shortcuts_and_a_lock(bob, screen, panel, start):
    bob.activate()
    monitor = start(*as_bob("monitor", "--json", "--touches"))
    assert JOIN in monitor.said("only shortcuts")
    bob.set_locked(True)
    try:
        monitor.said("suspended: the session is locked")
        status = run(*as_bob("status"), check=False)
    finally:
        bob.set_locked(False)
    assert status.returncode == 1
    assert "locked" in status.stdout and JOIN in status.stdout and "Frames" not in status.stdout

    monitor.said("resumed")
    screen.play(panel.tap(50, 50).wait(500).swipe(150, 100, 60, 0, fingers=3))
    event = json.loads(monitor.line())
    assert (event["type"], event["phase"], "x" in event) == ("swipe", "end", False)
    for verb in (["view"], ["wait", "tap", "--fingers", "1"]):
        refused = run(*as_bob(*verb), check=False)
        assert refused.returncode == 1 and JOIN in refused.stderr


def test_bind_serves_what_the_user_may_hear_as_that_changes(bob, screen, panel, start, bindings):
    def complaints():
        return [line for line in bind.errors if '"poke" is off' in line and JOIN in line]

    def tap_and_swipe():
        screen.play(panel.tap(50, 50).wait(500).swipe(150, 100, 60, 0, fingers=3))

    bob.activate()
    bind = start(*as_bob("bind", bindings))
    bind.said("listening")
    assert len(complaints()) == 1
    tap_and_swipe()
    assert bind.line() == "swipe"

    run("usermod", "-aG", "gestures", "bob")
    try:
        bindings.write_text(bindings.read_text())
        bind.said("reread")
        run("gesturectl", "status")  # Answered after the new options
        tap_and_swipe()
        assert [bind.line(), bind.line()] == ["poke", "swipe"]
    finally:
        run("gpasswd", "--delete", "bob", "gestures")
    run("systemctl", "reload", "gestured")
    bind.said("resumed")
    assert len(complaints()) == 2
    tap_and_swipe()
    assert bind.line() == "swipe"
