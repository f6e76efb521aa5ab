"""Times the verbs that talk to the daemon, each beside its floor or a peer, interleaved."""

import itertools
import json
import os
import pty
import select
import statistics
import subprocess
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

from fingers import Panel
from programs import GESTURECTL, NAME, PATH, Bus

ROUNDS = 100
CTL = [GESTURECTL, "--session"]


def compare(title, **cases):
    """Each case returns the seconds that it took. The first is the one to compare with."""
    times = {name: [] for name in cases}
    for _ in range(ROUNDS):
        for name, case in cases.items():
            times[name].append(case())
    medians = {name: statistics.median(values) for name, values in times.items()}
    print(title)
    for name, median in medians.items():
        ratio = median / next(iter(medians.values()))
        print(f"  {name.replace('_', ' '):<32} {median * 1e6:8.0f} us  {ratio:5.2f}x")


def whole_run(bus, *command):
    def case():
        start = time.perf_counter()
        subprocess.run(command, env=bus.env, stdout=subprocess.DEVNULL, check=True)
        return time.perf_counter() - start
    return case


def bindings_file(folder, count):
    """One binding for the tap, after others that do not match it."""
    others = [{"on": {"type": "tap", "fingers": 4 + i % 7}, "run": ["false"]}
              for i in range(count - 1)]
    path = Path(folder) / f"{count}.json"
    path.write_text(json.dumps(
        {"bindings": others + [{"on": {"type": "tap", "fingers": 3}, "run": ["echo"]}]}))
    return path


@contextmanager
def listening(*arguments, output=subprocess.PIPE):
    """A verb with a daemon of its own, and the panel to play into that."""
    with tempfile.TemporaryDirectory() as folder, Bus(folder) as bus:
        panel = Panel()
        daemon = bus.live_daemon(panel)
        # Otherwise a bound `echo` would load a locale, which the one spawned alone does not.
        env = bus.env | {"LC_ALL": "C"}
        with subprocess.Popen([*CTL, *arguments], env=env, stdin=subprocess.DEVNULL,
                              stdout=output, stderr=subprocess.DEVNULL) as verb:
            bus.wait_for_subscribers(1)
            try:
                yield panel, daemon.popen.stdin.fileno(), verb
            finally:
                verb.terminate()


def round_trip(sink, text, source):
    time.sleep(0.01)
    start = time.perf_counter()
    os.write(sink, text.encode())
    os.read(source.fileno(), 65536)
    return time.perf_counter() - start


def lift_to_output(panel, sink, verb):
    # On one spot, taps this close together would be one that bounced.
    heights = itertools.cycle(range(20, 200, 30))

    def case():
        os.write(sink, panel.row(150, next(heights), 3).take().encode())
        return round_trip(sink, panel.up().take(), verb.stdout)
    return case


def spawn_to_output():
    source, sink = os.pipe()
    time.sleep(0.01)
    start = time.perf_counter()
    pid = os.posix_spawnp("echo", ["echo"], {}, file_actions=[(os.POSIX_SPAWN_DUP2, sink, 1)])
    os.read(source, 1)
    took = time.perf_counter() - start
    os.waitpid(pid, 0)
    os.close(source)
    os.close(sink)
    return took


def time_whole_runs(folder):
    with Bus(folder) as bus:
        bus.live_daemon(Panel())
        compare("From start to exit",
                busctl_GetStatus=whole_run(bus, "busctl", "--user", "call", NAME, PATH, NAME,
                                           "GetStatus"),
                status=whole_run(bus, *CTL, "status"),
                devices=whole_run(bus, *CTL, "devices"),
                check_1_binding=whole_run(bus, *CTL, "bind", "--check", bindings_file(folder, 1)),
                check_1000_bindings=whole_run(bus, *CTL, "bind", "--check",
                                              bindings_file(folder, 1000)))


def time_monitor():
    with (listening("monitor", "--json") as as_json, listening("monitor") as as_text,
          subprocess.Popen("cat | cat", shell=True, stdin=subprocess.PIPE,
                           stdout=subprocess.PIPE) as relay):
        compare("From a lift to its line",
                two_cats=lambda: round_trip(relay.stdin.fileno(), "\n", relay.stdout),
                monitor_json=lift_to_output(*as_json), monitor=lift_to_output(*as_text))


def time_bind(folder):
    with (listening("bind", bindings_file(folder, 1)) as one,
          listening("bind", bindings_file(folder, 1000)) as many):
        compare("From a lift to its command's output", posix_spawn_alone=spawn_to_output,
                bind_1_binding=lift_to_output(*one), bind_1000_bindings=lift_to_output(*many))


def repeating_file(folder, name, conditions):
    """Repeating bindings that a two-finger swipe to the right does not fire."""
    path = Path(folder) / f"{name}.json"
    path.write_text(json.dumps({"bindings": [
        {"on": {"type": "swipe"} | on, "repeat_mm": mm, "run": ["false"]}
        for on, mm in conditions]}))
    return path


def processor_time(process):
    return int(Path(f"/proc/{process.pid}/schedstat").read_text().split()[0]) / 1e9


def swipe_frame(panel, sink, verb, frames=50):
    def case():
        before = processor_time(verb)
        panel.row(50, 100, 2)
        for frame in range(frames):
            panel.frame({0: (40 + 2 * frame, 100), 1: (60 + 2 * frame, 100)})
            os.write(sink, panel.take().encode())
            time.sleep(0.0005)
        os.write(sink, panel.up().take().encode())
        time.sleep(0.002)
        return (processor_time(verb) - before) / frames
    return case


def time_repeats(folder):
    up = {"fingers": 2, "direction": "up"}
    files = {
        "1_binding": [(up, 5)],
        "1000_for_other_fingers": [(up | {"fingers": 3 + i % 8}, 5) for i in range(1000)],
        "1000_for_another_direction": [(up, 5)] * 1000,
        "1000_of_different_lengths": [(up, 5 + i / 20) for i in range(1000)],
    }
    with ExitStack() as stack:
        compare("Processor time for a frame of a swipe, with repeating bindings", **{
            name: swipe_frame(*stack.enter_context(
                listening("bind", repeating_file(folder, name, conditions))))
            for name, conditions in files.items()})


def time_view(fingers, seconds=3, hertz=120):
    ours, theirs = pty.openpty()
    with listening("view", output=theirs) as (panel, sink, view):
        before, sent = processor_time(view), 0
        for frame in range(seconds * hertz):
            panel.frame({slot: (20 + 28 * slot, 10 + frame / 2) for slot in range(fingers)})
            os.write(sink, panel.take().encode())
            time.sleep(1 / hertz)
            while select.select([ours], [], [], 0)[0]:
                sent += len(os.read(ours, 65536))
        busy = processor_time(view) - before
        print(f"view, {fingers} moving at {hertz} Hz: {busy / seconds:.1%} of a core, "
              f"{sent / seconds / 1000:.1f} kB/s to the terminal")


with tempfile.TemporaryDirectory() as scratch:
    time_whole_runs(scratch)
    time_monitor()
    time_bind(scratch)
    time_repeats(scratch)
    time_view(1)
    time_view(10)
