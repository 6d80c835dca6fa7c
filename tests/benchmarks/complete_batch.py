"""Times Solver.complete on the same batches from Python and from C++. Its argument is the build folder."""

import statistics
import subprocess
import sys
import tempfile
import timeit
from pathlib import Path

import numpy as np

import edgematch as em

REPEATS = 5


def compare(title, puzzle, boards):
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, "puzzle"), Path(folder, "arrays")]
        files[0].write_text(em.format_puzzle(puzzle))
        boards.astype(np.int16).tofile(files[1])
        command = [Path(sys.argv[1], "complete_batch"), *files, str(REPEATS)]
        solutions, native = subprocess.check_output(command).split()
    solver, totals = em.Solver(), set()
    times = timeit.repeat(lambda: totals.add(solver.complete(puzzle, boards).total.solutions), number=1, repeat=REPEATS)
    assert totals == {int(solutions)}
    own = statistics.median(times)
    print(f"{title}: C++ {float(native):.3f} s, Python {own:.3f} s, ratio {own / float(native):.2f}")


def planted_less(size, count, holes):
    """Copies of a solution in NumPy's default integers, each less some squares of its own."""
    made = em.generate(size)
    boards = np.tile(made.planted.array.astype(int), (count, 1, 1, 1))
    ranks = np.random.default_rng(1).random((count, len(made.puzzle.pieces))).argsort()
    boards[(ranks < holes).reshape(boards.shape[:3])] = 0
    return made.puzzle, boards


puzzle = em.generate("6x6").puzzle
compare("6x6, every first row", puzzle, np.concatenate(list(em.Solver().solve_batches(puzzle, region="A1:A6"))))
compare("8x8, 100,000 less 4 squares", *planted_less("8x8", 100_000, 4))
compare("8x8, 10,000 less 20 squares", *planted_less("8x8", 10_000, 20))
compare("16x16, 20,000 less 1 square", *planted_less("16x16", 20_000, 1))
