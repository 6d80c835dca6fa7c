"""What scikit-build cannot read from pyproject.toml."""

import re
from pathlib import Path

import pybind11
from skbuild import setup

project = (Path(__file__).resolve().parents[2] / "CMakeLists.txt").read_text()
setup(
    version=re.findall(r"^  VERSION (\S+)", project, re.MULTILINE)[0],
    packages=["edgematch"],
    package_data={"edgematch": ["py.typed", "*.pyi"]},
    cmake_args=[f"-Dpybind11_DIR={pybind11.get_cmake_dir()}"],
)
