"""The keyword arguments that several calls share. One that is missing or None keeps its default."""

from collections.abc import Callable, Iterable, Sequence
from datetime import timedelta
from os import PathLike
from typing import Literal, Protocol, TypedDict

from numpy.typing import ArrayLike

from ._board import Board
from ._notation import SizeLike, SquareLike
from ._results import MaximizeProgress, Progress, Strategy, Tuning

Path = str | PathLike[str]
Seconds = float | timedelta
Squares = str | Iterable[SquareLike]
Units = str | Iterable[int]
Shard = str | tuple[int, int]
Width = int | float | str
PuzzleFormat = Literal["json", "brendan", "cyclic", "nswe", "julia", "inf6102", "csv", "editor", "tetravex", "url"]
BoardFormat = Literal["tokens", "url", "json", "brendan", "editor"]


class StopEvent(Protocol):
    """Such as a `threading.Event`. Once it is set, a search ends and returns what it has."""

    def is_set(self) -> bool:
        """Whether to stop."""


class SolverOptions(TypedDict, total=False):
    """Which devices to use, and how.

    devices: "gpu", "cpu", "all", or indices from `list_devices`. By default every GPU, or else the CPU.
    memory: the most that a call may use on each device, in bytes or as "4G".
    tuning: if anything is set in it, `tuning_file` is not read.
    kernel_folder: a file here replaces the built-in kernel source of that name.
    hang_limit: a device that takes longer over one launch is dropped.
    """

    devices: str | int | Sequence[int] | None
    memory: int | str | None
    tuning: Tuning | None
    tuning_file: Path | None
    kernel_folder: Path | None
    hang_limit: Seconds | None


class RegionOptions(TypedDict, total=False):
    """What to fill.

    region: the squares, such as "A1:C3". By default the whole board.
    excluded: pieces that may not be placed.
    """

    region: Squares | None
    excluded: Iterable[int] | None


class PlanOptions(RegionOptions, total=False):
    """RegionOptions, and the shape of the search tree. That changes `nodes`, but never `solutions`.

    order: "auto", "rows", "rows-up", or each square to fill.
    symmetry: whether to search one rotation of the board, and multiply.
    pruning: whether to leave out boards whose next line cannot be filled.
    split_depth: the pieces in a work unit.
    """

    order: Squares | None
    symmetry: Literal["auto", "none"] | None
    pruning: Literal["auto", "none", "look-ahead"] | None
    split_depth: int | None


class UnitOptions(PlanOptions, total=False):
    """PlanOptions, and a part of the tree.

    units: their numbers, a range, or "5,10-20".
    shard: one of several interleaved parts, from 1: (3, 100) or "3/100".
    """

    units: Units | None
    shard: Shard | None
    stop: StopEvent | None


class SearchOptions(UnitOptions, total=False):
    """UnitOptions, and how to run a search.

    ledger: records finished work in this file, and skips what it already holds.
    by_depth: fills `Result.nodes_by_depth`.
    tally: for `count`, fills `Result.tally`.
    audit: the share of the work, from 0 to 1, to check against the reference search.
    seed: picks the work to audit, a sample, and a guided search's passes.
    search: for `solve`. The default is "exact"; "auto" takes whichever should find a board sooner.
    width: a guided search then makes one pass of this width.
    """

    ledger: Path | None
    time_limit: Seconds | None
    by_depth: bool | None
    tally: bool | None
    audit: float | None
    seed: int | None
    search: Literal["auto", "exact", "guided"] | None
    width: Width | None
    on_progress: Callable[[Progress], object] | None
    progress_interval: Seconds | None


class CompletionOptions(PlanOptions, total=False):
    """PlanOptions, and how to finish partial boards.

    boards_each: the solutions to keep for each, by default 1. With 0 it only counts.
    on_refusal: gets the index of each board whose pieces do not fit, and why. Without it, that is an InputError.
    devices_only: gives even easy boards to the devices.
    """

    boards_each: int | None
    time_limit: Seconds | None
    stop: StopEvent | None
    on_refusal: Callable[[int, str], object] | None
    devices_only: bool | None


class MaximizeOptions(RegionOptions, total=False):
    """RegionOptions, and how to look for the best boards.

    goal: the most matched "joins", or the most "pieces" with no mismatch, or those in whole "rows".
    target, target_placed: stop at so many joins, or pieces.
    time_limit: with neither this, a target nor a width, it is 60 s.
    width: make one pass of this width. A seed then always gives the same boards.
    start: a whole or partial board to improve. The result is never worse.
    on_improvement: gets each new best board and its score.
    """

    goal: Literal["joins", "pieces", "rows"] | None
    target: int | None
    target_placed: int | None
    time_limit: Seconds | None
    width: Width | None
    start: ArrayLike | None
    strategy: Strategy | None
    seed: int | None
    shard: Shard | None
    ledger: Path | None
    stop: StopEvent | None
    on_improvement: Callable[[Board, int], object] | None
    on_progress: Callable[[MaximizeProgress], object] | None
    progress_interval: Seconds | None


class GenerateOptions(TypedDict, total=False):
    """How to make a puzzle.

    frame_colours, inner_colours: by default those of the hardest puzzle of the size.
    allow_twins: permits twins and symmetric pieces.
    hints: the number of the planted board's squares to give away.
    """

    seed: int | None
    frame_colours: int | None
    inner_colours: int | None
    allow_twins: bool | None
    hints: int | None


class ReadOptions(TypedDict, total=False):
    """How to read a puzzle. What is left out is detected.

    size: for files that give none. It replaces the size in one that does.
    columns: a table's fields, such as "id,up,right,down,left".
    rim: the rim's colour as the file writes it, or "none".
    must_be_fillable: unless it is False, pieces that `Puzzle.check_fillable` rejects are refused.
    match: "same" says that colours such as A and a, or 2 and -2, are two, and that each joins itself.
    renumber: a piece's number means its place from 1, whatever ids the file has.
    """

    format: PuzzleFormat | None
    size: SizeLike | None
    columns: str | None
    rim: str | None
    pieces_turn: bool | None
    must_be_fillable: bool | None
    match: Literal["same"] | None
    renumber: bool | None


class BoardReadOptions(TypedDict, total=False):
    """How to read a board.

    columns: a table's fields, such as "piece0,column0,row0,turns-ccw".
    region: tokens may also be just those of the rectangle around these squares.
    on_note: hears of a detected layout, and of colours or turns that were renumbered.
    """

    columns: str | None
    region: Squares | None
    on_note: Callable[[str], object] | None
