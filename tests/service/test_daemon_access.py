"""Who may listen where there is no logind. tests/guest has the rows that need real logins."""

import signal

import jeepney
import pytest
from client import TYPES, BusError, outline
from fingers import Panel


@pytest.fixture
def config(tmp_path):
    (tmp_path / "config.json").write_text('{"trusted_users": ["daemon"]}')
    return tmp_path / "config.json"


@pytest.fixture
def panel():
    return Panel()


@pytest.fixture
def daemon(system_bus, config, panel):
    return system_bus.live_daemon(panel, config=config)


def test_only_the_first_row_is_served(system_bus, connect, daemon, panel):
    trusted = [connect(system_bus).subscribe(), connect(system_bus, "daemon").open_stream()]
    others = [connect(system_bus, "nobody").subscribe(positions=False),
              connect(system_bus, "nobody").open_stream(positions=False)]
    bystander = connect(system_bus, "nobody").match("").match("eavesdrop='false',type='signal'")
    daemon.play(panel.swipe(150, 50, 0, 60, fingers=3, ms=50))
    for client in trusted:
        assert client.until(type="swipe", phase="end")[-1]["dy_mm"] == pytest.approx(60, abs=0.2)
    for client in others:
        assert [item["signal"] for item in client.rest()] == ["Suspended"]
    assert bystander.rest() == []


@pytest.mark.parametrize("options", [
    {}, {"positions": False, "types": TYPES}, {"positions": False, "gestures": {"slop_mm": 1}},
    {"positions": False, "zones": [{"name": "key", "width": 0.1, "height": 0.1}]}])
def test_asking_for_more_says_what_to_type(system_bus, connect, daemon, options):
    client = connect(system_bus, "nobody")
    for method in ["Subscribe", "OpenStream", "SetOptions"]:
        if method == "SetOptions":
            client.subscribe(positions=False)
        with pytest.raises(BusError, match="AccessDenied.*sudo usermod -aG gestures nobody"):
            client.call(method, options)


def test_counts_are_for_those_who_may_hear_everything(system_bus, connect, daemon):
    assert connect(system_bus, "nobody").status().keys() == {"version", "access", "suspension"}
    assert connect(system_bus, "daemon").status()["frames"] == 0


def test_a_reload_withdraws_and_restores_trust(system_bus, connect, daemon, panel, config):
    client = connect(system_bus, "daemon").subscribe(types=["swipe"])
    witness = connect(system_bus).subscribe(types=["swipe"])
    daemon.play(panel.down((50, 100)).move({0: (20, 0)}, 20))
    client.until(phase="begin")
    trusting = config.read_text()
    config.write_text("{}")
    daemon.popen.send_signal(signal.SIGHUP)
    assert outline(client.until(signal="Suspended")) == ["swipe 1 cancel", "Suspended not-member"]
    config.write_text(trusting)
    daemon.popen.send_signal(signal.SIGHUP)
    assert client.next() == {"signal": "Resumed"}
    daemon.play(panel.move({0: (20, 0)}, 20).wait(10).up())
    witness.until(phase="end")
    assert client.rest() == []


def test_only_the_broker_can_say_that_a_subscriber_left(system_bus, connect, daemon):
    subscriber = connect(system_bus).subscribe()
    other = connect(system_bus, "nobody")
    name = subscriber.connection.unique_name
    claim = jeepney.new_signal(jeepney.message_bus, "NameOwnerChanged", "sss", (name, name, ""))
    claim.header.fields[jeepney.HeaderFields.destination] = "org.gestured.Gestures1"
    other.connection.send(claim)
    other.status()
    assert subscriber.status()["subscribers"] == 1


def test_one_user_cannot_use_up_anothers_subscriptions(system_bus, connect, daemon):
    def take_all(user):
        taken = 0
        with pytest.raises(BusError, match="LimitsExceeded"):
            while True:
                connect(system_bus, user).subscribe(positions=False)
                taken += 1
        return taken
    assert [take_all(user) for user in ["nobody", "bin", "sys", "daemon"]] == [128, 128, 96, 16]
    assert connect(system_bus).subscribe().status()["subscribers"] == 369


def test_the_log_tells_nothing_of_touches(system_bus, connect, daemon, panel):
    client = connect(system_bus).subscribe()
    before = list(daemon.errors)
    daemon.play(panel.tap(50, 50).wait(20).swipe(150, 50, 0, 60, ms=50))
    client.until(type="swipe", phase="end")
    daemon.stop()
    assert daemon.errors == before
