"""Clients that stall, die or churn, always beside a healthy one that must miss nothing."""

import os
import random
import signal
import time

import jeepney
import pytest
from client import BusError, Client, outline
from fingers import Panel
from programs import wait_until

TRANSPORTS = pytest.mark.parametrize("transport", ["subscribe", "open_stream"])
TOUCHES = {"types": ["touch"]}


class Scene:
    def __init__(self, bus, connect, healthy_transport="open_stream"):
        self.panel = Panel()
        self.daemon = bus.live_daemon(self.panel)
        self.healthy = getattr(connect(bus), healthy_transport)(**TOUCHES)

    def expect(self, phases):
        self.daemon.write(self.panel.take())
        assert [self.healthy.next()["phase"] for _ in phases] == phases

    def wiggle(self, frames):
        """Moves slot 0, in bursts that a reading client can keep up with."""
        for burst in range(frames // 100):
            self.panel.move({0: (100 if burst % 2 == 0 else -100, 0)}, 1000)
            self.expect(["update"] * 100)

    def prod(self, times):
        for _ in range(times // 50):
            for _ in range(50):
                self.panel.wait(10).frame({1: (200, 150)}).wait(10).up(1)
            self.expect(["begin", "end"] * 50)

    def resources(self):
        self.healthy.status()
        with open(f"/proc/{self.daemon.pid}/status") as status:
            anonymous = next(int(line.split()[1]) for line in status if "RssAnon" in line)
        return len(os.listdir(f"/proc/{self.daemon.pid}/fd")), anonymous


def assert_every_begin_is_closed(heard):
    open_ids = set()
    for event in (item for item in heard if "id" in item):
        assert (event["id"] in open_ids) == (event["phase"] != "begin"), event
        open_ids.add(event["id"])
        if event["phase"] in ("end", "cancel"):
            open_ids.remove(event["id"])
    assert not open_ids


@TRANSPORTS
def test_a_stalled_subscriber_gets_its_updates_merged(bus, connect, transport):
    scene = Scene(bus, connect, transport)
    stalled = getattr(connect(bus), transport)(**TOUCHES)
    scene.panel.down((50, 100))
    scene.expect(["begin"])
    scene.wiggle(2100)
    scene.prod(100)
    scene.panel.up(0)
    scene.expect(["end"])

    heard = stalled.until(id=1, phase="end")
    assert outline(heard) == ["touch 1 begin", *["touch 1 begin", "touch 1 end"] * 100,
                              "touch 1 end"]
    updates = [event for event in heard if event["phase"] == "update"]
    assert len(updates) < 1500
    assert updates[-1]["x"] == pytest.approx(0.5, abs=0.001)
    assert [e["time_us"] for e in heard] == sorted(e["time_us"] for e in heard)


@TRANSPORTS
def test_past_the_bound_it_is_told_and_then_starts_afresh(bus, connect, transport):
    scene = Scene(bus, connect, transport)
    stalled = getattr(connect(bus), transport)(**TOUCHES)
    scene.panel.down((50, 100))
    scene.expect(["begin"])
    scene.prod(1700)
    assert scene.healthy.status()["losses"] == 1

    heard = stalled.until(signal="Lost")
    assert_every_begin_is_closed(heard)
    assert [e["phase"] for e in heard if e.get("id") == 1] == ["begin", "cancel"]
    scene.panel.up(0).down((30, 20)).up()
    scene.expect(["end", "begin", "end"])
    assert_every_begin_is_closed(stalled.until(phase="end", y=pytest.approx(0.1, abs=0.001)))


@TRANSPORTS
def test_a_backlog_of_shortcuts_is_bounded_too(bus, connect, transport, tmp_path):
    panel = Panel(frame_ms=0.01)
    for _ in range(6000):
        panel.swipe(150, 50, 0, 60, fingers=3, ms=0.04).wait(0.2)
    config = tmp_path / "config.json"
    config.write_text('{"gestures": {"ghost_ms": 0, "lag_ms": 0, "multi_tap_ms": 0}}')
    daemon = bus.daemon("--replay", panel.save(tmp_path / "swipes.evemu"), config=config)
    stalled = getattr(connect(bus), transport)(positions=False)
    daemon.said("has ended")
    assert connect(bus).status()["losses"] == 2
    heard = stalled.until(id=6000)
    assert len(heard) - outline(heard).index("Lost") <= 2048


def test_all_backlogs_together_are_bounded_and_their_memory_goes_back(bus, connect):
    scene = Scene(bus, connect)
    _, before_kb = scene.resources()
    stalled = []
    for _ in range(120):
        stalled.append(connect(bus).open_stream(**TOUCHES))
        stalled[-1].rest()
    scene.prod(1000)
    _, during_kb = scene.resources()
    for client in stalled[1:]:
        client.close()
    assert_every_begin_is_closed(stalled[0].until(signal="Lost"))
    stalled[0].close()
    wait_until(lambda: scene.healthy.status()["subscribers"] == 1, "the subscriptions to end")
    if os.environ.get("GESTURED_SANITIZE", "none") == "none":
        assert during_kb - before_kb < 12000
        assert scene.resources()[1] - before_kb < 1500


def test_unread_streams_do_not_silence_the_daemon(system_bus, connect):
    scene = Scene(system_bus, connect, "subscribe")
    descriptors, _ = scene.resources()
    deaf = connect(system_bus)
    for _ in range(60):
        deaf.send("OpenStream", {})
        deaf.send("Unsubscribe")
    wait_until(lambda: scene.resources()[0] == descriptors + 4, "four streams")
    scene.prod(50)
    connect(system_bus).open_stream().close()
    deaf.close()
    wait_until(lambda: scene.resources()[0] == descriptors, "the descriptors to close")


def test_each_user_has_a_share_of_unread_streams_and_reading_frees_it(system_bus, connect):
    def take_all(user):
        clients = []
        with pytest.raises(BusError, match="LimitsExceeded.*nobody has read"):
            while True:
                clients.append(connect(system_bus, user).open_stream(positions=False))
        return clients
    system_bus.live_daemon(Panel())
    taken = [take_all(user) for user in ["nobody", "bin", "sys", "daemon", "games", "man"]]
    assert [len(clients) for clients in taken] == [32, 4, 4, 4, 4, 0]
    taken[1][0].rest()
    assert len(take_all("man")) == 1


def test_a_stream_ends_at_unsubscribe_even_if_it_was_never_read(bus, connect):
    bus.live_daemon(Panel())
    client = connect(bus).open_stream()
    client.call("Unsubscribe")
    with pytest.raises(EOFError):
        client.next()


def test_many_stalled_receivers_do_not_use_up_the_brokers_replies(system_bus, connect):
    scene = Scene(system_bus, connect, "subscribe")
    stalled = [connect(system_bus).subscribe(**TOUCHES) for _ in range(100)]
    scene.prod(400)
    assert connect(system_bus).subscribe().status()["subscribers"] == len(stalled) + 2


def test_subscribing_again_does_not_reopen_a_full_window(bus, connect):
    scene = Scene(bus, connect)
    deaf = connect(bus)
    deaf.answers_pings = False
    for _ in range(3):
        deaf.subscribe(**TOUCHES)
        scene.prod(300)
        deaf.call("Unsubscribe")
    assert len(deaf.rest()) == 512


def test_clients_killed_at_any_moment(bus, connect):
    scene = Scene(bus, connect)
    scene.prod(50)
    descriptors, _ = scene.resources()
    delays = random.Random(1)
    for _ in range(40):
        victim = bus.start_ctl("monitor", "--touches")
        time.sleep(delays.uniform(0, 0.01))
        scene.prod(50)
        victim.popen.kill()
    wait_until(lambda: scene.healthy.status()["subscribers"] == 1, "the subscriptions to end")
    wait_until(lambda: scene.resources()[0] == descriptors, "the descriptors to close")


def test_thousands_of_subscriptions_leak_nothing(bus, connect):
    def churn(rounds):
        for number in range(rounds):
            client = Client(bus.address)
            for method in ["Subscribe", "OpenStream", "Subscribe", "OpenStream"]:
                client.call("Unsubscribe")
                stream = client.call(method, {"zones": [{"name": "z", "width": 1, "height": 1}]})
                if stream:
                    stream.close()
            client.close()
            if number % 100 == 0:
                scene.prod(50)
        wait_until(lambda: scene.healthy.status()["subscribers"] == 1, "the subscriptions to end")
        return scene.resources()
    scene = Scene(bus, connect)
    descriptors, anonymous_kb = churn(50)
    descriptors_after, anonymous_kb_after = churn(600)
    assert descriptors_after == descriptors
    # AddressSanitizer holds on to freed memory, and reports leaks itself.
    if os.environ.get("GESTURED_SANITIZE", "none") == "none":
        assert anonymous_kb_after - anonymous_kb <= 32


def test_closing_the_stream_ends_the_subscription(bus, connect):
    scene = Scene(bus, connect)
    client = connect(bus).open_stream(**TOUCHES)
    client.stream.close()
    scene.prod(50)
    assert client.open_stream().status()["subscribers"] == 2


def test_streams_flow_while_the_broker_does_not_answer(bus, connect):
    scene = Scene(bus, connect)
    caller = connect(bus)
    scene.daemon.popen.send_signal(signal.SIGSTOP)
    caller.send("GetStatus")
    caller.request(jeepney.message_bus.GetId())
    bus.broker.popen.send_signal(signal.SIGSTOP)
    scene.daemon.popen.send_signal(signal.SIGCONT)
    scene.healthy.stream.settimeout(10)
    try:
        scene.prod(100)
    finally:
        bus.broker.popen.send_signal(signal.SIGCONT)
    assert scene.healthy.status()["subscribers"] == 1


def test_a_caller_that_leaves_before_its_answer_leaves_nothing_behind(bus, connect):
    scene = Scene(bus, connect)
    for _ in range(200):
        hasty = Client(bus.address)
        hasty.send("Subscribe", {})
        hasty.close()
    wait_until(lambda: scene.healthy.status()["subscribers"] == 1, "the subscriptions to end")
