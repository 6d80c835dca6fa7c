"""Puzzles, boards, arrays and files, with no device."""

import copy
import json
import os
import pickle
from xml.etree import ElementTree

import numpy as np
import pytest

import edgematch as em

MADE = em.generate((4, 3), seed=5, hints=2)


def test_a_bad_file_names_its_cause(tmp_path):
    file = tmp_path / "é.txt"
    with pytest.raises(em.InputError, match=r"é\.txt"):
        em.load_puzzle(file)
    file.write_text("2 2\n0 0 1 1\n0 0 1\n")
    with pytest.raises(ValueError, match=r"é\.txt:3: a piece has 4 numbers"):
        em.load_puzzle(str(file))
    with pytest.raises(TypeError, match="path cannot be 7"):
        em.load_puzzle(7)


def test_a_file_name_need_not_be_utf8(tmp_path):
    file = tmp_path / os.fsdecode(b"caf\xe9.txt")
    with pytest.raises(em.InputError, match="caf"):
        em.load_puzzle(file)
    file.write_text(em.format_puzzle(MADE.puzzle.with_hints([]), "brendan"))
    assert em.load_puzzle(file).pieces == MADE.puzzle.pieces


def test_a_guess_is_refused():
    tiles = "2 2\n" + "A b a c\n" * 4
    with pytest.raises(em.InputError, match="--match"):
        em.parse_puzzle(tiles)
    with pytest.raises(em.InputError, match="--turning"):
        em.parse_puzzle(tiles, match="same", rim="none", format="brendan")
    assert not em.parse_puzzle(tiles, match="same", rim="none", format="brendan", pieces_turn=False).pieces_turn


def test_other_ids_are_a_warning_at_the_callers_line_and_no_hint_can_mistake_them():
    text = "0 0 0 1 2\n1 0 0 2 3\n2 0 0 3 4\n3 0 0 4 1\n"
    columns = "id,up,right,down,left"
    with pytest.warns(em.EdgematchWarning) as caught:
        puzzle = em.parse_puzzle(text, columns=columns)
    assert caught[0].filename == __file__
    assert pickle.loads(pickle.dumps(puzzle)).ids == (0, 1, 2, 3)
    with pytest.raises(em.InputError, match="renumber"):
        em.estimate(puzzle.with_hints(["A1=1/3"]))
    assert (
        em.estimate(em.parse_puzzle(text, columns=columns, renumber=True).with_hints(["A1=1/3"])).solutions.value == 1
    )


def test_a_puzzle_is_the_same_from_arrays_text_and_pickles():
    puzzle = MADE.puzzle
    built = em.Puzzle("4x3", np.array(puzzle.pieces), [str(hint) for hint in puzzle.hints], name=puzzle.name)
    assert built == puzzle == pickle.loads(pickle.dumps(puzzle))
    assert em.parse_puzzle(em.format_puzzle(puzzle).encode("utf-16")) == puzzle
    assert hash(built) == hash(puzzle)
    up, right, down, left = puzzle.pieces[0]
    assert puzzle.shown("1/1") == (left, up, right, down)


@pytest.mark.parametrize(
    ("arguments", "error", "cause"),
    [
        (((27, 1), [[0, 0, 0, 0]]), em.InputError, "26x26"),
        (((1, 1), [[0, 0, 0, 256]]), em.InputError, "pieces: 256 is not from 0 to 255"),
        (((1, 1), [[0, 0, 0]]), TypeError, "pieces cannot be"),
        (((1, 1), [[0, 0, 0, 0.5]]), TypeError, "pieces cannot be"),
        (((1, 1), [[0, 0, 0, 0]], ["A1=2/0"]), em.InputError, "pieces 1 to 1"),
    ],
)
def test_bad_puzzles_are_refused(arguments, error, cause):
    with pytest.raises(error, match=cause):
        em.Puzzle(*arguments)


def test_a_board_goes_to_an_array_and_back():
    array = np.asarray(MADE.planted)
    assert array.shape == (3, 4, 2)
    assert MADE.planted["B4"] == MADE.planted[1, 3] == tuple(array[1, 3])
    for form in (array.astype(np.uint64), array.astype(">i2"), np.asfortranarray(array), array.tolist()):
        assert em.Board(MADE.puzzle, form) == MADE.planted
        assert em.verify(MADE.puzzle, form).solved
    assert pickle.loads(pickle.dumps(MADE.planted)) == MADE.planted
    assert not np.shares_memory(np.array(MADE.planted), array)


@pytest.mark.parametrize(
    ("array", "cause"),
    [
        (np.zeros((3, 4), int), "shape"),
        (np.zeros((4, 3, 2), int), "4x3 board"),
        (np.zeros((3, 4, 2)), "float64"),
        (np.full((3, 4, 2), 65537), "65537"),
        (np.full((3, 4, 2), -1), "0 for an empty square"),
        (np.full((3, 4, 2), 4), "turns are 0 to 3"),
    ],
)
def test_bad_arrays_are_refused(array, cause):
    with pytest.raises(em.InputError, match=cause):
        em.Board(MADE.puzzle, array)


def test_an_edited_board_is_verified():
    board = copy.copy(MADE.planted)
    board["A1"] = None
    board[1, 1] = board["B3"]
    verdict = em.verify(MADE.puzzle, board)
    assert (verdict.valid, verdict.placed) == (False, 11)
    assert em.Fault("repeated_piece", em.parse_squares("B2:B3"), verdict.faults[0].description) in verdict.faults
    assert json.loads(verdict.to_json())["score"] == verdict.score
    assert em.verify(MADE.puzzle, MADE.planted).solved
    with pytest.raises(IndexError):
        board[-1, 0]
    with pytest.raises(em.InputError, match="A1 holds 1/4"):
        board["A1"] = (1, 4)
    assert board["A1"] is None


@pytest.mark.parametrize("form", ["tokens", "url", "json", "brendan", "editor"])
def test_a_board_is_written_and_read(form, tmp_path):
    file = tmp_path / "board"
    file.write_text(em.format_board(MADE.puzzle, MADE.planted, form))
    assert em.load_board(file, MADE.puzzle) == MADE.planted


def test_boards_are_drawn():
    svg = MADE.planted._repr_svg_()
    assert ElementTree.fromstring(svg).tag.endswith("svg")
    assert em.render_svg(MADE.puzzle, MADE.planted)._repr_svg_() == svg
    assert em.render_text(MADE.puzzle, MADE.planted).count("*") == 2 * len(MADE.puzzle.hints)
    assert em.parse_board(em.viewer_url(MADE.puzzle, MADE.planted), MADE.puzzle) == MADE.planted
    assert em.parse_board(str(MADE.planted), MADE.puzzle) == MADE.planted
