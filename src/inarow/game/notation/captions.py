"""Takes away what surrounds a pasted board: quotes, fences, names and captions."""

import re
from string import ascii_lowercase

from inarow.errors import InputError, quoted
from inarow.game.notation.cells import BARS, OPEN_WORDS, Clues
from inarow.game.notation.colors import as_marks, colors_in, note_colors

_TIDY = str.maketrans({"\ufeff": "", "\ufe0f": "", "\u200b": "", "\xa0": " ", "…": "..."})
_KEYCAPS = str.maketrans({"\u20e3": "", "🔟": "10"})
_FENCE = re.compile(r"""\s*((```|~~~)\w*|(\w+ ?= ?)?("{3}|'{3})\\?)\s*""")
_MARGIN = re.compile(r"\s*(>+|#|//) ?")
_QUOTED = re.compile(r"""\s*('{3}|"{3}|['"`])([^'"`]*)\1[,;]?\s*""")
_NAME = re.compile(
    r"\s*(return |[a-z][\w\s.,:<>\[\]]*= ?(?=new |[\[({]))"
    r"|(?!\s*row\b)(?>[^:=,|({]*?[a-z_]{2})[^:=,|({]*(:=|:|=|<-) ?|\s*[a-z] ?:?= ?",
    re.I,
)
"""As in `grid = `, `let b: Board = ` and `"board": `."""
_WORD = re.compile(
    rf"\b(?!(?:{'|'.join(OPEN_WORDS)}|row)\b)(?:[xobe]*[^\W\d_xobeх]){{2}}|\w:\s*$", re.I
)
"""Two letters that are not marks, so that one slip of the finger makes no caption of a row."""
_PART_OF_A_BOARD = re.compile(
    rf"[{BARS}]|" r"[\[({][^\[({]*,|[\[({]\s*$|^\s*[\])}]|(?<!\S)[xo._-]([\s,/]*[xo._-]){2}", re.I
)
_TITLE = re.compile(r"\s*([-=_*#]+) .* \1\s*|[^|]*[a-z]{2} ?\.{3}\s*")
_TURN = re.compile(
    r"\b([XO])(?: to (?:move|play)|['’]s (?:turn|move))"
    r"|\b(?:turn|next|move|(?:current|next) player):\s*([XO])\b",
    re.I,
)


def without_captions(text: str, clues: Clues) -> list[str]:
    """The lines of the one board in the text."""
    lines = re.sub(r"(\\r)?\\n", "\n", text.translate(_TIDY | _KEYCAPS)).splitlines()
    lines = [line for line in lines if not _FENCE.fullmatch(line)]
    if all(_MARGIN.match(line) for line in lines if line):
        lines = [_MARGIN.sub("", line, count=1) for line in lines]
    may_have_captions = len(lines) > 1 and "{" not in text
    lines = _without_colors(lines, may_have_captions, clues)
    if may_have_captions:
        lines = ["\f" if _note_caption(line, clues) else line for line in lines]
    board, *others = sorted("\n".join(lines).split("\f"), key=lambda block: not block.strip())
    if "".join(others).strip():
        raise two_boards()
    board = _without_name(board.strip("\n"))
    enclosed = _QUOTED.fullmatch(board)
    return (enclosed[2] if enclosed else board).strip("\n").split("\n")


def two_boards() -> InputError:
    return InputError("there seem to be two boards: give one")


def _without_name(text: str) -> str:
    name = _NAME.match(text.partition("\n")[0])
    return text[name.end() :] if name else text


def _without_colors(lines: list[str], may_have_captions: bool, clues: Clues) -> list[str]:
    """It comes first, or a row such as RYRY would pass for a word."""
    if not any(colors_in([line]) for line in lines):
        return lines
    captions = [line for line in lines if may_have_captions and _is_caption(as_marks(line, set()))]
    rows = [line for line in lines if line not in captions]
    note_colors(colors := colors_in(rows), clues)
    return [as_marks(line, colors) if colors and line in rows else line for line in lines]


def _is_caption(line: str) -> bool:
    """A line that may also hold a row is none, so that no row is lost unseen."""
    if ascii_lowercase.startswith(line.strip().lower()) or not _WORD.search(line):
        return False
    return not _PART_OF_A_BOARD.search(_without_name(line)) or bool(_TITLE.fullmatch(line))


def _note_caption(line: str, clues: Clues) -> bool:
    """Whether it is a caption. If so, the clues keep what it says."""
    if not _is_caption(line):
        return False
    if turn := _TURN.search(line):
        clues.turn = (turn[1] or turn[2]).upper()
    clues.assumed.append(f"{quoted(line.strip())} was taken for a caption.")
    return True
