"""The part of a sweep that is kept, and how to find a board in it."""

import zlib
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from inarow.game.boards import Array, Boards, bits
from inarow.game.marks import OTHER, Mark
from inarow.game.masks import mask_of
from inarow.game.position import Position, mover


class BlockKey(NamedTuple):
    marks: int
    """All the new marks."""
    leaders: int
    """The leader's marks in the row half."""
    followers: int
    """The follower's marks in the row half."""


KEY_SHAPE = 32, 32, 32
"""Above any of the three counts, so that a key can be sorted as one number."""


class KeptBlock(NamedTuple):
    """A block that says what its rows and columns are, so that reading it needs no layout."""

    rows: Array
    """The code of each row's pattern, in rising order."""
    columns: Array
    """The code of each column's pattern, in rising order."""
    entries: Array
    """[..., row, column] -> a score, or a chance"""


class Solution:
    """What is known of the boards that have at most `depth` marks more than `root`."""

    def __init__(
        self,
        root: Position,
        halves: tuple[tuple[int, ...], tuple[int, ...]],
        symmetries: Array,
        depth: int,
        blocks: Mapping[BlockKey, KeptBlock],
        size_in_bytes: int,
    ) -> None:
        self.root = root
        self.halves = halves
        self.symmetries = symmetries
        self.depth = depth
        self.blocks = blocks
        self.bytes = size_in_bytes
        """The memory that it takes, at most."""
        powers = np.zeros((2, symmetries.shape[1]), np.int32)
        for half, squares in zip(powers, halves, strict=True):
            half[list(squares)] = 3 ** np.arange(len(squares))
        # [square, half and symmetry] -> the weight of the square's image in that half's code.
        # Floats hold these exactly, and multiply many times faster than integers.
        self.weights = powers[:, symmetries].reshape(2 * len(symmetries), -1).T.astype(np.float64)
        self._row_half = np.uint64(mask_of(halves[0]))
        self._open = np.uint64(mask_of(halves[0] + halves[1]))

    def checksum(self) -> str:
        checksum = 0
        for key in sorted(self.blocks):
            checksum = zlib.crc32(self.blocks[key].entries.data, checksum)
        return f"{checksum:08x}"

    def holds_moves_of(self, position: Position) -> bool:
        root = self.root
        return (
            (root.rules, root.first) == (position.rules, position.first)
            and not (root.x & ~position.x or root.o & ~position.o)
            and position.moves_played - root.moves_played < self.depth
        )

    def follows_root(self, boards: Boards) -> Array:
        """[board] -> whether it has the root's marks, and others on open squares only."""
        x, o = boards
        taken = ~self._open
        follows: Array = (x & taken == self.root.x) & (o & taken == self.root.o) & (x & o == 0)
        return follows

    def read(self, boards: Boards, to_move: Mark) -> Array:
        """[..., board] -> its entry. Raises LookupError unless it holds every board."""
        leader = mover(self.root)
        leaders = boards.marks_of(leader) & self._open
        followers = boards.marks_of(OTHER[leader]) & self._open
        marks = np.bitwise_count(leaders | followers)
        is_on_turn = 2 * np.bitwise_count(leaders) == marks + (to_move != leader)
        if not (self.follows_root(boards) & is_on_turn & (marks <= self.depth)).all():
            raise LookupError(f"the solution of {self.root!r} does not hold these boards")

        in_row_half = (np.bitwise_count(each & self._row_half) for each in (leaders, followers))
        keys = np.ravel_multi_index((marks, *in_row_half), KEY_SHAPE).astype(np.int16)
        row_codes, column_codes = self._codes(leaders, followers)
        # The boards are sorted by block, read a block at a time, and put back in their order.
        order = np.argsort(keys, kind="stable")
        found = []
        for chosen in np.split(order, np.flatnonzero(np.diff(keys[order])) + 1):
            key = BlockKey(*map(int, np.unravel_index(keys[chosen[0]], KEY_SHAPE)))
            rows, columns, entries = self.blocks[key]
            row = rows.searchsorted(row_codes[chosen])
            column = columns.searchsorted(column_codes[chosen])
            found.append(entries[..., row, column])
        in_order = np.concatenate(found, axis=-1)
        result = np.empty_like(in_order)
        result[..., order] = in_order
        return result

    def _codes(self, leaders: Array, followers: Array) -> Array:
        """[half, board] -> its pattern's code, in the board's image with the highest row code."""
        squares = len(self.weights)
        digits = bits(leaders, squares) + 2 * bits(followers, squares)
        codes = (digits @ self.weights).reshape(len(leaders), 2, -1)  # [board, half, symmetry]
        canonical: Array = codes[np.arange(len(leaders)), :, codes[:, 0].argmax(axis=1)]
        return canonical.T.astype(np.int32)
