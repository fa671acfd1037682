"""What a long proof learns of single boards. A book stores it."""

from collections.abc import Mapping
from typing import NamedTuple

from inarow.engine.search.question import Question

ANY_PLIES = 64
"""More than any game has left."""


class Board(NamedTuple):
    """The attacker is the player who began."""

    attacker: int
    defender: int

    @property
    def attacker_moves(self) -> bool:
        return self.attacker.bit_count() == self.defender.bit_count()

    @property
    def marks(self) -> int:
        return (self.attacker | self.defender).bit_count()

    @property
    def question(self) -> Question:
        return Question(*self, self.attacker_moves, ANY_PLIES, ANY_PLIES)

    def after(self, square: int) -> "Board":
        if self.attacker_moves:
            return Board(self.attacker | 1 << square, self.defender)
        return Board(self.attacker, self.defender | 1 << square)


EMPTY = Board(0, 0)


class Finding(NamedTuple):
    """Its fields are those of a `Reply`. While `wins` is None, the board is split into moves."""

    wins: bool | None
    move: int
    zone: int
    untried: bytes
    nodes: int
    plies: int = ANY_PLIES
    """If fewer, the attacker's soonest win takes just so many."""


Findings = Mapping[Board, Finding]
