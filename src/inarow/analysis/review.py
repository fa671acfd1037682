"""Looks back over a game: what each move was worth, and which ones changed the outcome."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

from inarow.engine import DEFAULT_SECONDS, Job, Wait, Want, expected_wait, prove
from inarow.game.marks import Mark
from inarow.game.notation.moves import choices_in_words, move_in_words
from inarow.game.numbers import time_limit
from inarow.game.position import Position, as_position, mover
from inarow.game.rules import Square
from inarow.game.starts import named_moves
from inarow.game.value import Value, describe, reversed_value
from inarow.machine import allowing
from inarow.progress import Deadline


@dataclass(frozen=True)
class ReviewedMove:
    """Both values are for the player who made the move."""

    move: int
    player: Mark
    square: str
    before: Value
    after: Value
    best_moves: tuple[str, ...]
    by_column: bool = False
    """Whether its text names the moves by their columns, as with gravity."""

    @property
    def changed_outcome(self) -> bool:
        return self.before.outcome != self.after.outcome

    def __str__(self) -> str:
        place = move_in_words(self.square, self.by_column)
        played = f"Move {self.move}, {self.player} {'in' if self.by_column else 'at'} {place}"
        after = describe(self.after, self.player)
        if not self.changed_outcome:
            return f"{played}, kept the outcome ({after})."
        return (
            f"{played}, threw away the {self.before.outcome} ({after}). "
            f"Better: {choices_in_words(self.best_moves, self.by_column)}."
        )

    def to_dict(self) -> dict[str, Any]:
        return {
            "move": self.move,
            "player": self.player,
            "square": self.square,
            "before": self.before._asdict(),
            "after": self.after._asdict(),
            "best_moves": list(self.best_moves),
            "changed_outcome": self.changed_outcome,
            "text": str(self),
        }


def review(
    position: Position | str,
    moves: Iterable[Square],
    *,
    seconds: float | None = None,
    memory: int | str | None = None,
) -> tuple[ReviewedMove, ...]:
    """Judges the moves played from a position, from the last one back, within `seconds` in all.

    The early moves that the time does not reach are left out. Without `seconds` a game that is sure
    to be answered is judged in full, and any other gets ten.
    """
    start = as_position(position)
    seconds = time_limit(seconds)
    squares = named_moves(start, moves)
    *positions, end = accumulate(squares, Position.play, initial=start)
    with allowing(memory):
        if squares and seconds is None and expected_wait(Job.VALUES, start) <= Wait.LONG:
            prove(start, Want.OUTCOME)  # if that takes a sweep, it serves the later positions too
            deadline = Deadline(None)
        else:
            deadline = Deadline(seconds or DEFAULT_SECONDS)
        return tuple(_backward(positions, squares, end, deadline))[::-1] if squares else ()


def _backward(
    positions: list[Position], squares: list[str], end: Position, deadline: Deadline
) -> Iterator[ReviewedMove]:
    following = prove(end, Want.VALUE, deadline.seconds_left()).position.value
    for before, square in zip(reversed(positions), reversed(squares), strict=True):
        if not following:
            return
        proven = prove(before, Want.BEST, deadline.seconds_left())
        if not (proven.settled and (value := proven.position.value)):
            return
        best = before.rules.square_names(proven.best)
        after = reversed_value(following)
        number = before.moves_played + 1
        yield ReviewedMove(number, mover(before), square, value, after, best, before.rules.gravity)
        following = value
