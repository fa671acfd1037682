"""Sets of squares as masks.

Inside the package a square is its index in reading order from 0, and a mask has those bits set:

    a1 b1 c1      0 1 2      X . .
    a2 b2 c2      3 4 5      . X .   is 0b000_010_001
    a3 b3 c3      6 7 8      . . .
"""

from collections.abc import Iterable
from typing import Any, TypeVar

Masks = TypeVar("Masks", int, Any)
"""One mask, or a NumPy array of them."""


def mask_of(squares: Iterable[int]) -> int:
    return sum(1 << square for square in squares)


def squares_in(mask: int) -> list[int]:
    squares = []
    while mask:
        lowest = mask & -mask
        squares.append(lowest.bit_length() - 1)
        mask ^= lowest
    return squares
