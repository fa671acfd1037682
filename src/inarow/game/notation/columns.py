"""Cuts the rows of a drawing into cells. Without `cols`, as many as there are rows is likeliest."""

from collections.abc import Iterator
from itertools import pairwise

from inarow.game.notation.cells import Cells, Reading, shows_open_squares


def cut_at(
    separator: str, lines: list[str], cols: int | None, labeled: bool, has_long_rules: bool
) -> Iterator[Reading]:
    """A blank first or last column may be squares, or the outside of a frame."""
    rows = [line.split(separator) for line in lines]
    if len({*map(len, rows)}) > 1 or len(rows[0]) == 1:
        yield Reading(_bare(rows))
        return
    columns = [*zip(*rows, strict=True)]
    first, second = (max(map(len, column)) for column in columns[:2])
    narrowest = max(1, second - 1)  # an outer square may go without its outer padding
    may_be_framed = separator == "|" or shows_open_squares("".join(lines).replace(separator, ""))
    left, right = (may_be_framed and not "".join(columns[at]).strip() for at in (0, -1))
    is_flush = left and not first and all(map(all, columns[1:-1]))
    is_indented = left and first > second and len(columns) != len(rows)
    ends_in_a_square = not right or 2 * sum(len(c) >= narrowest for c in columns[-1]) >= len(rows)
    cuts = [  # start, end, whether it is possible, whether it is likely
        (1, -1, left and right, True),
        (1, None, left, (labeled and first < narrowest) or (is_flush and ends_in_a_square)),
        (0, -1, right, not (is_flush or is_indented or ends_in_a_square)),
        (0, None, True, not is_flush and (ends_in_a_square or not is_indented)),
    ]
    for start, end, is_possible, is_likely in cuts:
        if not is_possible:
            continue
        inside = [row[start:end] for row in rows]
        fills_its_outline = (start, end) == (1, -1) or (has_long_rules and not left and not end)
        if len(inside[0]) == 1:  # one box around whole rows
            boxed = [row[0] for row in inside]
            ways = [*cut_at_spaces(boxed, cols)]
            if has_margin := all(line[:1] == line[-1:] == " " for line in boxed):
                ways += cut_at_spaces([line[1:-1] for line in boxed], cols)
            yield from (way._replace(fills_its_outline=fills_its_outline) for way in ways)
            if is_flush and second > 1 + 2 * has_margin and not shows_open_squares(boxed):
                return  # too wide for one square
        if is_likely or len(inside[0]) == (cols or len(rows)):
            yield Reading(_bare(inside), is_likely, fills_its_outline)


def cut_at_spaces(
    lines: list[str], cols: int | None, header_step: int | None = None
) -> Iterator[Reading]:
    """Spaces are gaps where every square shows. Where not, the marks must stand in columns."""
    words = [line.split() for line in lines]
    as_gaps = [list(each[0]) if len(each) == 1 else each for each in words]
    if shows_open_squares("".join(lines)):
        yield Reading(as_gaps)
        return
    counts, width = {*map(len, as_gaps)}, max(map(len, lines))
    side = width if len(lines) == 1 else cols or len(lines)
    places, is_full = _places(lines), _fill_a_grid(lines)
    has_lost_its_indent = len(counts) == 1 and len(lines) > 2 and _is_full_but_for_its_indent(lines)
    if is_full or counts == {side} or has_lost_its_indent:
        yield Reading(as_gaps, is_full)
    spans = [range(0, (side - 1) * step + 1, step) for step in (1, 2, 3)]
    spans = [span for span in spans if places <= {*span}]
    fitting = [span for span in spans if span.stop <= width < span.stop + span.step]
    if fitting and len(lines) > 1 and not any(line.endswith(" ") for line in lines):
        fitting += [span for span in spans if span.step < 3]  # a last column may have been trimmed
    for span in [span for span in fitting if span.step == header_step] or fitting:
        rows = _bare([[line[at : at + 1] for at in span] for line in lines])
        yield Reading(rows, is_likely=len(lines) == 1)


def _places(lines: list[str]) -> set[int]:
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
