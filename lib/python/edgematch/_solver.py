"""The Solver."""

from collections.abc import Callable, Generator, Iterable
from contextlib import closing
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from ._arrays import BoardArray
from ._board import Board
from ._calls import Call, run
from ._completions import Completion, Completions
from ._generate import Generated
from ._notation import SizeLike
from ._options import (
    CompletionOptions,
    GenerateOptions,
    MaximizeOptions,
    PlanOptions,
    SearchOptions,
    Seconds,
    SolverOptions,
    StartOptions,
    StopEvent,
)
from ._puzzle import Puzzle
from ._results import DeviceInfo, MaximizeResult, Progress, Result, Strategy
from ._search import Search
from ._typing import Unpack


class Solver:
    """Searches puzzles on OpenCL devices. It keeps compiled kernels, so reuse one.

    Calls may overlap, from threads or from the loop over a `solve`. They then share the devices. Callbacks run on
    the caller's thread. What they raise stops the search and comes out of the call, as Ctrl-C does.
    """

    def __init__(self, **options: Unpack[SolverOptions]) -> None:
        """Takes SolverOptions. Raises NoDeviceError if no device matches."""
        self._solver = run(options, _core.open_solver)

    @property
    def devices(self) -> list[DeviceInfo]:
        """Those that share each search."""
        return self._solver.devices()

    def count(self, puzzle: Puzzle, **options: Unpack[SearchOptions]) -> Result:
        """Counts every solution. Takes SearchOptions, such as `region="A1:C3"`, `time_limit=60` or a `ledger`."""
        return run(options, _core.count, self._solver, puzzle)

    def solve(self, puzzle: Puzzle, **options: Unpack[SearchOptions]) -> Search[Board]:
        """Iterates over one board for each distinct solution, in no fixed order. Takes SearchOptions."""
        call: Call[Result] = Call(options)
        return Search(call, _one_by_one(puzzle, call.serve(_core.solve, self._solver, puzzle)))

    def solve_batches(self, puzzle: Puzzle, **options: Unpack[SearchOptions]) -> Search[BoardArray]:
        """As `solve`, but far faster for many boards: arrays of the shape (boards, height, width, 2)."""
        call: Call[Result] = Call(options)
        return Search(call, call.serve(_core.solve, self._solver, puzzle))

    def sample(self, puzzle: Puzzle, size: int, **options: Unpack[SearchOptions]) -> Search[Board]:
        """Counts the solutions, and then iterates over `size` that are drawn uniformly, so one may come twice.

        There are none if the count is stopped. Takes SearchOptions, but no units, shard or ledger.
        """
        call: Call[Result] = Call(options)
        return Search(call, _one_by_one(puzzle, call.serve(_core.sample, self._solver, puzzle, size)))

    def choose_search(self, puzzle: Puzzle, **options: Unpack[SearchOptions]) -> Literal["exact", "guided"]:
        """The search that `solve` would run with these SearchOptions."""
        return run(options, _core.choose_search, self._solver, puzzle)

    def complete(
        self, puzzle: Puzzle, boards: ArrayLike | Iterable[ArrayLike], **options: Unpack[CompletionOptions]
    ) -> Completions:
        """Finishes partial boards, whichever squares they fill. Takes CompletionOptions.

        `boards` is an array of the shape (boards, height, width, 2), or any number of single boards.
        """
        batch = list(boards) if isinstance(boards, Iterable) and not hasattr(boards, "__array__") else boards
        return Completions(puzzle, *run(options, _core.complete, self._solver, puzzle, np.asarray(batch)))

    def complete_stream(
        self, puzzle: Puzzle, boards: Iterable[ArrayLike], **options: Unpack[CompletionOptions]
    ) -> Search[Completion]:
        """As `complete`, for more boards than fit in memory. Outcomes come in no fixed order.

        Boards are read ahead on the caller's thread, so `boards` must not wait for an outcome.
        """
        call: Call[Result] = Call(options)
        arrays = map(np.array, boards)
        source = call.relay(lambda: next(arrays, False))
        return Search(call, call.serve(_core.complete_stream, self._solver, puzzle, source))

    def maximize(self, puzzle: Puzzle, **options: Unpack[MaximizeOptions]) -> MaximizeResult:
        """Looks for the best boards, by default for 60 s. It always finds one. Takes MaximizeOptions."""
        return run(options, _core.maximize, self._solver, puzzle)

    def find_starts(self, puzzle: Puzzle, **options: Unpack[StartOptions]) -> Search[Board]:
        """Iterates over the best partial boards that a guided search has at one depth. Takes StartOptions."""
        call: Call[Result] = Call(options)
        return Search(call, _one_by_one(puzzle, call.serve(_core.find_starts, self._solver, puzzle)))

    def derive_strategy(self, puzzle: Puzzle, **options: Unpack[MaximizeOptions]) -> Strategy:
        """The strategy that `maximize` arrives at in one narrow pass, with every part filled in."""
        return run(options, _core.derive_strategy, self._solver, puzzle)

    def generate_unique(
        self,
        size: SizeLike,
        *,
        time_limit: Seconds | None = None,
        stop: StopEvent | None = None,
        on_progress: Callable[[int, Progress], object] | None = None,
        **options: Unpack[GenerateOptions],
    ) -> Generated | None:
        """As `generate`, but a count has proved that the planted board is the only distinct solution.

        It is None if it is stopped. Raises InputError if such a puzzle is out of reach in the time limit, which is
        600 s by default. `on_progress` hears which puzzle is being counted, from 1, and how far that is.
        """
        own = {"size": size, "time_limit": time_limit, "stop": stop, "on_progress": on_progress}
        return run({**own, **options}, _core.generate_unique, self._solver)

    def measure_rate(self, puzzle: Puzzle, duration: Seconds = 0.5, **options: Unpack[PlanOptions]) -> float:
        """Nodes a second of an exact search, from a short trial. Takes PlanOptions."""
        return run(options, _core.measure_rate, self._solver, puzzle, "exact", duration)

    def measure_hunt_rate(self, puzzle: Puzzle, duration: Seconds = 1, **options: Unpack[PlanOptions]) -> float:
        """The same for a guided `solve`."""
        return run(options, _core.measure_rate, self._solver, puzzle, "guided", duration)


def check_maximize(puzzle: Puzzle, **options: Unpack[MaximizeOptions]) -> None:
    """Raises the InputError that `Solver.maximize` would, if the options do not suit the puzzle. Needs no device."""
    run(options, _core.check_maximize, puzzle)


def _one_by_one(puzzle: Puzzle, batches: Generator[BoardArray, None, None]) -> Generator[Board, None, None]:
    with closing(batches):
        for batch in batches:
            for array in batch:
                # A view would keep its whole batch alive.
                yield Board._of(puzzle, array.copy())
