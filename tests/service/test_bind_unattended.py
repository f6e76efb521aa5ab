"""What keeps `bind` working when nobody looks after it."""

import json
import os
import signal
import socket
import time
from pathlib import Path

import pytest
from commands import Commands
from fingers import Panel
from programs import PATIENCE, SOURCE, wait_until

SWIPE = {"type": "swipe", "fingers": 3}


def text_of(*bindings, **keys):
    return json.dumps({"bindings": bindings} | keys)


def logging(word, on=SWIPE):
    return {"on": on, "run": ["sh", "-c", f"log {word}"]}


def swiped(panel):
    return panel.swipe(150, 100, -60, 0, fingers=3, ms=100)


@pytest.fixture
def commands(tmp_path):
    return Commands(tmp_path, "log")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "bindings.json"


@pytest.fixture
def panel():
    return Panel()


@pytest.fixture
def bind(bus, path, commands, tmp_path):
    def start(*arguments, env={}):
        return bus.start_ctl("bind", *arguments, path,
                             env=commands.env | {"XDG_RUNTIME_DIR": str(tmp_path)} | env)
    return start


@pytest.fixture
def notified(tmp_path):
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as manager:
        manager.bind(str(tmp_path / "notify"))
        manager.settimeout(PATIENCE)
        yield manager


@pytest.mark.parametrize("mistake", ['{"bindings": [],}', None])
def test_a_service_that_starts_with_a_bad_file_waits(bus, bind, path, panel, commands, notified,
                                                     mistake):
    daemon = bus.live_daemon(panel)
    if mistake:
        path.write_text(mistake)
    service = bind("--service", env={"NOTIFY_SOCKET": notified.getsockname()})
    assert ("comma" if mistake else "does not exist") in service.said("waiting for the file")
    assert notified.recv(100) == b"READY=1"
    path.write_text(text_of(logging("mended")))
    service.said("reread 1 binding")
    bus.wait_for_subscribers(1)
    daemon.play(swiped(panel))
    assert commands.wait_for(1) == ["log mended"]


def test_a_service_that_starts_before_the_daemon_waits(bus, bind, path, panel, commands, notified):
    path.write_text(text_of(logging("late", {"type": "swipe", "min_distance_mm": 20})))
    service = bind("--service", env={"NOTIFY_SOCKET": notified.getsockname()})
    service.said("waiting: gestured is not running")
    assert notified.recv(100) == b"READY=1"
    daemon = bus.live_daemon(panel)
    service.said("listening for 1 binding")
    daemon.play(swiped(panel))
    assert commands.wait_for(1) == ["log late"]


def test_commands_get_the_managers_current_environment(bus, bind, path, panel, commands, tmp_path):
    def start_manager(*variables):
        (tmp_path / "environment").write_text("\n".join(variables))
        manager = bus.start("/usr/bin/python3", SOURCE / "tests/support/mock_manager.py", tmp_path,
                            tmp_path / "environment")
        manager.line()
        return manager

    def variables_of_a_command():
        count = len(commands.calls())
        daemon.play(swiped(panel.wait(200)))
        commands.wait_for(count + 1)
        return commands.calls()[-1]

    daemon = bus.live_daemon(panel)
    manager = start_manager("OWN=managers", "OLD=1")
    path.write_text(text_of(logging("$OWN,$OLD,$SWAYSOCK")))
    bind("--service", env={"OWN": "units", "OLD": "1", "SWAYSOCK": ""}).said("listening")
    assert variables_of_a_command() == "log units,1,"
    (tmp_path / "environment").write_text("OWN=managers\nSWAYSOCK=first=")
    assert variables_of_a_command() == "log units,,first="
    manager.stop()
    assert variables_of_a_command() == "log units,,first="
    start_manager("OWN=managers", "SWAYSOCK=second")
    assert variables_of_a_command() == "log units,,second"


@pytest.mark.parametrize("away", ["dotfiles/gestured/bindings.json", "dotfiles/gestured", "link"])
def test_a_link_is_followed_again_once_its_target_is_back(bus, bind, path, panel, tmp_path, away):
    bus.live_daemon(panel)
    target = tmp_path / "dotfiles/gestured/bindings.json"
    target.parent.mkdir(parents=True)
    target.write_text(text_of())
    (tmp_path / "link").symlink_to("dotfiles/../dotfiles/gestured")
    path.symlink_to("link/bindings.json")
    running = bind()
    running.said("listening")
    (tmp_path / away).rename(tmp_path / "away")
    running.said("does not exist")
    (tmp_path / "away").rename(tmp_path / away)
    running.said("reread 0 bindings")
    target.write_text(text_of(logging("new")))
    running.said("reread 1 binding")


