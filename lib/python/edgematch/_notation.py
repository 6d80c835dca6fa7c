"""Sizes, squares and placements. Wherever one is wanted, a plain pair or its notation will do."""

from typing import NamedTuple

from . import _core


class Size(NamedTuple):
    """A board's size, written "16x16"."""

    width: int
    height: int

    def __str__(self) -> str:
        return _core.size_text(self)


class Square(NamedTuple):
    """Counted from 0 at the top left, as an array's indices are: "I8" is row 8, column 7."""

    row: int
    column: int

    def __str__(self) -> str:
        return _core.square_text(self)


class Placement(NamedTuple):
    """A piece, from 1, and its clockwise quarter turns, written "139/2"."""

    piece: int
    turns: int

    def __str__(self) -> str:
        return _core.placement_text(self)


class Hint(NamedTuple):
    """A piece that must lie on a square, written "I8=139/2"."""

    square: Square
    placement: Placement

    def __str__(self) -> str:
        return f"{self.square}={self.placement}"


SizeLike = tuple[int, int] | str
SquareLike = tuple[int, int] | str
PlacementLike = tuple[int, int] | str
HintLike = tuple[SquareLike, PlacementLike] | str


def parse_squares(text: str) -> list[Square]:
    """Squares and rectangles, such as "A1:C3,D1", in the order written."""
    return _core.parse_squares(text)
