"""Compares forecasts of the time to a score with real waits.

The arguments are the program, and then what follows `maximize`, with a --target.
"""

import json
import statistics
import subprocess
import sys

SEEDS = 10
TRIAL_SECONDS = 3
LONGEST_WAIT = 30


def run(verb, seed, seconds):
    program, *options = sys.argv[1:]
    command = [program, verb, *options, "--seed", str(seed), "--time-limit", str(seconds), "--json"]
    return json.loads(subprocess.check_output(command, stderr=subprocess.DEVNULL))


trials = [run("estimate", SEEDS + seed, TRIAL_SECONDS)["seconds_to_target"] for seed in range(SEEDS)]
forecasts = [forecast for forecast in trials if forecast]
waits = [run("maximize", seed, LONGEST_WAIT) for seed in range(SEEDS)]
reached = sum(wait["stopped_by"] == "target" for wait in waits)
mean = sum(wait["seconds"] for wait in waits) / max(reached, 1)
print(f"{reached} of {SEEDS} runs got there, in {mean:.1f} s for each")
print(f"the median of {len(forecasts)} forecasts is {statistics.median(one['value'] for one in forecasts):.1f} s")
print(f"{sum(one['low'] <= mean <= one['high'] for one in forecasts)} of their ranges hold the real time")
