"""Drives tests/unit/library/probe.cpp, a game that reports what libgestured tells it."""

from programs import BUILD

PROBE = BUILD / "tests/unit/library/probe"


class Probe:
    def __init__(self, bus, *wrapper, **options):
        self.process = bus.start(*wrapper, PROBE, *bus.flags, **options)
        self.until = self.process.json_until

    def do(self, command):
        """Returns what it printed up to the end of the command."""
        self.process.write(command + "\n")
        return self.until(done=command)

    def state(self, name):
        return self.until(state=name)[-1]


def story(lines):
    """Such as "swipe begin", without the updates."""
    return [f"{line['type']} {line['phase']}" for line in lines
            if "type" in line and line["phase"] != "update"]


def calls_in_idle_frames(bus, log, frames, before=lambda game: None):
    """How many system calls a connected game makes in so many frames, by strace."""
    game = Probe(bus, "strace", "-o", log)
    game.state("active")
    before(game)
    game.do(f"frames {frames}")
    game.process.popen.stdin.close()
    game.process.wait()
    # From the line that it prints before them to the one that it prints after.
    return log.read_text().split(r'{\"frames')[1].split(r'{\"done')[0].count("\n") - 1
