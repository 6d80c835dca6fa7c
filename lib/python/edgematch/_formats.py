"""Reading and writing. The readers detect the format, and raise InputError with the file, the line and the cause."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from numpy.typing import ArrayLike

from . import _core
from ._arrays import WeightArray
from ._board import Board
from ._calls import run
from ._options import BoardFormat, BoardReadOptions, Path, PuzzleFormat, ReadOptions, Squares
from ._puzzle import Puzzle
from ._results import Strategy, TallyEntry
from ._typing import Unpack


@dataclass(frozen=True)
class PuzzleReading:
    """A puzzle, how its file was understood, and what the file calls each of its colours."""

    puzzle: Puzzle
    format: PuzzleFormat
    description: str
    colour_names: list[str] = field(repr=False)


def load_puzzle(path: Path, **options: Unpack[ReadOptions]) -> Puzzle:
    """Reads a file in any format. Takes ReadOptions. Where the file does not decide, the error names the option."""
    return read_puzzle(path, **options).puzzle


def read_puzzle(path: Path, **options: Unpack[ReadOptions]) -> PuzzleReading:
    """As `load_puzzle`, and says how the file was understood."""
    return run(options, _core.read_puzzle, path)


def parse_puzzle(text: str | bytes, **options: Unpack[ReadOptions]) -> Puzzle:
    """As `load_puzzle`, from a file's contents or a viewer URL."""
    return run(options, _core.parse_puzzle, text).puzzle


def load_board(path: Path, puzzle: Puzzle, **options: Unpack[BoardReadOptions]) -> Board:
    """Reads a file in any format. Takes BoardReadOptions.

    A square whose colours no piece has gets the piece 32767, which `verify` reports. A ledger, or the JSON of a
    result, stands for its best board.
    """
    return run(options, _core.load_board, path, puzzle)


def parse_board(text: str | bytes, puzzle: Puzzle, **options: Unpack[BoardReadOptions]) -> Board:
    """As `load_board`, from a file's contents or a viewer URL."""
    return run(options, _core.parse_board, text, puzzle)


def load_boards(path: Path, puzzle: Puzzle, **options: Unpack[BoardReadOptions]) -> list[Board]:
    """Reads boards, one to a line. Takes BoardReadOptions."""
    return run(options, _core.load_boards, path, puzzle)


def load_weights(path: Path, puzzle: Puzzle) -> WeightArray:
    """Reads a CSV file of square, piece, turns and weight. Piece 1 has the index 0 in the array."""
    return _core.load_weights(path, puzzle)


def format_weights(weights: ArrayLike) -> str:
    """The contents of such a file."""
    return _core.format_weights(weights)


def weights_from_tally(puzzle: Puzzle, tally: Sequence[TallyEntry]) -> WeightArray:
    """A move's weight is the logarithm of its solutions plus one."""
    return _core.weights_from_tally(puzzle, tally)


def load_strategy(path: Path) -> Strategy:
    """Reads a strategy's JSON file."""
    return _core.load_strategy(path)


def parse_strategy(text: str | bytes) -> Strategy:
    """As `load_strategy`, from a file's contents."""
    return _core.parse_strategy(text)


def format_puzzle(puzzle: Puzzle, format: PuzzleFormat = "json") -> str:
    """A file's contents. Raises InputError if the format cannot hold the puzzle, its hints included."""
    return _core.format_puzzle(puzzle, format)


def format_board(puzzle: Puzzle, board: ArrayLike, format: BoardFormat = "tokens") -> str:
    """A file's contents."""
    return _core.format_board(puzzle, board, format)


def format_lines(puzzle: Puzzle, boards: ArrayLike, *, region: Squares | None = None) -> str:
    """A line of tokens for each of many boards. Of a region it shows the rectangle around it."""
    return run({"region": region}, _core.format_lines, puzzle, boards)


def format_strategy(strategy: Strategy) -> str:
    """As JSON, laid out for editing."""
    return _core.format_strategy(strategy)


def viewer_url(puzzle: Puzzle, board: ArrayLike) -> str | None:
    """For e2.bucas.name. None if the puzzle has more colours than that can show."""
    return _core.viewer_url(puzzle, board)
