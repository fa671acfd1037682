"""Reads Connect Four's two colors as marks. Red is X, and the other color is O.

B may be blue, black or blank, and a blue or black disc may be an open square too. So each stays a
B until the board is cut into cells, where `settle_b` can count them.
"""

import re
from collections.abc import Sequence
from string import ascii_lowercase

from inarow.errors import InputError
from inarow.game.notation.cells import MARKS, Clues, is_mark

_DISCS = {"🔴": "red", "🟡": "yellow", "🔵": "blue", "⚫": "black", "⚪": "white"}
_LETTERS = {"r": "R", "y": "Y", "b": "B"}
_MEANINGS = {
    **dict.fromkeys(["R", "red"], "X"),
    **dict.fromkeys(["Y", "yellow"], "O"),
    **dict.fromkeys(["B", "blue", "black"], "B"),
    "white": ".",
}
_SIGNS_OF_COLOR = {*"RrYyBb", *_DISCS}
_NO_NAME_OR_KEY = r"""(?!['"]?\s*[:=]|\[)"""
_COLOR = (
    rf"(?i)[{''.join(_DISCS)}]\ufe0f?"
    rf"|(?<![a-z])(?:red|yellow|blue|black|[ryb]+)(?![a-z]){_NO_NAME_OR_KEY}"
)
_X_OR_O = rf"(?i)(?<![a-z])[xo]+(?![a-z]){_NO_NAME_OR_KEY}|[❌⭕]"


def colors_in(rows: Sequence[str]) -> set[str]:
    """The colors of a board. One that has an X or an O has none."""
    if _SIGNS_OF_COLOR.isdisjoint("".join(rows)):  # a million boards may come
        return set()
    text = "\n".join(row for row in rows if not _is_header(row))
    found = {color for word in re.findall(_COLOR, text) for color in _colors_of(word)}
    may_be_all_open = found <= {"B", "black", "white"}
    return set() if may_be_all_open or re.search(_X_OR_O, text) else found


def as_marks(row: str, colors: set[str]) -> str:
    """A row or a cell, with marks in place of its colors."""
    has_two_others = len(colors - {"black", "white"}) > 1
    meanings = _MEANINGS | {"black": "."} if has_two_others else _MEANINGS

    def marks(word: re.Match[str]) -> str:
        return "".join(meanings[color] for color in _colors_of(word[0]))

    return row if _is_header(row) else re.sub(_COLOR, marks, row)


def note_colors(colors: set[str], clues: Clues) -> None:
    if colors and not clues.gravity:
        cause = "the marks are colors, as in Connect Four"
        raise InputError(
            f"{cause}: give --gravity for that game, or else write X and O",
            f"{cause}: turn gravity on for that game, or else write X and O",
        )
    clues.colors |= colors


def settle_b(cells: list[str], clues: Clues) -> list[str]:
    """The cells, with an O for each B if that is the second color. It notes which is which."""
    count = sum(cell.lower() == "b" for cell in cells)
    is_lone_first_move = count == 1 and not any(map(is_mark, cells))
    if not (clues.colors or is_lone_first_move):
        return cells
    cells = ["." if cell == "0" else cell for cell in cells]  # beside colors, it is no O
    has_other_blanks = any(MARKS.get(cell.lower()) == "." for cell in cells if cell.lower() != "b")
    is_too_common = count > cells.count("X") + 1
    is_color = count > 0 and (has_other_blanks or not ("O" in cells or is_too_common))
    if is_color and "O" in cells:
        raise InputError("only red, with yellow or blue, is read: write X and O for other colors")
    clues.colors = clues.colors or {"B"}
    clues.assumed.append(_about(clues.colors, is_color))
    return ["O" if is_color and cell.lower() == "b" else cell for cell in cells]


def _about(colors: set[str], is_b_a_color: bool) -> str:
    second = ("B", "blue", "black") if is_b_a_color else ("Y", "yellow")
    names = {"X": ("R", "red"), "O": second}
    used = [
        f"{found[0]} for {mark}"
        for mark, spellings in names.items()
        if (found := [each for each in spellings if each in colors])
    ]
    return f"The colors were read with {' and '.join(used) or 'no marks'}."


def _colors_of(word: str) -> list[str]:
    """One for a disc or a color's name, and one for each letter of a run such as RRY."""
    word = _DISCS.get(word[0], word.lower())
    return [word] if word in _MEANINGS else [_LETTERS[letter] for letter in word]


def _is_header(row: str) -> bool:
    letters = re.sub("[^a-z]", "", row.lower())
    return len(letters) > 1 and ascii_lowercase.startswith(letters)
