"""Claims from bindings, as far as they go without the filter."""

import json

import pytest
from analysis import gesturectl
from client import BusError
from commands import Commands
from fingers import Panel
from programs import wait_until

ENABLE = "sudo systemctl enable --now gestured-filter"
CORNER = {"name": "corner", "x": 0, "y": 0, "width": 0.1, "height": 0.1}


def bindings_file(folder, *conditions, **keys):
    path = folder / "bindings.json"
    path.write_text(json.dumps({"zones": [CORNER], **keys, "bindings": [
        {"name": f"binding {i}", "on": on, "consume": True, "run": ["log", str(i)]}
        for i, on in enumerate(conditions)]}))
    return path


def wait_until_claimed(client, claimed):
    wait_until(lambda: client.devices()[0].get("claimed", "") == claimed, f"claimed: {claimed}")


def test_a_binding_still_fires_and_says_once_what_to_type(bus, connect, tmp_path):
    commands, panel = Commands(tmp_path, "log"), Panel()
    daemon = bus.live_daemon(panel)
    path = bindings_file(tmp_path, {"type": "swipe", "fingers": 3}, {"type": "tap", "fingers": 3},
                         {"type": "swipe", "edge": "left"}, {"type": "hold", "zone": "corner"},
                         {"type": "pinch", "device": "Another*"})
    bind = bus.start_ctl("bind", path, env=commands.env)
    bind.said("listening")
    wait_until_claimed(connect(bus), "3 fingers, hold in a zone, left edge")
    for _ in range(2):
        daemon.play(panel.wait(400).swipe(150, 100, 60, 0, fingers=3))
    assert commands.wait_for(2) == ["log 0", "log 0"]
    assert sum(ENABLE in line for line in bind.errors) == 1
    assert ENABLE in bus.ctl("status").stdout
    assert "3 fingers, hold in a zone" in bus.ctl("devices").stdout

    bind.stop()
    wait_until_claimed(connect(bus), "")
    assert ENABLE not in bus.ctl("status").stdout


def test_wait_claims_on_its_device_with_its_rotation(bus, connect):
    bus.live_daemon(Panel())
    wait = bus.start_ctl("wait", "swipe", "--edge", "left", "--rotation", 90, "--device", "Test*",
                         "--consume")
    wait.said(ENABLE)
    wait_until_claimed(connect(bus), "bottom edge")


def test_idleness_cannot_be_consumed(tmp_path):
    check = gesturectl("bind", "--check", bindings_file(tmp_path, {"type": "active"}))
    wait = gesturectl("wait", "active", "--consume")
    assert (check.returncode, wait.returncode) == (1, 2)
    assert "can be consumed" in check.stderr and "can be consumed" in wait.stderr


@pytest.mark.parametrize("options, cause", [
    ({"claims": [{"fingers": 11}]}, "at most 10"),
    ({"claims": [{"type": "tap", "edge": "left"}]}, "edge does not apply"),
    ({"claims": [{"width": 0}]}, "above 0"),
    ({"claims": [{"x": float("nan")}]}, "finite"),
    ({"claims": [{"zone": "a"}]}, "unknown key"),
    ({"claims": [{"fingers": 3}] * 65}, "64"),
    ({"claims": [{"fingers": 2}], "positions": False}, "three or more"),
])
def test_a_bad_claim_is_refused(bus, connect, options, cause):
    bus.live_daemon(Panel())
    with pytest.raises(BusError, match=cause):
        connect(bus).subscribe(**options)


def test_analyze_explains_what_would_be_held_and_swallowed(tmp_path):
    path = bindings_file(tmp_path, {"type": "swipe", "edge": "left"})
    panel = Panel().tap(3, 100).wait(940).swipe(3, 100, 60, 0).wait(790).tap(150, 100)
    text = gesturectl("analyze", "--explain", "--bindings", path, "-", input=panel.text()).stdout
    lines = [line.split(None, 1) for line in text.splitlines()[1:]]
    contact = "filter: the contact at 0.010, 0.500 is"
    assert lines[:4] == [["0.000", f"{contact} held: left edge"],
                         ["0.060", f"{contact} released after 60 ms"],
                         ["1.000", f"{contact} held: left edge"],
                         ["1.020", f"{contact} swallowed after 20 ms: left edge"]]
    assert "binding 0" in lines[4][1]
    assert lines[5:] == [["2.000", "filter: the contact at 0.500, 0.500 is forwarded"]]


GAME = """
#include <gestured/input.h>
#include <stdio.h>
int main(void) {
    const gestured_consumed_gesture wrong = {.type = GESTURED_TAP, .edge = GESTURED_EDGE_TOP};
    const gestured_consumed_gesture gestures[] = {
        {.type = GESTURED_TOUCH, .fingers = 4}, {{0, 0, 0.5, 0.5}, GESTURED_HOLD, 1, 0}};
    gestured_input* input = gestured_input_new(NULL);
    if (gestured_input_set_consumed(input, gestures, 2) < 0 ||
        gestured_input_set_consumed(input, &wrong, 1) == 0)
        return 1;
    puts(gestured_last_error());
    fflush(stdout);
    for (int key = 0; key != EOF; key = getchar()) {
        gestured_input_set_ignoring(input, key == 'i');
        do {
            gestured_input_wait(input, 10);
            gestured_input_dispatch(input);
        } while (gestured_input_state(input) != GESTURED_STATE_ACTIVE);
    }
    gestured_input_free(input);
}
"""


def test_a_game_consumes_unless_it_is_ignoring(bus, connect, installed, tmp_path):
    bus.live_daemon(Panel())
    (tmp_path / "game.c").write_text(GAME)
    game = bus.start(installed.build(tmp_path / "game.c"),
                     env={"DBUS_SYSTEM_BUS_ADDRESS": bus.address})
    assert "edge does not apply to a tap" in game.line()
    for key, claimed in [("", "1-finger hold in a zone, 4 fingers"), ("i", ""),
                         ("h", "1-finger hold in a zone, 4 fingers")]:
        game.write(key)
        wait_until_claimed(connect(bus), claimed)
