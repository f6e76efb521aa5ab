"""The bus interface, as org.gestured.Gestures1(5) describes it."""

import json
import signal
import time
import xml.etree.ElementTree as ElementTree

import jeepney
import pytest
from client import TYPES, BusError, outline, plain
from demo import performance
from fingers import Panel
from programs import NAME, PATH, SOURCE

TRANSPORTS = pytest.mark.parametrize("transport", ["subscribe", "open_stream"])
LEFT_HALF = {"name": "left", "x": 0, "y": 0, "width": 0.5, "height": 1}


def without_times(event):
    return {key: value for key, value in event.items() if key != "time_us"}


def numbers(value):
    return [n for item in value for n in numbers(item)] if isinstance(value, (list, tuple)) \
        else [value]


@TRANSPORTS
def test_a_replay_gives_what_analyze_gives(bus, connect, tmp_path, transport):
    recording = performance().save(tmp_path / "demo.evemu")
    analyzed = bus.ctl("analyze", "--json", "--touches", recording).stdout.splitlines()
    bus.daemon("--replay", recording)
    client = getattr(connect(bus), transport)(types=TYPES)
    for expected in map(json.loads, analyzed):
        event = without_times(client.next())
        assert event.keys() == without_times(expected).keys()
        for key, value in event.items():
            assert numbers(value) == pytest.approx(numbers(expected[key]), abs=1e-5), key
    assert len(analyzed) > 40


def test_the_demo_shows_every_gesture(bus):
    shown = bus.run(SOURCE / "tests/support/demo.py")
    assert shown.returncode == 0, shown.stderr
    for word in ["tap", "hold", "swipe", "pinch", "right", "up"]:
        assert word in shown.stdout


def test_introspection_matches_the_installed_xml(bus, connect):
    def members(root):
        interface, = (node for node in root if node.get("name") == NAME)
        return {(member.tag, member.get("name")): [arg.attrib for arg in member.iter("arg")]
                for member in interface}
    bus.live_daemon(Panel())
    live = connect(bus).request(jeepney.Introspectable(PATH, NAME).Introspect())
    assert members(ElementTree.fromstring(live)) == members(
        ElementTree.parse(SOURCE / f"protocol/wire/{NAME}.xml").getroot())


def test_devices_are_listed_and_announced(bus, connect):
    daemon = bus.daemon("--replay", "-")
    watcher = connect(bus).match(f"interface='{NAME}'")
    assert watcher.devices() == []
    daemon.write(Panel(name="A <b>\x1b[31m \"panel\"").description())
    added = watcher.next()
    assert added.pop("signal") == "DeviceAdded"
    assert watcher.devices() == [added]
    assert (added["id"], added["size_source"], added["slots"]) == (1, "kernel", 10)
    assert (added["width_mm"], added["height_mm"]) == pytest.approx((300, 200), abs=0.2)
    assert "\x1b" not in daemon.said("Added")


@TRANSPORTS
def test_each_subscriber_has_its_own_zones_thresholds_and_rotation(bus, connect, transport):
    daemon = bus.live_daemon(panel := Panel())
    plain, zoned, sloppy, turned, elsewhere = (
        getattr(connect(bus), transport)(**options) for options in
        [{}, {"zones": [LEFT_HALF]}, {"gestures": {"slop_mm": 50, "hold_ms": 20000}},
         {"rotation": 90}, {"device": 7}])
    daemon.play(panel.swipe(50, 100, 20, 0, ms=50))
    assert "zone" not in plain.until(phase="end", direction="right")[-1]
    assert zoned.until(phase="end")[-1]["zone"] == "left"
    assert outline(sloppy.until(phase="end")) == ["tap 1 end"]
    assert turned.until(phase="end")[-1]["direction"] == "down"
    assert elsewhere.rest() == []


