"""What a relay adds to an unclaimed two-finger frame. The guest's clock counts instructions.

A reader above every other priority times the frame's arrival. One below them all gets the frame
only when everybody has finished with it, and so times all the work.
"""

import os
import signal
from pathlib import Path

from desktops import wait_until_idle
from filtering import start_filter, stop_filter, virtual_node, wait_until_filtered
from machine import SHARE, Device, run
from programs import Process, wait_until

PROBE = "/usr/local/bin/filter-probe"


def measure(screen, panel, node):
    """(until it arrives, until all is done)"""
    def median(*priority):
        return int(run("chrt", *priority, PROBE, "time", screen.fd, node,
                       pass_fds=[screen.fd]).stdout)
    screen.play(panel.down((100, 100), (140, 140)))
    wait_until_idle(100)
    medians = median("--fifo", 90), median("--idle", 0)
    screen.play(panel.up())
    return medians


def measure_command(screen, panel, command):
    def nodes():
        return set(Path("/dev/input").glob("event*"))
    before = nodes()
    relay = Process(["sh", "-c", command], start_new_session=True)
    [clone] = wait_until(lambda: nodes() - before, "the clone")
    wait_until_idle(100)
    medians = measure(screen, panel, clone)
    os.killpg(relay.pid, signal.SIGKILL)
    wait_until(lambda: nodes() == before, "the clone to go")
    return medians


def test_cost(panel, claim):
    run("install", SHARE / "filter-probe", PROBE)
    run("systemctl", "stop", "gestured")
    screen = Device(panel.description()).settle()
    node = screen.node
    direct = measure(screen, panel, node)
    rows = {"bare relay": measure_command(screen, panel, f"exec {PROBE} relay {node}"),
            "interception-tools": measure_command(
                screen, panel, f"interception -g {node} | uinput -d {node}")}

    start_filter()
    wait_until_idle(150)
    rows["filter alone"] = measure(screen, panel, virtual_node(screen))
    run("systemctl", "start", "gestured")
    wait_until_filtered(screen)
    rows["filter, gestured"] = measure(screen, panel, virtual_node(screen))
    claim(screen, {"fingers": 3}, {"edge": "left"}, types=["tap"])
    rows["the same, with claims and a subscriber"] = measure(screen, panel, virtual_node(screen))
    stop_filter()
    wait_until_filtered(screen, False)
    rows["gestured and that subscriber, no filter"] = measure(screen, panel, node)

    added = {name: [ours - none for ours, none in zip(row, direct)] for name, row in rows.items()}
    print(f"\nWith no relay a frame takes {direct[0]} instructions to arrive. Added to that:")
    print(f"{'':40} {'arrival':>8} {'/ bare':>7} {'all work':>9} {'/ interception':>15}")
    for name, (arrival, work) in added.items():
        print(f"{name:40} {arrival:8} {arrival / added['bare relay'][0]:7.2f} {work:9} "
              f"{work / added['interception-tools'][1]:15.2f}")
