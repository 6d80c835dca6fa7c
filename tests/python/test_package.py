"""What the package declares is what it does."""

import re
import typing
from importlib import metadata, resources

import pytest

import edgematch as em
from edgematch import _core


def test_the_stub_names_what_the_extension_has():
    package = resources.files("edgematch")
    assert (package / "py.typed").is_file()
    declared = re.findall(r"^(?:def|class) (\w+)", (package / "_core.pyi").read_text(), re.MULTILINE)
    assert set(declared) == {name for name in dir(_core) if not name.startswith("_")}
    assert em.__version__ == metadata.version("edgematch")


def test_each_declared_option_is_taken(solver, small):
    for call, options in [
        (em.Solver, em.SolverOptions),
        (lambda **given: solver.count(small, **given), em.SearchOptions),
        (lambda **given: solver.complete(small, [], **given), em.CompletionOptions),
        (lambda **given: em.check_maximize(small, **given), em.MaximizeOptions),
        (lambda **given: em.estimate(small, **given), em.UnitOptions),
        (lambda **given: em.tune(small, **given), em.TuneOptions),
        (lambda **given: em.generate("3x3", **given), em.GenerateOptions),
        (lambda **given: em.parse_puzzle("", **given), em.ReadOptions),
        (lambda **given: em.parse_board("", small, **given), em.BoardReadOptions),
    ]:
        # The first keyword that is left over is the one that is named.
        with pytest.raises(TypeError, match="'unknown'"):
            call(**dict.fromkeys(typing.get_type_hints(options)), unknown=1)