@TRANSPORTS
def test_fingers_keep_the_options_they_landed_with(bus, connect, transport):
    daemon = bus.live_daemon(panel := Panel())
    client = getattr(connect(bus), transport)(zones=[LEFT_HALF], types=["swipe"])
    daemon.play(panel.down((50, 100)).move({0: (20, 0)}, 20))
    client.until(phase="begin")
    client.call("SetOptions", {"types": ["swipe"]})
    daemon.play(panel.wait(10).up().wait(20).swipe(50, 100, 20, 0, ms=20))
    assert client.until(phase="end")[-1]["zone"] == "left"
    assert "zone" not in client.until(phase="end")[-1]


@TRANSPORTS
def test_a_late_subscriber_never_sees_half_a_gesture(bus, connect, transport):
    daemon = bus.live_daemon(panel := Panel())
    early = connect(bus).subscribe()
    daemon.play(panel.down((50, 100)).move({0: (20, 0)}, 20))
    early.until(type="swipe")
    late = getattr(connect(bus), transport)(types=TYPES)
    daemon.play(panel.move({0: (20, 0)}, 20).wait(10).up())
    early.until(type="swipe", phase="end")
    assert late.rest() == []


@TRANSPORTS
@pytest.mark.parametrize("cause", ["unsubscribe", "shutdown", "end of input", "shortcuts only"])
def test_an_open_gesture_is_cancelled(bus, connect, transport, cause):
    daemon = bus.live_daemon(panel := Panel())
    client = getattr(connect(bus), transport)(types=["swipe"])
    daemon.play(panel.down((50, 100)).move({0: (20, 0)}, 20))
    begin, = client.until(phase="begin")
    {"unsubscribe": lambda: client.call("Unsubscribe"),
     "shutdown": daemon.stop,
     "end of input": daemon.popen.stdin.close,
     "shortcuts only": lambda: client.call("SetOptions", {"positions": False})}[cause]()
    assert client.until(phase="cancel")[-1]["id"] == begin["id"]


def test_a_hold_comes_from_the_timer(bus, connect):
    daemon = bus.live_daemon(panel := Panel())
    client = connect(bus).open_stream()
    daemon.play(panel.down((50, 100)))
    hold = client.next()
    assert (hold["type"], hold["phase"], hold["duration_us"]) == ("hold", "begin", 400000)
    assert time.monotonic() * 1e6 >= hold["time_us"]


def test_the_daemon_sleeps_while_no_finger_is_down(bus, connect):
    def wake_ups():
        with open(f"/proc/{daemon.pid}/status") as status:
            return [line for line in status if "ctxt_switches" in line or "Threads" in line]
    daemon = bus.live_daemon(panel := Panel())
    clients = [connect(bus).subscribe(), connect(bus).open_stream()]
    daemon.play(panel.swipe(50, 100, 20, 0, ms=20))
    for client in clients:
        client.until(type="swipe", phase="end")
    time.sleep(0.3)
    before = wake_ups()
    connect(bus).close()
    time.sleep(1.5)
    assert wake_ups() == before
    assert before[0] == "Threads:\t1\n"


def test_a_connection_has_one_subscription(bus, connect):
    bus.live_daemon(Panel())
    client = connect(bus)
    with pytest.raises(BusError, match="NotSubscribed"):
        client.call("SetOptions", {})
    client.subscribe()
    with pytest.raises(BusError, match="AlreadySubscribed"):
        client.open_stream()
    client.call("Unsubscribe")
    assert client.open_stream().status()["subscribers"] == 1


def test_a_device_tells_its_thresholds_and_their_changes(bus, connect, tmp_path):
    config = tmp_path / "config.json"
    config.write_text('{"gestures": {"hold_ms": 650.5},'
                      ' "devices": [{"match": {}, "gestures": {"slop_mm": 4}}]}')
    daemon = bus.live_daemon(Panel(), config=config)
    client = connect(bus).match("member='DeviceChanged'")
    expected = {"hold_ms": 650.5, "slop_mm": 4, "multi_tap_ms": 300}
    assert plain(client.devices()[0]["gestures"]).items() >= expected.items()
    assert json.loads(bus.ctl("devices", "--json").stdout)["gestures"].items() >= expected.items()
    config.write_text("{}")
    daemon.popen.send_signal(signal.SIGHUP)
    assert plain(client.next()["gestures"])["hold_ms"] == 400


