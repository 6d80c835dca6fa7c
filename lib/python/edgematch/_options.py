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


class GuidanceOptions(TypedDict, total=False):
    """Your own ideas for a guided search.

    `weights` has the shape (height, width, pieces, 4): the nats that each turned piece adds to the merit on each
    square. Piece 1 has the index 0. `starts` are partial boards, from which the search goes on as one beam.
    """

    weights: ArrayLike | None
    merit_scale: float | None
    starts: ArrayLike | Iterable[ArrayLike] | None


class SearchOptions(UnitOptions, GuidanceOptions, total=False):
    """UnitOptions, GuidanceOptions, and how to run a search."""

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


class StartOptions(PlanOptions, GuidanceOptions, total=False):
    """GuidanceOptions, and which partial boards to find. Of PlanOptions, it uses the region and the order."""

    depth: int | None
    count: int | None
    differ_within: int | None
    width: Width | None
    goal: Literal["joins", "pieces", "rows"] | None
    recipe: Recipe | None
    seed: int | None
    time_limit: Seconds | None
    stop: StopEvent | None


class MaximizeOptions(RegionOptions, GuidanceOptions, total=False):
    """RegionOptions, GuidanceOptions, and how to search. With no time limit, target or width, it takes 60 s.

    `start` is a whole or partial board to improve. `on_improvement` gets each new best board and its score, and
    `on_kept` each different board that reaches `keep`.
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
    keep: int | None
    on_improvement: Callable[[Board, int], object] | None
    on_kept: Callable[[Board, int], object] | None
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
    match: Literal["same", "halves"] | None
    rim_inside: bool | None
    renumber: bool | None


class BoardReadOptions(TypedDict, total=False):
    """How to read a board. With a `region`, tokens may also be just those of the rectangle around it.

    `on_note` hears of a detected layout, and of colours or turns that were renumbered.
    """

    columns: str | None
    region: Squares | None
    on_note: Callable[[str], object] | None
