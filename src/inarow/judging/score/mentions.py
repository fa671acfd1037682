"""The ways in which text names a square, and the square that each means."""

import re
from collections.abc import Iterator
from string import ascii_lowercase
from typing import Literal, NamedTuple

from inarow.game.rules import Rules

OFF_THE_BOARD = -1
NO_SQUARE = -2


class Numbering(NamedTuple):
    """What each kind of mention counts from. The defaults are those of the whole package."""

    number: int = 1
    pair: int = 0


class Mention(NamedTuple):
    kind: Literal["name", "words", "number", "pair"]
    row: int
    """From 0 for a name; 0, 1 or 2 for top, middle and bottom; else as it was written."""
    col: int


Mentions = frozenset[Mention]

_WHOLE = r"([0-9]{1,4})(?:\.0*)?(?![0-9]|\.[0-9])"
_IS = r"""["']?[\s:=#]*["']?"""
_THEN = r"""["']?[\s,;]*(?:and\s+)?["']?"""
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")
_DOWN = {"top": 0, "upper": 0, "middle": 1, "center": 1, "centre": 1, "bottom": 2, "lower": 2}
_ACROSS = {"left": 0, "middle": 1, "center": 1, "centre": 1, "right": 2}
_NTH, _HIGH, _WIDE = ("|".join(words) for words in (_ORDINALS, _DOWN, _ACROSS))
_FORMS = {
    "row_first": rf"\b(?:row|r){_IS}{_WHOLE}{_THEN}(?:column|col|c){_IS}{_WHOLE}",
    "column_first": rf"\b(?:column|col){_IS}{_WHOLE}{_THEN}row{_IS}{_WHOLE}",
    "pair": rf"""[(\[]\s*["']?{_WHOLE}["']?(?:\s*,\s*|\s+|\]\s*\[)["']?{_WHOLE}["']?\s*[)\]]""",
    "bare_pair": rf"(?<![\w,.-])(?<!, ){_WHOLE}\s*,\s*{_WHOLE}(?!\s*,\s*[0-9])",
    "name": r"(?<![\w=])([a-z])([0-9]{1,2})(?![\w]|\.[0-9])",
    "ordinals": rf"\b({_NTH}) row[\s,]+(?:and )?(?:the )?({_NTH}) col(?:umn)?\b",
    "words": rf"\b({_HIGH})(?: row,?)?[\s-]({_WIDE})\b(?! row)",
    "center": r"(?<![\w-])(?<!left )(?<!right )(cent(?:er|re)|middle)\b(?![\s-]+(?:row|col|of))",
    "number": rf"\b(?:square|cell|position|box|spot|space|play|choose|pick|take|at){_IS}{_WHOLE}",
}
_MENTION = re.compile("|".join(f"(?P<{form}>{pattern})" for form, pattern in _FORMS.items()))
_ALONE = re.compile(rf"""[\s"'(\[{{]*{_WHOLE}(?:\s+{_WHOLE})?[\s"')\]}}.!]*""")


def mentions_in(text: str) -> Mentions:
    """In lower-case text. A number counts only alone, or after a word like "square"."""
    if alone := _ALONE.fullmatch(text):
        if alone[2]:
            return frozenset([Mention("pair", int(alone[1]), int(alone[2]))])
        return frozenset([Mention("number", 0, int(alone[1]))])
    return frozenset(_mentions(text))


def _mentions(text: str) -> Iterator[Mention]:
    for found in _MENTION.finditer(text):
        match found.lastgroup, [part for part in found.groups() if part][1:]:
            case "name", [letter, number]:
                yield Mention("name", int(number) - 1, ascii_lowercase.index(letter))
            case "ordinals", [row, col]:
                yield Mention("name", _ORDINALS.index(row), _ORDINALS.index(col))
            case "words", [down, across]:
                yield Mention("words", _DOWN[down], _ACROSS[across])
            case "center", _:
                yield Mention("words", 1, 1)
            case "number", [number]:
                yield Mention("number", 0, int(number))
            case "column_first", [col, row]:
                yield Mention("pair", int(row), int(col))
            case _, [row, col]:
                yield Mention("pair", int(row), int(col))


def square_of(reply: Mentions, rules: Rules, numbering: Numbering) -> int:
    """The one square that all of its mentions mean, or OFF_THE_BOARD, or NO_SQUARE."""
    places = {_place(mention, rules, numbering) for mention in reply}
    if len(places) != 1 or (place := places.pop()) is None:
        return NO_SQUARE
    row, col = place
    is_on_board = 0 <= row < rules.rows and 0 <= col < rules.cols
    return row * rules.cols + col if is_on_board else OFF_THE_BOARD


def _place(mention: Mention, rules: Rules, numbering: Numbering) -> tuple[int, int] | None:
    kind, row, col = mention
    if kind == "number":
        return divmod(col - numbering.number, rules.cols)
    if kind == "pair":
        return row - numbering.pair, col - numbering.pair
    if kind == "name":
        return row, col
    row, col = row * (rules.rows - 1), col * (rules.cols - 1)
    return None if row % 2 or col % 2 else (row // 2, col // 2)  # an even side has no middle
