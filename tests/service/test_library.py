"""libgestured against the real daemon."""

import os
import signal
import time

import pytest
from fingers import Panel
from probe import Probe, calls_in_idle_frames, story
from programs import GESTURED, NAME, SOURCE, Bus

TAP = ["touch begin", "tap end", "touch end"]


@pytest.fixture
def panel():
    return Panel()


@pytest.fixture
def daemon(bus, panel, tmp_path):
    # A tap stays a tap however late a loaded machine delivers its lift.
    config = tmp_path / "patient.json"
    config.write_text('{"gestures": {"hold_ms": 5000}}')
    return bus.live_daemon(panel, config)


@pytest.fixture
def game(bus, daemon):
    probe = Probe(bus)
    probe.state("active")
    return probe


def start_a_swipe(daemon, panel, game):
    daemon.play(panel.down((100, 100)).move({0: (30, 0)}, 50))
    game.until(type="swipe", phase="begin")


def hears_a_swipe_from_a_new_daemon(bus, game):
    panel = Panel()
    daemon = bus.live_daemon(panel)
    game.state("active")
    start_a_swipe(daemon, panel, game)
    daemon.play(panel.up())
    return story(game.until(type="touch", phase="end")) == ["swipe end", "touch end"]


def test_nothing_is_lost_between_frames(game, daemon, panel):
    game.process.write("sleep\n")
    game.until(asleep=True)
    daemon.play(panel.swipe(50, 100, 200, 0, ms=400))
    game.process.write("\n")
    lines = game.until(type="touch", phase="end")
    assert story(lines) == ["touch begin", "swipe begin", "swipe end", "touch end"]
    assert sum(line.get("type") == "touch" for line in lines) == 42


def test_a_game_that_slept_while_ignoring_gets_no_backlog(bus, game, daemon, panel):
    witness = Probe(bus)
    witness.state("active")
    game.process.write("ignore\n")
    game.until(asleep=True)
    # More packets than the game's socket holds.
    for _ in range(60):
        daemon.write(panel.swipe(50, 100, 50, 0, ms=80).take())
        witness.until(type="touch", phase="end")
    game.process.write("\n")
    lines = game.until(done="ignore")
    daemon.play(panel.down((225, 50)))
    assert story(lines + game.until(x=0.75, y=0.25)) == ["touch begin"]


def test_the_viewport_and_zones_reach_the_daemon(bus, game, daemon, panel):
    game.do("window 1000 500 1000 1000")
    game.do("zone corner 0 0 200 200")
    reach_the_daemon(bus, game)

    daemon.play(panel.down((95, 60)).wait(10).down((110, 60)).wait(60).up())
    lines = game.until(type="touch", phase="end")
    assert story(lines) == TAP
    assert lines[-1]["zone"] == "corner"
    assert (lines[-1]["x"], lines[-1]["y"]) == pytest.approx((100, 100))


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGTERM])
def test_a_daemon_that_dies_cancels_once_and_its_successor_is_heard(bus, game, daemon, panel, how):
    start_a_swipe(daemon, panel, game)
    daemon.popen.send_signal(how)
    assert story(game.until(state="no-daemon")) == ["swipe cancel", "touch cancel"]
    daemon.wait()
    assert hears_a_swipe_from_a_new_daemon(bus, game)


def test_it_outlives_the_bus(bus, game, daemon, panel):
    start_a_swipe(daemon, panel, game)
    bus.broker.stop()
    assert story(game.until(state="no-bus")) == ["swipe cancel", "touch cancel"]
    daemon.stop()
    with Bus(bus.empty_config.parent) as successor:
        assert "gestured --session" in game.state("no-daemon")["reason"]
        assert hears_a_swipe_from_a_new_daemon(successor, game)


def test_restarts_leak_no_descriptor(bus, game, daemon):
    def descriptors():
        game.do("frames 3")  # It may be active before it has asked for its own descriptor.
        return len(os.listdir(f"/proc/{game.process.pid}/fd"))

    before = descriptors()
    for _ in range(5):
        daemon.stop()
        game.state("no-daemon")
        daemon = bus.daemon("--replay", "-")
        game.state("active")
    assert descriptors() == before


def test_it_has_the_bus_start_the_daemon_but_not_restart_it(tmp_path):
    recording = Panel().hold(100, 100, ms=60_000).save(tmp_path / "hold.evemu")
    (tmp_path / f"{NAME}.service").write_text(
        f"[D-BUS Service]\nName={NAME}\nExec=/bin/sh -c 'echo $$ >> {tmp_path}/pids; "
        f"exec {GESTURED} --session --config {tmp_path}/empty.json --replay {recording}'\n")
    config = tmp_path / "activating.conf"
    config.write_text((SOURCE / "tests/support/session.conf").read_text().replace(
        "<policy", f"<servicedir>{tmp_path}</servicedir><policy"))
    with Bus(tmp_path, config) as bus:
        game = Probe(bus)
        assert "no-daemon" not in [line.get("state") for line in game.until(state="active")]
        pids = (tmp_path / "pids").read_text()
        os.kill(int(pids), signal.SIGTERM)
        while "not running" not in game.state("no-daemon")["reason"]:
            pass
        time.sleep(0.2)
        assert (tmp_path / "pids").read_text() == pids


