"""How a slot holds its value in four bits.

A score is for the player who moved last: 0 for a draw, else 1 + the squares left open at the end,
negative for a loss. So the best move is the one with the highest score.

Each player ends games on every other move only, so 14 scores and the draw fit a nibble:

    nibble    0   1   2   3   4   5   6   7   8   9  10  11  12  13  14      15
              loses soonest ... latest   draw   wins latest ... soonest   (finished)

A band is 14 such moves. Minimax gives the same answer when scores are merged with their neighbors,
so each band is solved as a game of its own: later endings count as draws, and earlier ones as its
earliest. The bands beyond the first cover only the early tiers, which are small.
"""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from inarow.game.boards import Array

BAND = 14
DRAW = 7
FINISHED = 15

ALIGNMENT = 64
"""Runs are padded to this many bytes: the widest vector, and a cache line."""


def round_up(number: int, step: int) -> int:
    return number + -number % step


def run_bytes(run_length: int) -> int:
    return round_up(run_length, 2 * ALIGNMENT) // 2


def bands(open_count: int) -> range:
    """The bands in which a game with this many open squares can end."""
    return range(open_count // BAND + 1)


def ending_nibble(open_count: int, band: int, line_worth: int) -> int:
    """The nibble of a board that the last move finished."""
    steps = min((open_count - band * BAND) // 2 + 1, DRAW)
    return DRAW + line_worth * steps


def scores_from(packed_bands: Sequence[Array], open_count: int, line_worth: int) -> Array:
    """The scores of some slots, from their bytes in each band. The earliest ending counts."""
    scores, *earlier = (
        _score_pairs(open_count, band, line_worth).take(packed).view(np.int8)
        for band, packed in enumerate(packed_bands)
    )
    for decided in earlier:
        scores = np.where(decided, decided, scores)
    return scores


@lru_cache(maxsize=256)
def _score_pairs(open_count: int, band: int, line_worth: int) -> Array:
    """[byte] -> the scores of its two slots, the high nibble first, as one 16-bit item."""
    scores = np.zeros(16, np.int8)
    for left in range(band * BAND, min(open_count + 1, (band + 1) * BAND)):
        sign = -line_worth if (open_count - left) % 2 else line_worth
        scores[DRAW + sign * (left % BAND // 2 + 1)] = sign * (left + 1)
    return np.stack([scores.repeat(16), np.tile(scores, 16)], axis=1).view(np.int16).ravel()
