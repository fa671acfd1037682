"""The three searches on needs, as solvers."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from inarow.engine import limits
from inarow.engine.native import instructions_in_use
from inarow.engine.request import Want
from inarow.engine.search.agenda import BookReader
from inarow.engine.search.findings import Findings
from inarow.engine.search.ledger import Ledger
from inarow.engine.search.question import Prover, Shortcut
from inarow.engine.solvers.needs import theorems
from inarow.engine.solvers.needs.in_c import CProver
from inarow.engine.solvers.needs.in_python import MisereProver, NormalProver
from inarow.engine.solvers.needs.long_boards import shortcuts_for
from inarow.engine.solvers.needs.near_findings import NearFindings
from inarow.engine.solvers.needs.transpositions import table_for
from inarow.engine.solvers.searching import Search, TableUse
from inarow.engine.solvers.solver import Pairs
from inarow.game.position import Position, open_count
from inarow.game.rules import FREE_PLAY, Rules

if TYPE_CHECKING:
    from inarow.engine.level import Level, Piece


class _OnNeeds(Search):
    knows = FREE_PLAY

    def apply_theorems(self, ledger: Ledger, want: Want) -> None:
        if ledger.rules.misere:
            return
        theorems.threats_must_be_blocked(ledger)
        if want is not Want.SAFETY:  # that wants a move, and this theorem names none
            theorems.a_strategy_can_be_stolen(ledger)

    def book_reader(self, rules: Rules, findings: Findings) -> BookReader:
        if rules.misere:
            return super().book_reader(rules, findings)
        return lambda attacker, defender: NearFindings(rules, findings, attacker, defender).replies


class _InC(_OnNeeds):
    uses_threads = True

    def prover(self, rules: Rules, threads: int = 1, table: TableUse = TableUse.SHARED) -> Prover:
        return CProver(rules, table_for(table), threads).ask

    def prove_level(self, level: Level) -> Iterator[Piece]:
        from inarow.engine.solvers.needs.levels import search_level

        return search_level(level, self.nodes_in_a_batch(level.example))

    def nodes_in_a_batch(self, position: Position) -> int:
        """What one board may take, before it is worth a sweep or a search of its own."""
        return self.row_nodes


class ZoneSearch(_InC):
    """Normal play, with threats, pairings and relevance zones."""

    knows = frozenset()
    sure_open = limits.SURE_OPEN_FOR_THE_ZONE_SEARCH
    row_nodes = limits.ROW_NODES_FOR_THE_ZONE_SEARCH
    proves_whole_games = True

    def takes(self, rules: Rules) -> bool:
        return super().takes(rules) and bool(instructions_in_use())

    def shortcuts(self, rules: Rules) -> list[Shortcut]:
        return shortcuts_for(rules)

    def find_pairing(self, rules: Rules, attacker: int, defender: int) -> Pairs | None:
        return CProver(rules, table_for(TableUse.SHARED)).pair_up(attacker, defender)


class MisereSearch(_InC):
    """Misere, to a depth: for short wins, late positions and the players with sight."""

    row_nodes = limits.ROW_NODES_FOR_THE_MISERE_SEARCH

    def takes(self, rules: Rules) -> bool:
        return rules.misere and super().takes(rules) and bool(instructions_in_use())

    def nodes_in_a_batch(self, position: Position) -> int:
        like_a_sweep: int = 3 ** open_count(position) // limits.SLOTS_A_NODE
        return min(self.row_nodes + like_a_sweep, limits.ROW_NODES_FOR_THE_ZONE_SEARCH)


class PythonSearch(_OnNeeds):
    """Both kinds of play, where the C was not built."""

    def prover(self, rules: Rules, threads: int = 1, table: TableUse = TableUse.SHARED) -> Prover:
        return (MisereProver(rules) if rules.misere else NormalProver(rules)).ask
