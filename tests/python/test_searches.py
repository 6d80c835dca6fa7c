"""Each search gives what the program gives."""

import json
import math
import os
import pickle
from collections import Counter
from datetime import timedelta
from pathlib import Path

import numpy as np
import pytest

import edgematch as em


def without_times(answer):
    return {key: value for key, value in answer.items() if key not in {"seconds", "devices", "nodes_per_second"}}


@pytest.mark.skipif(
    "EDGEMATCH_PUZZLES" not in os.environ and "EDGEMATCH_NO_SKIPS" not in os.environ,
    reason="set EDGEMATCH_PUZZLES to the folder of public puzzles",
)
def test_a_published_count(solver):
    result = solver.count(em.load_puzzle(Path(os.environ["EDGEMATCH_PUZZLES"]) / "brendan/set1/pieces_06x06.txt"))
    assert (result.solutions, result.distinct, result.whole) == (260, 65, True)


@pytest.mark.parametrize(
    ("options", "flags"),
    [
        ({"by_depth": True, "time_limit": timedelta(hours=1), "seed": None}, "--by-depth"),
        ({"region": "A1:B2", "excluded": {3, 9}, "tally": True}, "--region A1:B2 --exclude 3,9 --tally"),
        ({"region": [(0, 0), "A2"], "order": ["A2", (0, 0)]}, "--region A1:A2"),
        ({"shard": (2, 3), "order": "rows-up", "symmetry": "none"}, "--shard 2/3 --order rows-up --symmetry none"),
        ({"units": range(1, 9, 3), "split_depth": 4}, "--units 1,4,7 --split-depth 4"),
        ({"units": np.array([7, 1]), "split_depth": 4}, "--units 1,7 --split-depth 4"),
    ],
)
def test_a_count_is_the_programs(solver, small, small_file, program, options, flags):
    result = solver.count(small, **options)
    expected = program("count", small_file, *flags.split())
    assert type(result.solutions) is int
    assert result.solutions == int(expected["solutions"])
    if not isinstance(options.get("order"), list):
        assert without_times(json.loads(result.to_json())) == without_times(expected)
    assert pickle.loads(pickle.dumps(result)) == result


def test_a_count_beyond_64_bits(solver):
    twins = em.Puzzle("5x5", [[1, 1, 1, 1]] * 25, has_rim=False, pieces_turn=False)
    assert solver.count(twins).solutions == math.factorial(25)


@pytest.mark.parametrize(
    ("options", "error", "cause"),
    [
        ({"timelimit": 1}, TypeError, "unexpected keyword argument 'timelimit'"),
        ({"time_limit": "soon"}, TypeError, "time_limit cannot be 'soon'"),
        ({"on_progress": 3}, TypeError, "callable"),
        ({"seed": -1}, em.InputError, "seed: -1 is not from 0"),
        ({"excluded": [65537]}, em.InputError, "65537"),
        ({"region": []}, em.InputError, "region is empty"),
        ({"units": range(0)}, em.InputError, "units is empty"),
        ({"units": range(10**30)}, em.InputError, "is not from 0"),
        ({"ledger": ""}, em.InputError, "ledger is empty"),
        ({"symmetry": "off"}, em.InputError, "auto or none"),
        ({"ledger": "/missing/folder/ledger"}, em.StorageError, "missing"),
    ],
)
def test_bad_options_are_refused(solver, small, options, error, cause):
    with pytest.raises(error, match=cause):
        solver.count(small, **options)


def test_a_kernel_that_does_not_build_has_a_log(small, tmp_path):
    (tmp_path / "walk.cl").write_text("#error spoilt on purpose\n")
    with pytest.raises(em.BuildError) as caught:
        em.Solver(kernel_folder=tmp_path, tuning=em.Tuning(kernel="walk")).count(small)
    assert "spoilt on purpose" in caught.value.log


def test_solve_iterates_over_each_distinct_board(solver, small):
    search = solver.solve(small)
    with pytest.raises(em.Error, match="no result yet"):
        _ = search.result
    boards = list(search)
    assert search.result.complete
    assert len({str(board) for board in boards}) == len(boards) == search.result.distinct
    assert all(em.verify(small, board).solved for board in boards)
    assert em.verify(small, next(solver.solve(small, search="guided"))).solved


def test_blocks_come_in_batches(solver, endless):
    batches = list(solver.solve_batches(endless, region="A1:B3"))
    blocks = np.concatenate(batches)
    assert len(batches) > 1
    assert len(set(em.format_lines(endless, blocks, region="A1:B3").splitlines())) == len(blocks)
    assert len(blocks) == solver.count(endless, region="A1:B3").solutions


def test_a_sample_follows_its_seed(solver, small):
    boards = list(solver.sample(small, 5, seed=3))
    assert [em.verify(small, board).solved for board in boards] == [True] * 5
    assert boards == list(solver.sample(small, 5, seed=3)) != list(solver.sample(small, 5, seed=4))


def test_first_rows_are_completed(solver, small):
    rows = np.concatenate(list(solver.solve_batches(small, region="A1:A6")))
    found = solver.complete(small, rows.astype(int), boards_each=1000)
    assert found.finished.all()
    assert found.solutions.sum() == found.total.solutions == len(found.boards) == solver.count(small).solutions
    assert Counter(found.origins.tolist()) == {one.index: one.solutions for one in found if one.solutions}
    assert (found.boards[:, 0] == rows[found.origins, 0]).all()
    best = found[int(found.solutions.argmax())]
    assert [em.verify(small, board).solved for board in best.boards] == [True] * best.solutions

    stream = solver.complete_stream(small, (em.Board(small, row) for row in rows[:300]))
    assert {one.index: one.solutions for one in stream} == dict(enumerate(found.solutions[:300].tolist()))
    assert stream.result.complete
    assert len(solver.complete(small, [])) == 0


