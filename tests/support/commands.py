"""Stand-ins for the programs that bindings run."""

import os

from programs import GESTURECTL, wait_until


class Commands:
    """Puts programs on a PATH, with gesturectl, that only log how they were called."""

    def __init__(self, folder, *programs):
        self.log = folder / "commands.log"
        self.log.touch()
        (folder / "bin").mkdir()
        for name in programs:
            program = folder / "bin" / name
            program.write_text(f'#!/bin/sh\necho {name} "$@" >> {self.log}\n')
            program.chmod(0o755)
        self.env = {"PATH": f"{folder}/bin:{GESTURECTL.parent}:{os.environ['PATH']}"}

    def calls(self):
        return self.log.read_text().splitlines()

    def wait_for(self, count):
        """The calls, sorted since commands run side by side, once there are `count` of them."""
        wait_until(lambda: len(self.calls()) >= count, f"{count} commands")
        return sorted(self.calls())
