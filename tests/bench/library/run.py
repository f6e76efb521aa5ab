"""Runs the library's benchmark against a real daemon, and prints medians and their ratios."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from fingers import Panel
from probe import calls_in_idle_frames
from programs import Bus

RATIOS = [
    ("idle_with_daemon", "idle_floor_one_system_call"),
    ("frame_by_all_bindings/10000", "frame_by_all_bindings/10"),
    ("frame_by_matching_bindings/10000", "frame_by_matching_bindings/10"),
    ("frame_by_fingers/10", "frame_by_fingers/1"),
    ("frame_in_c", "frame_by_matching_bindings/10"),
    *[(f"control_{name}{language}", "control_none") for language in ("", "_in_c")
      for name in ("button", "joystick", "camera", "predictor", "recorder")],
    ("replay_frames/100000", "replay_frames/1000"),
]

with tempfile.TemporaryDirectory() as folder, Bus(folder) as bus:
    daemon = bus.daemon("--replay", "-")
    calls = calls_in_idle_frames(bus, Path(folder) / "calls", 1000)
    print(f"{calls} system calls in 1000 frames with nothing pending")
    daemon.stop()

    pinches = Panel(frame_ms=2).pinch(150, 100, 40, 120).wait(10).pinch(150, 100, 120, 40)
    bus.daemon("--replay", pinches.save(Path(folder) / "pinches.evemu"), "--loop")
    result = subprocess.run(
        [sys.argv[1], "--benchmark_format=json", "--benchmark_min_time=0.1",
         "--benchmark_repetitions=5", "--benchmark_enable_random_interleaving"],
        env=bus.env, stdout=subprocess.PIPE)

medians = {row["run_name"].split("/iterations")[0]: row
           for row in json.loads(result.stdout)["benchmarks"]
           if row.get("aggregate_name") == "median"}
for name, row in sorted(medians.items()):
    allocations = f"{row['allocations']:4.0f} allocations" if "allocations" in row else ""
    print(f"{name:40} {row['cpu_time']:12.1f} ns of CPU {allocations}")
for name, base in RATIOS:
    print(f"{name} is {medians[name]['cpu_time'] / medians[base]['cpu_time']:.2f} times {base}")
sys.exit(result.returncode or calls > 1000)
