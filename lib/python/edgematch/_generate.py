"""Making puzzles."""

from dataclasses import dataclass

from . import _core
from ._board import Board
from ._calls import run
from ._notation import SizeLike
from ._options import GenerateOptions
from ._puzzle import Puzzle
from ._typing import Unpack


@dataclass(frozen=True)
class Generated:
    """A puzzle, and the solution that it was cut from."""

    puzzle: Puzzle
    planted: Board


def generate(size: SizeLike, **options: Unpack[GenerateOptions]) -> Generated:
    """A framed puzzle with a solution, the same on every platform. Takes GenerateOptions."""
    return run({"size": size, **options}, _core.generate)
