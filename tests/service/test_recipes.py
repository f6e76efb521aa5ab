"""Runs the code blocks of docs/recipes.md as they are written."""

import json
import re

import pytest
from commands import Commands
from fingers import Panel
from programs import SOURCE


def blocks(heading, language):
    sections = (SOURCE / "docs/recipes.md").read_text().split("\n## ")
    [section] = [text for text in sections if text.startswith(heading)]
    return re.findall(rf"```{language}\n(.*?)```", section, re.DOTALL)


@pytest.fixture
def commands(tmp_path):
    return Commands(tmp_path, "swaymsg", "wofi", "playerctl", "pactl", "maintenance-menu",
                    "xdotool", "wtype", "foot", "attract")


@pytest.fixture
def bind(bus, tmp_path, commands):
    def start(text, panel):
        (tmp_path / "bindings.json").write_text(text)
        bus.daemon("--replay", panel.save(tmp_path / "panel.evemu"))
        bus.start_ctl("bind", tmp_path / "bindings.json", env=commands.env)
    return start


def as_system_bus(bus):
    return {"DBUS_SYSTEM_BUS_ADDRESS": bus.address}


def test_desktop_shortcuts(bus, bind, commands, tmp_path):
    panel = (Panel().swipe(150, 100, -60, 0, fingers=3).wait(200)
             .swipe(150, 100, 60, 0, fingers=3).wait(200).swipe(150, 198, 0, -60).wait(200)
             .pinch(150, 100, 100, 40).wait(200).tap(150, 100, fingers=3))
    bind(*blocks("Desktop shortcuts", "json"), panel)
    assert commands.wait_for(5) == [
        "playerctl play-pause", "swaymsg fullscreen disable", "swaymsg workspace next",
        "swaymsg workspace prev", "wofi --show drun"]
    listed = bus.ctl("bind", "--check", "--json", tmp_path / "bindings.json").stdout.splitlines()
    assert {json.loads(line)["needs"] for line in listed} == {"shortcuts"}


def test_a_volume_strip(bind, commands):
    panel = (Panel().swipe(150, 150, 0, -50).wait(200).swipe(285, 150, 0, -35).wait(200)
             .swipe(285, 50, 0, 15))
    bind(*blocks("A volume strip", "json"), panel)
    assert [call.split()[-1] for call in commands.wait_for(4)] == ["+5%", "+5%", "+5%", "-5%"]


def test_a_kiosks_binding(bus, bind, commands, tmp_path):
    config, bindings = blocks("A kiosk's", "json")
    (tmp_path / "config.json").write_text(config)
    assert bus.ctl("check-config", tmp_path / "config.json").returncode == 0
    bind(bindings, Panel().hold(15, 10, ms=3200))
    assert commands.wait_for(1) == ["maintenance-menu"]


def test_a_kiosks_script(bus, commands):
    panel = Panel()
    daemon = bus.live_daemon(panel)
    script = bus.start("sh", "-c", *blocks("A kiosk's", "sh"),
                       env=commands.env | as_system_bus(bus))
    bus.wait_for_subscribers(1)
    daemon.play(panel.down((15, 10)))
    assert "hold" in script.line()
    daemon.play(panel.up())
    while script.popen.poll() is None:
        daemon.play(panel.wait(100).event(0, 0, 0).wait(200).tap(150, 100, fingers=3))
    assert commands.calls() == ["maintenance-menu"]


def test_attract_mode(bus, commands, tmp_path):
    (path := tmp_path / "bindings.json").write_text(*blocks("Attract mode", "json"))
    assert bus.ctl("bind", "--check", path, env=commands.env).stdout.count("shortcuts") == 4
    panel = Panel().tap(50, 50).wait(119_000).tap(50, 50).wait(601_000).tap(50, 50)
    lines = bus.ctl("analyze", "--shortcuts", "--json", "--bindings", path,
                    panel.save(tmp_path / "panel.evemu")).stdout.splitlines()
    assert "".join(json.loads(line)["binding"][1] for line in lines) == "34341234"


def test_a_rotated_panel(bus, tmp_path):
    [text] = blocks("A rotated panel", "json")
    (tmp_path / "config.json").write_text(text)
    upward = Panel(name="Goodix Capacitive TouchScreen").swipe(150, 150, 0, -60)
    bus.daemon("--replay", upward.save(tmp_path / "panel.evemu"), config=tmp_path / "config.json")
    assert json.loads(bus.ctl("wait", "swipe", "--json").stdout)["direction"] == "right"


def test_a_python_client(bus, tmp_path):
    recording = Panel().swipe(150, 150, 0, -60, fingers=3).save(tmp_path / "panel.evemu")
    client = bus.start("/usr/bin/python3", "-c", *blocks("A Python client", "python"),
                       env=as_system_bus(bus))
    for _ in range(2):
        daemon = bus.daemon("--replay", recording)
        assert client.line() == "3 fingers up"
        daemon.stop()


def test_moving_from_touchegg(bind, commands):
    panel = (Panel().swipe(150, 50, 0, 60, fingers=4).wait(200).pinch(150, 100, 40, 75).wait(200)
             .pinch(150, 100, 75, 55))
    bind(*blocks("Moving from touchegg", "json"), panel)
    assert [call.split()[-1] for call in commands.wait_for(4)] == [
        "ctrl+KP_Add", "ctrl+KP_Add", "ctrl+KP_Subtract", "super+d"]


def test_moving_from_lisgd(bind, commands):
    panel = Panel().swipe(2, 100, 60, 0).wait(200).swipe(100, 150, 50, -50, fingers=2)
    bind(*blocks("Moving from lisgd", "json"), panel)
    assert commands.wait_for(2) == ["foot", "wtype -k XF86Back"]
