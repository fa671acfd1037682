"""A position in; every move's value and games out."""

from dataclasses import asdict, dataclass
from functools import cache
from html import escape
from typing import Any, TypedDict

from inarow.analysis.moves import Move, chance_table, in_words, move_table
from inarow.drawing.html import table_as_html
from inarow.engine import (
    DEFAULT_SECONDS,
    Job,
    Wait,
    Want,
    chances_by_move,
    expected_wait,
    games_by_move,
    prove,
)
from inarow.errors import out_of_time
from inarow.game.bounds import Bounds, Span
from inarow.game.chance import Chances
from inarow.game.numbers import time_limit
from inarow.game.position import Position, as_position, mover, status
from inarow.game.sight import name_of_sight, read_sight
from inarow.game.value import Games, Outcome, merit
from inarow.machine import allowing
from inarow.playing.players import pick_from
from inarow.playing.traps import Plan, advice, plan
from inarow.progress import Deadline, if_done_in


@dataclass(frozen=True)
class Analysis:
    """All of it is from the side of the player to move. A finished game has no moves."""

    position: Position
    outcome: Outcome | None
    ends_on: int | None
    games: Games | None
    moves: tuple[Move, ...]
    """Every legal move, best first."""
    against: int | None = None
    """The sight of the opponent that the chances and the plans assume."""
    safe: Plan | None = None
    gamble: Plan | None = None
    possible: tuple[Outcome, ...] = ()
    ends_between: Span | None = None
    suggested: str | None = None
    """The square that `perfect` would play now. Unless that move is `best`, it is a guess."""

    @property
    def complete(self) -> bool:
        """Whether every move's outcome and ending move is proven."""
        return all(move.value for move in self.moves)

    @property
    def chances(self) -> Chances | None:
        """The best that each style allows."""
        return Chances(self.safe.chance, self.gamble.chance) if self.safe and self.gamble else None

    @property
    def advice(self) -> str | None:
        """Which move to choose against that opponent, in one sentence."""
        if self.safe and self.gamble and self.against is not None:
            return advice(self.safe, self.gamble, self.against)
        if self.moves and self.against is not None:
            return f"The chances against {name_of_sight(self.against)} were not found in time."
        return None

    @property
    def best_moves(self) -> tuple[str, ...]:
        return tuple(move.square for move in self.moves if move.best)

    @property
    def verdict(self) -> str:
        """The answer in one sentence."""
        if not self.moves:
            return f"Game over: {status(self.position)}."
        if self.outcome == "draw":
            return "Perfect play draws."
        if self.ends_on:
            return f"{in_words(self, mover(self.position))} with perfect play."
        if self.outcome or len(self.possible) == 2:
            return f"{in_words(self, mover(self.position))}."
        return "The outcome is not proven."

    def to_dict(self) -> dict[str, Any]:
        document: dict[str, Any] = {
            "rules": self.position.rules.to_dict(),
            "board": self.position.board,
            "assumed": list(self.position.assumed),
            "turn": self.position.turn,
            "result": self.position.result,
            "outcome": self.outcome,
            "ends_on": self.ends_on,
            "games": self.games and asdict(self.games),
            "complete": self.complete,
            "possible": list(self.possible),
            "ends_between": self.ends_between and list(self.ends_between),
            "suggested": self.suggested,
            "moves": [move.to_dict() for move in self.moves],
        }
        if self.against is None:
            return document
        plans = {"safe": self.safe, "gamble": self.gamble}
        return document | {
            "moves": [{"chances": None} | move for move in document["moves"]],
            "against": self.against,
            "chances": self.chances and asdict(self.chances),
            "advice": self.advice,
            **{style: plan and plan.to_dict() for style, plan in plans.items()},
        }

    def _repr_html_(self) -> str:
        parts = [f"<p><b>{escape(self.verdict)}</b></p>", self.position._repr_html_()]
        if self.moves:
            parts.append(table_as_html(move_table(self.moves, self.position)))
        if self.advice:
            parts.append(f"<p>{escape(self.advice)}</p>")
        if self.chances:
            parts.append(table_as_html(chance_table(self.moves, self.position)))
        return "".join(parts)


def analyze(
    position: Position | str,
    *,
    games: bool | None = None,
    against: str | int | None = None,
    seconds: float | None = None,
    memory: int | str | None = None,
) -> Analysis:
    """Who wins and on which move, and the value of every open square.

    Games are counted up to 20 open squares, unless `games` says otherwise. With `against`
    ("random", "novice", "club", or a sight in moves) it adds the chances of beating that opponent.
    With `seconds` it gives what is proven, counted and found by then. Without, it proves all or
    raises LimitError.
    """
    position = as_position(position)
    sight = None if against is None else read_sight(against)
    seconds = time_limit(seconds)
    with allowing(memory):
        if position.result:
            return Analysis(position, None, None, None, (), sight)
        if games is None:
            games = expected_wait(Job.GAMES, position) is Wait.MOMENT
        analysis = _analysis(position, games, sight, seconds)
    if seconds is None and not analysis.complete:
        raise out_of_time(f"not every move was proven in {DEFAULT_SECONDS:g} s", analysis)
    return analysis


def _analysis(
    position: Position, games: bool, sight: int | None, seconds: float | None
) -> Analysis:
    # What can be refused comes first. The values always get a share of the time.
    deadline = Deadline(seconds)
    traps = None if sight is None else if_done_in(seconds, lambda: _traps(position, sight))
    chances, safe, gamble = traps or ({}, None, None)
    tallies = if_done_in(deadline.seconds_left(), lambda: games_by_move(position)) if games else {}
    tallies = tallies or {}
    proven = prove(position, Want.ALL, seconds and deadline.seconds_left(at_least=seconds / 4))
    best = proven.best

    def preference(square: int) -> tuple[float, ...]:
        """By the outcomes that are left, then the ending moves, the chances and the games."""
        least = merit(proven.moves[square].least)
        most = merit(proven.moves[square].most)
        appeal = chances[square].safe.appeal if chances else ()
        wins = tallies[square].wins if tallies else 0
        return least[0] + most[0], *least, *most, *appeal, wins

    moves = tuple(
        Move(
            position.rules.square_name(square),
            *divmod(square, position.rules.cols),
            **_fields_of(proven.moves[square]),
            best=square in best,
            games=tallies.get(square),
            chances=chances.get(square),
        )
        for square in sorted(proven.moves, key=preference, reverse=True)
    )
    return Analysis(
        position,
        **_fields_of(proven.position),
        games=sum(tallies.values(), Games(0, 0, 0)) if tallies else None,
        moves=moves,
        against=sight,
        safe=safe,
        gamble=gamble,
        suggested=pick_from(position, proven).names(position)[0],
    )


def _traps(position: Position, sight: int) -> tuple[dict[int, Chances], Plan, Plan]:
    chances = chances_by_move(position, sight)
    return chances, plan(position, "safe", sight), plan(position, "gamble", sight)


class _AnalysisFields(TypedDict):
    outcome: Outcome | None
    ends_on: int | None
    possible: tuple[Outcome, ...]
    ends_between: Span | None


@cache
def _fields_of(bounds: Bounds) -> _AnalysisFields:
    return _AnalysisFields(
        outcome=bounds.outcome,
        ends_on=bounds.value.ends_on if bounds.value else None,
        possible=bounds.possible,
        ends_between=bounds.ends_between,
    )
