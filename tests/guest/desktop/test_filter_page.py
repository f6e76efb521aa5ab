"""What a GTK page hears through the filter."""

import json
from pathlib import Path

import pytest
from desktops import Page, wait_until_idle
from filtering import virtual_node, wait_until_claimed
from programs import wait_until

CORNER_HOLD = {"type": "hold", "fingers": 1, "width": 0.1, "height": 0.1}
CLAIMS = [{"fingers": 3}, {"edge": "left"}, CORNER_HOLD]


def is_dark():
    [power] = Path("/sys/class/drm").glob("card*-*/dpms")
    return power.read_text() == "Off\n"


def test_taps_drags_and_pinches_still_work(page, filtered, panel, claim):
    claim(filtered, *CLAIMS)
    page.heard()
    for x, y, expected in [(225, 100, ["touch 75 50", "lift", "click right"]),
                           (6, 100, ["touch 2 50", "lift", "click left"]),
                           (15, 10, ["touch 5 5", "lift", "click left"])]:
        filtered.play(panel.tap(x, y, ms=30))
        assert page.heard() == expected
    filtered.play(panel.swipe(150, 175, 90, 0))
    assert 75 <= int(page.heard()[-2].removeprefix("slider ")) <= 85
    filtered.play(panel.pinch(150, 100, 40, 120, ms=400))
    assert [line for line in page.heard() if "zoom" in line][-1] == "zoom 3.0"


def test_a_long_press_opens_the_menu_at_the_finger(page, filtered, panel, configure):
    configure({"devices": [{"match": {}, "filter": {"right_click": True}}]})
    wait_until(lambda: virtual_node(filtered, "/pointer"), "the pointer")
    wait_until_idle(30)
    page.heard()
    for x, y, expected in [(225, 50, "menu 75 25"), (225, 50, "menu 75 25"),
                           (60, 120, "menu 20 60")]:
        filtered.play(panel.hold(x, y))
        assert page.heard() == [expected]
    filtered.play(panel.tap(225, 100))
    assert page.heard() == ["touch 75 50", "lift", "click right"]


@pytest.mark.parametrize("desktop", ["sway", "xorg"], indirect=True)
def test_the_first_touch_on_a_dark_screen_only_wakes_it(desktop, page, filtered, panel, start):
    for _ in range(2):
        if desktop.name == "xorg":
            desktop.run("xset", "dpms", "force", "off")
        else:
            idle = start(*desktop.command("swayidle", "timeout", 2, "swaymsg 'output * dpms off'",
                                          "resume", "swaymsg 'output * dpms on'"))
        wait_until(is_dark, "the dark")
        page.heard()
        filtered.play(panel.tap(225, 100))
        wait_until(lambda: not is_dark(), "the light")
        if desktop.name == "sway":
            idle.stop()
        assert page.heard() == []
        wait_until(lambda: virtual_node(filtered, "/pointer") is None, "the pointer to go")
    filtered.play(panel.tap(225, 100))
    assert page.heard() == ["touch 75 50", "lift", "click right"]


@pytest.mark.parametrize("desktop", ["sway"], indirect=True)
def test_touches_pass_on_a_screen_that_stays_dark(desktop, page, filtered, panel):
    desktop.run("swaymsg", "output * dpms off")
    try:
        wait_until(is_dark, "the dark")
        page.heard()
        filtered.play(panel.tap(225, 100).wait(300).tap(75, 100).wait(2500).tap(75, 100))
        assert page.heard() == ["touch 25 50", "lift", "click left"] * 2
    finally:
        desktop.run("swaymsg", "output * dpms on")


def turn(desktop, turned):
    """A quarter turn, which is 270 to gestured."""
    if desktop.name == "sway":
        desktop.run("swaymsg", "input 4660:22136:Test_Touchscreen map_to_output Virtual-1; "
                               f"output * transform {90 if turned else 'normal'}")
    else:
        desktop.run("xrandr", "--output", "Virtual-1", "--rotate", "right" if turned else "normal")
        ids = [line.split("id=")[1].split()[0]
               for line in desktop.run("xinput").stdout.splitlines() if "Test Touchscreen" in line]
        for number in ids:
            desktop.run("xinput", "map-to-output", number, "Virtual-1")
    wait_until_idle(30)


@pytest.mark.parametrize("desktop", ["sway", "xorg"], indirect=True)
def test_touches_and_claims_are_in_place_on_a_rotated_output(desktop, filtered, panel, claim):
    turn(desktop, True)
    page = Page(desktop)
    try:
        claim(filtered, *CLAIMS, rotation=270)
        # The viewer's top left is the panel's top right.
        filtered.play(panel.hold(290, 10).wait(200).swipe(150, 2, 0, 60).wait(200))
        assert page.heard() == []
        filtered.play(panel.tap(240, 150))
        assert page.heard() == ["touch 75 20", "lift", "click right"]
    finally:
        page.process.stop()
        turn(desktop, False)


def test_consumed_gestures_run_once_and_the_page_hears_nothing(desktop, page, filtered, panel,
                                                               start, configure):
    configure({"trusted_users": ["alice"]})
    path = Path("/home/alice/consume.json")
    path.write_text(json.dumps({
        "zones": [{"name": "corner", "x": 0, "y": 0, "width": 0.1, "height": 0.1}],
        "bindings": [{"on": on, "consume": True, "run": ["echo", name]} for name, on in {
            "three": {"type": "swipe", "fingers": 3},
            "edge": {"type": "swipe", "fingers": 1, "edge": "left"},
            "corner": {"type": "hold", "fingers": 1, "zone": "corner"}}.items()]}))
    bind = start(*desktop.command("gesturectl", "bind", path))
    wait_until_claimed(filtered, "1-finger hold in a zone, 3 fingers, left edge")
    page.heard()
    # As a hand lands: one finger after another, here on the slider.
    panel.down((100, 175)).wait(30).down((120, 172)).wait(60).down((140, 175))
    panel.move(dict.fromkeys(range(3), (60, 0)), 200).wait(20).up().wait(400)
    filtered.play(panel.swipe(2, 100, 60, 0).wait(400).hold(15, 10))
    assert [bind.line() for _ in range(3)] == ["three", "edge", "corner"]
    assert page.heard() == []
    assert bind.output.empty() and not any("gestured-filter" in line for line in bind.errors)
    bind.stop()
    wait_until_claimed(filtered, "")
    filtered.play(panel.wait(400).hold(15, 10))
    assert page.heard() == ["touch 5 5", "lift", "click left"]
