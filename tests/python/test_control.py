"""Callbacks, stops, threads and Ctrl-C."""

import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import edgematch as em

pytestmark = pytest.mark.filterwarnings("ignore:this search looks hopeless")


class CallersError(Exception):
    pass


def fail(*_):
    raise CallersError


def test_what_a_callback_raises_comes_out(solver, small, endless, tmp_path):
    ledger = tmp_path / "ledger"
    for call in (
        lambda: solver.count(endless, on_progress=fail, ledger=ledger),
        lambda: solver.count(endless, on_progress=fail, ledger=ledger),
        lambda: solver.maximize(small, on_improvement=fail),
        lambda: list(solver.complete_stream(small, map(fail, [1]))),
        lambda: em.estimate(endless, on_progress=fail),
    ):
        with pytest.raises(CallersError):
            call()
    assert solver.count(small).complete


def test_another_thread_uses_a_busy_solver_and_then_stops_it(solver, small, endless):
    expected = solver.count(small).solutions
    running, stop, threads = threading.Event(), threading.Event(), set()

    def note(_):
        threads.add(threading.get_ident())
        running.set()

    with ThreadPoolExecutor(1) as pool:
        stopped = pool.submit(lambda: (threading.get_ident(), solver.count(endless, stop=stop, on_progress=note)))
        try:
            assert running.wait(120)
            assert solver.count(small).solutions == expected
        finally:
            stop.set()
    thread, result = stopped.result()
    assert (result.status, result.complete, result.whole, threads) == ("cancelled", False, False, {thread})


def test_a_stopped_batch_says_what_is_unfinished(solver, endless):
    found = solver.complete(endless, np.zeros((2, 12, 12, 2), int), time_limit=0.1)
    assert (found.total.status, found.finished.tolist(), list(found)) == ("time_limit", [False, False], [])


def test_a_search_that_is_left_stops_and_is_not_complete(solver, small, endless, tmp_path):
    with solver.solve(endless, region="A1:F6") as blocks:
        assert len(next(blocks).as_hints()) == 36
        assert solver.count(small).complete
    assert blocks.result.status == "enough_found"

    made = em.generate("4x4")
    with solver.complete_stream(made.puzzle, [made.planted] * 3) as stream:
        next(stream)
    assert not stream.result.complete

    # A search that still ran would hold the ledger.
    for _ in range(2):
        assert em.verify(small, next(solver.solve(small, ledger=tmp_path / "ledger"))).solved


def start_python(code, **environment):
    setup = "import edgematch as em, sys; puzzle = em.generate('12x12').puzzle; solver = em.Solver()\n"
    return subprocess.Popen(
        [sys.executable, "-uc", setup + code],
        env=os.environ | environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        # A shell's background job ignores the signal.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )


@pytest.mark.parametrize("call", ["solver.count", "solver.maximize", "em.estimate"])
def test_ctrl_c_ends_the_process(call):
    more = ", samples=16_000_000" if call == "em.estimate" else ""
    with start_python(f"{call}(puzzle, on_progress=print{more})") as child:
        child.stdout.readline()
        os.killpg(child.pid, signal.SIGINT)
        _, errors = child.communicate(timeout=120)
    assert (child.returncode, errors.splitlines()[-1]) == (-signal.SIGINT, "KeyboardInterrupt")


def test_a_solver_works_after_ctrl_c_in_the_compiler(tmp_path):
    code = """
import os, signal, threading
threading.Timer(0.7, os.killpg, [0, signal.SIGINT]).start()
try:
    solver.count(puzzle)
except KeyboardInterrupt:
    print(solver.count(puzzle, region="A1").solutions)
"""
    with start_python(code, POCL_CACHE_DIR=str(tmp_path)) as child:
        output, _ = child.communicate(timeout=120)
    assert (child.returncode, output) == (0, "4\n")


def test_the_compiler_may_finish_while_python_ends(tmp_path):
    code = """
import os, signal, threading, time
class Slow:
    def __del__(self, sleep=time.sleep):
        sleep(6)
sys.slow = Slow()
threading.Timer(0.3, os.killpg, [0, signal.SIGINT]).start()
solver.count(puzzle, on_progress=id)
"""
    with start_python(code, POCL_CACHE_DIR=str(tmp_path)) as child:
        child.communicate(timeout=120)
    assert child.returncode == -signal.SIGINT


def test_the_process_ends_while_a_search_waits():
    with start_python("blocks = solver.solve(puzzle, region='A1:F6'); next(blocks); sys.exit(5)") as child:
        _, errors = child.communicate(timeout=120)
    assert (child.returncode, "Traceback" in errors) == (5, False)


def test_a_signal_handler_fires_after_a_kernel_is_built(tmp_path):
    code = """
import os, signal
signal.signal(signal.SIGUSR1, lambda *_: print("warned"))
em.Solver().count(puzzle, region="A1:B2", order="rows")
os.kill(os.getpid(), signal.SIGUSR1)
"""
    with start_python(code, POCL_CACHE_DIR=str(tmp_path)) as child:
        output, _ = child.communicate(timeout=120)
    assert (child.returncode, output) == (0, "warned\n")


def test_a_forked_child_is_told_to_spawn_and_can_end():
    code = """
import os
blocks = solver.solve(puzzle, region="A1:F6")
next(blocks)
if os.fork() == 0:
    solver.count(puzzle)
sys.exit(os.waitstatus_to_exitcode(os.wait()[1]) + 4)
"""
    with start_python(code) as child:
        _, errors = child.communicate(timeout=120)
    assert (child.returncode, "spawn" in errors) == (5, True)
