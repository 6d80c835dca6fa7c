"""What searches return and report. Counts are exact integers, and times are seconds."""

from dataclasses import dataclass, field
from typing import Literal

from . import _core
from ._board import Board
from ._notation import Placement, Square


@dataclass(frozen=True)
class DeviceInfo:
    """An OpenCL device. `index` is its place in `list_devices`."""

    index: int
    kind: Literal["gpu", "cpu", "other"]
    name: str
    vendor: str
    platform: str
    driver: str
    compute_units: int
    global_memory_bytes: int
    local_memory_bytes: int
    max_group_size: int


@dataclass(frozen=True)
class Tuning:
    """How kernels are laid out and launched. It changes the speed alone. None takes the device's default."""

    kernel: str = "auto"
    group_size: int | None = None
    window: int | None = None
    table_copies: int | None = None
    stretch: int | None = None
    step_budget: int | None = None
    local_memory_bytes: int | None = None


@dataclass(frozen=True)
class DeviceStatistics:
    """One device's part in a search. `failure` says why it was dropped, and is empty if it was not."""

    device: DeviceInfo
    kernel: str
    units: int
    launches: int
    nodes: int
    busy: float
    lane_utilisation: float
    audited: int
    failure: str


@dataclass(frozen=True)
class TallyEntry:
    """The solutions that have one turned piece on one square."""

    square: Square
    placement: Placement
    solutions: int


@dataclass(frozen=True)
class Result:
    """Unless it is `complete`, the counts are lower bounds.

    solutions: the ways to put numbered, turned pieces on the region.
    distinct: those that look different, up to the rotations that keep the hints. None for a region, and for a
        count of some units if one solution can lie in several.
    whole: True if it is complete and covers every unit, which a shard does not.
    busy: for a guided search, the share of `seconds` in which the devices searched.
    states: for a count that merged states, how many it had. `nodes` then counts the moves from one to the next.
    """

    status: Literal["complete", "time_limit", "cancelled", "enough_found", "width"]
    solutions: int
    distinct: int | None
    nodes: int
    seconds: float
    whole: bool
    search: Literal["exact", "guided"]
    busy: float | None
    states: int | None
    nodes_by_depth: list[int] = field(repr=False)
    tally: list[TallyEntry] | None = field(repr=False)
    devices: list[DeviceStatistics] = field(repr=False)

    @property
    def complete(self) -> bool:
        """True if everything that was asked for was searched."""
        return self.status == "complete"

    def to_json(self) -> str:
        """As `edgematch count --json` prints it."""
        return _core.format_json(self)


@dataclass(frozen=True)
class HuntProgress:
    """A guided search's pass, the forecast chance that it has found a solution, and the time until the next."""

    width: int
    chance: float
    time_to_solution: float | None


@dataclass(frozen=True)
class Progress:
    """How far a search is. `share_done`, from 0 to 1, and `time_left` are estimates."""

    share_done: float
    nodes: int
    solutions: int
    nodes_per_second: float
    elapsed: float
    time_left: float | None
    hunt: HuntProgress | None


@dataclass(frozen=True)
class Strategy:
    """Limits on a best-score search. A part that is None is up to the search.

    order: each square to fill.
    colours: those to use up early.
    quota: points (depth, sides): by that depth, so many sides of those colours must be placed.
    breaks: from each of these depths on, one more join may be mismatched.
    """

    order: list[Square] | None = None
    colours: list[int] | None = None
    quota: list[tuple[int, int]] | None = None
    breaks: list[int] | None = None


@dataclass(frozen=True)
class TimeForecast:
    """An expected time in seconds. It lies between `low` and `high` in about nine forecasts of ten."""

    value: float
    low: float
    high: float


@dataclass(frozen=True)
class MaximizeProgress:
    """The best score so far, the pass in hand with its finished share and time left, and a forecast."""

    score: int
    placed: int
    nodes: int
    elapsed: float
    width: int
    share_done: float
    is_proof: bool
    time_left: float | None
    target: int
    time_to_target: TimeForecast | None


@dataclass(frozen=True)
class Standings:
    """What best-score searches have found. A better board may exist, unless `score` is `perfect`.

    boards: up to 100 with that score and `placed` pieces, which look different.
    boards_by_score, boards_by_placed: how many boards were finished, for the goal "joins" and for the others.
    time_to_target: the forecast for `target`, which is the search's own, or else one more than the best board.
    """

    goal: Literal["joins", "pieces", "rows"]
    score: int
    perfect: int
    placed: int
    nodes: int
    device_time: float
    target: int
    time_to_target: TimeForecast | None
    boards: list[Board] = field(repr=False)
    boards_by_score: dict[int, int] = field(repr=False)
    boards_by_placed: dict[int, int] = field(repr=False)
    nodes_by_depth: list[int] = field(repr=False)


@dataclass(frozen=True)
class MaximizeResult(Standings):
    """The Standings of `maximize`, with what its ledger held. `optimal` is True only if that is proved."""

    ending: Literal["perfect", "target", "time_limit", "cancelled", "width", "proof"]
    optimal: bool
    seconds: float
    busy: float
    kept: int
    strategy: Strategy = field(repr=False)
    devices: list[DeviceStatistics] = field(repr=False)

    def to_json(self) -> str:
        """As `edgematch maximize --json` prints it."""
        return _core.format_best_json(self, self.boards[0].puzzle)
