"""Checking a board."""

from dataclasses import dataclass
from typing import Literal

from numpy.typing import ArrayLike

from . import _core
from ._notation import Square
from ._puzzle import Puzzle


@dataclass(frozen=True)
class Join:
    """Two adjacent squares: `second` is to the right of `first`, or below it."""

    first: Square
    second: Square


@dataclass(frozen=True)
class Fault:
    """One thing that is wrong with a board."""

    kind: Literal["unknown_piece", "repeated_piece", "turned_piece", "rim", "mismatch", "hint", "rule"]
    squares: list[Square]
    description: str


@dataclass(frozen=True)
class Verdict:
    """What `verify` found.

    valid: it has real pieces, each at most once, the rim is right, and every rule is kept.
    solved: it is also full, with every join matched and every hint held.
    score: its matched joins, of the `joins` of a full board.
    """

    valid: bool
    solved: bool
    score: int
    joins: int
    placed: int
    hints_held: bool
    mismatches: list[Join]
    faults: list[Fault]

    def to_json(self) -> str:
        """As `edgematch verify --json` prints it."""
        return _core.format_json(self)


def verify(puzzle: Puzzle, board: ArrayLike) -> Verdict:
    """Checks a whole or partial board. It shares no code with the search."""
    return _core.verify(puzzle, board)
