import json
import os
import socket
from pathlib import Path

import pytest
from commands import Commands
from fingers import Panel
from programs import PATIENCE, wait_until

SWIPE = {"type": "swipe", "fingers": 3}


def logging(word, on=SWIPE):
    return {"on": on, "run": ["log", word]}


def text_of(*bindings, **keys):
    return json.dumps({"bindings": bindings} | keys)


def swiped(panel=None):
    return (panel or Panel()).swipe(150, 100, -60, 0, fingers=3, ms=100)


@pytest.fixture
def commands(tmp_path):
    return Commands(tmp_path, "log")


@pytest.fixture
def path(tmp_path):
    (tmp_path / "gestured").mkdir()
    return tmp_path / "gestured/bindings.json"


@pytest.fixture
def start(bus, tmp_path, path, commands):
    """Runs `bind` on its default file while the daemon plays a panel's script."""
    def start(panel, *bindings, env={}, **keys):
        path.write_text(text_of(*bindings, **keys))
        bus.daemon("--replay", panel.save(tmp_path / "panel.evemu"))
        return bus.start_ctl("bind", "--verbose",
                             env=commands.env | {"XDG_CONFIG_HOME": str(tmp_path)} | env)
    return start


def test_each_binding_fires_once_for_its_own_gesture(start, commands):
    panel = (Panel().tap(50, 50).wait(100).tap(50, 50).wait(100).hold(150, 100, fingers=2)
             .wait(200).pinch(150, 100, 40, 100).wait(200).tap(250, 50).wait(800))
    start(swiped(panel), logging("swipe"),
          logging("single", {"type": "tap", "count": 1}),
          logging("double", {"type": "tap", "count": 2}),
          logging("hold", {"type": "hold"}),
          logging("long", {"type": "hold", "hold_ms": 20000}),
          logging("out", {"type": "pinch", "pinch": "out"}),
          logging("in", {"type": "pinch", "pinch": "in"}), multi_tap_ms=1000)
    assert commands.wait_for(5) == ["log double", "log hold", "log out", "log single", "log swipe"]


def test_a_zone_does_not_split_a_gesture_that_has_a_finger_in_it(start, commands):
    zones = [{"name": "left", "x": 0, "y": 0, "width": 0.45, "height": 1}]
    start(swiped().wait(200).tap(20, 100), logging("swipe"),
          logging("piece", {"type": "swipe", "zone": "left"}),
          {"on": {"type": "tap", "zone": "left"}, "run": ["sh", "-c", "log $GESTURED_ZONE"]},
          zones=zones)
    assert commands.wait_for(2) == ["log left", "log swipe"]


def test_rotation_and_device_names_apply(start, commands):
    bind = start(swiped(), logging("other", SWIPE | {"device": "ELAN*"}),
                 logging("turned", SWIPE | {"device": "Test*", "direction": "right"}), rotation=180)
    assert commands.wait_for(1) == ["log turned"]
    assert "ELAN*" in bind.said("no device matches")


def test_a_command_gets_the_event_its_arguments_unexpanded_and_plain_signals(start, commands):
    script = 'log "$1" $GESTURED_BINDING $GESTURED_DIRECTION $GESTURED_DX_MM n=$GESTURED_COUNT'
    bind = start(swiped(), {"name": "back", "on": SWIPE, "run": ["sh", "-c", script, "-", "$HOME"]},
                 {"on": SWIPE, "run": ["grep", "^Sig[BI]", "/proc/self/status"]},
                 env={"GESTURED_COUNT": "stale"})
    assert commands.wait_for(1) == ["log $HOME back left -60 n="]
    standard_signals = 0x7FFFFFFF
    assert [int(bind.line().split()[1], 16) & standard_signals for _ in range(2)] == [0, 0]


def test_slow_and_failing_commands_delay_nothing_and_are_reaped(start, commands, tmp_path):
    os.mkfifo(tmp_path / "slow")
    bind = start(swiped(swiped().wait(200)),
                 {"on": SWIPE, "run": ["cat", str(tmp_path / "slow")]},
                 {"name": "typo", "on": SWIPE, "run": ["no-such-program --flag"]},
                 {"name": "broken", "on": SWIPE, "run": ["false"]}, logging("fine"))
    assert commands.wait_for(2) == ["log fine"] * 2
    assert "no shell" in bind.said('binding "typo": cannot run')
    assert "status 1" in bind.said('binding "broken": the command')

    def release_and_look():
        os.close(os.open(tmp_path / "slow", os.O_RDWR))
        return not Path(f"/proc/{bind.pid}/task/{bind.pid}/children").read_text()
    wait_until(release_and_look, "the commands to be reaped")
    assert bind.stop() == 0


def in_place(path, text):
    path.write_text(text)


def by_rename(path, text):
    path.with_suffix(".new").write_text(text)
    path.with_suffix(".new").rename(path)


def with_its_folder(path, text):
    path.unlink()
    path.parent.rmdir()
    path.parent.mkdir()
    path.write_text(text)


def behind_a_link(path, text):
    target = path.parent.parent / "dotfile.json"
    by_rename(target, text)
    if not path.is_symlink():
        path.unlink()
        path.symlink_to(target)


@pytest.mark.parametrize("save", [in_place, by_rename, with_its_folder, behind_a_link])
def test_the_file_is_reread_and_a_bad_one_changes_nothing(bus, path, commands, save):
    panel = Panel()
    daemon = bus.live_daemon(panel)
    path.write_text(text_of(logging("old")))
    bind = bus.start_ctl("bind", path, env=commands.env)
    bind.said("listening for 1 binding")

    save(path, text_of(logging("new"), logging("unused", {"type": "pinch"})))
    bind.said("reread 2 bindings")
    save(path, text_of({"on": {"type": "swipe", "fingres": 3}, "run": ["log"]}))
    assert "earlier bindings stay" in bind.said("fingres")
    path.unlink()
    bind.said("does not exist")
    daemon.play(swiped(panel))
    assert commands.wait_for(1) == ["log new"]


def test_it_goes_on_after_the_daemon_restarts(bus, path, commands, tmp_path):
    recording = swiped().save(tmp_path / "panel.evemu")
    path.write_text(text_of(logging("swipe")))
    daemon = bus.daemon("--replay", recording)
    bus.start_ctl("bind", path, env=commands.env)
    commands.wait_for(1)
    daemon.stop()
    bus.daemon("--replay", recording)
    assert commands.wait_for(2) == ["log swipe"] * 2


def test_systemd_is_told_once_it_listens(start, tmp_path):
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as manager:
        manager.bind(str(tmp_path / "notify"))
        manager.settimeout(PATIENCE)
        start(swiped(), env={"NOTIFY_SOCKET": str(tmp_path / "notify")})
        assert manager.recv(100) == b"READY=1"


def test_a_missing_file_is_one_line_with_its_path(bus, path):
    result = bus.ctl("bind", path)
    assert result.returncode == 1
    [line] = result.stderr.splitlines()
    assert str(path) in line and "gestured-bindings.json" in line
