"""Cuts the rows of a drawing into cells. Without `cols`, as many as there are rows is likeliest."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from inarow.game.notation.cells import Cells, Reading, shows_open_squares


class _Cut(NamedTuple):
    """One guess at which of the outer columns lie outside a frame, and so are no squares."""

    drops_first: bool
    drops_last: bool
    is_likely: bool

    def inside(self, row: list[str]) -> list[str]:
        start = 1 if self.drops_first else 0
        return row[start:-1] if self.drops_last else row[start:]


class _Edges(NamedTuple):
    """What the outer columns look like. Each of these rows splits into a blank first cell:

    "| X | O |"      flush: nothing stands before the frame
    "    | X | O"    indented: the blank is wider than a square
    "   | X | O"     neither: the blank is as wide as a square, and may be one
    """

    first_may_be_outside: bool
    last_may_be_outside: bool
    is_flush: bool
    is_indented: bool
    starts_too_narrow: bool
    """The first column has no room for a square."""
    ends_in_a_square: bool
    square_width: int


def cut_at(
    separator: str, lines: list[str], cols: int | None, labeled: bool, has_long_rules: bool
) -> Iterator[Reading]:
    """Each reading of lines whose cells are parted by `separator`.

    A blank first or last column may be squares, or the outside of a frame.
    """
    rows = [line.split(separator) for line in lines]
    is_ragged = len({len(row) for row in rows}) > 1
    if is_ragged or len(rows[0]) == 1:
        yield Reading(_bare(rows))
        return
    edges = _edges(rows, separator)
    for cut in _cuts(edges, labeled):
        inside = [cut.inside(row) for row in rows]
        is_framed = cut.drops_first and cut.drops_last
        rules_span_it = has_long_rules and not edges.first_may_be_outside and not cut.drops_last
        fills_its_outline = is_framed or rules_span_it
        if len(inside[0]) == 1:  # one box around whole rows
            boxed = [row[0] for row in inside]
            for reading in _cut_inside_a_box(boxed, cols):
                yield reading._replace(fills_its_outline=fills_its_outline)
            if _is_too_wide_for_one_square(boxed, edges):
                return
        has_the_expected_width = len(inside[0]) == (cols or len(rows))
        if cut.is_likely or has_the_expected_width:
            yield Reading(_bare(inside), cut.is_likely, fills_its_outline)


def _edges(rows: Cells, separator: str) -> _Edges:
    columns = list(zip(*rows, strict=True))
    first_width = max(map(len, columns[0]))
    square_width = max(map(len, columns[1]))
    narrowest = max(1, square_width - 1)  # an outer square may go without its outer padding
    text = "".join(cell for row in rows for cell in row)
    may_be_framed = separator == "|" or shows_open_squares(text)
    first_may_be_outside = may_be_framed and _is_blank(columns[0])
    last_may_be_outside = may_be_framed and _is_blank(columns[-1])
    inner_cells_have_width = all(cell for column in columns[1:-1] for cell in column)
    is_square = len(columns) == len(rows)
    wide_last_cells = sum(len(cell) >= narrowest for cell in columns[-1])
    return _Edges(
        first_may_be_outside,
        last_may_be_outside,
        is_flush=first_may_be_outside and first_width == 0 and inner_cells_have_width,
        is_indented=first_may_be_outside and first_width > square_width and not is_square,
        starts_too_narrow=first_width < narrowest,
        ends_in_a_square=not last_may_be_outside or 2 * wide_last_cells >= len(rows),
        square_width=square_width,
    )


def _cuts(edges: _Edges, labeled: bool) -> Iterator[_Cut]:
    """The possible cuts: a frame on both sides, on the left, on the right, and none."""
    if edges.first_may_be_outside and edges.last_may_be_outside:
        yield _Cut(drops_first=True, drops_last=True, is_likely=True)
    if edges.first_may_be_outside:
        follows_labels = labeled and edges.starts_too_narrow
        is_open_on_the_right = edges.is_flush and edges.ends_in_a_square
        yield _Cut(
            drops_first=True, drops_last=False, is_likely=follows_labels or is_open_on_the_right
        )
    if edges.last_may_be_outside:
        starts_with_a_square = not edges.is_flush and not edges.is_indented
        is_open_on_the_left = starts_with_a_square and not edges.ends_in_a_square
        yield _Cut(drops_first=False, drops_last=True, is_likely=is_open_on_the_left)
    looks_framed = edges.is_flush or (edges.is_indented and not edges.ends_in_a_square)
    yield _Cut(drops_first=False, drops_last=False, is_likely=not looks_framed)


def _is_blank(cells: Iterable[str]) -> bool:
    return not "".join(cells).strip()


def _cut_inside_a_box(lines: list[str], cols: int | None) -> Iterator[Reading]:
    yield from cut_at_spaces(lines, cols)
    if _has_margin(lines):
        yield from cut_at_spaces([line[1:-1] for line in lines], cols)


def _has_margin(lines: list[str]) -> bool:
    return all(line.startswith(" ") and line.endswith(" ") for line in lines)


def _is_too_wide_for_one_square(boxed: list[str], edges: _Edges) -> bool:
    widest = 3 if _has_margin(boxed) else 1
    return edges.is_flush and edges.square_width > widest and not shows_open_squares(boxed)


def cut_at_spaces(
    lines: list[str], cols: int | None, header_step: int | None = None
) -> Iterator[Reading]:
    """Each reading of lines that have no separator but spaces.

    Spaces are gaps where every square shows. Where not, the marks must stand in columns.
    """
    words = [line.split() for line in lines]
    as_gaps = [list(each[0]) if len(each) == 1 else each for each in words]
    if shows_open_squares("".join(lines)):
        yield Reading(as_gaps)
        return
    is_one_line = len(lines) == 1
    squares_a_row = len(lines[0]) if is_one_line else cols or len(lines)
    row_lengths = {len(row) for row in as_gaps}
    is_full = _fill_a_grid(lines)
    has_lost_its_indent = (
        len(row_lengths) == 1 and len(lines) > 2 and _is_full_but_for_its_indent(lines)
    )
    if is_full or row_lengths == {squares_a_row} or has_lost_its_indent:
        yield Reading(as_gaps, is_likely=is_full)
    spacings = _fitting_spacings(lines, squares_a_row)
    like_the_header = [spacing for spacing in spacings if spacing.step == header_step]
    for spacing in like_the_header or spacings:
        rows = [[line[at : at + 1] for at in spacing] for line in lines]
        yield Reading(_bare(rows), is_likely=is_one_line)


def _fitting_spacings(lines: list[str], squares_a_row: int) -> list[range]:
    """Where in a line the squares may stand, given the marks and the width of the text.

    A row with X, an open square and O, at steps of 1, 2 and 3:

        "X O"    "X   O"    "X     O"
         ^^^      ^ ^ ^      ^  ^  ^
    """
    places = _places(lines)
    width = max(map(len, lines))
    spacings = [range(0, (squares_a_row - 1) * step + 1, step) for step in (1, 2, 3)]
    holding_every_mark = [each for each in spacings if places <= set(each)]
    fitting = [each for each in holding_every_mark if each.stop <= width < each.stop + each.step]
    may_be_trimmed = len(lines) > 1 and not any(line.endswith(" ") for line in lines)
    if fitting and may_be_trimmed:  # a blank last column may be lost
        fitting += [each for each in holding_every_mark if each.step < 3]
    return fitting


def _places(lines: list[str]) -> set[int]:
    """The offsets at which any line has a mark."""
    return {at for line in lines for at, cell in enumerate(line) if cell != " "}


def _fill_a_grid(lines: list[str]) -> bool:
    """Whether each line has a mark in every column, and the columns are evenly spaced."""
    places = sorted(_places(lines))
    is_even = len({b - a for a, b in pairwise(places)}) == 1
    return is_even and all(len(line.replace(" ", "")) == len(places) for line in lines)


def _is_full_but_for_its_indent(lines: list[str]) -> bool:
    """A paste often starts at the first mark, so that only the other lines are indented."""
    first, *others = lines
    indent = others[0].removesuffix(others[0].lstrip())
    return len(_places(others)) > 2 and _fill_a_grid([indent + first, *others])


def cut_at_letters(rows: list[str]) -> Reading:
    """For rows whose ends are marked, by quotes or slashes, so that none was trimmed."""
    return Reading(_bare([[*row] for row in rows]))


def _bare(rows: Cells) -> Cells:
    """Each cell less its padding, its quotes and its underline."""
    cells = ([cell.strip().strip("\"'") for cell in row] for row in rows)
    return [[cell.strip("_") if len(cell) > 1 else cell for cell in row] for row in cells]
