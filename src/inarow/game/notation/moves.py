"""Reads a list of moves, and writes one as a player would."""

import re
from collections.abc import Iterable
from string import ascii_lowercase

from inarow.errors import InputError, quoted
from inarow.game.notation.reading import check_text
from inarow.game.rules import Rules, Square

_MOVE = re.compile(
    r"[(\[]\s*([0-9]{1,4})[\s,]+([0-9]{1,4})\s*[)\]]"
    r"""|([A-Za-z][0-9]+(?=[A-Za-z][0-9])|[^\s,;()\[\]'"]+)"""
)


def read_moves(moves: str | Iterable[Square]) -> list[Square]:
    """The squares in a list, or in text such as "b2,a1", "5 1" or "(1,1),(0,0)"."""
    if not isinstance(moves, str):
        return list(moves)
    check_text(moves, "list of moves")
    if re.fullmatch(r"\s*\[\s*[1-9][0-9]*[\s,]+[1-9][0-9]*\s*\]\s*", moves):
        raise InputError(
            f"{quoted(moves)} could be one pair or two squares: name them, as in b2,a1"
        )
    return [word or (int(row), int(col)) for row, col, word in _MOVE.findall(moves)]


def column_of(square: str) -> int:
    """The number, from 1, of a named square's column."""
    return ascii_lowercase.index(square[0]) + 1


def as_typed(rules: Rules, squares: Iterable[str]) -> str:
    """Moves as --moves takes them: "b2,a1", or with gravity "4453"."""
    if not rules.gravity:
        return ",".join(squares)
    separator = "" if rules.moves_may_run_together else ","
    return separator.join(str(column_of(square)) for square in squares)


def move_in_words(square: str, by_column: bool) -> str:
    """Such as "d2", or "column 4 (d2)"."""
    return f"column {column_of(square)} ({square})" if by_column else square


def choices_in_words(squares: Iterable[str], by_column: bool) -> str:
    """Such as "c1 d2", or "column 3 or 4"."""
    if not by_column:
        return " ".join(squares)
    *others, last = map(str, sorted(map(column_of, squares)))
    return f"column {', '.join(others)} or {last}" if others else f"column {last}"


def assumed_of(moves: list[Square]) -> tuple[str, ...]:
    pairs = [move for move in moves if isinstance(move, tuple)]
    is_open = pairs and all(map(all, pairs))  # a 0 would settle it
    return ("Each pair was read as a row and a column, counted from 0.",) if is_open else ()
