"""Which questions would prove more of what is wanted, and what their replies prove."""

from collections.abc import Callable, Iterable, Sequence
from enum import IntEnum, auto
from typing import NamedTuple

from inarow.engine.request import Want
from inarow.engine.search.ledger import Ledger, Subject
from inarow.engine.search.question import Question, Reply, Shortcut
from inarow.engine.search.scores import MOVER, OPPONENT
from inarow.game.bounds import Proven

BookReader = Callable[[int, int], Callable[[Question], Iterable[Reply]]]
"""From the attacker's and the defender's marks in a position: what a book says to a question."""


class Tactic(IntEnum):
    OUTCOME = auto()
    """Does the side win at all?"""
    CLIMB = auto()
    """Does it win as soon as is not ruled out? If not, a move later? A yes is the exact value."""
    HALVE = auto()
    """It wins: does it by halfway? While the exact move is out of reach, this gives a bound."""
    DESCEND = auto()
    """It wins: does it a move sooner than is proven? A no is the exact value."""


class Goal(NamedTuple):
    """To prove or refute one side's win. It takes a series of questions."""

    subject: Subject
    side: int
    tactic: Tactic | Shortcut


class Agenda:
    def __init__(self, ledger: Ledger, want: Want) -> None:
        self.ledger = ledger
        self.nodes = 0
        self._want = Want.ALL if want is Want.ALL_THAT_FOLLOW else want
        self._dead_ends = set[Goal]()
        self._count_contenders()

    def goals(self, tactics: Sequence[Tactic]) -> list[Goal]:
        """Those to begin with."""
        sides = [OPPONENT] if self._want is Want.SAFETY else [MOVER, OPPONENT]
        return [
            Goal(subject, side, tactic)
            for tactic in tactics
            for subject in self._subjects()
            if subject.least < subject.most
            for side in sides
        ]

    def goals_by(self, shortcuts: Sequence[Shortcut]) -> list[Goal]:
        """Those that these shortcuts could reach. A defense is looked for after each move too."""
        position, *moves = self._subjects()
        goals = []
        for shortcut in shortcuts:
            goals.append(Goal(position, MOVER, shortcut))
            if not shortcut.answer_that_counts:
                goals += [Goal(move, OPPONENT, shortcut) for move in moves]
        return goals

    def question(self, goal: Goal) -> Question | None:
        """What to ask now, or None if no answer would be of use."""
        subject, side, tactic = goal
        least, most = subject.interval(side)
        is_decided = most <= max(least, 0)
        if is_decided or not self._matters(subject) or goal in self._dead_ends:
            return None
        if not (span := self._scores_to_try(goal)):
            return None
        ledger = self.ledger
        own = ledger.own | 1 << subject.squares[0] if subject.is_a_move else ledger.own
        attacker, defender = (own, ledger.others) if side == MOVER else (ledger.others, own)
        attacker_moves = (side == MOVER) != subject.is_a_move
        plies = ledger.scores.plies_to(span[0], subject.is_a_move)
        most_plies = ledger.scores.plies_to(span[1], subject.is_a_move)
        question = Question(attacker, defender, attacker_moves, plies, most_plies)
        if isinstance(tactic, Shortcut):
            return question._replace(window=tactic.window, part=tactic.part)
        return question

    def record(self, goal: Goal, asked: Question, reply: Reply) -> None:
        subject, side, tactic = goal
        self.nodes += reply.nodes
        if isinstance(tactic, Shortcut) and reply.wins not in (None, tactic.answer_that_counts):
            self._dead_ends.add(goal)
            return
        scores = self.ledger.scores
        score = scores.score_in(reply.plies, subject.is_a_move)
        if reply.wins:
            self.ledger.record(subject, side, score, reply.move)
        # A climb that got past its first question has ruled out the wins before its last.
        if reply.wins is False or reply.plies > asked.plies:
            best_left = score - 2 if reply.wins is False else score
            self.ledger.record(subject, -side, -scores.or_draw(side, best_left), reply.move)
        self._count_contenders()

    def learn(self, book: BookReader) -> None:
        """Takes what a book says of the position and its moves. It is not for a player's sight."""
        own, others = self.ledger.own, self.ledger.others
        for side, replies_to in (MOVER, book(own, others)), (OPPONENT, book(others, own)):
            for subject in self.ledger.position, *self.ledger.moves:
                goal = Goal(subject, side, Tactic.OUTCOME)
                if asked := self.question(goal):
                    for reply in replies_to(asked):
                        self.record(goal, asked._replace(plies=reply.plies), reply)

    def proven(self) -> Proven:
        ledger = self.ledger
        moves = {square: ledger.bounds(move) for move in ledger.moves for square in move.squares}
        settled = all(
            subject.least == subject.most or not self._matters(subject)
            for subject in [ledger.position, *ledger.moves]
        )
        in_order = dict(sorted(moves.items()))
        return Proven(ledger.bounds(ledger.position), in_order, settled, self.nodes)

    def _subjects(self) -> list[Subject]:
        if self._want in (Want.SAFETY, Want.OUTCOME, Want.VALUE):
            return [self.ledger.position]
        return [self.ledger.position, *self.ledger.moves]

    def _scores_to_try(self, goal: Goal) -> tuple[int, int] | None:
        """The side's scores that the question goes through: the highest, then down to the last."""
        subject, side, tactic = goal
        least, most = subject.interval(side)
        latest = self.ledger.scores.latest_win[side]
        if tactic is Tactic.CLIMB:
            last = max(least + 2, latest) if least > 0 else latest
            if self._want is not Want.ALL and side == MOVER:
                last = max(last, self.ledger.position.least)  # a lower score is no best move
            return most, last
        if tactic is Tactic.HALVE:
            halfway = least + (most - least) // 4 * 2
            return (halfway, halfway) if least > 0 and most - least > 4 else None
        if tactic is Tactic.DESCEND:
            return (least + 2, least + 2) if least > 0 else None
        if least > 0:
            return None
        if isinstance(tactic, Shortcut) and tactic.last_move is not None:
            score = self.ledger.scores.of_a_win_by(side, tactic.last_move)
            return (score, score) if latest <= score <= most else None
        return latest, latest

    def _matters(self, subject: Subject) -> bool:
        """Whether knowing more of it would add to what is wanted."""
        want, position = self._want, self.ledger.position
        if want is Want.ALL:
            return True
        if want is Want.SAFETY:
            return subject is position and subject.least < 0 <= subject.most
        if want is Want.OUTCOME:
            return subject is position and subject.least <= 0 <= subject.most
        if want is Want.VALUE:
            return subject is position
        if want is Want.CHOICES and self._contenders == 1:
            return False
        return subject.most >= position.least

    def _count_contenders(self) -> None:
        """The moves that are best, or may yet be."""
        if self._want is Want.CHOICES:
            least = self.ledger.position.least
            self._contenders = sum(move.most >= least for move in self.ledger.moves)
