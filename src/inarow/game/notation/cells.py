"""What one cell of a board may hold, and what the reader keeps as it goes."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from inarow.game.rule_options import Size
from inarow.game.rules import CONNECT_FOUR

Cells = list[list[str]]

BARS = "|│┃║┆┇┊┋╎╏¦"
OPEN_WORDS = ("none", "null", "nil", "nan", "empty", "blank")
MARKS = {
    **dict.fromkeys("x×✕✖✗✘❌х", "X"),
    **dict.fromkeys("o○◯⭕о", "O"),
    **dict.fromkeys([*".-_be*?·•–—□⬜⬛", "", *OPEN_WORDS], "."),
}
KEYPAD = [*"789456123"]
_NUMBER_CODES = ({"0": ".", "-0": ".", "1": "X", "-1": "O"}, {"0": ".", "1": "X", "2": "O"})


class Reading(NamedTuple):
    rows: Cells
    is_likely: bool = True
    """False if it supposes something rare, such as a lost column of blanks."""
    fills_its_outline: bool = False
    """It has a frame on both sides, or its rules run on over its last column."""


@dataclass
class Clues:
    size: Size | None
    """As the user gave it."""
    gravity: bool = False
    colors: set[str] = field(default_factory=set)
    """What stood for the marks, if not X and O: colors, or with gravity numbers."""
    turn: str | None = None
    """As a caption says."""
    may_be_moves: bool = False
    """Each row is two numbers, as a move's row and column are."""
    assumed: list[str] = field(default_factory=list)
    """A sentence for each choice that the text left open."""


def size_of_flat(count: int, clues: Clues) -> Size | None:
    """The size of a board on one line, if it was given or is Connect Four's."""
    is_standard = clues.gravity and count == CONNECT_FOUR.squares
    return clues.size or ((CONNECT_FOUR.rows, CONNECT_FOUR.cols) if is_standard else None)


def is_mark(cell: str) -> bool:
    return MARKS.get(cell.strip().lower(), ".") != "."


def shows_open_squares(cells: Iterable[str]) -> bool:
    """If so, a blank is no square."""
    return any(cell.strip() and not is_mark(cell) for cell in cells)


def number_code(cells: list[str]) -> dict[str, str] | None:
    """What each number stands for, if the board is written in numbers."""
    return next((code for code in _NUMBER_CODES if code.keys() >= {*cells}), None)


def misfits(cells: list[str]) -> list[int]:
    """The cells that mean nothing. An open square may show its number, as on a keypad too."""
    unknown = {square: cell for square, cell in enumerate(cells) if cell.lower() not in MARKS}
    numberings: list[Sequence[object]] = [range(1, len(cells) + 1)]
    if unknown != {0: "0"}:  # a lone 0 is too much like an O
        numberings += [range(len(cells)), *([KEYPAD] if len(cells) == 9 else [])]
    found = [[s for s, cell in unknown.items() if cell != str(each[s])] for each in numberings]
    return found[0] if all(found) and not number_code(cells) else []
