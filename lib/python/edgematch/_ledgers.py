"""Joining the ledgers of searches. No ledger is changed, and a damaged or foreign one is an InputError."""

import pathlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from os import PathLike
from typing import Literal

from . import _core
from ._board import Board
from ._calls import run
from ._notation import Square
from ._options import Path, Units
from ._puzzle import Puzzle
from ._results import Standings, TallyEntry


@dataclass(frozen=True)
class Conflict:
    """Two ledgers give different counts for the same work."""

    unit: int
    description: str


@dataclass(frozen=True)
class DeviceWork:
    """What one model of device contributed, repeats included."""

    name: str
    nodes: int
    seconds: float


@dataclass(frozen=True)
class Merged:
    """Counts that take each piece of work once, and leave out units in conflict.

    whole: True if the counts are complete and of every unit of the plan.
    done: the share of the wanted units that are finished, from 0 to 1.
    units: all those of the plan, or None if there are too many to count.
    missing: the wanted units that are not finished, as a search's `units` takes them. Empty if there are none.
    confirmations: work that was repeated with the same counts.
    torn: the ledgers whose last record is torn, and is left out.
    """

    solutions: int
    distinct: int | None
    nodes: int
    whole: bool
    done: float
    units: int | None
    missing: str
    confirmations: int
    conflicts: list[Conflict]
    search: Literal["exact", "guided"]
    width: int
    puzzle: Puzzle = field(repr=False)
    region: list[Square] = field(repr=False)
    boards: list[Board] = field(repr=False)
    nodes_by_depth: list[int] = field(repr=False)
    tally: list[TallyEntry] | None = field(repr=False)
    devices: list[DeviceWork] = field(repr=False)
    torn: list[pathlib.Path]

    @property
    def complete(self) -> bool:
        """True if every wanted unit is finished, with no conflict."""
        return self.whole if self.search == "guided" else not self.missing and not self.conflicts

    def to_json(self) -> str:
        """As `edgematch merge --json` prints it."""
        return _core.format_json(self)


@dataclass(frozen=True)
class MergedStandings(Standings):
    """The Standings of several ledgers, with the widest pass and the share of it that is `done`.

    lower_bounds: True if the counts leave out finished work, because records disagree or overlap in part.
    torn: the ledgers whose last record is torn, and is left out.
    """

    puzzle: Puzzle = field(repr=False)
    repeats: int
    width: int
    done: float
    lower_bounds: bool
    torn: list[pathlib.Path]

    def to_json(self) -> str:
        """As `edgematch merge --json` prints it."""
        return _core.format_json(self)


def _listed(files: Path | Iterable[Path]) -> list[Path]:
    return [files] if isinstance(files, str | PathLike) else list(files)


def merge_ledgers(
    files: Path | Iterable[Path], *, units: Units | None = None, on_board: Callable[[Board], object] | None = None
) -> Merged:
    """Joins the ledgers of one count or solve. `on_board` takes the boards, so that they need not fit in memory."""
    return run({"units": units, "on_board": on_board}, _core.merge_ledgers, _listed(files))


def merge_score_ledgers(files: Path | Iterable[Path], *, target: int | None = None) -> MergedStandings:
    """Joins the ledgers of `maximize` for one puzzle."""
    return run({"target": target}, _core.merge_score_ledgers, _listed(files))


def is_ledger(path: Path) -> bool:
    """True if the file begins like a ledger of any kind, so that nothing should be written over it."""
    return _core.is_ledger(path)


def is_score_ledger(path: Path) -> bool:
    """True for a ledger of `maximize`, and False for others. Raises InputError for a file that is no ledger."""
    return _core.is_score_ledger(path)
