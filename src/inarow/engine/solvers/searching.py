"""A search as a solver. It answers one kind of question, and gets the rest from here: the ledger,
the rounds, books, threads and the cluster."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterator
from enum import Enum, auto
from functools import partial
from math import inf
from typing import TYPE_CHECKING

from inarow import machine
from inarow.budget import Budget
from inarow.engine import limits
from inarow.engine.request import Request, Want
from inarow.engine.search.agenda import Agenda, BookReader, Goal
from inarow.engine.search.findings import Findings, replies_on_the_same_board
from inarow.engine.search.ledger import Ledger
from inarow.engine.search.pace import Pace
from inarow.engine.search.question import Prover, Shortcut
from inarow.engine.search.rounds import Rounds
from inarow.engine.solvers.solver import Offer, Refusal, Solver
from inarow.engine.storage.folder import has_a_book
from inarow.game.bounds import Proven
from inarow.game.position import Position, open_count
from inarow.game.rules import Rules

if TYPE_CHECKING:
    from inarow.engine.level import Level, Piece

LEAST_BYTES = 1 << 20
MORE_MEMORY = "allow more with --memory", "allow more"


class TableUse(Enum):
    """Which transposition table a prover gets."""

    SHARED = auto()
    """The process's own, so that a question starts from what earlier ones found."""
    OWN = auto()
    """A fresh one, for work that repeats."""
    SMALL = auto()
    """A fresh one that takes no time to clear, for a moment's work."""
    VAST = auto()
    """A fresh one that may grow to gigabytes, for the proof of a whole game."""