def test_repeats_run_in_turn_in_both_directions(bus, bind, path, panel, commands, tmp_path):
    def step(direction, change):
        script = 'v=$(cat "$0"); sleep 0.03; echo $((v + $1)) > "$0"; log'
        return {"on": {"type": "swipe", "direction": direction}, "repeat_mm": 10,
                "run": ["sh", "-c", script, str(volume), str(change)]}

    volume = tmp_path / "volume"
    volume.write_text("0")
    daemon = bus.live_daemon(panel)
    path.write_text(text_of(step("up", 5), step("down", -5)))
    bind().said("listening")
    daemon.play(panel.down((150, 180)).move({0: (0, -125)}, 100).move({0: (0, 30)}, 30).up())
    commands.wait_for(14)
    assert volume.read_text() == "50\n"


def test_a_repeat_that_hangs_queues_only_so_many_and_delays_no_other(bus, bind, path, panel,
                                                                     commands, tmp_path):
    os.mkfifo(gate := tmp_path / "gate")
    script = f'if [ -p {gate} ]; then cat {gate}; rm {gate}; fi; log step'
    daemon = bus.live_daemon(panel)
    path.write_text(text_of({"on": SWIPE, "repeat_mm": 1, "run": ["sh", "-c", script]},
                            logging("end")))
    running = bind()
    running.said("listening")
    daemon.play(panel.swipe(250, 100, -200, 0, fingers=3))
    running.said("skipped while 100 wait")
    assert commands.wait_for(1) == ["log end"]
    gate.write_text("")
    commands.wait_for(102)
    wait_until(lambda: not Path(f"/proc/{running.pid}/task/{running.pid}/children").read_text())
    assert len(commands.calls()) == 102


def test_gestures_made_during_a_stall_do_not_fire(bus, bind, path, panel, commands):
    daemon = bus.live_daemon(panel)
    path.write_text(text_of(logging("$GESTURED_DIRECTION"), logging("awake", {"type": "active"})))
    running = bind()
    running.said("listening")
    os.kill(running.pid, signal.SIGSTOP)
    try:
        daemon.play(swiped(swiped(panel).wait(200)))
        bus.wait_for_subscribers(1)
        time.sleep(2.2)
    finally:
        os.kill(running.pid, signal.SIGCONT)
    running.said("heard too late")
    daemon.play(panel.swipe(150, 150, 0, -60, fingers=3))
    assert commands.wait_for(2) == ["log awake", "log up"]


def test_saving_the_file_keeps_a_hold(bus, bind, path, panel, commands):
    daemon = bus.live_daemon(panel)
    short = logging("short", {"type": "hold"})
    path.write_text(text_of(short, logging("long", {"type": "hold", "hold_ms": 600_000})))
    running = bind()
    running.said("listening")
    daemon.play(panel.down((50, 50)))
    commands.wait_for(1)
    path.write_text(text_of(logging("long", {"type": "hold", "hold_ms": 2000}), short))
    assert commands.wait_for(2) == ["log long", "log short"]


def test_a_slow_double_tap_goes_by_the_daemons_thresholds(bus, bind, path, panel, commands,
                                                          tmp_path):
    (config := tmp_path / "config.json").write_text('{"gestures": {"hold_ms": 2000}}')
    path.write_text(text_of(logging("single", {"type": "tap", "count": 1}),
                            logging("double", {"type": "tap", "count": 2}), logging("swipe")))
    swiped(panel.tap(50, 50).wait(100).tap(50, 50, ms=1200).wait(200))
    bus.daemon("--replay", panel.save(tmp_path / "panel.evemu"), config=config)
    bind()
    assert commands.wait_for(2) == ["log double", "log swipe"]


def test_a_device_condition_asks_the_bus_nothing(bus, bind, path, panel, commands):
    def next_bus_name():
        names = bus.run("busctl", f"--address={bus.address}", "--json=short", "call",
                        "org.freedesktop.DBus", "/", "org.freedesktop.DBus", "ListNames").stdout
        return max(int(name[3:]) for name in json.loads(names)["data"][0] if name[0] == ":")

    daemon = bus.live_daemon(panel)
    path.write_text(text_of(logging("here", SWIPE | {"device": "Test*"})))
    bind().said("listening")
    before = next_bus_name()
    daemon.play(swiped(swiped(panel).wait(200)))
    commands.wait_for(2)
    assert next_bus_name() == before + 1


def test_automatic_rotation_without_a_desktop_says_so_and_binds(bus, bind, path, panel, commands):
    daemon = bus.live_daemon(panel)
    path.write_text(text_of(logging("$GESTURED_DIRECTION"), rotation="auto"))
    running = bind(env={"DISPLAY": "", "WAYLAND_DISPLAY": "none"})
    running.said("listening")
    assert "WAYLAND_DISPLAY" in running.said("rotation is not followed")
    daemon.play(swiped(panel))
    assert commands.wait_for(1) == ["log left"]
