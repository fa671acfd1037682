"""The gravity search as a solver."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from inarow.engine import limits
from inarow.engine.search.findings import Findings
from inarow.engine.search.pace import LateEndings
from inarow.engine.search.question import Prover
from inarow.engine.solvers.gravity.in_c import GravityProver
from inarow.engine.solvers.gravity.opening_book import findings_after
from inarow.engine.solvers.gravity.tables import tables_for
from inarow.engine.solvers.searching import Search, TableUse
from inarow.game.position import Position, open_count
from inarow.game.rules import Rules

if TYPE_CHECKING:
    from inarow.engine.level import Level, Piece

SEARCHES_A_COLUMN = 4


class _GravityPace(LateEndings):
    attack_decay, defense_decay = 16, 32  # its first move is right about nine times in ten


class GravitySearch(Search):
    knows = frozenset({"gravity", "misere"})
    pace = _GravityPace(first_nodes=30_000)
    row_nodes = 5_000_000
    uses_threads = True
    proves_whole_games = True

    def takes(self, rules: Rules) -> bool:
        return rules.gravity and super().takes(rules)

    def nodes_a_second(self, rules: Rules) -> int:
        return 5_000_000

    def is_sure_of(self, position: Position) -> bool:
        rules = position.rules
        if rules.cols > limits.MOST_COLUMNS_TO_BE_SURE:
            return open_count(position) <= limits.SURE_OPEN_WITH_MANY_COLUMNS
        if rules.misere:
            return open_count(position) <= limits.SURE_OPEN_WITH_GRAVITY_IN_MISERE
        is_small = rules.squares <= limits.SURE_SQUARES_WITH_GRAVITY
        return is_small or open_count(position) <= limits.SURE_OPEN_WITH_GRAVITY

    def favors_the_second_player(self, rules: Rules) -> bool:
        """With even rows it can follow, and with even columns there is no middle one to take."""
        return not rules.misere and rules.rows % 2 == rules.cols % 2 == 0

    def prover(self, rules: Rules, threads: int = 1, table: TableUse = TableUse.SHARED) -> Prover:
        return GravityProver(rules, tables_for(rules, table), threads).ask

    def findings_for(self, position: Position) -> Findings:
        own, shipped = super().findings_for(position), findings_after(position)
        return {**own, **shipped} if shipped else own

    def search_level(self, level: Level, nodes_a_board: int) -> Iterator[Piece]:
        from inarow.engine.solvers.gravity.levels import search_boards

        if level.budget.is_given:  # the nodes are for each search, and a column takes a few
            nodes_a_board //= SEARCHES_A_COLUMN * level.rules.cols
        return search_boards(level, nodes_a_board)
