"""Boards."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _core
from ._arrays import BoardArray, board_array
from ._errors import InputError
from ._notation import Hint, Placement, PlacementLike, Square, SquareLike
from ._puzzle import Puzzle
from ._typing import Self


class Board:
    """A puzzle's squares, each empty or holding a turned piece. Jupyter draws it.

    `array` has the shape (height, width, 2): each square's piece, from 1, and its turns. Piece 0 is an empty
    square. Changing the array changes the board, and `numpy.asarray(board)` gives it too.
    """

    __slots__ = ("array", "puzzle")
    array: BoardArray
    puzzle: Puzzle

    def __init__(self, puzzle: Puzzle, array: ArrayLike | None = None) -> None:
        """An empty board, or a copy of an array of any integers."""
        shape = (puzzle.size.height, puzzle.size.width, 2)
        self.puzzle = puzzle
        self.array = np.zeros(shape, np.int16) if array is None else board_array(array, 3).copy()
        if self.array.shape != shape:
            raise InputError(f"the array's shape is {self.array.shape}, but that of a {puzzle.size} board is {shape}")
        _core.check_board(self)

    @classmethod
    def _of(cls, puzzle: Puzzle, array: BoardArray) -> Self:
        """Skips the checks, for the library's own boards."""
        board = cls.__new__(cls)
        board.puzzle, board.array = puzzle, array
        return board

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return self.array.astype(dtype or np.int16, copy=bool(copy))

    def _square(self, given: SquareLike) -> Square:
        square = _core.square(given)
        if not (0 <= square.row < self.puzzle.size.height and 0 <= square.column < self.puzzle.size.width):
            raise IndexError(f"{given!r} is not on a {self.puzzle.size} board")
        return square

    def __getitem__(self, square: SquareLike) -> Placement | None:
        """What lies on `board["I8"]` or `board[8, 7]`."""
        piece, turns = self.array[self._square(square)].tolist()
        return Placement(piece, turns) if piece else None

    def __setitem__(self, square: SquareLike, placement: PlacementLike | None) -> None:
        """Puts a piece on a square, or empties it. Nothing needs to match."""
        changed = self.array.astype(int)
        changed[self._square(square)] = (0, 0) if placement is None else _core.placement(placement)
        _core.check_board(changed)
        self.array[:] = changed

    # Python would otherwise try board[0], board[1] and so on.
    __iter__ = None

    def __eq__(self, other: object) -> bool:
        """Whether the same pieces lie the same way. The puzzles' names and hints do not matter."""
        if not isinstance(other, Board) or self.array.shape != other.array.shape:
            return False
        return self.puzzle.pieces == other.puzzle.pieces and self.as_hints() == other.as_hints()

    def copy(self) -> Self:
        """One that can be changed on its own."""
        return self._of(self.puzzle, self.array.copy())

    __copy__ = copy

    def as_hints(self) -> list[Hint]:
        """The filled squares, row by row."""
        return _core.hints_of(self)

    def __str__(self) -> str:
        """Its tokens, which `parse_board` reads."""
        return _core.format_board(self.puzzle, self, "tokens")

    def __repr__(self) -> str:
        return f"<Board {self.puzzle.size} with {np.count_nonzero(self.array[..., 0])} pieces>"

    def _repr_svg_(self) -> str:
        return _core.render_svg(self.puzzle, self)
