"""Puts questions to the C. c/binding.c is the other side of these calls."""

from enum import IntFlag
from struct import Struct
from typing import TYPE_CHECKING, Any

from inarow.engine import native
from inarow.engine.search.question import Question, Reply
from inarow.engine.solvers.needs.transpositions import TranspositionTable
from inarow.engine.solvers.solver import Pairs
from inarow.game.rules import Rules

if TYPE_CHECKING:
    from inarow.game.boards import Array

BUSY_BYTES = 8 * 4096
HISTORY_BYTES = (2 + 65) * 64 * 2
"""As in c/search.h."""
MISERE_NODES_FOR_ONE = 3
"""Most of its nodes store nothing, so its table fills more slowly."""
_ASKED = Struct("QQ QQqqqQQq")
"""The place of `stop`, the question, and its nodes."""
_REPLY = Struct("qqQqQ65p")
_NODES = Struct("q")
PAIRS = Struct("?129p")


class Pruning(IntFlag):
    """The kinds of pruning that only save time, as in c/search.h. Tests switch each one off."""

    PAIRING = 1
    CHAINS = 2
    ZONES = 4
    FORKS = 8
    SYMMETRY = 16
    TABLE = 32
    DOMINANCE = 64
    COUNTING = 128
    HISTORY = 256


IN_MISERE_ONLY = Pruning.DOMINANCE | Pruning.COUNTING | Pruning.HISTORY
IN_NORMAL_PLAY_ONLY = Pruning.CHAINS | Pruning.ZONES | Pruning.FORKS


def pruning_for(rules: Rules) -> Pruning:
    return ~(IN_NORMAL_PLAY_ONLY if rules.misere else IN_MISERE_ONLY)


class BaseProver:
    """Each call releases the GIL, and any number of threads may make them at once."""

    def __init__(
        self,
        rules: Rules,
        table: TranspositionTable,
        threads: int = 1,
        off: Pruning | None = None,
        instructions: str | None = None,
    ) -> None:
        self._rules = rules
        self._table = table
        self._busy = bytearray(BUSY_BYTES if threads > 1 else 0)
        """Where threads on one question say which moves they are at."""
        self._history = bytearray(HISTORY_BYTES if rules.misere else 0)
        game = native.game_of(rules, instructions)
        self._setting = native.packed(game, off or 0, self._busy, self._history)


class CProver(BaseProver):
    """For boards of up to 64 squares."""

    def ask(self, question: Question, most_nodes: int, stop: bytearray) -> Reply:
        reply = self._ask_once(question, most_nodes, stop)
        if question.part and reply.wins is False:  # the rest of the board must hold too
            rest = self._rules.legal(question.part)
            second = self._ask_once(question._replace(part=rest), most_nodes, stop)
            reply = second._replace(nodes=reply.nodes + second.nodes)
        self._grow_for(reply.nodes)
        return reply

    def value_boards(
        self, marks: "Array", most_nodes: int, stop: bytearray
    ) -> "tuple[Array, Array]":
        """[board, square] -> the ending move, negative for a loss; and [board] -> whether all of
        those are proven. `marks` is [board, the mover's and the other's]. Each gets the nodes."""
        import numpy as np

        marks = np.ascontiguousarray(marks, np.uint64)
        endings = np.zeros((len(marks), self._rules.squares), np.int8)
        is_settled = np.zeros(len(marks), bool)
        [nodes] = self._call(
            "needs_value_boards", _NODES, stop, marks, most_nodes, endings, is_settled
        )
        self._grow_for(nodes)
        return endings, is_settled

    def pair_up(self, attacker: int, defender: int) -> Pairs | None:
        """A pairing that stops the attacker, if one is found."""
        is_found, squares = self._call("needs_pair_up", PAIRS, bytearray(1), attacker, defender)
        return sorted(zip(squares[::2], squares[1::2], strict=True)) if is_found else None

    def _grow_for(self, nodes: int) -> None:
        self._table.grow_for(nodes // MISERE_NODES_FOR_ONE if self._rules.misere else nodes)

    def _ask_once(self, question: Question, most_nodes: int, stop: bytearray) -> Reply:
        memory, place = self._table.memory_and_place  # the memory must outlive the call
        asked = _ASKED.pack(native.address_of(stop), len(stop), *question, most_nodes)
        answer, *rest = native.call_with("needs_ask", _REPLY, self._setting + place + asked)
        del memory
        return Reply(native.ANSWERS[answer], *rest)

    def _call(self, function: str, result: Struct, stop: bytearray, *rest: Any) -> tuple[Any, ...]:
        return native.call(function, result, self._setting, self._table.memory, stop, *rest)
