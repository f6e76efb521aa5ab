"""status, devices, monitor, view and wait."""

import json
import os
import pty
import select
import subprocess
import termios

import pytest
from fingers import Panel
from programs import GESTURECTL, PATIENCE

HOSTILE_NAME = 'Evil \x1b[2J "Panel" \\ <&>'
VERBS = [["status"], ["devices"], ["monitor"], ["view"], ["wait", "tap"]]


@pytest.fixture
def replay(bus, tmp_path):
    return lambda panel, *flags: bus.daemon("--replay", panel.save(tmp_path / "a.evemu"), *flags)


@pytest.mark.parametrize("verb", VERBS, ids=lambda verb: verb[0])
def test_no_bus_or_no_daemon_is_one_line_with_the_fix(bus, verb):
    for result, fix in ((bus.ctl(*verb), "gestured --session"),
                        (bus.run(GESTURECTL, *verb), "systemctl start dbus")):
        assert (result.returncode, result.stdout) == (1, "")
        [line] = result.stderr.splitlines()
        assert fix in line


def test_status_of_a_working_daemon(bus, replay):
    replay(Panel().tap(50, 50))
    result = bus.ctl("status")
    assert result.returncode == 0
    assert "State: working" in result.stdout and "Subscribers: 0" in result.stdout
    report = json.loads(bus.ctl("status", "--json").stdout)
    assert (report["working"], report["problems"], report["frames"]) == (True, [], 0)
    assert [device["name"] for device in report["devices"]] == ["Test Touchscreen"]


def test_status_names_what_is_missing(bus):
    for missing in ("no-daemon", "no-touchscreen"):
        result = bus.ctl("status", "--json")
        report = json.loads(result.stdout)
        assert (result.returncode, report["working"]) == (1, False)
        assert [problem["id"] for problem in report["problems"]] == [missing]
        if missing == "no-daemon":
            bus.daemon("--replay", "-")


def test_a_devices_name_stays_text(bus, replay):
    replay(Panel(name=HOSTILE_NAME).tap(50, 50))
    assert json.loads(bus.ctl("devices", "--json").stdout)["name"] == HOSTILE_NAME
    heading, row = bus.ctl("devices").stdout.splitlines()
    assert row[heading.index("SIZE"):].startswith("300x200 mm")
    assert row[heading.index("NAME"):] == HOSTILE_NAME.replace("\x1b", "\\u001b")
    assert "\x1b" not in bus.ctl("status").stdout


def test_monitor_prints_for_people_and_outlives_the_daemon(bus, replay):
    daemon = replay(Panel().tap(150, 50, fingers=2))
    monitor = bus.start_ctl("monitor")
    assert monitor.line().endswith("tap   end     2 fingers  at 0.500, 0.250")
    daemon.stop()
    monitor.said("waiting: ")
    replay(Panel().tap(150, 50, fingers=3))
    assert "3 fingers" in monitor.line()
    monitor.said("resumed")
    assert monitor.stop() == 0


def test_monitor_adds_touches_on_request(bus, replay):
    replay(Panel().tap(150, 50))
    events = bus.start_ctl("monitor", "--json", "--touches").json_until(type="touch", phase="end")
    assert [event["type"] for event in events] == ["touch", "tap", "touch"]


def test_monitor_ends_quietly_as_soon_as_its_reader_has_gone(bus, replay):
    replay(Panel().tap(150, 50))
    result = bus.run("bash", "-o", "pipefail", "-c", f"{GESTURECTL} --session monitor | head -1")
    assert (result.returncode, result.stderr) == (0, "")
    assert "tap" in result.stdout


@pytest.mark.parametrize("verb", ["--help", "devices", "monitor", "wait tap"])
def test_a_full_disk_is_an_error(bus, replay, verb):
    replay(Panel().tap(150, 50))
    result = bus.run("sh", "-c", f"{GESTURECTL} --session {verb} > /dev/full")
    assert result.returncode == 1
    assert "No space left" in result.stderr


