"""Chooses among the ways in which a text can be cut into rows of cells, or refuses."""

import re
from collections.abc import Iterable
from math import isqrt

from inarow.errors import InputError
from inarow.game.notation.cells import Cells, Clues, Reading, is_mark, misfits, size_of_flat
from inarow.game.rule_options import Size


def the_one_meant(readings: Iterable[Reading], clues: Clues) -> Cells:
    """The board with the fewest doubts. Unless it is the only one and plain, the answer says so."""
    found = [*readings]
    if len(found) == 1 and found[0].is_likely and not _is_thin(found[0].rows, clues):
        return found[0].rows
    flaws = [_flaws(each.rows) for each in found]
    boards = [each for each, count in zip(found, flaws, strict=True) if not count]
    if found and not boards:  # the closest, so that a message can say what is wrong with it
        return found[flaws.index(min(flaws))].rows
    boards = [each for each in boards if _size(each.rows, clues) == clues.size] or boards
    doubts = [(not b.is_likely) + _is_thin(b.rows, clues) + _is_mixed(b.rows) for b in boards]
    least = min(doubts, default=0)
    best = [each for each, count in zip(boards, doubts, strict=True) if count == least]
    taken = _one_of(best, clues)
    has_rival = any(each.rows != taken and not _is_mixed(each.rows) for each in boards)
    if has_rival or least > _is_mixed(taken):
        size = "x".join(map(str, _size(taken, clues)))
        clues.assumed.append(f"The drawing leaves room for doubt, and was taken to be {size}.")
    return taken


def _one_of(readings: list[Reading], clues: Clues) -> Cells:
    """A tie goes to a square board, or else to one so narrow that the rest is its frame.

    What is still tied goes to a board that fills its outline, and then to one with no padding.
    """
    boards = [each.rows for each in readings]
    sizes = [_size(rows, clues) for rows in boards]
    favored = [size for size in sizes if size[0] == size[1]] or [s for s in sizes if s[1] < 3]
    tied = [each for each in readings if not favored or _size(each.rows, clues) == favored[0]]
    left = [each.rows for each in tied if each.fills_its_outline] or [each.rows for each in tied]
    left = _with_blank_rows_kept(left)
    # Dashes that would be both rules and open squares could as well be all squares.
    is_clear = left and (len(left[0]) >= len(boards[0]) or "-" not in _open_squares(left[0]))
    if is_clear and all(rows == left[0] for rows in left):
        return left[0]
    cause = "it is unclear which blanks are squares"
    remedy = "write each open square as a dot"
    option = "" if clues.size or (len({*sizes}) == 1) else "give --size, or "
    raise InputError(f"{cause}: {option}{remedy}", f"{cause}: {remedy}")


def _with_blank_rows_kept(boards: list[Cells]) -> list[Cells]:
    """The tallest boards, if the others only take blank rows for padding. Else all of them."""
    tallest = max(boards, key=len, default=[])
    is_one_width = len({len(rows[0]) for rows in boards}) == 1
    if is_one_width and _open_squares(tallest) == {""}:
        return [rows for rows in boards if len(rows) == len(tallest)]
    return boards


def _flaws(rows: Cells) -> int:
    is_uneven = len({*map(len, rows)}) > 1 or not rows[0]
    return is_uneven + len(misfits([cell for row in rows for cell in row]))


def _size(rows: Cells, clues: Clues) -> Size:
    """A single line holds all the rows of a board."""
    count = len(rows[0])
    flat = size_of_flat(count, clues) or (isqrt(count), isqrt(count))
    return flat if len(rows) == 1 and flat[0] * flat[1] == count else (len(rows), count)


def _is_thin(rows: Cells, clues: Clues) -> bool:
    """Hardly anyone plays on fewer than three rows or columns."""
    return not clues.size and min(_size(rows, clues)) < 3


def _is_mixed(rows: Cells) -> bool:
    return len(_open_squares(rows)) > 1


def _open_squares(rows: Cells) -> set[str]:
    return {re.sub(r"-?\d+", "0", cell) for row in rows for cell in row if not is_mark(cell)}
