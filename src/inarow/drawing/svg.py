"""Boards and pictures as SVG.

Colors are attributes, which every program reads, and a style sheet changes them on a dark screen.
A picture has its own background, so it can be read on a slide of any color.
"""

from collections.abc import Collection, Iterable, Sequence
from html import escape
from typing import Literal, NamedTuple

Color = Literal["paper", "ink", "quiet", "grid", "X", "O", "best", "fresh", "none"]

LIGHT_AND_DARK: dict[Color, tuple[str, str]] = {
    "paper": ("#ffffff", "#17191e"),
    "ink": ("#1b1e24", "#eceef2"),
    "quiet": ("#5d6470", "#a5acb8"),
    "grid": ("#a9afb9", "#616977"),
    "X": ("#1565c0", "#6db3ff"),
    "O": ("#c25400", "#ffa455"),
    "best": ("#12813f", "#53d485"),
    "fresh": ("#fff0b3", "#4d441c"),
    "none": ("none", "none"),
}
LETTER_WIDTH = 0.56
"""Of the font's size, on average, in the widest common font."""


class Place(NamedTuple):
    """Where a board lies."""

    left: float
    top: float
    cell: float
    cols: int

    def center(self, square: int) -> tuple[float, float]:
        row, col = divmod(square, self.cols)
        return self.left + (col + 0.5) * self.cell, self.top + (row + 0.5) * self.cell

    def inside(self, square: int, margin: float) -> "Place":
        """For a whole square board within this square. The margin is a share of it."""
        x, y = self.center(square)
        side = self.cell * (1 - 2 * margin)
        return Place(x - side / 2, y - side / 2, side / self.cols, self.cols)


def element(
    tag: str, content: str = "", /, *, fill: Color = "none", stroke: Color = "none", **more: object
) -> str:
    paints = {name: c for name, c in (("fill", fill), ("stroke", stroke)) if c != "none"}
    attributes = more | {name: LIGHT_AND_DARK[color][0] for name, color in paints.items()}
    attributes["class"] = " ".join(f"{name}-{color}" for name, color in paints.items())
    written = " ".join(f'{name.replace("_", "-")}="{_short(v)}"' for name, v in attributes.items())
    return f"<{tag} {written}>{content}</{tag}>" if content else f"<{tag} {written}/>"


def text(
    words: str,
    x: float,
    y: float,
    size: float,
    color: Color = "ink",
    *,
    anchor: str = "middle",
    bold: bool = False,
) -> str:
    """`y` is the middle of the letters."""
    style = {"font_size": size, "text_anchor": anchor, "font_weight": 700 if bold else 400}
    return element("text", escape(words), fill=color, stroke="none", x=x, y=y + size / 3, **style)


def strokes(
    lines: Iterable[Iterable[tuple[float, float]]], color: Color, width: float, dashes: str = "none"
) -> str:
    drawn = "".join("M" + " ".join(f"{_short(x)},{_short(y)}" for x, y in each) for each in lines)
    return element("path", stroke=color, d=drawn, stroke_width=width, stroke_dasharray=dashes)


def frame(
    left: float,
    top: float,
    width: float,
    height: float,
    color: Color,
    weight: float,
    dashes: str = "none",
) -> str:
    return element(
        "rect",
        stroke=color,
        x=left,
        y=top,
        width=width,
        height=height,
        rx=min(5.0, width / 12),
        stroke_width=weight,
        stroke_dasharray=dashes,
    )


def board(cells: str, place: Place, fresh: Collection[int] = (), weight: float = 1) -> str:
    """The cells are in reading order. Fresh ones are tinted."""
    left, top, cell, cols = place
    right, bottom = left + cols * cell, top + len(cells) // cols * cell
    grid = [[(left + i * cell, top), (left + i * cell, bottom)] for i in range(1, cols)]
    grid += [
        [(left, top + i * cell), (right, top + i * cell)] for i in range(1, len(cells) // cols)
    ]
    tints = (
        element("rect", fill="fresh", x=x - cell / 2, y=y - cell / 2, width=cell, height=cell)
        for x, y in map(place.center, fresh)
    )
    marks = (_mark(mark, *place.center(square), cell) for square, mark in enumerate(cells))
    return "".join([*tints, strokes(grid, "grid", weight), *marks])


def coordinates(place: Place, row_numbers: Sequence[int], size: float) -> str:
    """The columns' letters, and the rows' numbers, which are given from the top."""
    letters = (
        text(chr(ord("a") + col), place.center(col)[0], place.top - size, size, "quiet")
        for col in range(place.cols)
    )
    numbers = (
        text(str(number), place.left - size, place.center(row * place.cols)[1], size, "quiet")
        for row, number in enumerate(row_numbers)
    )
    return "".join([*letters, *numbers])


def picture(title: str, width: float, height: float, parts: Iterable[str]) -> str:
    dark = "".join(
        f".inarow .{paint}-{color}{{{paint}:{shade}}}"
        for color, (_, shade) in LIGHT_AND_DARK.items()
        for paint in ("fill", "stroke")
        if color != "none"
    )
    width, height = round(width), round(height)
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" class="inarow" role="img" width="{width}" '
            f'height="{height}" viewBox="0 0 {width} {height}" fill="none" stroke-linecap="round" '
            'font-family="Helvetica, Arial, sans-serif">',
            f"<title>{escape(title)}</title>",
            f"<style>@media screen and (prefers-color-scheme:dark){{{dark}}}"
            "@media print{svg.inarow{max-width:100%;max-height:100%}}</style>",
            element("rect", fill="paper", width=width, height=height),
            *parts,
            "</svg>\n",
        ]
    )


def _mark(mark: str, x: float, y: float, cell: float) -> str:
    reach = 0.27 * cell
    width = min(0.13 * cell, 1.5 + 0.06 * cell)
    if mark == "X":
        arms = [[(x - reach, y - slant), (x + reach, y + slant)] for slant in (reach, -reach)]
        return strokes(arms, "X", width)
    ring = element("circle", stroke="O", cx=x, cy=y, r=1.1 * reach, stroke_width=width)
    return ring if mark == "O" else ""


def _short(value: object) -> str:
    return f"{round(value, 2):g}" if isinstance(value, float) else str(value)
