"""Rules, halves, weights, starts and kept boards."""

import pickle
from pathlib import Path

import numpy as np
import pytest

import edgematch as em

INPUTS = Path(__file__).parents[1] / "fixtures" / "inputs" / "misreads"


def test_rules_give_the_programs_counts(solver, small, small_file, program):
    ruled = small.with_rules("forbid A1:A3=1,5-9", "side C2:C5.down=1,2,3,4,5,6,7")
    due = program("count", small_file, "--forbid", "A1:A3=1,5-9", "--side", "C2:C5.down=1,2,3,4,5,6,7")
    assert 0 < solver.count(ruled).solutions == int(due["solutions"]) < solver.count(small).solutions
    assert pickle.loads(pickle.dumps(ruled)) == ruled == em.parse_puzzle(em.format_puzzle(ruled))
    assert ruled.with_hints(["B2=30"]).rules == (*ruled.rules, "hint B2=30")
    assert ruled.with_hints(["B2=30"]).with_hints([]) == ruled
    with pytest.raises(em.InputError, match="no piece 99"):
        small.with_rules("allow A1=99")


def test_halves_and_a_rim_that_meets_inside(solver):
    halves = em.Puzzle("3x3", np.loadtxt(INPUTS / "halves-sign.txt", int), has_rim=False, match="halves")
    assert halves == em.load_puzzle(INPUTS / "halves-sign.txt", match="halves")
    inside = em.load_puzzle(INPUTS / "rim-inside.txt", rim_inside=True)
    assert inside == em.Puzzle("3x3", inside.pieces).with_rim_inside()
    assert solver.count(halves).solutions == solver.count(inside).solutions == 4


def test_weights_are_an_array_by_square_piece_and_turns(solver, tmp_path):
    made = em.generate("10x9")
    planted = np.asarray(made.planted)
    weights = np.zeros((9, 10, 90, 4), np.float32)
    rows, columns = np.indices((9, 10))
    weights[rows, columns, planted[..., 0] - 1, planted[..., 1]] = 4
    assert list(solver.solve(made.puzzle, search="guided", width=100, weights=weights)) == [made.planted]
    (tmp_path / "weights.csv").write_text(em.format_weights(weights))
    assert np.array_equal(em.load_weights(tmp_path / "weights.csv", made.puzzle), weights)
    with pytest.raises(em.InputError, match="need one for each"):
        solver.maximize(made.puzzle, weights=weights.swapaxes(0, 1))


def test_a_tally_converts_to_weights(solver, small):
    tally = solver.count(small, tally=True).tally
    first = tally[0]
    weights = em.weights_from_tally(small, tally)
    nats = weights[(*first.square, first.placement.piece - 1, first.placement.turns)]
    assert nats == pytest.approx(np.log1p(first.solutions))
    assert np.count_nonzero(weights) == len(tally)


def test_starts_lead_to_kept_boards(solver, endless, tmp_path):
    starts = list(solver.find_starts(endless, order="rows", depth=48, count=20, width=500))
    (tmp_path / "starts.txt").write_text(em.format_lines(endless, starts))
    assert em.load_boards(tmp_path / "starts.txt", endless) == starts
    kept = []
    result = solver.maximize(endless, starts=starts, width=500, keep=200, on_kept=lambda board, _: kept.append(board))
    assert result.kept == len(kept) > 1
    tops = {np.asarray(start)[:4].tobytes() for start in starts}
    assert all(np.asarray(board)[:4].tobytes() in tops for board in kept)
    with pytest.raises(em.InputError, match="starts is empty"):
        solver.maximize(endless, starts=[])
