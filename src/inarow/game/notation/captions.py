"""Takes away what surrounds a pasted board: quotes, fences, names and captions."""

import re
from string import ascii_lowercase

from inarow.errors import InputError, quoted
from inarow.game.notation.cells import BARS, OPEN_WORDS, Clues

_TIDY = str.maketrans({"\ufeff": "", "\ufe0f": "", "\u200b": "", "\xa0": " ", "…": "..."})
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
    lines = re.sub(r"(\\r)?\\n", "\n", text.translate(_TIDY)).splitlines()
    lines = [line for line in lines if not _FENCE.fullmatch(line)]
    if all(_MARGIN.match(line) for line in lines if line):
        lines = [_MARGIN.sub("", line, count=1) for line in lines]
    if len(lines) > 1 and "{" not in text:
        lines = ["\f" if _is_caption(line, clues) else line for line in lines]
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


def _is_caption(line: str, clues: Clues) -> bool:
    """A line that may also hold a row is none, so that no row is lost unseen."""
    if ascii_lowercase.startswith(line.strip().lower()) or not _WORD.search(line):
        return False
    if _PART_OF_A_BOARD.search(_without_name(line)) and not _TITLE.fullmatch(line):
        return False
    if turn := _TURN.search(line):
        clues.turn = (turn[1] or turn[2]).upper()
    clues.assumed.append(f"{quoted(line.strip())} was taken for a caption.")
    return True
