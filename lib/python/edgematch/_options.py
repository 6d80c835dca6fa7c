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
Recipe = str | dict[str, float]
PuzzleFormat = Literal["json", "brendan", "cyclic", "nswe", "julia", "inf6102", "csv", "editor", "tetravex", "url"]
BoardFormat = Literal["tokens", "url", "json", "brendan", "editor"]


class StopEvent(Protocol):
    """Such as a `threading.Event`. Once it is set, a search ends and returns what it has."""

    def is_set(self) -> bool:
        """Whether to stop."""


class SolverOptions(TypedDict, total=False):
    """Which devices to use, and how. A `tuning` says how kernels are laid out and launched."""

    devices: str | int | Sequence[int] | None
    memory: int | str | None
    tuning: Tuning | None
    tuning_file: Path | None
    kernel_folder: Path | None
    hang_limit: Seconds | None


class RegionOptions(TypedDict, total=False):
    """What to fill. By default the whole board, with any piece."""

    region: Squares | None
    excluded: Iterable[int] | None


class PlanOptions(RegionOptions, total=False):
    """RegionOptions, and the shape of the search tree. That changes `nodes`, but never `solutions`."""

    order: Squares | None
    symmetry: Literal["auto", "none"] | None
    pruning: Literal["auto", "none", "look-ahead"] | None
    split_depth: int | None
    plan: Path | None


class UnitOptions(PlanOptions, total=False):
    """PlanOptions, and a part of the tree: `units` such as a range or "5,10-20", or a `shard` such as (3, 100)."""

    units: Units | None
    shard: Shard | None
    stop: StopEvent | None


class SearchOptions(UnitOptions, total=False):
    """UnitOptions, and how to run a search."""

    ledger: Path | None
    time_limit: Seconds | None
    by_depth: bool | None
    tally: bool | None
    audit: float | None
    seed: int | None
    merging: Literal["auto", "none", "states"] | None
    search: Literal["auto", "exact", "guided", "exact-after-attempts"] | None
    width: Width | None
    recipe: Recipe | None
    on_progress: Callable[[Progress], object] | None
    progress_interval: Seconds | None


class CompletionOptions(PlanOptions, total=False):
    """PlanOptions, and how to finish partial boards.

    `on_refusal` gets the index of each board whose pieces do not fit, and why. Without it, that is an InputError.
    """

    boards_each: int | None
    time_limit: Seconds | None
    stop: StopEvent | None
    on_refusal: Callable[[int, str], object] | None
    devices_only: bool | None


class MaximizeOptions(RegionOptions, total=False):
    """RegionOptions, and how to look for the best boards. With no time limit, target or width, it takes 60 s.

    `start` is a whole or partial board to improve. `on_improvement` gets each new best board and its score.
    """

    goal: Literal["joins", "pieces", "rows"] | None
    target: int | None
    target_placed: int | None
    time_limit: Seconds | None
    width: Width | None
    start: ArrayLike | None
    strategy: Strategy | None
    recipe: Recipe | None
    seed: int | None
    shard: Shard | None
    ledger: Path | None
    stop: StopEvent | None
    on_improvement: Callable[[Board, int], object] | None
    on_progress: Callable[[MaximizeProgress], object] | None
    progress_interval: Seconds | None


class GenerateOptions(TypedDict, total=False):
    """How to make a puzzle. `help(generate)` describes each."""

    seed: int | None
    frame_colours: int | None
    inner_colours: int | None
    allow_twins: bool | None
    hints: int | None


class ReadOptions(TypedDict, total=False):
    """How to read a puzzle. What is left out is detected."""

    format: PuzzleFormat | None
    size: SizeLike | None
    columns: str | None
    rim: str | None
    pieces_turn: bool | None
    must_be_fillable: bool | None
    match: Literal["same"] | None
    renumber: bool | None


class BoardReadOptions(TypedDict, total=False):
    """How to read a board. With a `region`, tokens may also be just those of the rectangle around it.

    `on_note` hears of a detected layout, and of colours or turns that were renumbered.
    """

    columns: str | None
    region: Squares | None
    on_note: Callable[[str], object] | None
