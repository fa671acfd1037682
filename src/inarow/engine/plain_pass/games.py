"""Counts games over the levels: backward for each move's results, and forward for their lengths."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from inarow.engine.plain_pass.backward import figures_by_move
from inarow.engine.plain_pass.levels import Levels, room_for_a_pass
from inarow.engine.plain_pass.reach import most_games
from inarow.game.boards import Array
from inarow.game.marks import Mark
from inarow.game.position import Position, legal_squares
from inarow.game.value import Games

WINS, LOSSES, DRAWS = range(3)


class GamesAt(NamedTuple):
    """The games that reach one level."""

    lined: int
    drawn: int
    going: int


@dataclass(frozen=True)
class _Results:
    """A board's figures are the wins, losses and draws of the player who moved last."""

    def no_move(self, root: Position) -> Array:
        return np.zeros(3, _type_of_counts(root))

    def at_the_end(self, last_mover: Mark, worth: int, open_count: int) -> list[int]:
        return [int(worth > 0), int(worth < 0), int(worth == 0)]

    def from_children(self, children: Array, mover: Mark, open_count: int) -> Array:
        movers: Array = children.sum(axis=1)
        return movers[[LOSSES, WINS, DRAWS]]

    def is_asked_for(self, mover: Mark) -> bool:
        return True


def games_by_move(position: Position, work: str, remedy: tuple[str, str]) -> dict[int, Games]:
    """[legal square] -> the games that start there, for the player to move."""
    by_move = figures_by_move(position, _Results(), work, remedy).T.tolist()
    squares = legal_squares(position)
    return {square: Games(*results) for square, results in zip(squares, by_move, strict=True)}


@lru_cache(maxsize=64)
def games_by_level(position: Position, work: str, remedy: tuple[str, str]) -> tuple[GamesAt, ...]:
    """[moves from now] -> the games that get so far."""
    with room_for_a_pass(position, work, remedy):
        levels = Levels(position, work.capitalize())
        # Each level has one more board, to take what NO_MOVE is given.
        sizes = [len(codes) + 1 for codes in levels.codes[1:]]
        ways: Array = np.ones(1, _type_of_counts(position))  # [board] -> the games that reach it
        found = []
        for depth, next_size in enumerate([*sizes, 1]):
            games, ways = _step_forward(levels, depth, ways, next_size)
            found.append(games)
    return tuple(found)


def _step_forward(levels: Levels, depth: int, ways: Array, next_size: int) -> tuple[GamesAt, Array]:
    """The games at this level, and the ways to each board of the next."""
    next_ways = np.zeros(next_size, ways.dtype)
    lined = drawn = going = 0
    for batch in levels.batches(depth):
        ways_on = ways[batch.going]
        lined += int(ways[batch.lined].sum())
        drawn += int(ways[batch.drawn].sum())
        going += int(ways_on.sum())
        for children in batch.children:
            np.add.at(next_ways, children, ways_on)
    return GamesAt(lined, drawn, going), next_ways


def _type_of_counts(root: Position) -> type:
    """Python's own integers, where 64 bits might not do."""
    return np.int64 if most_games(root) < 2**63 else object
