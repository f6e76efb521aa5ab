"""Runs the built programs against a private bus."""

import json
import os
import queue
import subprocess
import threading
import time
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("GESTURED_BUILD", SOURCE / "build"))
RECORDINGS = Path(os.environ.get("GESTURED_RECORDINGS", SOURCE / "../shared/recordings"))
PEOPLE = Path(os.environ.get("GESTURED_PEOPLE", RECORDINGS.parent / "people"))
GESTURED = BUILD / "daemon/service/gestured"
GESTURECTL = BUILD / "client/gesturectl/gesturectl"
NAME = "org.gestured.Gestures1"
PATH = "/org/gestured/Gestures1"
PATIENCE = 30


def wait_until(condition, what="a condition"):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"gave up waiting for {what}")
        time.sleep(0.005)
    return result


class Process:
    """A running program whose output is collected line by line."""

    def __init__(self, command, **options):
        self.popen = subprocess.Popen(
            [str(word) for word in command], stdin=subprocess.PIPE, stdout=subprocess.PIPE,
            stderr=subprocess.PIPE, text=True, errors="replace", **options)
        self.pid = self.popen.pid
        self.output = queue.SimpleQueue()
        self.errors = []
        self.readers = [
            threading.Thread(target=self.collect, args=pair, daemon=True)
            for pair in ((self.popen.stdout, self.output.put),
                         (self.popen.stderr, self.errors.append))
        ]
        for reader in self.readers:
            reader.start()

    @staticmethod
    def collect(stream, keep):
        with stream:
            for line in stream:
                keep(line.rstrip("\n"))

    def write(self, text):
        self.popen.stdin.write(text)
        self.popen.stdin.flush()

    def play(self, panel):
        """Writes a panel's pending events at their own pace, for `gestured --replay -`."""
        frames = {}
        for line in panel.take().splitlines(keepends=True):
            frames.setdefault(float(line.split()[1]), []).append(line)
        previous = min(frames)
        for stamp, lines in frames.items():
            time.sleep(stamp - previous)
            self.write("".join(lines))
            previous = stamp

    def line(self):
        try:
            return self.output.get(timeout=PATIENCE)
        except queue.Empty:
            raise TimeoutError(f"no output from {self.popen.args}: {self.errors}") from None

    def json_until(self, **fields):
        """The JSON lines up to and including the first that has all of `fields`."""
        seen = [json.loads(self.line())]
        while not fields.items() <= seen[-1].items():
            seen.append(json.loads(self.line()))
        return seen

    def said(self, words):
        """Waits for a line on standard error that holds `words`."""
        return wait_until(lambda: next((line for line in self.errors if words in line), None),
                          f"{words!r} from {self.popen.args}")

    def wait(self):
        status = self.popen.wait(PATIENCE)
        for reader in self.readers:
            reader.join(1)
        return status

    def stop(self):
        self.popen.terminate()
        try:
            return self.wait()
        except subprocess.TimeoutExpired:
            self.popen.kill()
            raise


class Bus:
    """A private bus, a session bus by default, and the programs started on it."""

    def __init__(self, folder, config=None):
        self.address = f"unix:path={folder}/bus"
        self.flags = [] if config else ["--session"]
        kind = "SYSTEM" if config else "SESSION"
        self.env = os.environ | {
            "DBUS_SYSTEM_BUS_ADDRESS": f"unix:path={folder}/none",
            "DBUS_SESSION_BUS_ADDRESS": f"unix:path={folder}/none",
            f"DBUS_{kind}_BUS_ADDRESS": self.address,
        }
        self.empty_config = Path(folder) / "empty.json"
        self.empty_config.write_text("{}")
        self.processes = []
        self.broker = self.start(
            "dbus-daemon", f"--config-file={config or Path(__file__).with_name('session.conf')}",
            f"--address={self.address}", "--nofork", "--print-address")
        self.broker.line()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for process in reversed(self.processes):
            process.stop()
        reports = [line for process in self.processes for line in process.errors
                   if "Sanitizer" in line or "runtime error" in line]
        assert not reports, reports

    def start(self, *command, env=None, **options):
        self.processes.append(Process(command, env=self.env | (env or {}), **options))
        return self.processes[-1]

    def run(self, *command, env=None, **options):
        return subprocess.run([str(word) for word in command], env=self.env | (env or {}),
                              capture_output=True, text=True, timeout=PATIENCE, **options)

    def daemon(self, *arguments, config=None):
        """Starts gestured and waits until it owns its name."""
        daemon = self.start(GESTURED, *self.flags, "--config", config or self.empty_config,
                            *arguments)
        daemon.said("Ready")
        return daemon

    def live_daemon(self, panel, config=None):
        """A daemon to `play` the panel into."""
        daemon = self.daemon("--replay", "-", config=config)
        daemon.write(panel.description())
        daemon.said("Added")
        return daemon

    def wait_for_subscribers(self, count):
        def subscribers():
            reply = self.run("busctl", f"--address={self.address}", "--json=short", "call", NAME,
                             PATH, NAME, "GetStatus").stdout
            return reply and json.loads(reply)["data"][0]["subscribers"]["data"]
        wait_until(lambda: subscribers() == count, f"{count} subscribers")

    def ctl(self, *arguments, **options):
        return self.run(GESTURECTL, *self.flags, *arguments, **options)

    def start_ctl(self, *arguments, **options):
        return self.start(GESTURECTL, *self.flags, *arguments, **options)
