"""health, and what status finds wrong with the configuration."""

import gzip
import itertools
import json
import re
import signal

import pytest
from fingers import Panel
from programs import PEOPLE, wait_until

NAME = 'Evil \x1b[2J "Panel" \\'
SAMPLE = re.compile(r'(\w+)(?:{((?:\w+="(?:[^"\\]|\\["\\])*",?)+)})? ([\d.]+)')


def report(bus, verb):
    result = bus.ctl(verb, "--json")
    fields = json.loads(result.stdout)
    assert result.returncode == (not fields["healthy" if verb == "health" else "working"])
    return fields


def ids(problems):
    return [problem["id"] for problem in problems]


@pytest.fixture
def sick(bus, tmp_path):
    """A finger stays down through 100 ghosts, 40 taps on one spot and an overflow."""
    panel = Panel(name=NAME).event(0, 3, 0).event(0, 0, 0).wait(1).down((5, 5))
    for i in range(100):
        panel.wait(1).down((20 + i * 2.7, 20 + i * 37 % 160)).wait(1).up(1)
        if i % 5 < 2:
            panel.wait(1).down((123.4 + i % 3 / 5, 56.7)).wait(35).up(1)
    bus.daemon("--replay", panel.wait(1_000_000).up().save(tmp_path / "a.evemu"))
    bus.start_ctl("monitor")
    wait_until(lambda: report(bus, "health")["panels"][0]["touches"] == 141, "the recording")


def test_a_sound_panel(bus):
    bus.live_daemon(Panel())
    result = bus.ctl("health")
    assert result.returncode == 0 and "State: healthy" in result.stdout
    assert report(bus, "health") == {"healthy": True, "problems": [], "panels": [{
        "name": "Test Touchscreen", "path": "", "device": 1, "reconnects": 0, "touches": 0,
        "overflows": 0, "ghosts": 0, "dropouts": 0, "spikes": 0, "phantom_taps": 0,
        "oldest_contact_s": 0, "faults": []}]}


def test_a_sick_panel_in_every_form(bus, sick):
    panel, = report(bus, "health")["panels"]
    assert ids(panel["faults"]) == ["ghosts", "phantom-spot"]
    assert (panel["ghosts"], panel["overflows"], panel["name"]) == (100, 1, NAME)
    assert panel["oldest_contact_s"] >= 0.6 and panel["phantom_taps"] >= 40

    text = bus.ctl("health")
    assert text.returncode == 1 and "State: faulty" in text.stdout and "\x1b" not in text.stdout
    assert re.search(r"Ghosts: 100 +contacts too brief", text.stdout)

    lines = bus.ctl("health", "--prometheus").stdout.splitlines()
    samples = [SAMPLE.fullmatch(line).groups() for line in lines if not line.startswith("#")]
    assert {name for name, _, _ in samples} <= {line.split()[2] for line in lines if "TYPE" in line}
    values = {name: float(value) for name, _, value in samples}
    assert (values["gestured_healthy"], values["gestured_panel_ghosts_total"]) == (0, 100)
    assert sum('fault="phantom-spot"' in (labels or "") for _, labels, _ in samples) == 1


def test_dropouts_and_spikes_are_counted(bus, tmp_path):
    panel = Panel().down((20, 100))
    for _ in range(3):
        panel.move({0: (20, 0)}, 100)
        x, y = panel.fingers[0]
        panel.wait(10).up().wait(10).down((x + 4, y)).move({0: (20, 0)}, 100)
        panel.wait(10).frame({0: (x + 26, 190)}).wait(10).frame({0: (x + 28, y)})
    daemon = bus.daemon("--replay", panel.move({0: (20, 0)}, 100).up().save(tmp_path / "a.evemu"))
    bus.start_ctl("monitor")
    daemon.said("has ended")
    counts, = report(bus, "health")["panels"]
    assert (counts["dropouts"], counts["spikes"], counts["faults"]) == (3, 3, [])


def test_no_daemon_and_no_panel_are_not_healthy(bus):
    assert ids(report(bus, "health")["problems"]) == ["no-daemon"]
    assert "gestured_healthy 0\n" in bus.ctl("health", "--prometheus").stdout
    bus.daemon("--replay", "-")
    assert ids(report(bus, "health")["problems"]) == ["no-touchscreen"]
    assert bus.ctl("health", "--json", "--prometheus").returncode == 2


def test_counts_are_withheld_from_those_who_may_not_hear_positions(system_bus, connect):
    system_bus.live_daemon(Panel())
    panel, = connect(system_bus, "nobody").call("GetHealth")
    assert panel.keys() == {"name", "path", "device", "reconnects", "faults"}


def test_real_peoples_taps_are_no_phantoms(bus, connect, tmp_path):
    path = PEOPLE / "touches.jsonl.gz"
    if not path.exists():
        pytest.skip("no real touches; GESTURED_PEOPLE names their folder")
    with gzip.open(path) as file:
        taps = [episode["contacts"][0][0][1:] for episode in map(json.loads, file)
                if episode["meant"] == "tap1"]
    # They are played in no time.
    (tmp_path / "config.json").write_text('{"gestures": {"ghost_ms": 0}}')
    daemon = bus.live_daemon(panel := Panel(size=(400, 400)), config=tmp_path / "config.json")
    client, played = connect(bus), 0
    remaining = iter(taps)
    while batch := list(itertools.islice(remaining, 50)):
        for x, y in batch:
            panel.tap(x, y)
        daemon.write(panel.take())
        played += len(batch)
        wait_until(lambda: client.call("GetHealth")[0]["touches"][1] == played, "the taps")
        assert client.call("GetHealth")[0]["phantom_taps"][1] == 0


def test_status_follows_the_configuration_through_reloads(bus, tmp_path):
    config = tmp_path / "config.json"
    config.write_text("{}")
    daemon = bus.live_daemon(Panel(), config=config)

    def problems_with(text):
        config.write_text(text)
        daemon.errors.clear()
        daemon.popen.send_signal(signal.SIGHUP)
        wait_until(lambda: re.search("Reloaded|keeping", str(daemon.errors)), "the reload")
        return report(bus, "status")["problems"]

    refused, = problems_with('{"rotaton": 90}')
    assert refused["id"] == "refused-reload" and "rotaton" in refused["cause"]
    assert "State: not working properly" in bus.ctl("status").stdout
    unmatched, = problems_with('{"devices": [{"match": {}}, {"match": {"name": "Tset*"}}]}')
    assert 'devices[1] ("Tset*")' in unmatched["cause"] and "Test Touch" in unmatched["cause"]
    assert problems_with('{"devices": [{"match": {"name": "Other"}, "ignore": true}]}') == []
    ignored, absent = problems_with('{"devices": [{"match": {}, "ignore": true}]}')
    assert ids([ignored, absent]) == ["ignored", "no-touchscreen"] and "ignore" in absent["fix"]
    assert report(bus, "health")["panels"] == []