def test_fed_contacts_stand_in_until_the_daemon_comes(bus, panel):
    game = Probe(bus)
    game.state("no-daemon")
    game.do("down")
    assert game.until(type="touch", phase="begin")[-1]["device"] == 0
    daemon = bus.live_daemon(panel)
    assert story(game.until(touchscreen=1))[-1] == "touch cancel"

    game.do("down")
    daemon.play(panel.down((100, 100)))
    assert game.until(type="touch", phase="begin")[-1]["device"] == 1


def test_fed_contacts_count_while_the_daemon_has_no_touchscreen(bus, panel):
    daemon = bus.daemon("--replay", "-")
    game = Probe(bus)
    assert game.state("active")["touchscreen"] == 0
    game.do("down")
    assert game.until(type="touch", phase="begin")[-1]["device"] == 0

    daemon.write(panel.description())
    assert story(game.until(touchscreen=1))[-1] == "touch cancel"
    game.do("device 7")
    game.until(touchscreen=0)
    game.do("down")
    assert game.until(type="touch", phase="begin")[-1]["device"] == 0


def test_devices_come_with_the_thresholds_in_effect(bus, daemon, panel):
    game = Probe(bus)
    assert game.state("active")["devices"] == {panel.name: 5000}
    game.do("hold_ms 700")
    game.until(devices={panel.name: 700})
    daemon.stop()
    game.until(devices={})


def test_devices_and_thresholds_in_c(bus, daemon, panel, installed, tmp_path):
    source = tmp_path / "devices.c"
    source.write_text(r"""
        #include <gestured/input.h>
        #include <stdio.h>
        int main(void) {
            gestured_input_options options = {.session_bus = true};
            gestured_input* input = gestured_input_new(&options);
            gestured_device device;
            double hold = 0;
            while (gestured_input_devices(input, &device, 1) == 0) {
                gestured_input_wait(input, -1);
                gestured_input_dispatch(input);
            }
            gestured_input_threshold(input, device.id, "hold_ms", &hold);
            printf("%s %.0f %d %g", device.name, device.size_mm.x, device.touchpad, hold);
            gestured_input_free(input);
        }""")
    assert bus.run(installed.build(source)).stdout == f"{panel.name} 300 0 5000"


def reach_the_daemon(bus, game):
    """What the game has changed takes a round trip, and these give it the time for that."""
    for _ in range(2):
        game.do("frames 3")
        bus.wait_for_subscribers(1)


SWIPE = ["touch begin", "swipe begin", "swipe end", "touch end"]


def test_a_button_leaves_another_drag_whole_however_slow_the_game(bus, game, daemon, panel):
    game.do("button")
    reach_the_daemon(bus, game)
    game.process.write("sleep\n")
    game.until(asleep=True)
    daemon.play(panel.down((80, 30), (30, 20)).move({0: (90, 0), 1: (-10, 0)}, 300).up())
    game.process.write("\n")
    assert story(game.until(type="touch", phase="end")) == SWIPE

    game.do("unregister")
    reach_the_daemon(bus, game)
    daemon.play(panel.wait(500).swipe(30, 20, 90, 0, ms=200))
    assert story(game.until(type="touch", phase="end")) == SWIPE


def test_a_finger_claimed_by_a_callback_leaves_the_daemons_gestures(bus, game, daemon, panel):
    game.do("claimant")
    daemon.play(panel.down((30, 20)))
    game.until(claimed=True)
    reach_the_daemon(bus, game)
    daemon.play(panel.down((80, 30)).move({0: (-20, 0), 1: (90, 0)}, 300).up())
    assert story(game.until(type="touch", phase="end")) == SWIPE


def test_changing_the_source_cancels_and_leaves_the_daemon(bus, game, daemon, panel):
    start_a_swipe(daemon, panel, game)
    game.process.write("local\n")
    assert story(game.until(type="touch", phase="cancel")) == ["swipe cancel", "touch cancel"]
    bus.wait_for_subscribers(0)
    game.do("daemon")
    bus.wait_for_subscribers(1)


def test_it_has_no_thread_and_no_wake_ups_while_idle(game):
    wakeups = game.do("frames 3")[-1]["wakeups"]
    time.sleep(0.3)
    assert game.do("frames 3")[-1]["wakeups"] == wakeups
    assert len(os.listdir(f"/proc/{game.process.pid}/task")) == 1


@pytest.mark.skipif(os.environ.get("GESTURED_SANITIZE", "none") != "none",
                    reason="LeakSanitizer cannot run under strace")
def test_a_frame_with_nothing_pending_makes_one_system_call(bus, daemon, panel, tmp_path):
    def swipe(game):
        start_a_swipe(daemon, panel, game)
        daemon.play(panel.up())
        game.until(type="touch", phase="end")

    assert calls_in_idle_frames(bus, tmp_path / "calls", 1000, before=swipe) == 1000
