"""Times the calls of `bench --suite` through C and Python, beside the program's own times, which are those of C++.

The arguments are the build folder and a seed. It runs the suite twice, so that the driver has cached the kernels.
"""

import ctypes
import json
import subprocess
import sys
import time
from pathlib import Path

import edgematch

LIMIT = 2
build, seed = Path(sys.argv[1]), sys.argv[2]
c = ctypes.CDLL(str(build / "lib/c/libedgematch_c.so"))
STOP_AT_FIRST = ctypes.CFUNCTYPE(ctypes.c_int, *3 * [ctypes.c_void_p])(lambda *_: 1)


def made(function, *arguments):
    function.restype = ctypes.c_void_p
    handle = function(*arguments, None)
    assert handle, function.__name__
    return ctypes.c_void_p(handle)


def in_c(solver, verb, text, keywords):
    puzzle = made(c.edgematch_puzzle_parse, text.encode(), ctypes.c_size_t(len(text)), None)
    options = made(c.edgematch_options_new)
    for name, value in keywords.items():
        assert c.edgematch_options_set(options, name.replace("_", "-").encode(), str(value).encode(), None) == 0
    between = {"solve": (STOP_AT_FIRST, None), "count": (), "maximize": (None, None)}[verb]
    return lambda: made(getattr(c, "edgematch_" + verb), solver, puzzle, *between, options)


def in_python(solver, verb, text, keywords):
    puzzle = edgematch.parse_puzzle(text)

    def first_board():
        with solver.solve(puzzle, **keywords) as boards:
            next(boards)

    return first_board if verb == "solve" else lambda: getattr(solver, verb)(puzzle, **keywords)


command = [build / "edgematch", "bench", "--suite", "--seed", seed, "--time-limit", str(LIMIT), "--json"]
for _ in range(2):
    suite = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
fronts = {"C": (in_c, made(c.edgematch_solver_new, None)), "Python": (in_python, edgematch.Solver())}
for verb in ("solve", "count", "maximize"):
    workloads = [one for one in suite["workloads"] if one["verb"] == verb and one["finished"]]
    seconds = {"C++": sum(one["seconds"] for one in workloads)}
    for name, (prepare, solver) in fronts.items():
        seconds[name] = 0
        for one in workloads:
            keywords = {"time_limit": 2 * LIMIT, "region": one["region"], "search": verb == "solve" and "auto"}
            given = {key: value for key, value in keywords.items() if value}
            call = prepare(solver, verb, json.dumps(suite["puzzles"][one["puzzle"]]), given)
            started = time.perf_counter()
            call()
            seconds[name] += time.perf_counter() - started
    print(f"{verb}, {len(workloads)} calls:", ", ".join(f"{name} {value:.2f} s" for name, value in seconds.items()))
