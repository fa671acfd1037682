"""The rules of a game: the one owner of what is legal, who has won, and what a move is called.

See "How to add a rule" in docs/architecture.md.
"""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property
from string import ascii_lowercase
from typing import Any

from inarow.errors import IllegalMoveError, InputError, LimitError, quoted
from inarow.game.geometry import Symmetry, board_symmetries, by_square, straight_lines
from inarow.game.marks import OTHER, Mark
from inarow.game.masks import Masks
from inarow.game.numbers import whole_number

MAX_SQUARES = 64
MAX_SIDE = 26
K_IN_WORDS = "the number in a row"

FLAGS = {"misere": "whoever completes a line loses"}
"""The rules that are on or off, in words. Each is a field of `Rules`, an option, and a parameter of
the routes."""

FREE_PLAY = frozenset({"misere"})
"""The variations that leave the lines straight, and every open square legal."""

Square = str | int | tuple[int, int]
"""A square as a caller gives it: "b2", its number from 1, or (row, col) from 0."""

_KEY = re.compile(r"([0-9]+)x([0-9]+)-k([0-9]+)-([a-z-]+)")


@dataclass(frozen=True, init=False)
class Rules:
    """A board of `rows` by `cols`, on which `k` in a row wins, or loses if `misere`."""

    rows: int
    cols: int
    k: int
    misere: bool

    def __init__(self, rows: int = 3, cols: int = 3, k: int | None = None, misere: bool = False):
        rows = whole_number("rows", rows)
        cols = whole_number("cols", cols)
        k = min(rows, cols) if k is None else whole_number("k", k)
        _check_size(rows, cols, k)
        vars(self).update(rows=rows, cols=cols, k=k, misere=_true_or_false("misere", misere))

    @property
    def squares(self) -> int:
        return self.rows * self.cols

    def __str__(self) -> str:
        game = f"{self.rows}x{self.cols}, {self.k} in a row {'loses' if self.misere else 'wins'}"
        return ", with ".join([game, *sorted(self.variations - {"misere"})])

    # Which game this is

    @cached_property
    def variations(self) -> frozenset[str]:
        """How it departs from plain k-in-a-row: each flag that is on, and a subclass's name."""
        flags = frozenset(flag for flag in FLAGS if getattr(self, flag))
        return flags if type(self) is Rules else flags | {type(self).__name__.lower()}

    def require(self, job: str, known: Collection[str]) -> None:
        """Refuses a job that has not heard of one of the variations."""
        if unknown := sorted(self.variations.difference(known)):
            raise LimitError(f"{job} does not work with {' or '.join(unknown)}")

    def to_dict(self) -> dict[str, Any]:
        """Any flag but `misere` is left out while it is off, so adding one changes no document."""
        document = {"rows": self.rows, "cols": self.cols, "k": self.k, "misere": self.misere}
        return document | dict.fromkeys(sorted(self.variations), True)

    @cached_property
    def key(self) -> str:
        """Its name in files, hashes and a cluster, such as "4x5-k4-normal"."""
        kind = "misere" if self.misere else "normal"
        others = sorted(self.variations - {"misere"})
        return "-".join([f"{self.rows}x{self.cols}", f"k{self.k}", kind, *others])

    @staticmethod
    def from_key(key: str) -> "Rules":
        if parts := _KEY.fullmatch(key):
            flags = {flag: flag in parts[4].split("-") for flag in FLAGS}
            rules = Rules(int(parts[1]), int(parts[2]), int(parts[3]), **flags)
            if rules.key == key:
                return rules
        raise InputError(f"{quoted(key)} names no rules that this release knows")

    # How it is played. A subclass may replace any of the next four.

    @cached_property
    def lines(self) -> tuple[int, ...]:
        """The masks that end the game once one player holds all their squares."""
        return straight_lines(self.rows, self.cols, self.k)

    @cached_property
    def symmetries(self) -> tuple[Symmetry, ...]:
        """Those that keep the lines and the legal moves, the identity first."""
        return board_symmetries(self.rows, self.cols)

    def legal(self, taken: Masks) -> Masks:
        """The squares that may be played next. With none, the game is drawn."""
        return ~taken & (1 << self.squares) - 1

    def lines_held(self, marks: int, through: int | None = None) -> list[int]:
        """The lines that these marks complete: all of them, or those through one square."""
        lines = self.lines if through is None else self._lines_by_square[through]
        return [line for line in lines if line & marks == line]

    @cached_property
    def _lines_by_square(self) -> list[list[int]]:
        return by_square(self.lines, self.squares)

    @property
    def line_worth(self) -> int:
        """What completing a line is worth to the player who does. Misere is this one sign."""
        return -1 if self.misere else 1

    def line_winner(self, maker: Mark) -> Mark:
        """Who wins when this player completes a line."""
        return maker if self.line_worth > 0 else OTHER[maker]

    def ending(self, own: int, others: int, square: int) -> int | None:
        """1, 0 or -1 for the player with the marks `own`, if a move there ends the game."""
        own |= 1 << square
        if self.lines_held(own, through=square):
            return self.line_worth
        return None if self.legal(own | others) else 0

    # What its moves are called

    def square_name(self, square: int) -> str:
        row, col = divmod(square, self.cols)
        return f"{ascii_lowercase[col]}{row + 1}"

    def square_names(self, squares: Iterable[int]) -> tuple[str, ...]:
        return tuple(map(self.square_name, squares))

    def read_square(self, given: Square) -> int:
        """The index of a square, however it was given."""
        text = str(given).strip().lower()
        pair = getattr(given, "tolist", lambda: given)()  # NumPy's arrays too
        if isinstance(pair, tuple | list) and len(pair) == 2:
            row, col = whole_number("row", pair[0]), whole_number("col", pair[1])
        elif re.fullmatch("[a-z][0-9]{1,4}", text):
            row, col = int(text[1:]) - 1, ascii_lowercase.index(text[0])
        elif re.fullmatch("[0-9]{1,4}", text):
            row, col = divmod(int(text) - 1, self.cols)
        else:
            raise InputError(f"{quoted(given)} is not a square: use {self._moves_in_words()}")
        if not (0 <= row < self.rows and 0 <= col < self.cols):
            raise IllegalMoveError(f"{text} is off the board: use {self._moves_in_words()}")
        return row * self.cols + col

    def _moves_in_words(self) -> str:
        return f"a1 to {self.square_name(self.squares - 1)}, or 1 to {self.squares}"


def _check_size(rows: int, cols: int, k: int) -> None:
    if not (1 <= rows <= MAX_SIDE and 1 <= cols <= MAX_SIDE and rows * cols <= MAX_SQUARES):
        raise InputError(
            f"a board has 1 to {MAX_SIDE} squares to a side and at most {MAX_SQUARES} in all, "
            f"so it can't be {rows}x{cols}"
        )
    if not 1 <= k <= max(rows, cols):
        problem = f"must be from 1 to {max(rows, cols)} on a {rows}x{cols} board, not {k}"
        raise InputError(f"k {problem}", f"{K_IN_WORDS} {problem}")


def _true_or_false(name: str, value: object) -> bool:
    if value not in (True, False):
        raise InputError(f"{name} must be True or False, not {quoted(value)}")
    return bool(value)
