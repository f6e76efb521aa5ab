"""What goes wrong below and beside the daemon, on whichever broker the guest runs."""

import os
import signal
import threading
from pathlib import Path

import pytest
from client import outline
from fingers import Panel
from machine import SHARE, Device, daemon_pid, journal, run
from programs import wait_until


@pytest.fixture(autouse=True)
def fresh_start_limit():
    run("systemctl", "reset-failed", "gestured")


def subscribers(connect):
    return connect().status()["subscribers"]


def test_the_broker_is_the_one_that_was_asked_for():
    pid = run("systemctl", "show", "-P", "MainPID", "dbus").stdout.strip()
    assert (SHARE / "guest").read_text().strip() in Path(f"/proc/{pid}/cmdline").read_text()


def test_a_kernel_overflow_cancels_and_invents_nothing(connect, screen, panel):
    client = connect().subscribe()
    drops, pid = client.status()["drops"], daemon_pid()
    screen.play(panel.down((50, 100)).move({0: (30, 0)}, 100))
    client.until(type="swipe", phase="begin")

    os.kill(pid, signal.SIGSTOP)
    # In the gap the swipe ends, and another finger lands, to lift just after it.
    panel.move({0: (200, 0)}, 10000).wait(20).up().wait(20).frame({1: (100, 50)})
    screen.play(panel.move({1: (150, 100)}, 20000), paced=False)
    os.kill(pid, signal.SIGCONT)
    assert outline(client.until(phase="cancel")) == ["swipe 1 cancel"]

    screen.play(panel.wait(50).up().wait(300).swipe(150, 50, 0, 60, fingers=2))
    assert outline(client.until(phase="end")) == ["swipe 2 begin", "swipe 2 end"]
    assert client.status()["drops"] == drops + 1


def test_a_hundred_replugs(connect, panel):
    client = connect().match("interface='org.gestured.Gestures1'").subscribe(types=["swipe"])
    descriptors = Path(f"/proc/{daemon_pid()}/fd")
    before = len(list(descriptors.iterdir()))
    for _ in range(100):
        device = Device(panel.description())
        assert client.next()["signal"] == "DeviceAdded"
        panel.fingers.clear()
        device.play(panel.down((50, 100)).move({0: (30, 0)}, 100), paced=False)
        assert client.next()["phase"] == "begin"
        device.unplug()
        assert outline(client.until(signal="DeviceRemoved")) == ["swipe 1 cancel", "DeviceRemoved"]
    assert len(list(descriptors.iterdir())) == before


@pytest.mark.parametrize("transport", ["subscribe", "open_stream"])
def test_a_stalled_subscriber_costs_a_healthy_one_nothing(connect, screen, panel, transport):
    healthy, stalled = (getattr(connect(), transport)(types=["touch"]) for _ in range(2))
    screen.play(panel.down((50, 100)))
    healthy.until(phase="begin")
    for burst in range(30):
        screen.play(panel.move({0: (-40 if burst % 2 else 40, 0)}, 400), paced=False)
        assert [healthy.next()["phase"] for _ in range(20)] == ["update"] * 20
    screen.play(panel.up())
    assert healthy.next()["phase"] == "end"
    assert outline(stalled.until(phase="end")) == ["touch 1 begin", "touch 1 end"]


def test_unread_streams_silence_nobody(connect, screen, panel):
    healthy = connect().subscribe(types=["touch"])
    deaf = [connect("bob") for _ in range(12)]
    for client in deaf:
        for _ in range(60):
            client.send("OpenStream", {"positions": False})
            client.send("Unsubscribe")
    # These are served after bob's earlier calls.
    assert connect("bob").status()["access"] == "shortcuts"
    screen.play(panel.tap(50, 50))
    assert outline(healthy.until(phase="end")) == ["touch 1 begin", "touch 1 end"]
    assert connect("alice").open_stream(positions=False).status()["version"]


def test_a_babbling_panel_starves_neither_another_nor_the_journal(connect, plug, screen, panel):
    def babble():
        noise.down((50, 50))
        while not done.is_set():
            for slot in range(10):
                noise.frame({slot: (10 + slot, 10)}).event(3, 0x39, 5).event(3, 0x39, -1)
            noisy.play(noise.move({0: (100, 100)}, 10000), paced=False)
    noisy = plug((noise := Panel(name="Noisy")).description())
    quiet_id = next(d["id"] for d in connect().devices() if d["node"] == screen.node)
    client = connect().open_stream(device=quiet_id, types=["swipe"])
    lines_before, done = len(journal()), threading.Event()
    (babbler := threading.Thread(target=babble)).start()
    try:
        for _ in range(5):
            screen.play(panel.swipe(50, 100, 60, 0, ms=100).wait(50))
            assert outline(client.until(phase="end")) == ["swipe 1 begin", "swipe 1 end"]
    finally:
        done.set()
        babbler.join()
    assert client.status()["frames"] > 500
    assert len(journal()) - lines_before <= 10


@pytest.mark.parametrize("fault", ["killed", "hung", "bus restarted"])
def test_the_library_recovers(connect, start, screen, panel, fault):
    drop_in = Path("/run/systemd/system/gestured.service.d/watchdog.conf")
    if fault == "hung":
        drop_in.parent.mkdir(exist_ok=True)
        drop_in.write_text("[Service]\nWatchdogSec=3s\n")
        run("systemctl", "daemon-reload")
        run("systemctl", "restart", "gestured")
    monitor = start("gesturectl", "monitor", "--json")
    wait_until(lambda: subscribers(connect) == 1, "the monitor")
    screen.play(panel.down((50, 100)).move({0: (30, 0)}, 100))
    begin = monitor.json_until(type="swipe", phase="begin")[-1]

    pid = daemon_pid()
    if fault == "bus restarted":
        run("systemctl", "restart", "dbus")
    else:
        os.kill(pid, signal.SIGKILL if fault == "killed" else signal.SIGSTOP)
    assert monitor.json_until(phase="cancel")[-1]["id"] == begin["id"]
    wait_until(lambda: daemon_pid() not in (0, pid), "a new daemon")
    wait_until(lambda: subscribers(connect) == 1, "the monitor to come back")
    screen.play(panel.up().wait(50).swipe(150, 50, 0, 60, fingers=2))
    assert outline(monitor.json_until(phase="end")) == ["swipe 2 begin", "swipe 2 end"]

    if fault == "hung":
        assert any("Watchdog timeout" in line for line in journal())
        drop_in.unlink()
        run("systemctl", "daemon-reload")
        run("systemctl", "restart", "gestured")
    if fault == "bus restarted":
        run("systemctl", "restart", "systemd-logind")
