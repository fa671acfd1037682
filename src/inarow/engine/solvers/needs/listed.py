"""The zone search past 64 squares. It gets the lines that are still alive as a list, with their
open squares numbered afresh. c/listed_binding.c is the other side of these calls."""

from collections.abc import Iterable, Sequence
from functools import lru_cache, reduce
from operator import or_
from struct import Struct
from typing import Any

from inarow.engine import native
from inarow.engine.limits import MOST_SQUARES_LISTED
from inarow.engine.search.question import Question, Reply
from inarow.engine.solvers.needs.in_c import PAIRS, BaseProver
from inarow.engine.solvers.solver import Pairs
from inarow.game.masks import mask_of, squares_in
from inarow.game.rules import Rules

MOST_LINES = 512
_MASK_BYTES = MOST_SQUARES_LISTED // 8
_REPLY = Struct("qq16sQ16s129p")


class TooLarge(Exception):
    """The lines or their squares don't fit."""


class Listing:
    """What is left of some lines once these marks are played. It serves every later board too.

    All of a player's marks become one square, which is part of each line that has any of them.
    """

    def __init__(self, lines: Iterable[int], one: int = 0, other: int = 0) -> None:
        self._marks = one, other
        alive = [line for line in lines if not (line & one and line & other)]
        self._live = reduce(or_, alive, 0) & ~one & ~other
        self.squares = squares_in(self._live)
        """[number] -> the square on the board"""
        if len(self.squares) + 2 * bool(one | other) > MOST_SQUARES_LISTED:
            raise TooLarge
        self._bits = {square: 1 << number for number, square in enumerate(self.squares)}
        listed = dict.fromkeys(map(self._renumbered, alive))
        if len(listed) > MOST_LINES:
            raise TooLarge
        self.lines = bytearray(b"".join(map(_as_bytes, listed)))
        self.symmetries = bytearray()

    def serves(self, attacker: int, defender: int) -> bool:
        orders = self._marks, self._marks[::-1]
        return any(not one & ~attacker and not other & ~defender for one, other in orders)

    def board(self, attacker: int, defender: int) -> bytes:
        """All squares, the attacker's and the defender's."""
        attacker, defender = self._renumbered(attacker), self._renumbered(defender)
        everywhere = (1 << len(self.squares)) - 1 | attacker | defender
        return b"".join(map(_as_bytes, (everywhere, attacker, defender)))

    def on_the_board(self, mask: bytes) -> int:
        numbers = squares_in(int.from_bytes(mask, "little") & (1 << len(self.squares)) - 1)
        return mask_of(map(self.squares.__getitem__, numbers))

    def _renumbered(self, mask: int) -> int:
        one, other = self._marks
        owners = bool(mask & one) | bool(mask & other) << 1
        live = sum(map(self._bits.__getitem__, squares_in(mask & self._live)))
        return live | owners << len(self.squares)


def _as_bytes(mask: int) -> bytes:
    return mask.to_bytes(_MASK_BYTES, "little")


@lru_cache
def lines_in_rows(rules: Rules) -> Sequence[int]:
    """Those along one row, column or diagonal follow each other, as the C requires."""

    def place(line: int) -> tuple[int, int, int]:
        first, second, *_ = *squares_in(line), -1
        return second - first, first % (second - first), first

    return sorted(rules.lines, key=place)


@lru_cache
def whole_board(rules: Rules) -> Listing:
    """Its squares keep their numbers, so all positions share what the table knows."""
    listing = Listing(lines_in_rows(rules))
    for symmetry in rules.symmetries[1:]:
        listing.symmetries += bytes(symmetry).ljust(MOST_SQUARES_LISTED)
    return listing


class ListedProver(BaseProver):
    """For listings."""

    def ask(self, listing: Listing, question: Question, most_nodes: int, stop: bytearray) -> Reply:
        answer, plies, move, nodes, zone, untried = self._call(
            "listed_ask", _REPLY, listing, question, most_nodes, stop
        )
        self._table.grow_for(nodes)
        move, zone = listing.on_the_board(move), listing.on_the_board(zone)
        untried = tuple(listing.squares[number] for number in untried)
        return Reply(native.ANSWERS[answer], plies, move, nodes, zone, untried)

    def pair_up(self, listing: Listing, attacker: int, defender: int) -> Pairs | None:
        question = Question(attacker, defender, True, 0, 0)
        is_found, numbers = self._call("listed_pair_up", PAIRS, listing, question, 0, bytearray(1))
        squares = [listing.squares[number] for number in numbers]
        return sorted(zip(squares[::2], squares[1::2], strict=True)) if is_found else None

    def _call(
        self,
        name: str,
        result: Struct,
        listing: Listing,
        asked: Question,
        nodes: int,
        stop: bytearray,
    ) -> tuple[Any, ...]:
        game = listing.lines, listing.symmetries, listing.board(asked.attacker, asked.defender)
        limits = asked.attacker_moves, asked.plies, asked.most_plies, nodes
        return native.call(name, result, self._setting, self._table.memory, stop, *game, *limits)
