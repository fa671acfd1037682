"""How a search wants its effort spread over the goals. It changes the time, and no answer."""

from inarow.engine.search.agenda import Goal, Tactic
from inarow.engine.search.question import Question
from inarow.engine.search.scores import MOVER

SHORT_PLIES = 10
"""A short win is found far sooner by asking for one. Past this, the outcome comes first."""
PRICE_OF_A_LONG_CLIMB = 8
PRICE_OF_AN_ENDING = 2
PRICE_OF_HALVING = 16
PRICE_OF_THE_LESS_LIKELY_SIDE = 16
PRICE_OF_A_CLIMB = 64


class Pace:
    """This one suits games whose wins come early: it looks for them from the soonest on."""

    tactics: tuple[Tactic, ...] = Tactic.CLIMB, Tactic.OUTCOME
    """Those of the first goals."""
    after_a_win = Tactic.HALVE
    seconds_alone = 0.005
    """How long it works before it starts any thread. Most positions are done by then."""
    attack_decay, defense_decay = 4, 16
    """In a proof that is split in jobs, a move gets so many times less than the one before it."""

    def __init__(self, first_nodes: int = 400) -> None:
        self.first_nodes = first_nodes

    def price(self, goal: Goal, question: Question) -> float:
        """What one of the goal's nodes counts for. A dearer goal gets fewer."""
        least, _ = goal.subject.interval(goal.side)
        if goal.tactic is Tactic.HALVE:
            return PRICE_OF_HALVING
        if least > 0:
            return PRICE_OF_AN_ENDING
        if goal.tactic is Tactic.CLIMB and question.plies > SHORT_PLIES:
            return PRICE_OF_A_LONG_CLIMB
        return 1

    def delay(self, goal: Goal) -> int:
        """How many nodes the others get before the goal gets any."""
        return 0


class LateEndings(Pace):
    """With gravity and in misere most wins come late, by zugzwang. So it asks for the outcome, and
    then for ever sooner wins. The player who is to move there is asked about first."""

    tactics = Tactic.OUTCOME, Tactic.DESCEND, Tactic.CLIMB
    after_a_win = Tactic.DESCEND
    seconds_alone = 0.001

    def price(self, goal: Goal, question: Question | None) -> float:
        if goal.tactic is Tactic.CLIMB:
            return PRICE_OF_A_CLIMB
        is_to_move = (goal.side == MOVER) != goal.subject.is_a_move
        _, rivals_most = goal.subject.interval(-goal.side)
        return 1 if is_to_move or rivals_most <= 0 else PRICE_OF_THE_LESS_LIKELY_SIDE

    def delay(self, goal: Goal) -> int:
        return int(self.first_nodes * (self.price(goal, None) - 1))
