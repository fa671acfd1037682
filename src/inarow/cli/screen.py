"""What goes to standard output: sentences, boards, tables and JSON."""

import json
import os
import re
import sys
from collections.abc import Sequence
from itertools import zip_longest
from textwrap import fill
from typing import Any

from inarow import Position
from inarow.cli.status import clear_status
from inarow.game.position import status

WIDTH = 80
BOLD, BLUE, ORANGE = "1", "1;34", "1;33"


def show(*paragraphs: str) -> None:
    clear_status()
    print("\n\n".join(filter(None, paragraphs)), flush=True)


def show_json(document: dict[str, Any]) -> None:
    show(json.dumps(document))


def paint(text: str, style: str) -> str:
    plain = not sys.stdout.isatty() or os.environ.get("NO_COLOR") or os.getenv("TERM") == "dumb"
    return text if plain else f"\x1b[{style}m{text}\x1b[0m"


def sentence(text: str) -> str:
    return fill(text, WIDTH, break_on_hyphens=False, break_long_words=False)


def headline(text: str) -> str:
    return paint(sentence(text), BOLD)


def plural(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def with_colors(drawn: str) -> str:
    return re.sub(r"\b[XO]\b", lambda m: paint(m[0], BLUE if m[0] == "X" else ORANGE), drawn)


def board(position: Position) -> str:
    """The board as it was understood, with the rules and whose turn it is."""
    caption = f"{position.rules}; {status(position)}."
    return with_colors("\n".join(f"  {line}" for line in [*str(position).splitlines(), caption]))


def in_sequence(*positions: Position) -> str:
    """Boards with arrows between them, or under each other where they are too wide for that."""
    boards = [str(position).splitlines() for position in positions]
    arrow = [""] * (len(boards[0]) // 2) + [" -> "]
    columns = [column for lines in boards for column in (arrow, lines)][1:]
    drawn = table([["", *row] for row in zip_longest(*columns, fillvalue="")], 1 + len(columns))
    return with_colors(drawn if fits(drawn) else "\n\n".join(map(str, positions)))


def table(rows: Sequence[Sequence[str]], left: int) -> str:
    """Aligned columns: the first `left` to the left, and the rest, numbers, to the right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(
        "  ".join(
            cell.ljust(width) if column < left else cell.rjust(width)
            for column, (cell, width) in enumerate(zip(row, widths, strict=True))
        ).rstrip()
        for row in rows
    )


def fits(text: str) -> bool:
    return all(len(line) <= WIDTH for line in text.splitlines())
