"""A value as one number, so that a search's bounds can be compared and halved.

A score is for the player to move: 0 for a draw, else 1 + the squares left open at the end, and
negative for a loss. So a sooner win is a higher score. With 5 open squares in normal play:

    the game ends in so many plies    1    2    3    4    5    never
    score                             5   -4    3   -2    1    0
"""

from inarow.game.position import Position, open_count
from inarow.game.rules import Rules
from inarow.game.value import Value, value_ending

MOVER, OPPONENT = 1, -1
"""A side is the sign of the scores that are its wins."""


class Scores:
    """Those that one position can have. With a `sight`, a later ending counts as a draw."""

    def __init__(self, position: Position, sight: int | None) -> None:
        self._past_the_end = position.rules.squares + 1
        self.highest = open_count(position)
        """Of a game that the next move ends. Each later move takes one off."""
        self._ender = position.rules.line_worth
        """The side that wins if the next move completes a line."""
        lowest_in_sight = max(1, self.highest + 1 - (sight or self.highest))
        self.latest_win = {
            side: lowest_in_sight + (self.soonest_win(side) - lowest_in_sight) % 2
            for side in (MOVER, OPPONENT)
        }
        """[side] -> its lowest winning score. A side's wins are two apart, as turns alternate."""

    def soonest_win(self, side: int) -> int:
        return self.highest if side == self._ender else self.highest - 1

    def soonest_after_a_quiet_move(self, side: int) -> int:
        """The side's best score if the next move does not end the game."""
        soonest = self.soonest_win(side)
        return self.or_draw(side, soonest - 2 if soonest == self.highest else soonest)

    def or_draw(self, side: int, score: int) -> int:
        """The side's score, or 0 if a win so late does not exist or is out of sight."""
        return score if score >= self.latest_win[side] else 0

    def plies_to(self, score: int, after_a_move: bool) -> int:
        """How many moves from the position, or from after a move, end a game with this score."""
        return self.highest - score + (0 if after_a_move else 1)

    def score_in(self, plies: int, after_a_move: bool) -> int:
        """The reverse."""
        return self.highest - plies + (0 if after_a_move else 1)

    def of_a_win_by(self, side: int, move: int) -> int:
        """The side's score for a win on the move with this number, or on the next."""
        score = self._past_the_end - move
        return score - (self.soonest_win(side) - score) % 2


def value_of_score(rules: Rules, score: int) -> Value:
    if score == 0:
        return value_ending(0)
    ends_on = rules.squares + 1 - abs(score)
    return value_ending(ends_on if score > 0 else -ends_on)
