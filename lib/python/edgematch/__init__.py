"""Exact, fast search of edge-matching puzzles on OpenCL devices.

    puzzle = edgematch.load_puzzle("puzzle.json")
    print(edgematch.Solver().count(puzzle).solutions)

Start with Solver. The classes whose names end in Options describe the keyword arguments.
"""

from . import _core
from ._board import Board as Board
from ._completions import Completion as Completion
from ._completions import Completions as Completions
from ._devices import KernelCheck as KernelCheck
from ._devices import SkippedDevice as SkippedDevice
from ._devices import Trial as Trial
from ._devices import Tuned as Tuned
from ._devices import TuneOptions as TuneOptions
from ._devices import check_devices as check_devices
from ._devices import device_advice as device_advice
from ._devices import list_devices as list_devices
from ._devices import list_skipped_devices as list_skipped_devices
from ._devices import tune as tune
from ._errors import BuildError as BuildError
from ._errors import DeviceError as DeviceError
from ._errors import EdgematchWarning as EdgematchWarning
from ._errors import Error as Error
from ._errors import InputError as InputError
from ._errors import NoDeviceError as NoDeviceError
from ._errors import StorageError as StorageError
from ._estimates import Approximate as Approximate
from ._estimates import Estimate as Estimate
from ._estimates import HuntEstimate as HuntEstimate
from ._estimates import HuntPass as HuntPass
from ._estimates import PlanSummary as PlanSummary
from ._estimates import RankedUnit as RankedUnit
from ._estimates import StateEstimate as StateEstimate
from ._estimates import Theory as Theory
from ._estimates import check_units as check_units
from ._estimates import estimate as estimate
from ._estimates import estimate_hunt as estimate_hunt
from ._estimates import rank_units as rank_units
from ._formats import PuzzleReading as PuzzleReading
from ._formats import format_board as format_board
from ._formats import format_lines as format_lines
from ._formats import format_puzzle as format_puzzle
from ._formats import format_strategy as format_strategy
from ._formats import format_weights as format_weights
from ._formats import load_board as load_board
from ._formats import load_boards as load_boards
from ._formats import load_puzzle as load_puzzle
from ._formats import load_strategy as load_strategy
from ._formats import load_weights as load_weights
from ._formats import parse_board as parse_board
from ._formats import parse_puzzle as parse_puzzle
from ._formats import parse_strategy as parse_strategy
from ._formats import read_puzzle as read_puzzle
from ._formats import viewer_url as viewer_url
from ._formats import weights_from_tally as weights_from_tally
from ._generate import Generated as Generated
from ._generate import generate as generate
from ._ledgers import Conflict as Conflict
from ._ledgers import DeviceWork as DeviceWork
from ._ledgers import Merged as Merged
from ._ledgers import MergedStandings as MergedStandings
from ._ledgers import is_ledger as is_ledger
from ._ledgers import is_score_ledger as is_score_ledger
from ._ledgers import merge_ledgers as merge_ledgers
from ._ledgers import merge_score_ledgers as merge_score_ledgers
from ._notation import Hint as Hint
from ._notation import Placement as Placement
from ._notation import Size as Size
from ._notation import Square as Square
from ._notation import parse_squares as parse_squares
from ._options import BoardReadOptions as BoardReadOptions
from ._options import CompletionOptions as CompletionOptions
from ._options import GenerateOptions as GenerateOptions
from ._options import GuidanceOptions as GuidanceOptions
from ._options import MaximizeOptions as MaximizeOptions
from ._options import PlanOptions as PlanOptions
from ._options import ReadOptions as ReadOptions
from ._options import RegionOptions as RegionOptions
from ._options import SearchOptions as SearchOptions
from ._options import SolverOptions as SolverOptions
from ._options import StartOptions as StartOptions
from ._options import StopEvent as StopEvent
from ._options import UnitOptions as UnitOptions
from ._pictures import Svg as Svg
from ._pictures import plot_depths_svg as plot_depths_svg
from ._pictures import plot_tally_svg as plot_tally_svg
from ._pictures import render_svg as render_svg
from ._pictures import render_text as render_text
from ._puzzle import Puzzle as Puzzle
from ._results import DeviceInfo as DeviceInfo
from ._results import DeviceStatistics as DeviceStatistics
from ._results import HuntProgress as HuntProgress
from ._results import MaximizeProgress as MaximizeProgress
from ._results import MaximizeResult as MaximizeResult
from ._results import Progress as Progress
from ._results import Result as Result
from ._results import Standings as Standings
from ._results import Strategy as Strategy
from ._results import TallyEntry as TallyEntry
from ._results import TimeForecast as TimeForecast
from ._results import Tuning as Tuning
from ._search import Search as Search
from ._solver import Solver as Solver
from ._solver import check_maximize as check_maximize
from ._verify import Fault as Fault
from ._verify import Join as Join
from ._verify import Verdict as Verdict
from ._verify import verify as verify

__version__ = _core.version()
__all__ = [name for name in dir() if not name.startswith("_")]

# The help for each keyword stands once, in the library's table of options.
for _name, _keywords in _core.keyword_help().items():
    globals()[_name].__doc__ = "\n    ".join(
        [(globals()[_name].__doc__ or "").rstrip(), "", *(f"{keyword}: {text}." for keyword, text in _keywords.items())]
    ).replace("\n    \n", "\n\n")