@pytest.mark.parametrize("arguments, expected", [
    ("tap --count 2", {"count": 2}),
    ("tap --zone 0.5,0,0.5,1 --device Test*", {"fingers": 3}),
    ("swipe --direction up --min-distance-mm 50", {"fingers": 2, "phase": "end"}),
    ("swipe --edge right --rotation 180", {"direction": "left"}),
    ("pinch --pinch in", {"phase": "end"}),
    ("hold --hold-ms 500", {"duration_us": 500000}),
])
def test_wait_prints_the_first_gesture_that_meets_its_conditions(bus, replay, arguments, expected):
    replay(Panel().tap(50, 50).wait(100).tap(50, 50).wait(50).tap(250, 50, fingers=3).wait(50)
           .swipe(2, 100, 60, 0, ms=50).wait(50).swipe(150, 150, 0, -20, ms=50).wait(50)
           .swipe(150, 150, 0, -60, fingers=2, ms=50).wait(50).pinch(150, 100, 90, 40, ms=50)
           .wait(50).hold(50, 50))
    result = bus.ctl("wait", "--json", *arguments.split())
    assert result.returncode == 0
    assert expected.items() <= json.loads(result.stdout).items()


def test_wait_times_out_on_a_gesture_that_is_cancelled(bus, replay):
    replay(Panel().down((50, 50)).move({0: (60, 0)}, 50))
    result = bus.ctl("wait", "swipe", "--timeout", "0.3")
    assert (result.returncode, result.stdout) == (1, "")
    assert "timed out" in result.stderr


@pytest.mark.parametrize("arguments", [
    [], ["touch"], ["tap", "--direction", "up"], ["tap", "--fingers", "11"],
    ["tap", "--timeout", "-1"], ["tap", "--timeout", ""], ["tap", "--zone", "0,0,1"],
    ["tap", "--zone", "0,0,200,200"], ["tap", "--rotation", "45"], ["hold", "--hold-ms", "3"],
])
def test_wait_refuses_wrong_usage(bus, arguments):
    result = bus.ctl("wait", *arguments)
    assert result.returncode == 2
    [line] = result.stderr.splitlines()
    assert "gesturectl wait --help" in line


def read_until(terminal, *words):
    seen = b""
    while not all(word.encode() in seen for word in words):
        assert select.select([terminal], [], [], PATIENCE)[0], seen
        seen += os.read(terminal, 65536)
    return seen


def test_view_draws_and_gives_the_terminal_back(bus, replay):
    replay(Panel(name=HOSTILE_NAME).row(150, 100, 2).move({0: (0, 40), 1: (0, 40)}, 100)
           .wait(20_000).up())
    ours, theirs = pty.openpty()
    before = termios.tcgetattr(theirs)
    with subprocess.Popen([GESTURECTL, "--session", "view"], stdin=theirs, stdout=theirs,
                          env=bus.env | {"NO_COLOR": "1"}) as view:
        try:
            read_until(ours, "Evil \\u001b[2J", "(1)", "(2)", "2 fingers  down")
        finally:
            os.write(ours, b"q")
        read_until(ours, "\x1b[?25h\x1b[?1049l")
    assert view.returncode == 0
    assert termios.tcgetattr(theirs) == before
    os.close(ours)
    os.close(theirs)


def test_view_paints_coverage(bus, replay):
    replay(Panel().swipe(0, 100, 299, 0, ms=1000))
    ours, theirs = pty.openpty()
    with subprocess.Popen([GESTURECTL, "--session", "view", "--coverage", "--ascii"], stdin=theirs,
                          stdout=theirs, env=bus.env | {"NO_COLOR": "1"}):
        try:
            read_until(ours, "#" * 40 + "|", "5% touched")
        finally:
            os.write(ours, b"q")
        read_until(ours, "\x1b[?1049l")
    os.close(ours)
    os.close(theirs)


def test_view_needs_a_terminal(bus, replay):
    replay(Panel().tap(50, 50))
    result = bus.ctl("view")
    assert (result.returncode, result.stdout) == (1, "")
    assert "terminal" in result.stderr
