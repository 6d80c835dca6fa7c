"""Brings a caller's arrays into the form that the library reads."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._errors import InputError

BoardArray = NDArray[np.int16]
WeightArray = NDArray[np.float64]


def board_array(given: Any, dimensions: int) -> BoardArray:
    """One board, with 3 dimensions, or many, with 4. It copies only if it must."""
    array = np.asarray(given)
    if dimensions == 4 and array.shape == (0,):
        return np.zeros((0, 1, 1, 2), np.int16)
    if array.ndim != dimensions or array.shape[-1] != 2:
        wanted = "(height, width, 2)" if dimensions == 3 else "(boards, height, width, 2)"
        raise InputError(f"the array's shape is {array.shape}, not {wanted}, with a piece and turns for each square")
    if array.dtype.kind not in "iu":
        raise InputError(f"a board holds integers, not {array.dtype}")
    narrow = np.ascontiguousarray(array, np.int16)
    if not np.can_cast(array.dtype, np.int16) and not np.array_equal(narrow, array):
        raise InputError(f"{array[narrow != array][0]} is neither a piece nor its turns")
    return narrow


def weight_array(given: Any) -> WeightArray:
    """Nats by row, column, piece and turns."""
    array = np.ascontiguousarray(given, np.float64)
    if array.ndim != 4 or array.shape[-1] != 4 or array.size == 0:
        raise InputError(f"the array's shape is {array.shape}, not (height, width, pieces, 4)")
    return array