class Search(Solver):
    sure_open = 0
    """With so many open squares or fewer, it is sure to finish."""
    row_nodes: int
    """What one position of a large sample may take."""
    pace = Pace()
    uses_threads = False
    proves_whole_games = False
    """If so, its replies say which moves are left to try, so that a proof can be split in jobs."""
    guesses_outlooks = False
    """If so, a reply that splits also says how promising the attack looks."""

    @abstractmethod
    def prover(self, rules: Rules, threads: int = 1, table: TableUse = TableUse.SHARED) -> Prover:
        """What answers its questions. So many threads may work on one question at once."""

    def nodes_a_second(self, rules: Rules) -> int:
        """About its pace on one core. It turns a default time into nodes, for work that repeats."""
        return 1_000_000

    def may_solve(self, rules: Rules) -> bool:
        """False where no time that anyone has would prove the empty board."""
        return not rules.is_wide

    def favors_the_second_player(self, rules: Rules) -> bool:
        """A guess at the empty board. If that player's win is proven first, it settles both."""
        return False

    def job_prover(self, rules: Rules, table: TableUse = TableUse.VAST) -> Prover:
        """What runs the jobs of a whole game's proof."""
        return self.prover(rules, table=table)

    def search_level(self, level: Level, nodes_a_board: int) -> Iterator[Piece]:
        """The values of the boards that so many nodes settle, on every core and with one table."""
        return iter(())

    def nodes_in_a_batch(self, level: Level) -> int:
        """What one board may take, before it is worth a search of its own."""
        return self.row_nodes

    def apply_theorems(self, ledger: Ledger, want: Want) -> None:
        """Records what its theory says before any search."""

    def shortcuts(self, rules: Rules) -> list[Shortcut]:
        return []

    def book_reader(self, rules: Rules, findings: Findings) -> BookReader:
        """What the findings of a long proof say of a position's questions."""
        return lambda attacker, defender: partial(replies_on_the_same_board, rules, findings)

    def findings_for(self, position: Position) -> Findings:
        """Those of the books that may bear on the position."""
        rules = position.rules
        if open_count(position) < limits.LEAST_OPEN_FOR_A_BOOK or not has_a_book(rules):
            return {}
        from inarow.engine.storage import book

        return book.read_or_warn(rules)

    # The rest is the same for every search.

    def offer(self, request: Request) -> Offer | Refusal:
        # It would start each later position afresh, so any sweep is better for those.
        is_one_of_many = request.want is Want.ALL_THAT_FOLLOW
        seconds = inf if is_one_of_many else self.seconds_for(request.position)
        return Offer(seconds, lambda: self.prove(request))

    def is_sure_of(self, position: Position) -> bool:
        return open_count(position) <= self.sure_open

    def seconds_for(self, position: Position) -> float:
        return limits.SECONDS_FOR_A_SURE_SEARCH if self.is_sure_of(position) else inf

    def usual_seconds(self, position: Position) -> float:
        """For every move, to weigh a batch against a sweep."""
        return self.seconds_for(position)

    def prove(
        self, request: Request, findings: Findings | None = None, threads: int | None = None
    ) -> Proven:
        """What the request's budget proves, going on from these findings or else the book's."""
        position, want, budget, sight = request
        if findings is None and sight is None:
            findings = self.findings_for(position)
        agenda = self.agenda(request, findings)
        goals = agenda.goals(self.pace.tactics)
        if sight is None and want is not Want.SAFETY:
            goals = agenda.goals_by(self.shortcuts(position.rules)) + goals
        return self._work_on(agenda, goals, budget, threads)

    def prove_by_shortcuts(self, request: Request, threads: int | None) -> Proven:
        agenda = self.agenda(request)
        goals = agenda.goals_by(self.shortcuts(request.position.rules))
        return self._work_on(agenda, goals, request.budget, threads)

    def agenda(self, request: Request, findings: Findings | None = None) -> Agenda:
        """It starts from what the rules, the theorems and the findings say."""
        ledger = Ledger(request.position, request.sight)
        self.apply_theorems(ledger, request.want)
        agenda = Agenda(ledger, request.want)
        if findings:
            agenda.learn(self.book_reader(ledger.rules, findings))
        return agenda

    def prove_level(self, level: Level) -> Iterator[Piece]:
        budget = level.budget
        if budget.repeats and (budget.is_given or not self.is_sure_of(level.example)):
            return iter(())  # which boards a shared table settles would vary
        nodes = min(self.nodes_in_a_batch(level), level.seconds * self.nodes_a_second(level.rules))
        return self.search_level(level, int(nodes))

    def prover_within(self, rules: Rules, budget: Budget, threads: int = 1) -> Prover:
        """One with the process's table, or with the budget's own if that repeats."""
        if not budget.repeats:
            return self.prover(rules, threads)
        table = TableUse.SMALL if budget.nodes_left <= self.row_nodes else TableUse.OWN
        return budget.own((rules, table), lambda: self.prover(rules, table=table))

    def has_book_move(self, position: Position) -> bool:
        """Whether the book proves the outcome with a move that keeps it, or the second player's
        defense.

        Earlier boards are left out. Their defense still holds after a poor attack, but by then
        there may be a win to look for.
        """
        marks = position.moves_played
        later = {
            board: each
            for board, each in self.findings_for(position).items()
            if board.marks >= marks
        }
        if not later:
            return False
        proven = self.agenda(Request(position, Want.OUTCOME), later).proven()
        sure = {move.least.outcome for move in proven.moves.values()} - {"loss"}
        is_a_defense = marks % 2 and not position.rules.variations
        return bool(sure) if is_a_defense else proven.position.outcome in sure

    def _work_on(
        self, agenda: Agenda, goals: list[Goal], budget: Budget, threads: int | None
    ) -> Proven:
        machine.require(LEAST_BYTES, "searching", MORE_MEMORY)
        is_alone = budget.repeats or not self.uses_threads
        threads = 1 if is_alone else threads or machine.usable_threads()
        prover = self.prover_within(agenda.ledger.rules, budget, threads)
        Rounds(agenda, goals, prover, self.pace, budget).run(threads)
        return agenda.proven()
