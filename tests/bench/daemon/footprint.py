"""What a two-finger frame touches from each wake-up on its way to a game's callback.

After a sleep, every cache line and page may have to be fetched again, so these counts decide the
latency on machines whose caches do not last. They are of user space, from valgrind's lackey.
"""

import re
import statistics
import sys
import tempfile
import time
from pathlib import Path

from fingers import Panel
from programs import GESTURED, Bus, wait_until

FRAMES = 40
WAITS = re.compile(r"sys_(epoll_p?wait2?|p?poll)\b")


def traced(log, *command):
    return ["valgrind", "--tool=lackey", "--trace-mem=yes", "--trace-syscalls=yes",
            f"--log-file={log}", *command]


def paths(log, start, last_call):
    """(calls, accesses) from each return out of a wait up to the system call `last_call`."""
    calls, accesses, waiting = [], [], False
    with open(log, errors="replace") as lines:
        lines.seek(start)
        for line in lines:
            if line.startswith("SYSCALL"):
                name = re.search(r"sys_(\w+)", line)
                # A wait with a timeout of 0 is only a look.
                if WAITS.search(line) and not re.search(r", 0 \)", line):
                    calls, accesses, waiting = [], [], True
                elif name and name[1] == last_call and waiting:
                    yield calls + [last_call] * (last_call != "getppid"), list(accesses)
                    waiting = False
                elif name and name[1] != "clock_gettime":  # The vDSO answers it, but not here
                    calls.append(name[1])
            elif access := re.match(r"(I | [LSM]) ([0-9a-f]+),(\d+)", line):
                accesses.append((access[1] == "I ", int(access[2], 16), int(access[3])))


def blocks(accesses, size, code):
    return len({edge // size for is_code, address, length in accesses if is_code == code
                for edge in (address, address + length - 1)})


def report(name, found):
    def median(count):
        return statistics.median_low(count(accesses) for _, accesses in found)
    lines, pages = (
        [median(lambda accesses: blocks(accesses, size, code)) for code in (True, False)]
        for size in (64, 4096))
    calls = sorted((calls for calls, _ in found), key=len)[len(found) // 2]
    instructions = median(lambda accesses: sum(code for code, _, _ in accesses))
    print(f"{name:8} {instructions:5} instructions,"
          f" {sum(lines):3} cache lines ({lines[0]} of code), {sum(pages):2} pages ({pages[0]} of"
          f" code), system calls: {' '.join(calls)}")


def trace(folder, game_program):
    logs = folder / "daemon.log", folder / "game.log"
    with Bus(folder) as bus:
        panel = Panel()
        daemon = bus.start(*traced(logs[0], GESTURED, "--session", "--config", bus.empty_config,
                                   "--replay", "-"))
        daemon.write(panel.description())
        game = bus.start(*traced(logs[1], game_program))
        wait_until(lambda: daemon.errors, "the daemon")
        bus.wait_for_subscribers(1)
        daemon.write(panel.row(50, 100, 2).move({0: (10, 0), 1: (10, 0)}, 10).take())
        game.line()
        for frame in range(2 * FRAMES):
            time.sleep(0.02)
            if frame == FRAMES:
                starts = [log.stat().st_size for log in logs]
            daemon.write(panel.move({0: (2, 0), 1: (2, 0)}, 10).take())
            game.line()
    return {"gestured": list(paths(logs[0], starts[0], "sendto")),
            "the game": list(paths(logs[1], starts[1], "getppid"))}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for program, found in trace(Path(scratch), sys.argv[1]).items():
            report(program, found)
