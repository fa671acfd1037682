"""Puts questions to the gravity search. c/binding.c is the other side of these calls.

The C deals in scores for the player to move, as in search/scores.py.
"""

from enum import IntFlag
from functools import cache
from pathlib import Path
from struct import Struct
from typing import Any, NamedTuple

from inarow.engine import native
from inarow.engine.search.question import Question, Reply
from inarow.engine.solvers.gravity.tables import GravityTables
from inarow.game.geometry import image
from inarow.game.rules import Rules

BUSY_BYTES = 8 * 4096
_FOUND = Struct("qqQq27p")
EVERYWHERE = (1 << 64) - 1
"""As a zone. With gravity one more mark anywhere can change whose turn it will be."""


class GravityPruning(IntFlag):
    """The kinds of pruning that only save time, as in c/search.h. Tests switch each one off."""

    FOLLOWING = 1
    TOO_LATE = 2
    PEEK = 4
    ORDER = 8
    MIRROR = 16
    TABLE = 32
    DEAD_MARKS = 64
    HISTORY = 128


class NullWindow(NamedTuple):
    """What one search with a null window found."""

    bound: int | None
    """The least score if it is the beta or more, and else the most. None if the work stopped."""
    move: int
    nodes: int
    untried: bytes


def networks_path(misere: bool) -> Path:
    return Path(__file__).with_name("order-misere.bin" if misere else "order-normal.bin")


@cache
def _networks(misere: bool) -> bytearray:
    return bytearray(networks_path(misere).read_bytes())


class GravityProver:
    """Each call releases the GIL, and any number of threads may make them at once."""

    def __init__(
        self,
        rules: Rules,
        tables: GravityTables,
        threads: int = 1,
        off: GravityPruning | None = None,
        instructions: str | None = None,
    ) -> None:
        self.rules = rules
        self._tables = tables
        self._busy = bytearray(BUSY_BYTES if threads > 1 else 0)
        """Where threads on one question say which moves they are at."""
        self.game = native.game_of(rules, instructions)
        self._setting = native.packed(off or 0, _networks(rules.misere), tables.shared, self._busy)

    def null_window(
        self, own: int, other: int, beta: int, most_nodes: int, stop: bytearray
    ) -> NullWindow:
        """Whether the player to move, who has the marks `own`, scores `beta` or more."""
        asked = stop, own, other, beta, most_nodes
        is_stopped, bound, *rest = self.call("gravity_bound", _FOUND, *asked)
        return NullWindow(None if is_stopped else bound, *rest)

    def call(self, function: str, result: Struct, *arguments: Any) -> tuple[Any, ...]:
        with self._tables.own() as own:
            return native.call(function, result, self.game, self._setting, *own, *arguments)

    def score(self, own: int, other: int, most_nodes: int, stop: bytearray) -> int | None:
        """The mover's exact score: the outcome first, and then outward from it. None if one of
        those searches takes more nodes."""
        least, most, beta = -self.rules.squares, self.rules.squares, 1
        while least < most:
            bound = self.null_window(own, other, beta, most_nodes, stop).bound
            if bound is None:
                return None
            if bound >= beta:
                least, beta = bound, bound + 1
            else:
                most = beta = bound
        return least

    def ask(self, question: Question, most_nodes: int, stop: bytearray) -> Reply:
        attacker, defender, attacker_moves, plies, most_plies, *_ = question
        open_count = self.rules.squares - (attacker | defender).bit_count()
        nodes = movers_best = 0
        while True:
            score = max(open_count + 1 - plies, 1)  # the attacker's, for a win in those plies
            if attacker_moves:
                found = self.null_window(attacker, defender, score, most_nodes - nodes, stop)
            else:
                found = self.null_window(defender, attacker, 1 - score, most_nodes - nodes, stop)
            nodes += found.nodes
            if found.bound is None:
                untried = self._without_twins(found.untried, attacker, defender)
                return Reply(None, plies, movers_best, nodes, EVERYWHERE, untried)
            attackers_bound = found.bound if attacker_moves else -found.bound
            wins = attackers_bound >= score
            if wins == attacker_moves:
                movers_best = found.move
            # The bound may say more than was asked.
            shown = (
                open_count + 1 - attackers_bound if wins else open_count - max(attackers_bound, 0)
            )
            shown -= (shown - plies) % 2
            if wins or max(shown, plies) >= most_plies:
                return Reply(wins, shown, movers_best, nodes, EVERYWHERE)
            plies = shown + 2

    def _without_twins(self, squares: bytes, attacker: int, defender: int) -> bytes:
        """On a board that is its own mirror image, the first of each pair of moves."""
        mirror = self.rules.symmetries[-1]
        if not squares or (image(attacker, mirror), image(defender, mirror)) != (
            attacker,
            defender,
        ):
            return squares
        return bytes(s for place, s in enumerate(squares) if mirror[s] not in squares[:place])
