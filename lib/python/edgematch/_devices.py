"""Listing, checking and tuning devices."""

import pathlib
from collections.abc import Callable
from dataclasses import dataclass

from . import _core
from ._calls import run
from ._notation import Size
from ._options import PlanOptions, Seconds, SolverOptions, StopEvent
from ._puzzle import Puzzle
from ._results import DeviceInfo, Tuning
from ._typing import Unpack


@dataclass(frozen=True)
class SkippedDevice:
    """A device that a driver offers, but that no search will use."""

    name: str
    platform: str
    driver: str
    reason: str


@dataclass(frozen=True)
class KernelCheck:
    """One kernel on one device, with a puzzle of the library's. `failure` is empty if every answer was right."""

    device: DeviceInfo
    kernel: str
    puzzle: Size
    layout: str
    checked_nodes: int
    nodes_per_second: float
    failure: str


@dataclass(frozen=True)
class Trial:
    """One tuning on one device. `failure` says why it is out, and is empty if it ran."""

    device: DeviceInfo
    tuning: Tuning
    kernel: str
    nodes_per_second: float
    lane_utilisation: float
    failure: str


@dataclass(frozen=True)
class Tuned:
    """Each device's best trial, and the file that now holds them."""

    best: list[Trial]
    file: pathlib.Path

    def to_json(self) -> str:
        """As `edgematch tune --json` prints it, without the other trials."""
        return _core.format_json(self)


class TuneOptions(SolverOptions, PlanOptions, total=False):
    """SolverOptions and PlanOptions, and how to run the trials. After a `stop`, nothing more is stored."""

    trial_time: Seconds | None
    on_trial: Callable[[Trial], object] | None
    stop: StopEvent | None


def list_devices() -> list[DeviceInfo]:
    """Every usable OpenCL device, GPUs first."""
    return run({}, _core.list_devices)


def list_skipped_devices() -> list[SkippedDevice]:
    """Those that are left out, and why."""
    return run({}, _core.list_skipped_devices)


def device_advice() -> str:
    """What to install or set if there is no device, or a GPU that OpenCL does not show. Otherwise empty."""
    return run({}, _core.device_advice)


def check_devices(
    *, on_check: Callable[[KernelCheck], object] | None = None, **options: Unpack[SolverOptions]
) -> list[KernelCheck]:
    """Runs every kernel against known answers. Takes SolverOptions. A device's failures are reported, not raised."""
    return run({"on_check": on_check, **options}, _core.check_devices)


def tune(puzzle: Puzzle, **options: Unpack[TuneOptions]) -> Tuned:
    """Finds each device's fastest tuning for puzzles like this one, and stores it. Takes TuneOptions."""
    return run(options, _core.tune, puzzle)
