"""Rates a policy exactly, by one pass over every position, from the full board back.

Each position carries the policy's chances to win and to lose from there, for each side that it may
play and each opponent. They are the mean of its moves' chances, under the weights of whoever moves.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from inarow.analysis.arrays import value_arrays
from inarow.errors import InputError, LimitError, quoted
from inarow.game.boards import (
    MOST_OPEN_TO_LIST,
    Array,
    Boards,
    cells_for,
    has_line,
    open_squares_of,
    reachable,
)
from inarow.game.marks import OTHER, Mark, mover_after, read_mark
from inarow.game.position import Position
from inarow.game.rules import FREE_PLAY, Rules
from inarow.game.sight import SIGHTS
from inarow.game.tensors import as_array
from inarow.game.value_arrays import MoveValues, row_max
from inarow.judging.rate.rating import OPPONENTS, RatedSide, Rating, Results, Slip
from inarow.machine import require, usable_threads
from inarow.progress import report
from inarow.threads import in_threads

BATCH_BOARDS = 8192
MOST_SLIPS = 20
BYTES_A_POSITION = 110
DIGITS = 12
WIN, LOSS = 0, 1
"""Chances are [position, the policy's side, opponent, WIN or LOSS]."""
SIDES: dict[Mark, int] = {"X": 0, "O": 1}

Policy = Callable[[Array], Any]


class _Batch(NamedTuple):
    at: Array
    """Its places in the level."""
    boards: Boards
    weights: Array
    """[board, square], as the policy gave them"""


@dataclass
class _Sums:
    positions: int = 0
    best: float = 0.0
    sound: float = 0.0
    dropped: float = 0.0
    without_a_move: int = 0
    slips: list[Slip] = field(default_factory=list)

    def add(self, other: "_Sums") -> None:
        for name in "positions", "best", "sound", "dropped", "without_a_move":
            setattr(self, name, getattr(self, name) + getattr(other, name))
        self.slips = _worst(self.slips + other.slips)


def rate(policy: Policy, rules: Rules = Rules(), *, first: str = "X") -> Rating:  # noqa: B008
    """The policy gets int8 [N, rows, cols], 1 for its own marks and -1 for the other's, and returns
    weights [N, squares]. It is called in this thread, once for each position that can arise."""
    start = Position(rules, read_mark("first", first))
    rules.require("rating a policy", FREE_PLAY)
    if rules.squares > MOST_OPEN_TO_LIST:
        raise LimitError(
            f"a rating covers every position, and so up to {MOST_OPEN_TO_LIST} squares: "
            "on a larger board, hold the policy to evaluate on a sample"
        )
    remedy = ("take a smaller board",) * 2
    require(3**rules.squares // 4 * BYTES_A_POSITION, "rating a policy", remedy)
    levels = list(reachable(start))
    sums = {mark: _Sums() for mark in SIDES}
    done = 0
    total = sum(len(level.x) for level in levels)
    places = _BoardIndex(rules)
    chances: Array = np.zeros((0, 2, len(OPPONENTS), 2))
    while levels:
        level = _RatedLevel(start, len(levels) - 1, levels.pop(), places, chances)
        done += len(level.boards.x) - len(level.going_on)
        for batch_sums in in_threads(level.back_up, level.batches(policy), usable_threads()):
            sums[level.player].add(batch_sums)
            report("Rating the policy", done := done + batch_sums.positions, total)
        chances = level.chances
        places.note(level.boards)
    return _rating(rules, chances[0], sums)


class _BoardIndex:
    """Each board's place in its level, by its number in base 3."""

    def __init__(self, rules: Rules) -> None:
        self._places = np.zeros(3**rules.squares, np.int32)
        self._powers = 3 ** np.arange(rules.squares)
        self._sums = np.zeros(1, np.intp)
        for power in self._powers:
            self._sums = np.concatenate([self._sums, self._sums + power])

    def note(self, boards: Boards) -> None:
        self._places[self._numbers(boards)] = np.arange(len(boards.x))

    def after(self, boards: Boards, player: Mark, moves: Array) -> Array:
        steps = self._powers * (1 + SIDES[player])
        return self._places.take(self._numbers(boards)[:, None] + steps.take(moves))

    def _numbers(self, boards: Boards) -> Array:
        numbers: Array = self._sums[boards.x] + 2 * self._sums[boards.o]
        return numbers


class _RatedLevel:
    def __init__(
        self, start: Position, marks: int, boards: Boards, places: _BoardIndex, later: Array
    ):
        self._start = start
        self._marks = marks
        self._places = places
        self._later = later
        self.boards = boards
        self.player = mover_after(start.first, marks)
        rules = start.rules
        self.chances = np.zeros((len(boards.x), *later.shape[1:]))
        made = has_line(rules, boards.marks_of(OTHER[self.player]))
        winner = rules.line_winner(OTHER[self.player])
        self.chances[made, SIDES[winner], :, WIN] = self.chances[
            made, SIDES[OTHER[winner]], :, LOSS
        ] = 1
        self.going_on = np.flatnonzero(~made & (marks < rules.squares))

    def batches(self, policy: Policy) -> Iterator[_Batch]:
        rules = self._start.rules
        for top in range(0, len(self.going_on), BATCH_BOARDS):
            boards = self.boards.select(at := self.going_on[top : top + BATCH_BOARDS])
            cells = cells_for(
                rules, boards.marks_of(self.player), boards.marks_of(OTHER[self.player])
            )
            yield _Batch(at, boards, _as_weights(policy(cells), len(at), rules))

    def back_up(self, batch: _Batch) -> _Sums:
        self._refuse_bad_weights(batch)
        by_square = value_arrays(self._start.rules, self._start.first, batch.boards)
        moves = open_squares_of(by_square.legal)
        values = MoveValues(*(each[by_square.legal].reshape(moves.shape) for each in by_square))
        given = batch.weights[by_square.legal].reshape(moves.shape)
        kept = _row_sum(given)
        lost = _row_sum(batch.weights * ~by_square.legal)
        own = _shares(given + (kept == 0)[:, None])

        # [board, move, side, opponent, WIN or LOSS]
        later = self._later.take(self._places.after(batch.boards, self.player, moves), axis=0)
        us = SIDES[self.player]
        them = SIDES[OTHER[self.player]]
        best = values.best()
        novice = values.seen_up_to(self._marks + SIGHTS["novice"]).best()
        weights = np.stack([own, _shares(best), _shares(novice), _shares(values.legal)], axis=1)
        means = (weights @ later.reshape(*moves.shape, -1)).reshape(len(moves), 4, *later.shape[2:])
        chances = means[:, 0].copy()
        for opponent in 1, 2, 3:
            chances[:, them, opponent] = means[:, opponent, them, opponent]
        exploited = later[:, :, them, 0]
        gain = (exploited[..., LOSS] - exploited[..., WIN]).round(DIGITS)
        # Of the moves that gain as much, the exploiter takes the one that wins the most.
        wins = np.where(gain == row_max(gain)[:, None], exploited[..., LOSS], -1)
        chances[:, them, 0] = exploited[np.arange(len(moves)), wins.argmax(axis=1)]
        self.chances[batch.at, us] = chances[:, us]
        self.chances[batch.at, them] = chances[:, them]

        costs = own * (values.of_positions()[0][:, None] - values.outcome)
        return _Sums(
            len(moves),
            float((own * best).sum()),
            len(moves) - float(own[costs > 0].sum()),
            float((lost / np.where(lost, kept + lost, 1)).sum()),
            int((kept == 0).sum()),
            self._slips(batch.boards, moves, costs, best),
        )

    def _slips(self, boards: Boards, moves: Array, costs: Array, best: Array) -> list[Slip]:
        rules = self._start.rules
        totals = _row_sum(costs).round(DIGITS)
        return [
            Slip(
                self._position(boards, at),
                float(totals[at]),
                rules.square_name(moves[at, costs[at].argmax()]),
                rules.square_names(moves[at, best[at]]),
            )
            for at in np.argpartition(-totals, min(MOST_SLIPS, len(totals) - 1))[:MOST_SLIPS]
            if totals[at]
        ]

    def _refuse_bad_weights(self, batch: _Batch) -> None:
        if not (is_fine := (batch.weights >= 0) & (batch.weights < np.inf)).all():
            at, square = np.argwhere(~is_fine)[0]
            raise InputError(
                f"the policy gave the weight {batch.weights[at, square]} on "
                f"{self._position(batch.boards, at).board}: if those are logits, take their softmax"
            )

    def _position(self, boards: Boards, at: int) -> Position:
        return Position(
            self._start.rules, self._start.first, x=int(boards.x[at]), o=int(boards.o[at])
        )


def _as_weights(answer: Any, boards: int, rules: Rules) -> Array:
    wanted = (
        f"a policy returns weights of the shape [{boards}, {rules.squares}] for {boards} boards"
    )
    given = as_array(answer, "the policy's weights")
    try:
        weights = given.astype(float)
    except (TypeError, ValueError):
        raise InputError(f"{wanted}, not {quoted(answer)}") from None
    if weights.shape not in ((boards, rules.squares), (boards, rules.rows, rules.cols)):
        raise InputError(f"{wanted}, not {list(weights.shape)}")
    return weights.reshape(boards, -1)


def _row_sum(array: Array) -> Array:
    sums: Array = array @ np.ones(array.shape[1])
    return sums


def _shares(weights: Array) -> Array:
    shares: Array = weights / _row_sum(weights)[:, None]
    return shares


def _worst(slips: list[Slip]) -> list[Slip]:
    return sorted(slips, key=lambda slip: (-slip.cost, slip.position.moves_played))[:MOST_SLIPS]


def _rating(rules: Rules, chances: Array, sums: dict[Mark, _Sums]) -> Rating:
    sides = {}
    both = _Sums()
    for mark, own in sums.items():
        both.add(own)
        against = {
            opponent: Results(*(abs(round(each, DIGITS)) for each in (win, 1 - win - loss, loss)))
            for opponent, (win, loss) in zip(OPPONENTS, chances[SIDES[mark]].tolist(), strict=True)
        }
        rates = (
            round(each / own.positions, DIGITS) if own.positions else 1.0
            for each in (own.best, own.sound)
        )
        sides[mark] = RatedSide(own.positions, next(rates), next(rates), against)
    # What the game's value gives one side it takes from the other, so the mean needs no value.
    exploitability = abs(round(float((chances[:, 0, LOSS] - chances[:, 0, WIN]).mean()), DIGITS))
    dropped = round(both.dropped / both.positions, DIGITS)
    return Rating(rules, exploitability, sides, tuple(both.slips), dropped, both.without_a_move)
