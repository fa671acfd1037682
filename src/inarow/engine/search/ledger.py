"""What is proven of a position and its moves: for each, an interval of scores that only narrows.

    loses soonest         latest  draw  latest           wins soonest
         |---------------[---------+---------------]----------|
                       least                     most

It knows the rules, and that a position is worth what its best move is. All else it is told.
"""

from dataclasses import dataclass

from inarow.engine.search.scores import MOVER, OPPONENT, Scores, value_of_score
from inarow.game.bounds import Bounds
from inarow.game.position import Position, sides, twin_squares


@dataclass(eq=False)
class Subject:
    """A move and its symmetric twins, or with no squares the position itself."""

    squares: tuple[int, ...]
    least: int
    most: int

    @property
    def is_a_move(self) -> bool:
        return bool(self.squares)

    def interval(self, side: int) -> tuple[int, int]:
        """The least and the most, as that side's own scores."""
        return (self.least, self.most) if side == MOVER else (-self.most, -self.least)

    def raise_to(self, side: int, score: int) -> None:
        """The side gets at least this score of its own."""
        if side == MOVER:
            self.least = max(self.least, score)
        else:
            self.most = min(self.most, -score)


class Ledger:
    def __init__(self, position: Position, sight: int | None = None) -> None:
        self.rules = position.rules
        self.own, self.others = sides(position)
        self.scores = Scores(position, sight)
        self.position = Subject((), -self.scores.highest, self.scores.highest)
        self.moves = [self._from_the_rules(twins) for twins in twin_squares(position)]
        self.reconcile()

    def record(self, subject: Subject, side: int, score: int, move: int = 0) -> None:
        """The side gets at least this score. If that is the mover's in the position itself, `move`
        is a mask of a move that gets it, or 0 if any does."""
        before = subject.least, subject.most
        subject.raise_to(side, score)
        if subject is self.position and side == MOVER:
            for each in self.moves:
                if not move or any(move >> square & 1 for square in each.squares):
                    each.raise_to(MOVER, score)
        if (subject.least, subject.most) != before:
            self.reconcile()

    def reconcile(self) -> None:
        """Makes the position's interval and its moves' agree."""
        position = self.position
        position.least = max(position.least, max([move.least for move in self.moves]))
        highest = max([move.most for move in self.moves])
        if highest <= position.most:
            position.most = highest
        else:
            for move in self.moves:
                move.most = min(move.most, position.most)

    def bounds(self, subject: Subject) -> Bounds:
        return Bounds(
            value_of_score(self.rules, subject.least), value_of_score(self.rules, subject.most)
        )

    def _from_the_rules(self, twins: tuple[int, ...]) -> Subject:
        scores = self.scores
        ending = self.rules.ending(self.own, self.others, twins[0])
        if ending is not None:
            return Subject(twins, ending * scores.highest, ending * scores.highest)
        least = -scores.soonest_after_a_quiet_move(OPPONENT)
        return Subject(twins, least, scores.soonest_after_a_quiet_move(MOVER))
