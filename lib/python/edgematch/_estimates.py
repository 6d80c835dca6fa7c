"""The size of a search, with no device."""

from collections.abc import Callable
from dataclasses import dataclass, field

from numpy.typing import ArrayLike

from . import _core
from ._board import Board
from ._calls import run
from ._notation import Square
from ._options import PlanOptions, Recipe, UnitOptions, Units, Width
from ._puzzle import Puzzle
from ._typing import Unpack


@dataclass(frozen=True)
class Approximate:
    """A sampled value and its standard error."""

    value: float
    error: float


@dataclass(frozen=True)
class PlanSummary:
    """What a search will do. `pinned` is the corner piece that breaks the board's symmetry."""

    order: list[Square] = field(repr=False)
    pinned: int | None
    split_depth: int
    looks_ahead: bool


@dataclass(frozen=True)
class Theory:
    """Brendan Owen's complex theory, which knows only how often each colour occurs."""

    nodes: float
    solutions: float
    nodes_by_depth: list[float] = field(repr=False)


@dataclass(frozen=True)
class StateEstimate:
    """A rough forecast for a count that merges states. `seconds` is on two cores."""

    states: float
    nodes: float
    seconds: float


@dataclass(frozen=True)
class Estimate:
    """`solutions` is 0 if no sample reached a full board, as is usual for hard puzzles: see `theory`.

    `merging` is set if a count would merge states, and so not search the tree that the other fields describe.
    """

    plan: PlanSummary
    nodes: Approximate
    solutions: Approximate
    nodes_by_depth: list[Approximate] = field(repr=False)
    theory: Theory
    merging: StateEstimate | None

    def to_json(self) -> str:
        """As `edgematch estimate --json` prints it, without a time."""
        return _core.format_json(self)


@dataclass(frozen=True)
class HuntPass:
    """`chance` is that this pass or an earlier one finds a solution."""

    width: int
    nodes: float
    chance: float


@dataclass(frozen=True)
class HuntEstimate:
    """A forecast for a guided `solve`. `nodes_per_solution` is None if no pass is expected to find one."""

    nodes_per_solution: float | None
    passes: list[HuntPass]

    def to_json(self) -> str:
        """As `edgematch estimate --search guided --json` prints it, without a time."""
        return _core.format_json(self)


@dataclass(frozen=True)
class RankedUnit:
    """A work unit, its pieces with the hints, and what complex theory expects below it."""

    unit: int
    board: Board
    solutions: float
    nodes: float


def estimate(
    puzzle: Puzzle,
    *,
    samples: int | None = None,
    seed: int | None = None,
    on_progress: Callable[[float], object] | None = None,
    **options: Unpack[UnitOptions],
) -> Estimate:
    """The size of a count. Takes UnitOptions. A `stop` raises Error, since there is no partial result."""
    return run({"samples": samples, "seed": seed, "on_progress": on_progress, **options}, _core.estimate, puzzle)


def estimate_hunt(
    puzzle: Puzzle,
    *,
    width: Width | None = None,
    recipe: Recipe | None = None,
    weights: ArrayLike | None = None,
    merit_scale: float | None = None,
    **options: Unpack[PlanOptions],
) -> HuntEstimate:
    """The work of a guided `solve`, or of one pass of this width. Takes PlanOptions."""
    own = {"width": width, "recipe": recipe, "weights": weights, "merit_scale": merit_scale}
    return run({**own, **options}, _core.estimate_hunt, puzzle)


def rank_units(
    puzzle: Puzzle,
    *,
    keep: int | None = None,
    on_progress: Callable[[float], object] | None = None,
    **options: Unpack[UnitOptions],
) -> list[RankedUnit]:
    """The units with the most expected solutions per node, best first. Takes UnitOptions."""
    return run({"keep": keep, "on_progress": on_progress, **options}, _core.rank_units, puzzle)


def check_units(puzzle: Puzzle, units: Units, **options: Unpack[PlanOptions]) -> None:
    """Raises the InputError that a search would, if a run of units starts beyond the plan's last."""
    run({"units": units, **options}, _core.check_units, puzzle)
