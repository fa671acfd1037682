"""Many boards at once, as arrays of masks."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from inarow.errors import LimitError
from inarow.game.marks import OTHER, Mark, with_marks
from inarow.game.position import Position, mover, open_squares
from inarow.game.rules import Rules

Array = NDArray[Any]

MOST_OPEN_TO_LIST = 16


class Boards(NamedTuple):
    """X's and O's squares, as uint64 masks."""

    x: Array
    o: Array

    @classmethod
    def of(cls, positions: Sequence[Position]) -> "Boards":
        masks = [[position.x for position in positions], [position.o for position in positions]]
        return cls(*np.array(masks, np.uint64))

    def select(self, which: Array | slice) -> "Boards":
        return Boards(self.x[which], self.o[which])

    def marked(self, player: Mark, squares: Array) -> "Boards":
        """Each board with one more mark, on its own square."""
        return Boards(*with_marks(*self, player, np.uint64(1) << squares.astype(np.uint64)))

    def swapped(self, which: Array) -> "Boards":
        """The boards, with X and O exchanged on some. For the player to move, no value changes."""
        return Boards(np.where(which, self.o, self.x), np.where(which, self.x, self.o))

    def marks_of(self, player: Mark) -> Array:
        return self.x if player == "X" else self.o


def bits(masks: Array, squares: int) -> Array:
    """[board, square] -> 1 if the mask has the square, else 0."""
    as_bytes = masks.astype("<u8").view(np.uint8).reshape(-1, 8)
    return np.unpackbits(as_bytes, axis=1, count=squares, bitorder="little")


def masks_of(chosen: Array) -> Array:
    """[board] -> the mask of its chosen squares. The reverse of `bits`."""
    as_bytes = np.zeros((len(chosen), 8), np.uint8)
    as_bytes[:, : (chosen.shape[1] + 7) // 8] = np.packbits(chosen, axis=1, bitorder="little")
    return as_bytes.view("<u8")[:, 0]


def cells_for(rules: Rules, own: Array, others: Array) -> Array:
    """[board, row, col] -> 1 for an own mark, -1 for the other's, and 0 if it is open."""
    cells = bits(own, rules.squares).view(np.int8) - bits(others, rules.squares).view(np.int8)
    return np.reshape(cells, (-1, rules.rows, rules.cols))


def open_squares_of(legal: Array) -> Array:
    """[board, move] -> the square, for boards that have as many open ones each."""
    boards, squares = legal.shape
    found: Array = np.flatnonzero(legal).reshape(boards, -1) - squares * np.arange(boards)[:, None]
    return found


def judged(rules: Rules, first: Mark, boards: Boards) -> tuple[Array, Array]:
    """[board] -> whether a game can reach it, and whether it has a line. The array form of what
    a Position checks."""
    leaders = boards.marks_of(first)
    followers = boards.marks_of(OTHER[first])
    lead = np.bitwise_count(leaders).view(np.int8) - np.bitwise_count(followers).view(np.int8)
    moved_last = np.where(lead, leaders, followers)
    to_move = np.where(lead, followers, leaders)
    is_reachable = ((lead == 0) | (lead == 1)) & ~has_line(rules, to_move)
    if rules.gravity:
        is_reachable &= rules.floating(boards.x | boards.o) == 0
    is_over = has_line(rules, moved_last)
    # One move made all of a board's lines, so they must share a square.
    marks = moved_last[is_over]
    shared = marks
    for line in rules.lines:
        shared = np.where(marks & line == line, shared & line, shared)
    is_reachable[is_over] &= shared != 0
    return is_reachable, is_over


def has_line(rules: Rules, masks: Array) -> Array:
    found = np.zeros(len(masks), bool)
    for line in rules.lines:
        found |= masks & line == line
    return found


def reachable(start: Position) -> Iterator[Boards]:
    """The positions that can arise from `start`, itself included: one array for each move."""
    squares = open_squares(start)
    if not start.result and len(squares) > MOST_OPEN_TO_LIST:
        raise LimitError(
            f"positions are listed up to {MOST_OPEN_TO_LIST} open squares, and this board has "
            f"{len(squares)}: count works without --positions while the games can be counted"
        )
    return iter([Boards.of([start])]) if start.result else _levels(start, squares)


def _levels(start: Position, squares: list[int]) -> Iterator[Boards]:
    # Within a level a board is 32 bits, 16 for each player, so that one sort finds the repeats.
    spread = _sums_by_mask([1 << square for square in squares])
    codes = np.zeros(1, np.uint32)
    player = mover(start)
    while len(codes):
        boards = Boards(spread[codes >> 16] | start.x, spread[codes & 0xFFFF] | start.o)
        yield boards
        codes = codes[~has_line(start.rules, boards.marks_of(OTHER[player]))]
        taken = codes | codes >> 16
        moves = [with_marks(0, 0, player, 1 << i) for i in range(len(squares))]
        moved = [codes[taken & (x | o) == 0] | x << 16 | o for x, o in moves]
        codes = np.sort(np.concatenate(moved))
        codes = codes[np.diff(codes, prepend=np.uint32(0)) != 0]
        player = OTHER[player]


def canonical(rules: Rules, boards: Boards) -> Boards:
    """For each board, the least of its images under the symmetries. Its twins get the same one."""
    x, o = boards
    quarters = [
        [(masks >> shift).astype(np.uint16) for shift in range(0, rules.squares, 16)]
        for masks in boards
    ]
    for tables in _image_tables(rules):
        image_x, image_o = (sum(map(np.take, tables, pieces)) for pieces in quarters)
        earlier = (image_x < x) | ((image_x == x) & (image_o < o))
        x = np.where(earlier, image_x, x)
        o = np.where(earlier, image_o, o)
    return Boards(x, o)


def one_of_each(boards: Boards) -> Array:
    """The index of the first of each set of equal boards."""
    order = np.lexsort(boards)
    x, o = boards.select(order)
    return np.sort(order[np.r_[True, (x[1:] != x[:-1]) | (o[1:] != o[:-1])]])


def distinct(boards: Boards) -> tuple[Boards, Array]:
    """The different boards, and [board] -> which of them it is."""
    order = np.lexsort(boards)
    x, o = boards.select(order)
    is_new = np.r_[True, (x[1:] != x[:-1]) | (o[1:] != o[:-1])]
    which = np.empty_like(order)
    which[order] = is_new.cumsum() - 1
    return Boards(x[is_new], o[is_new]), which


@lru_cache(maxsize=4)
def _image_tables(rules: Rules) -> list[list[Array]]:
    """[symmetry but the identity][16 squares][their mask] -> the mask's image."""
    return [
        [_sums_by_mask([1 << s for s in symmetry[i : i + 16]]) for i in range(0, rules.squares, 16)]
        for symmetry in rules.symmetries[1:]
    ]


def _sums_by_mask(amounts: list[int]) -> Array:
    """[mask] -> the sum of the amounts that its bits select."""
    sums = np.zeros(1, np.uint64)
    for amount in amounts:
        sums = np.concatenate([sums, sums + amount])
    return sums
