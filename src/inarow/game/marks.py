"""The two players, and whose turn it is."""

from typing import Literal

from inarow.errors import InputError, quoted
from inarow.game.masks import Masks

Mark = Literal["X", "O"]
Result = Literal["X", "O", "draw"]

OTHER: dict[Mark, Mark] = {"X": "O", "O": "X"}


def read_mark(name: str, given: str) -> Mark:
    for mark in OTHER:
        if str(given).strip().upper() == mark:
            return mark
    raise InputError(f"{name} must be X or O, not {quoted(given)}")


def mover_after(first: Mark, moves: int) -> Mark:
    return OTHER[first] if moves % 2 else first


def with_marks(x: Masks, o: Masks, player: Mark, squares: Masks) -> tuple[Masks, Masks]:
    """X's and O's masks once the player has taken these squares."""
    return (x | squares, o) if player == "X" else (x, o | squares)
