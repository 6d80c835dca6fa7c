"""Drawing boards and plots."""

from collections.abc import Sequence

from numpy.typing import ArrayLike

from . import _core
from ._estimates import Estimate
from ._puzzle import Puzzle
from ._results import TallyEntry


class Svg(str):
    """The text of an SVG file. Jupyter draws it."""

    __slots__ = ()

    def _repr_svg_(self) -> str:
        return str(self)


def render_text(puzzle: Puzzle, board: ArrayLike, *, colour: bool = False) -> str:
    """For a terminal: each piece's number among its four colours. `*` marks a hint, and `!` a mismatch."""
    return _core.render_text(puzzle, board, colour)


def render_svg(puzzle: Puzzle, board: ArrayLike) -> Svg:
    """Hints are ringed, and mismatched joins barred in red."""
    return Svg(_core.render_svg(puzzle, board))


def plot_depths_svg(title: str, estimate: Estimate, measured: Sequence[int] = ()) -> Svg:
    """Nodes by depth: theory and sampling, beside a Result's `nodes_by_depth`."""
    return Svg(_core.plot_depths_svg(title, estimate, measured))


def plot_tally_svg(title: str, tally: Sequence[TallyEntry]) -> Svg:
    """A heat map of a Result's `tally`, with a row for each square and a column for each piece."""
    return Svg(_core.plot_tally_svg(title, tally))
