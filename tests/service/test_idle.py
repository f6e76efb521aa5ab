import json
import time
from pathlib import Path

import pytest
from client import BusError
from commands import Commands
from fingers import Panel
from probe import Probe, story


def wake_ups(process):
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(status.split("\nvoluntary_ctxt_switches:")[1].split()[0])


def test_signals_streams_games_and_verbs_hear_it_and_only_if_they_ask(bus, connect, tmp_path):
    panel, commands = Panel(), Commands(tmp_path, "log")
    daemon = bus.live_daemon(panel)
    asked = {"types": ["idle", "active"], "idle_seconds": 5, "positions": False}
    clients = [connect(bus).subscribe(**asked), connect(bus).open_stream(**asked)]
    unasked = [connect(bus).subscribe(), connect(bus).open_stream(idle_seconds=5)]
    (path := tmp_path / "bindings.json").write_text(json.dumps({"bindings": [
        {"on": {"type": "idle", "seconds": 6}, "run": ["log", "blank"]},
        {"on": {"type": "idle", "seconds": 5}, "run": ["log", "dim"]},
        {"on": {"type": "idle", "seconds": 600}, "run": ["log", "off"]},
        {"on": {"type": "active"}, "run": ["log", "wake"]}]}))
    bus.start_ctl("bind", path, env=commands.env)
    game = Probe(bus)
    game.do("idle 5")
    wait = bus.start_ctl("wait", "idle", "--seconds", "5", "--json")

    assert json.loads(wait.line())["duration_us"] == 5_000_000 and wait.wait() == 0
    commands.wait_for(2)
    for client in clients:
        idle = client.next()
        assert (idle["type"], idle["phase"], idle["duration_us"]) == ("idle", "end", 5_000_000)

    wait = bus.start_ctl("wait", "active")
    bus.wait_for_subscribers(7)
    time.sleep(0.5)
    before = wake_ups(daemon), wake_ups(wait)
    time.sleep(1)
    assert (wake_ups(daemon), wake_ups(wait)) == before

    daemon.play(panel.tap(50, 50).wait(400).tap(150, 50))
    assert "active" in wait.line() and wait.wait() == 0
    commands.wait_for(3)
    assert commands.calls() == ["log dim", "log blank", "log wake"]
    assert story(game.until(type="touch")) == ["idle end", "active end", "touch begin"]
    for client in unasked:
        assert [client.next()["type"] for _ in range(2)] == ["tap", "tap"]
    for client in clients:
        [active] = client.rest()
        assert active["type"] == "active" and "x" not in active


@pytest.mark.parametrize("options", [
    {"idle_seconds": 4.9}, {"idle_seconds": float("nan")}, {"idle_seconds": 1e300},
    {"zones": [{"name": "a", "width": 1, "height": 1, "types": ["active"]}]}])
def test_what_would_tell_more_is_refused(bus, connect, options):
    bus.live_daemon(Panel())
    with pytest.raises(BusError, match="InvalidArgs.*idle"):
        connect(bus).subscribe(types=["idle"], **options)


@pytest.mark.parametrize("words", [["idle"], ["idle", "--seconds", "2"], ["tap", "--seconds", "9"]])
def test_wait_refuses_a_wrong_time(bus, words):
    result = bus.ctl("wait", *words)
    assert result.returncode == 2 and "seconds" in result.stderr
