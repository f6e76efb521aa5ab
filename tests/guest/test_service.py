"""The installed unit, from the kernel to a client on the system bus."""

import json
import re
import time

import pytest
from client import outline
from machine import CONFIG, daemon_pid, journal, run


def test_the_unit_is_confined():
    assert run("ps", "-o", "user=", daemon_pid()).stdout.strip() == "gestured"
    verdict = run("systemd-analyze", "security", "gestured").stdout
    exposure = float(re.search(r"level for gestured.service: ([\d.]+)", verdict)[1])
    print("exposure", exposure)
    assert exposure <= 1.5
    assert run("getent", "group", "gestures").stdout.endswith(":\n")


def test_a_call_starts_the_service(connect):
    run("systemctl", "stop", "gestured")
    assert connect().status()["access"] == "trusted"
    assert daemon_pid() != 0


@pytest.mark.parametrize("name", [
    "wacom-e6.double-tap", "atmel.four-finger-swipe", "ep0430.two-finger-hold",
    "pad.pinch-open-with-ghost"])
def test_real_recordings_reach_a_client(recordings, plug, connect, name):
    path = recordings / f"{name}.evemu"
    device = plug(path.read_text())
    client = connect().subscribe()
    device.play_recording(path)
    for expected in json.loads((recordings / "expected.json").read_text())[path.name]["gestures"]:
        event = client.until(phase="end")[-1]
        for key, value in expected.items():
            assert value[0] <= event[key] <= value[1] if isinstance(value, list) \
                else event[key] == value
    assert client.rest() == []


def test_it_is_small_and_sleeps_when_idle(connect, screen, panel):
    def status():
        with open(f"/proc/{pid}/status") as file:
            return {key: value.split()[0] for key, value in
                    (line.split(":", 1) for line in file) if value.split()}
    run("systemctl", "restart", "gestured")
    pid = daemon_pid()
    client = connect().open_stream()
    screen.play(panel.swipe(50, 100, 60, 0))
    client.until(type="swipe", phase="end")
    time.sleep(0.5)
    before = status()
    time.sleep(3)
    print({key: before[key] for key in ["VmRSS", "RssAnon"]})
    # The watchdog's ping is far more than three seconds after the start.
    assert status()["voluntary_ctxt_switches"] == before["voluntary_ctxt_switches"]
    assert before["Threads"] == "1"
    assert int(before["VmRSS"]) <= 8 * 1024 and int(before["RssAnon"]) <= 1536


def test_a_reload_keeps_clients_and_a_bad_file_fails_it(connect, screen, panel, configure):
    client = connect().subscribe()
    configure({"devices": [{"match": {"name": "Test*"}, "rotation": 90}]})
    CONFIG.write_text('{"rotaton": 90}')
    assert run("systemctl", "reload", "gestured", check=False).returncode != 0
    assert any("rotaton" in line for line in journal())
    screen.play(panel.swipe(50, 100, 60, 0))
    assert client.until(type="swipe", phase="end")[-1]["direction"] == "down"


def test_stopping_cancels_what_is_open(connect, screen, panel):
    client = connect().subscribe(types=["swipe"])
    screen.play(panel.down((50, 100)).move({0: (30, 0)}, 100))
    client.until(phase="begin")
    run("systemctl", "restart", "gestured")
    assert outline(client.until(phase="cancel")) == ["swipe 1 cancel"]
