"""The ways to fill one half of the open squares.

A pattern's code has one base-3 digit for each square: 0 if it is open, 1 + the player if not.
A symmetry maps a pattern to an image. Of a pattern's images, the highest code is the canonical one.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from inarow.game.boards import Array
from inarow.game.geometry import Symmetry

Counts = tuple[int, int]
"""How many marks each player has. The canonical patterns with equal counts are a group."""

MOST_SYMMETRIES = 8


class Moves(NamedTuple):
    """Where one player's moves lead from a group. Both arrays are [pattern, move]."""

    children: Array
    """The rank, in its own group, of the canonical pattern that the move leads to."""
    symmetries: Array
    """The symmetry that makes it canonical."""


class Patterns:
    """The canonical patterns of a half, whose squares are numbered from 0."""

    def __init__(self, symmetries: tuple[Symmetry, ...]) -> None:
        self.size = len(symmetries[0])
        self._places = np.array(symmetries, np.int32)  # [symmetry, square]
        self._powers = 3 ** np.arange(self.size, dtype=np.int32)

        # [code] -> its canonical code * MOST_SYMMETRIES + the symmetry that leads there
        self._canonical = np.zeros(3**self.size, np.int32)
        for symmetry, weights in enumerate(self._powers[self._places] * MOST_SYMMETRIES):
            images = _sum_by_code(((0, weight, 2 * weight) for weight in weights), symmetry)
            np.maximum(self._canonical, images, out=self._canonical)

        codes = np.arange(3**self.size, dtype=np.int32)
        codes = codes[self._canonical // MOST_SYMMETRIES == codes]
        # A label is a pattern's counts as one number: leader * (size + 1) + follower.
        labels = _sum_by_code([(0, self.size + 1, 1)] * self.size)[codes].astype(np.int16)
        self.groups: dict[Counts, Array] = {}
        """[counts] -> the codes of the canonical patterns, in rising order"""
        self._rank = np.zeros(3**self.size, np.int32)
        for label in np.flatnonzero(np.bincount(labels)).tolist():
            group = codes[labels == label]
            self.groups[divmod(label, self.size + 1)] = group
            self._rank[group] = np.arange(len(group))
        self._moves: dict[tuple[Counts, int], Moves] = {}

    def moves(self, counts: Counts, player: int) -> Moves:
        if (counts, player) not in self._moves:
            codes = self.groups[counts]
            open_squares = np.nonzero(self._digits(counts) == 0)[1].reshape(len(codes), -1)
            moved = codes[:, None] + (1 + player) * self._powers[open_squares]
            canonical, symmetries = np.divmod(self._canonical[moved], MOST_SYMMETRIES)
            self._moves[counts, player] = Moves(self._rank[canonical], symmetries.astype(np.uint8))
        return self._moves[counts, player]

    def image_codes(self, counts: Counts) -> Array:
        """[symmetry, pattern] -> the code of the pattern's image."""
        codes: Array = self._powers[self._places] @ self._digits(counts).T
        return codes

    def image_marks(self, counts: Counts, player: int, symmetries: slice) -> Array:
        """[symmetry, pattern] -> the player's squares in the pattern's image, as a mask."""
        masks: Array = (1 << self._places[symmetries]) @ (self._digits(counts) == 1 + player).T
        return masks

    def _digits(self, counts: Counts) -> Array:
        """[pattern, square] -> its digit in the code."""
        digits: Array = self.groups[counts][:, None] // self._powers % 3
        return digits


_small_patterns = lru_cache(maxsize=16)(Patterns)


def patterns_for(symmetries: tuple[Symmetry, ...]) -> Patterns:
    """The patterns of a half. Small halves recur between positions, so they are built once."""
    is_small = len(symmetries[0]) <= 9
    return _small_patterns(symmetries) if is_small else Patterns(symmetries)


@lru_cache
def group_sizes(symmetries: tuple[Symmetry, ...]) -> dict[Counts, int]:
    """The size of each group, without building any: by Burnside's lemma it is the mean number
    of patterns that a symmetry leaves as they are, and those fill each of its cycles alike."""
    total: Counter[Counts] = Counter()
    for symmetry in symmetries:
        ways: Counter[Counts] = Counter({(0, 0): 1})
        for length in _cycle_lengths(symmetry):
            for (leader, follower), count in list(ways.items()):
                ways[leader + length, follower] += count
                ways[leader, follower + length] += count
        total.update(ways)
    return {counts: count // len(symmetries) for counts, count in total.items()}


def _cycle_lengths(symmetry: Symmetry) -> Iterable[int]:
    unseen = set(symmetry)
    while unseen:
        square = symmetry[unseen.pop()]
        length = 1
        while square in unseen:
            unseen.remove(square)
            square = symmetry[square]
            length += 1
        yield length


def _sum_by_code(per_square: Iterable[Sequence[int]], start: int = 0) -> Array:
    """[code] -> start, plus what each square adds when its digit is 0, 1 or 2."""
    sums = np.full(1, start, np.int32)
    for amounts in per_square:
        sums = (np.array(amounts, np.int32)[:, None] + sums).ravel()
    return sums
