"""Learns from good boards which pieces to place early, searches again with those weights, and plots both runs."""

import sys

import matplotlib.pyplot as plt
import numpy as np
from numpy.typing import NDArray

import edgematch

if len(sys.argv) != 5:
    sys.exit("usage: learn_weights.py PUZZLE WIDTH SEEDS PLOT.png")
puzzle, width, seeds = edgematch.load_puzzle(sys.argv[1]), sys.argv[2], int(sys.argv[3])
rows, columns, pieces = puzzle.size.height, puzzle.size.width, len(puzzle.pieces)
# Weights mean the same in every search only if all fill the board in one order.
by_rows = edgematch.Strategy(order=[edgematch.Square(row, column) for row, column in np.ndindex(rows, columns)])
solver = edgematch.Solver()


def search(seed: int, weights: NDArray[np.float64] | None = None) -> edgematch.MaximizeResult:
    """Run one pass of the guided search."""
    return solver.maximize(puzzle, width=width, seed=seed, strategy=by_rows, weights=weights)


# The best boards of one search are close relatives, so each search gives just one.
plain = [search(seed) for seed in range(seeds)]
good = sorted(plain, key=lambda result: -result.score)[: (seeds + 1) // 2]
uses = np.ones((rows, pieces))
for result in good:
    uses[np.arange(rows)[:, None], np.asarray(result.boards[0])[..., 0] - 1] += 1
# A piece gains in a row by how much more often than in the others the good boards have it there.
gains = 0.3 * np.log(uses / uses.mean(axis=0))
learnt = np.broadcast_to(gains[:, None, :, None], (rows, columns, pieces, 4))
weighted = [search(seed, learnt) for seed in range(seeds, 2 * seeds)]

for name, results in ("no weights", plain), ("learnt weights", weighted):
    scores = np.array([result.score for result in results])
    print(f"{name}: mean best score {scores.mean():.2f}, standard error {scores.std() / np.sqrt(seeds):.2f}")
    plt.plot(*np.unique(scores, return_counts=True), "o-", label=name)
plt.gca().set(xlabel="best score", ylabel="searches")
plt.legend()
plt.savefig(sys.argv[4])
