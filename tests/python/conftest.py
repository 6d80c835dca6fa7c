"""The tests run against the installed package. tests/scripts/python.sh installs it."""

import json
import subprocess
from pathlib import Path

import pytest

import edgematch as em


@pytest.fixture(scope="session")
def solver():
    return em.Solver()


@pytest.fixture(scope="session")
def small_file():
    return Path(__file__).parents[2] / "data" / "6x6.json"


@pytest.fixture(scope="session")
def small(small_file):
    return em.load_puzzle(small_file)


@pytest.fixture(scope="session")
def endless():
    return em.generate("12x12").puzzle


@pytest.fixture(scope="session")
def program():
    """What the edgematch program prints under --json."""

    def run(*arguments):
        done = subprocess.run(["edgematch", *map(str, arguments), "--json"], capture_output=True, check=False)
        return json.loads(done.stdout)

    return run