def test_a_stream_is_one_way(bus, connect):
    bus.live_daemon(Panel())
    with pytest.raises(BrokenPipeError):
        connect(bus).open_stream().stream.send(b"x")


def test_bad_options_are_refused_by_name(bus, connect):
    bus.live_daemon(Panel())
    client = connect(bus)
    for options, named in [
        ({"colour": "red"}, "colour"),
        ({"x" * 100000: 1}, "xxxx"),
        ({"types": "tap"}, "types"),
        ({"types": ["tap", "poke"]}, "poke"),
        ({"types": ["tap"] * 10000}, "at most 64"),
        ({"device": -1}, "device"),
        ({"device": 1.5}, "device"),
        ({"positions": 1}, "positions"),
        ({"rotation": 45}, "rotation"),
        ({"gestures": ["slop_mm"]}, "gestures"),
        ({"gestures": ("a{id}", {1: 2.0})}, "gestures"),
        ({"gestures": {"slop": 3}}, "slop"),
        ({"gestures": {"slop_mm": -1}}, "slop_mm"),
        ({"gestures": {"hold_ms": float("nan")}}, "hold_ms"),
        ({"zones": [LEFT_HALF | {"depth": 1}]}, "depth"),
        ({"zones": [LEFT_HALF | {"width": 0}]}, "width"),
        ({"zones": [LEFT_HALF | {"x": float("inf")}]}, "finite"),
        ({"zones": [LEFT_HALF | {"name": "n" * 64}]}, "63 bytes"),
        ({"zones": [LEFT_HALF, LEFT_HALF]}, "two zones"),
        ({"zones": [LEFT_HALF | {"name": str(n)} for n in range(65)]}, "at most 64"),
        ({"positions": False, "zones": [LEFT_HALF]}, "zones"),
        ({"positions": False, "gestures": {"slop_mm": 1}}, "thresholds"),
        ({"exclusions": [{"width": 0, "height": 1}]}, "exclusions"),
        ({"positions": False, "exclusions": [{"width": 1, "height": 1}]}, "exclusions"),
        ({"positions": False, "types": ["touch"]}, "touch"),
    ]:
        with pytest.raises(BusError) as refusal:
            client.subscribe(**options)
        assert refusal.value.name == "InvalidArgs"
        assert named in refusal.value.message and len(refusal.value.message) < 300
    client.subscribe(gestures=("a{sd}", {"slop_mm": 3.0}), device=("t", 1),
                     zones=("av", [("a{sv}", {"name": ("s", "z"), "width": ("y", 1),
                                              "height": ("d", 1.0)})]))


def test_only_a_subscriber_with_positions_may_exclude_a_touch(bus, connect):
    bus.live_daemon(Panel())
    client = connect(bus)
    exclude = jeepney.new_method_call(jeepney.DBusAddress(PATH, NAME, NAME), "Exclude", "t", (7,))
    for refused in "NotSubscribed", "InvalidArgs":
        with pytest.raises(BusError) as refusal:
            client.request(exclude)
        assert refusal.value.name == refused
        client.call("Unsubscribe")
        client.subscribe(positions=False)
    client.call("SetOptions", {})
    client.request(exclude)


def test_the_python_example_hears_taps_across_a_restart(bus):
    example = bus.start("/usr/bin/python3", SOURCE / "client/examples/python/taps.py", "--session")
    for x, expected in [(150, "0.50, 0.25"), (30, "0.10, 0.25")]:
        daemon = bus.live_daemon(panel := Panel())
        bus.wait_for_subscribers(1)
        daemon.play(panel.tap(x, 50))
        assert example.line() == f"1-finger tap at {expected}"
        assert daemon.stop() == 0
