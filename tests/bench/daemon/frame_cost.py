"""Instructions and allocations for decoding and recognising one two-finger frame."""

import re
import subprocess
import sys

for gesture in ["swipe", "pinch"]:
    for hertz in [60, 120, 240]:
        run = subprocess.run(
            ["valgrind", "--tool=callgrind", "--collect-atstart=no",
             "--callgrind-out-file=/dev/null", sys.argv[1], gesture, str(hertz)],
            capture_output=True, text=True, check=True)
        frames, allocations = map(int, run.stdout.split())
        instructions = int(re.search(r"Collected : (\d+)", run.stderr)[1])
        print(f"{gesture} at {hertz:3} Hz: {instructions / frames:5.0f} instructions a frame, "
              f"{allocations} allocations in {frames} frames")
