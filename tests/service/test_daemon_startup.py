"""Whatever keeps the daemon from starting is one line that names the cause."""

import shutil
import signal

import pytest
from fingers import Panel
from programs import GESTURED


def one_line(result, status, *words):
    assert (result.returncode, result.stdout) == (status, "")
    line, = result.stderr.splitlines()
    for word in words:
        assert word in line


@pytest.fixture
def recording(tmp_path):
    return Panel().tap(50, 50).save(tmp_path / "tap.evemu")


@pytest.mark.parametrize("arguments, named", [
    (["--frobnicate"], "--frobnicate"), (["--replay"], "--replay"), (["--loop"], "--replay"),
    (["--replay", "-", "--loop"], "--loop"), (["file.evemu"], "file.evemu")])
def test_wrong_usage(bus, arguments, named):
    one_line(bus.run(GESTURED, *arguments), 2, named, "--help")


@pytest.mark.parametrize("option", ["--replay", "--config"])
def test_a_missing_file(bus, tmp_path, option):
    one_line(bus.run(GESTURED, "--session", option, tmp_path / "absent"), 1, "absent", "No such")


def test_no_bus(bus, recording):
    one_line(bus.run(GESTURED, "--replay", recording), 1, "system bus", "--session")
    one_line(bus.run(GESTURED, "--session", "--replay", recording,
                     env={"DBUS_SESSION_BUS_ADDRESS": "unix:path=/nonexistent"}),
             1, "session bus", "dbus-run-session")


def test_a_second_daemon(bus, recording):
    bus.daemon("--replay", recording)
    one_line(bus.run(GESTURED, "--session", "--replay", recording), 1, "already running")


def test_no_right_to_the_name(system_bus):
    program = shutil.copy(GESTURED, system_bus.empty_config.parent)
    one_line(system_bus.run(program, "--replay", "-", input="", user="nobody"), 1, "--session")


def test_losing_the_bus_is_a_failure_so_that_systemd_restarts_it(bus, recording):
    daemon = bus.daemon("--replay", recording)
    bus.broker.stop()
    assert daemon.wait() == 1
    daemon.said("lost the connection")


def test_a_reload_keeps_clients_and_a_bad_one_keeps_the_settings(bus, connect, tmp_path):
    def hold_ms():
        # At the same place it would be the last finger, back from a dropout.
        daemon.play(panel.down((next(places), 50)))
        begin = client.until(phase="begin")[-1]
        daemon.play(panel.wait(10).up())
        return begin["duration_us"] / 1000
    places = iter([50, 100, 150])
    config = tmp_path / "config.json"
    config.write_text('{"gestures": {"hold_ms": 50}}')
    daemon = bus.live_daemon(panel := Panel(), config=config)
    client = connect(bus).subscribe()
    assert hold_ms() == 50
    for text, said in [('{"gestures": {"hold_ms": 80}}', "Reloaded"), ('{"typo": 1}', "typo")]:
        config.write_text(text)
        daemon.popen.send_signal(signal.SIGHUP)
        daemon.said(said)
        assert hold_ms() == 80
