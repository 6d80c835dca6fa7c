"""Compares the forecast time to a hunt's first solution with real hunts.

The arguments are the program, the puzzle, and any options that both `estimate` and `solve` take.
"""

import json
import subprocess
import sys

SEEDS = 10
LONGEST_WAIT = 120


def run(verb, *more):
    program, *options = sys.argv[1:]
    command = [program, verb, *options, "--search", "guided", "--json", *more]
    # A hunt that finds nothing exits with 3.
    return json.loads(subprocess.run(command, capture_output=True, check=False).stdout)


forecast = run("estimate")
hunts = [run("solve", "--seed", str(seed), "--time-limit", str(LONGEST_WAIT)) for seed in range(SEEDS)]
solved = sum(bool(hunt["boards"]) for hunt in hunts)
seconds = sum(hunt["seconds"] for hunt in hunts) / max(solved, 1)
nodes = sum(int(hunt["nodes"]) for hunt in hunts) / max(solved, 1)
print("seconds:", *(f"{hunt['seconds']:.1f}" for hunt in hunts))
print(f"{solved} of {SEEDS} hunts found a solution, in {seconds:.1f} s and {nodes:.2g} nodes for each")
print(f"the forecast is {forecast['seconds_per_solution']:.1f} s and {forecast['nodes_per_solution']:.2g} nodes")
