"""Instructions and time for one match of a drawn shape, through C++ and C, beside $Q."""

import re
import subprocess
import sys

ROUNDS = 5
MATCHING, BINDING = sys.argv[1:]


def measure(*command: str) -> str:
    counted = subprocess.run(["valgrind", "--tool=callgrind", "--collect-atstart=no",
                              "--callgrind-out-file=/dev/null", *command],
                             capture_output=True, text=True, check=True)
    matches, right, allocations = map(int, counted.stdout.split()[:3])
    instructions = int(re.findall(r"Collected : (\d+)", counted.stderr)[0])
    seconds = min(float(subprocess.check_output(command).split()[3]) for _ in range(ROUNDS))
    return (f"{instructions / matches:10,.0f} instructions {seconds / matches * 1e6:7.1f} us, "
            f"{allocations / matches:.0f} allocations, {right} of {matches} right")


for order in "ordered", "any":
    for examples, points in (48, 60), (48, 3000), (1000, 60):
        print(f"{order}, {examples} examples, {points} points a stroke")
        for matcher in "C++", "C", "$Q":
            print(f"  {matcher:4}", measure(MATCHING, matcher, order, str(examples), str(points)))
print("A circle of 60 frames through an Input, bound as a swipe or as a ready shape")
for binding in "swipe", "C++", "C":
    print(f"  {binding:5}", measure(BINDING, binding))
