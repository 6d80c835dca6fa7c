"""Makes first rows with a heuristic of your own, finishes them on the device, and plots how well it chose."""

import sys

import matplotlib.pyplot as plt
import numpy as np

import edgematch

if len(sys.argv) != 3:
    sys.exit("usage: best_first_rows.py PUZZLE PLOT.png")
puzzle = edgematch.load_puzzle(sys.argv[1]).with_hints([])
# The heuristic: a row is good if it turns common colours to the next one, since more pieces then fit there.
frequency = np.bincount(np.ravel(puzzle.pieces))
moves = [(piece, turns) for piece in range(1, len(puzzle.pieces) + 1) for turns in range(4)]
rim_up = {move: sides for move in moves if (sides := puzzle.shown(move))[0] == 0}

rows: list[tuple[float, list[tuple[int, int]]]] = [(0, [])]
for column in range(puzzle.size.width):
    longer = []
    for merit, row in rows:
        for move, (_, right, down, left) in rim_up.items():
            fits = left == (rim_up[row[-1]][1] if row else 0) and (right == 0) == (column == puzzle.size.width - 1)
            if fits and all(move[0] != piece for piece, _ in row):
                longer.append((merit + np.log(frequency[down]), [*row, move]))
    rows = sorted(longer, reverse=True)[:5000]

boards = np.zeros((len(rows), puzzle.size.height, puzzle.size.width, 2), dtype=int)
boards[:, 0] = [row for _, row in rows]
found = edgematch.Solver().complete(puzzle, boards, time_limit=60)
print(f"{found.finished.sum()} of {len(rows)} first rows were finished, with {found.total.solutions} solutions")

plt.plot(found.nodes.cumsum(), found.solutions.cumsum(), label="best rows first")
plt.plot([0, found.total.nodes], [0, found.total.solutions], "--", label="in random order")
plt.gca().set(xlabel="nodes searched", ylabel="solutions found")
plt.title(puzzle.name, parse_math=False)
plt.legend()
plt.savefig(sys.argv[2])
