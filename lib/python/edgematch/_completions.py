"""The outcomes for partial boards."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from ._arrays import BoardArray
from ._board import Board
from ._puzzle import Puzzle
from ._results import Result


@dataclass(frozen=True)
class Completion:
    """The exact counts for the partial board at `index`, from 0, and some of its solutions."""

    index: int
    solutions: int
    nodes: int
    boards: list[Board]


@dataclass(frozen=True, eq=False)
class Completions:
    """The outcomes of a batch, as arrays. `completions[index]` is one Completion, and a loop gives them all.

    total: the status, and the sums over the finished boards.
    finished: for each partial board, False if it was refused or the search stopped first. Its counts are then 0.
    solutions, nodes: for each partial board.
    boards: the solutions that were kept, of the shape (boards, height, width, 2).
    origins: for each of those, the index of its partial board, in rising order.
    """

    puzzle: Puzzle = field(repr=False)
    total: Result
    finished: NDArray[np.bool_]
    solutions: NDArray[np.int64]
    nodes: NDArray[np.int64]
    boards: BoardArray = field(repr=False)
    origins: NDArray[np.int64] = field(repr=False)

    def __len__(self) -> int:
        """The number of partial boards."""
        return len(self.finished)

    def __getitem__(self, index: int) -> Completion:
        """Raises LookupError if that board was not finished."""
        index = range(len(self))[index]
        if not self.finished[index]:
            raise LookupError(f"partial board {index} was not finished")
        first, end = np.searchsorted(self.origins, [index, index + 1])
        boards = [Board._of(self.puzzle, board.copy()) for board in self.boards[first:end]]
        return Completion(index, int(self.solutions[index]), int(self.nodes[index]), boards)

    def __iter__(self) -> Iterator[Completion]:
        """Leaves out the boards that were not finished."""
        return (self[index] for index in np.flatnonzero(self.finished).tolist())