def test_a_board_that_does_not_fit_is_refused(solver):
    made = em.generate("4x4")
    spoilt = made.planted.copy()
    spoilt["B2"] = spoilt["B3"]
    with pytest.raises(em.InputError, match="partial board 1"):
        solver.complete(made.puzzle, [made.planted, spoilt])
    refused = []
    found = solver.complete(made.puzzle, [made.planted, spoilt], on_refusal=lambda index, _: refused.append(index))
    assert (refused, found.finished.tolist(), found[0].boards) == ([1], [True, False], [made.planted])
    with pytest.raises(LookupError, match="not finished"):
        found[1]


def test_maximize_reports_and_mends(solver, tmp_path):
    made = em.generate("5x5")
    heard = []
    best = solver.maximize(made.puzzle, ledger=tmp_path / "scores", on_improvement=lambda *news: heard.append(news))
    assert (best.score, best.ending, json.loads(best.to_json())["score"]) == (40, "perfect", 40)
    assert [em.verify(made.puzzle, board).score for board, _ in heard] == [score for _, score in heard] != []
    assert em.is_score_ledger(tmp_path / "scores")
    assert em.merge_score_ledgers(tmp_path / "scores").boards[0] in best.boards
    with open(tmp_path / "scores", "a") as ledger:
        ledger.write("half a record")
    merged = em.merge_score_ledgers(tmp_path / "scores")
    assert (merged.torn, merged.lower_bounds) == ([tmp_path / "scores"], False)
    assert em.parse_strategy(em.format_strategy(best.strategy)) == best.strategy

    spoilt = made.planted.copy()
    spoilt["B2"], spoilt["B3"] = spoilt["B3"], spoilt["B2"]
    mended = solver.maximize(made.puzzle, start=spoilt, region="B2:B3")
    assert (mended.optimal, mended.boards[0]) == (True, made.planted)
    assert solver.derive_strategy(made.puzzle, strategy=em.Strategy(breaks=[20])).breaks == [20]
    with pytest.raises(em.InputError):
        em.check_maximize(made.puzzle, target=41)


def test_a_pass_of_maximize_is_the_programs(solver, endless, program, tmp_path):
    (tmp_path / "puzzle").write_text(em.format_puzzle(endless))
    expected = program("maximize", tmp_path / "puzzle", "--width", 1000, "--seed", 3, "--goal", "pieces")
    best = solver.maximize(endless, width=1000, seed=3, goal="pieces")
    assert (best.ending, best.nodes, best.placed) == ("width", int(expected["nodes"]), expected["placed"])


def test_shards_are_merged(solver, small, program, tmp_path):
    solver.count(small, shard="1/2", ledger=tmp_path / "1.ledger")
    half = em.merge_ledgers(tmp_path.glob("*.ledger"))
    assert (half.complete, half.torn) == (False, [])
    solver.count(small, units=half.missing, ledger=tmp_path / "2.ledger")
    merged = em.merge_ledgers(sorted(tmp_path.glob("*.ledger")))
    assert (merged.complete, merged.solutions, merged.puzzle.pieces) == (
        True,
        solver.count(small).solutions,
        small.pieces,
    )
    assert json.loads(merged.to_json()) == program("merge", tmp_path)
    boards = []
    em.merge_ledgers(sorted(tmp_path.glob("*.ledger")), on_board=boards.append)
    assert boards == merged.boards != []


def test_estimates_are_the_programs(small, small_file, program):
    size = em.estimate(small, seed=2)
    assert without_times(json.loads(size.to_json())) == without_times(program("estimate", small_file, "--seed", 2))
    assert "<svg" in em.plot_depths_svg("6x6", size)
    ranked = em.rank_units(small, split_depth=3, keep=4)
    assert [str(one.unit) for one in ranked] == [
        one["unit"] for one in program("rank", small_file, "--split-depth", 3)["units"][:4]
    ]
    assert len(ranked[0].board.as_hints()) == 3
    assert em.estimate_hunt(small, width=1e4).passes[0].width == 10_000
    with pytest.raises(em.InputError):
        em.check_units(small, [10**9], split_depth=3)


def test_a_unique_puzzle_has_one_solution(solver):
    made = solver.generate_unique("4x4", seed=1)
    assert solver.count(made.puzzle).distinct == 1
    assert em.verify(made.puzzle, made.planted).solved


def test_devices_are_listed_timed_and_tuned(solver, small, tmp_path):
    device = solver.devices[0]
    assert em.Solver(devices=device.index, memory="1G").devices == [em.list_devices()[device.index]]
    with pytest.raises(em.InputError, match="no device 99"):
        em.Solver(devices=[99])
    assert solver.measure_rate(small, 0.1) > 0

    def refuse(trial):
        raise LookupError(trial.device)

    with pytest.raises(LookupError) as caught:
        em.tune(small, tuning_file=tmp_path / "tuning", trial_time=0.05, on_trial=refuse)
    assert caught.value.args == (device,)
