"""Recordings in place of the hardware, through the real daemon."""

import json
import signal

import pytest
from analysis import analyze
from client import Client
from fingers import Panel
from programs import GESTURED, wait_until


@pytest.fixture
def client(bus):
    client = Client(bus.address)
    yield client
    client.close()


def test_a_file_waits_for_a_subscriber_and_keeps_its_own_timing(bus, client, tmp_path):
    script = Panel().wait(5000).tap(30, 20).wait(50).hold(200, 100, ms=410).wait(50)
    path = script.down((50, 50)).move({0: (30, 0)}, 50).save(tmp_path / "script.evemu")
    daemon = bus.daemon("--replay", path)
    assert [device["name"] for device in client.devices()] == [script.name]

    def timing(events):
        return [(e["type"], e["phase"], e["duration_us"], e["time_us"] - events[0]["time_us"])
                for e in events]
    assert timing(client.open_stream().until(phase="cancel")) == timing(analyze(path))
    daemon.said("The recording has ended")
    assert client.devices()


def test_taps_do_not_count_on_across_a_loop(bus, client, tmp_path):
    bus.daemon("--replay", Panel().tap(30, 20).save(tmp_path / "tap.evemu"), "--loop")
    client.open_stream()
    assert [client.next()["count"] for _ in range(2)] == [1, 1]


def test_a_file_is_checked_to_its_end_before_it_plays(bus, tmp_path):
    path = tmp_path / "damaged.evemu"
    text = Panel().tap(30, 20).text()
    path.write_text(text + "E: what?\n")
    result = bus.run(GESTURED, "--session", "--replay", path)
    assert result.returncode == 1 and f"{path}:{len(text.splitlines()) + 1}: " in result.stderr


def test_the_end_of_a_stream_cancels_and_the_daemon_stays(bus, client):
    panel = Panel()
    daemon = bus.live_daemon(panel)
    client.open_stream()
    for character in panel.down((50, 50)).move({0: (30, 0)}, 30).take():
        daemon.write(character)
    daemon.popen.stdin.close()
    assert client.until(phase="cancel")[-1]["dx_mm"] == pytest.approx(30)
    assert client.devices()


def test_a_damaged_stream_ends_the_daemon(bus):
    panel = Panel()
    daemon = bus.live_daemon(panel)
    daemon.write("E: what?\n")
    assert daemon.wait() == 1
    daemon.said(f"standard input:{len(panel.description().splitlines()) + 1}: ")


def test_a_redirected_file_is_a_stream_too(bus, tmp_path):
    path = Panel().tap(30, 20).save(tmp_path / "tap.evemu")
    daemon = bus.start("sh", "-c", 'exec "$0" --session --replay - <"$1"', GESTURED, path)
    daemon.said("Added")
    daemon.said("The recording has ended")


def test_turning_a_panel_cancels_its_gesture_and_ignores_the_fingers(bus, client, tmp_path):
    config = tmp_path / "config.json"
    config.write_text("{}")
    panel = Panel()
    daemon = bus.live_daemon(panel, config)
    client.open_stream()
    daemon.play(panel.down((50, 50)).move({0: (30, 0)}, 30))
    client.until(type="swipe", phase="begin")

    config.write_text(json.dumps({"devices": [{"match": {}, "rotation": 180}]}))
    daemon.popen.send_signal(signal.SIGHUP)
    client.until(phase="cancel")
    wait_until(lambda: client.devices()[0]["rotation"] == 180, "the reload")
    daemon.play(panel.move({0: (0, 30)}, 30).up().wait(20).swipe(50, 50, 30, 0, ms=30))
    assert client.until(phase="end")[-1]["direction"] == "left"


def test_a_tap_that_arrives_all_at_once_is_a_tap_and_a_ghost_is_none(bus, connect):
    daemon = bus.daemon("--replay", "-")
    client = connect(bus).open_stream()
    daemon.write(Panel().tap(30, 50, ms=2).wait(500).tap(150, 50).text())
    tap = client.next()
    assert (tap["type"], tap["x"]) == ("tap", pytest.approx(0.5, abs=0.001))


def test_touches_that_arrive_with_the_description_are_heard(bus, connect):
    daemon = bus.daemon("--replay", "-")
    client = connect(bus).open_stream(types=["touch"])
    daemon.write(Panel().tap(150, 50).text())
    assert [event["phase"] for event in client.until(phase="end")] == ["begin", "end"]
