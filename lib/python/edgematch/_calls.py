"""Runs the library on a thread of its own, while the caller's thread runs the callbacks.

Python sees Ctrl-C only between its own instructions, and a driver's compiler cannot be interrupted. So the caller's
thread never enters the library: it only waits.
"""

import atexit
import inspect
import os
import signal
import sys
import threading
import warnings
from collections.abc import Callable, Generator, Iterator, Mapping
from collections.abc import Set as AbstractSet
from concurrent.futures import Future, wait
from contextlib import suppress
from functools import partial
from queue import Empty, SimpleQueue
from typing import Any, Concatenate, Generic, NamedTuple, ParamSpec, TypeVar

from . import _core
from ._errors import EdgematchWarning

T = TypeVar("T")
P = ParamSpec("P")

POLL_SECONDS = 0.05
# How long an exception waits for the search to wind down. After that it does so in the background.
GRACE_SECONDS = 1.0


class Request(NamedTuple):
    """What the library's thread wants of the caller's. With no function, it is to yield the argument."""

    function: Callable[..., object] | None
    arguments: tuple[Any, ...]
    reply: SimpleQueue[object]


class Call(Generic[T]):
    """One call into `_core`, which reads `options` and `control`, and uses `send` and `warn`."""

    def __init__(self, options: Mapping[str, Any]) -> None:
        self.options = {name: self._prepared(name, value) for name, value in options.items()}
        self.control = _core.Control()
        self.outcome: Future[T] = Future()
        self.is_cancelled = False
        self._requests: SimpleQueue[Request | None] = SimpleQueue()

    def _prepared(self, name: str, value: Any) -> Any:
        if name.startswith("on_") and value is not None:
            if not callable(value):
                raise TypeError(f"{name} must be callable")
            return self.relay(value)
        return list(value) if isinstance(value, AbstractSet | Iterator) else value

    def relay(self, function: Callable[..., object]) -> Callable[..., object]:
        """Lets the library's thread run `function` on the caller's. Once cancelled, it just returns None."""
        return lambda *arguments: self._ask(function, arguments)

    def send(self, item: object) -> bool:
        """Has `serve` yield the item, and says whether more are wanted."""
        return self._ask(None, (item,)) is True

    def warn(self, message: str) -> None:
        self._ask(_warn_at_users_line, (message,))

    def _ask(self, function: Callable[..., object] | None, arguments: tuple[Any, ...]) -> object:
        reply: SimpleQueue[object] = SimpleQueue()
        self._requests.put(Request(function, arguments, reply))
        while not self.is_cancelled:
            with suppress(Empty):
                return reply.get(timeout=POLL_SECONDS)
        return None

    def cancel(self) -> None:
        self.is_cancelled = True
        self.control.request_stop()

    def serve(
        self, function: Callable[Concatenate["Call[Any]", P], T], *arguments: P.args, **keywords: P.kwargs
    ) -> Generator[Any, None, None]:
        """Starts the function, and answers it until it ends. If this is left early, it is cancelled."""
        if self.options.get("ledger") is not None:
            # A search that was cancelled may still hold the ledger.
            wait([call.outcome for call in _running.copy() if call.is_cancelled])
        self._watch_stop_event()
        work = partial(function, self, *arguments, **keywords)
        request = None
        try:
            threading.Thread(target=self._work, args=[work], name="edgematch", daemon=True).start()
            while request := self._next_request():
                if request.function is None:
                    yield request.arguments[0]
                    request.reply.put(True)
                else:
                    request.reply.put(request.function(*request.arguments))
        except BaseException:
            if not self.is_cancelled:
                self.cancel()
                if request:
                    request.reply.put(None)
                wait([self.outcome], GRACE_SECONDS)
            raise
        if error := self.outcome.exception():
            # The other thread's frames would tell the reader nothing.
            raise error.with_traceback(None)

    def _watch_stop_event(self) -> None:
        event = self.options.get("stop")
        if event is not None and event.is_set():
            self.control.request_stop()

    def _next_request(self) -> Request | None:
        while True:
            self._watch_stop_event()
            with suppress(Empty):
                return self._requests.get(timeout=POLL_SECONDS)

    def _work(self, function: Callable[[], T]) -> None:
        if sys.platform != "win32":
            # A driver's threads and its linker inherit this, and so outlive a terminal's Ctrl-C.
            signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        _running.add(self)
        try:
            self.outcome.set_result(function())
        except BaseException as error:
            self.outcome.set_exception(error)
        finally:
            _running.discard(self)
            self._requests.put(None)


def run(
    options: Mapping[str, Any],
    function: Callable[Concatenate[Call[Any], P], T],
    *arguments: P.args,
    **keywords: P.kwargs,
) -> T:
    """For a function that sends no items."""
    call: Call[T] = Call(options)
    next(call.serve(function, *arguments, **keywords), None)
    return call.outcome.result()


def _warn_at_users_line(message: str) -> None:
    frame, level = inspect.currentframe(), 1
    while frame is not None and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(message, EdgematchWarning, stacklevel=level)


_running: set[Call[Any]] = set()
if sys.platform != "win32":
    # A child has none of their threads, and would wait for them for ever as it ends.
    os.register_at_fork(after_in_child=_running.clear)


@atexit.register
def _end_all_calls() -> None:
    """A driver crashes if the process is taken apart while it works."""
    calls = _running.copy()
    for call in calls:
        call.cancel()
    # After an uncaught Ctrl-C, Python kills itself with the signal, so no driver is taken apart.
    is_interrupted = isinstance(getattr(sys, "last_value", None), KeyboardInterrupt) and not hasattr(sys, "ps1")
    if is_interrupted:
        for call in calls:
            call.control.keep_out_of_python()
    wait([call.outcome for call in calls], 2 * POLL_SECONDS if is_interrupted else None)
