"""What the package declares is what it does."""

import dataclasses
import inspect
import pathlib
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
        (lambda **given: list(solver.find_starts(small, **given)), em.StartOptions),
        (lambda **given: em.estimate(small, **given), em.UnitOptions),
        (lambda **given: em.tune(small, **given), em.TuneOptions),
        (lambda **given: em.generate("3x3", **given), em.GenerateOptions),
        (lambda **given: em.parse_puzzle("", **given), em.ReadOptions),
        (lambda **given: em.parse_board("", small, **given), em.BoardReadOptions),
    ]:
        # The first keyword that is left over is the one that is named.
        with pytest.raises(TypeError, match="'unknown'"):
            call(**dict.fromkeys(typing.get_type_hints(options)), unknown=1)


def declared_keywords(owner):
    hints = typing.get_type_hints(owner)
    if inspect.isfunction(owner):
        hints |= typing.get_type_hints(typing.get_args(hints.pop("options"))[0]) if "options" in hints else {}
    return set(hints)


def test_the_keywords_are_those_of_the_librarys_table():
    not_in_the_table = {"return", "puzzle", "files", "stop", "start", "starts", "weights", "tuning"}
    for name, keywords in _core.keyword_help().items():
        owner = getattr(em, name)
        declared = {keyword for keyword in declared_keywords(owner) if not keyword.startswith("on_")}
        assert declared - not_in_the_table == set(keywords), name
        assert all(f"{keyword}: {text}" in owner.__doc__ for keyword, text in keywords.items())


def test_the_dataclasses_have_the_fields_of_the_librarys_table():
    table = (pathlib.Path(__file__).parents[2] / "lib/options/result_fields.hpp").read_text()
    standings = re.search(r"#define STANDINGS_FIELDS(.*?[^\\])\n", table, re.DOTALL)[1]
    records = re.findall(r'^RECORD\([\w:]+, "(\w+)",(.*?);', table, re.MULTILINE | re.DOTALL)
    for name, fields in records:
        in_table = re.findall(r"\((\w+)", fields.replace("STANDINGS_FIELDS", standings))
        assert set(in_table) == {field.name for field in dataclasses.fields(getattr(em, name))}, name
    classes = {name for name in em.__all__ if dataclasses.is_dataclass(getattr(em, name))}
    assert classes - {name for name, _ in records} == {"Completions", "Standings"}


def test_a_ledger_gives_its_plan(solver, small, tmp_path):
    first = solver.count(small, order="rows-up", symmetry="none", split_depth=3, units="2-9", ledger=tmp_path / "a")
    assert solver.count(small, plan=tmp_path / "a", units="2-9").nodes == first.nodes
