"""The fool's mate: which move to choose against an imperfect opponent, and why it works."""

from dataclasses import dataclass
from typing import Any

from inarow.drawing.text import percent
from inarow.engine import chances_by_move
from inarow.game.chance import Chance, Style
from inarow.game.marks import OTHER, Mark
from inarow.game.position import Position, after, mover
from inarow.game.sight import name_of_sight
from inarow.game.value import OUTCOME_RANK, Value, describe, reversed_value
from inarow.playing.players import Pick, perfect, trapping, values_by_square, with_sight


@dataclass(frozen=True)
class Trap:
    player: Mark
    """Who sets it."""
    line: tuple[str, ...]
    """The moves from here, ours first, up to the one that sets the trap."""
    reply: str
    """Looks fine to the opponent, and throws away its outcome."""
    value: Value
    """Ours, after that reply."""
    finish: tuple[str, ...]
    """Perfect play from there to the end."""
    looks_fine: tuple[str, ...]
    """All of the opponent's choices after the line."""
    falls: tuple[str, ...]
    """Those of them that go as wrong as `reply`."""
    holds: tuple[str, ...]
    """The replies that would have kept its outcome."""

    def __str__(self) -> str:
        opponent = OTHER[self.player]
        ending = describe(self.value, self.player)
        finish = f": {' '.join(self.finish)}" if self.finish else ""
        rest = [square for square in self.looks_fine if square not in self.falls + self.holds]
        draws = f", and {' '.join(rest)} would turn its win into a draw" if rest else ""
        return (
            f"After {' '.join(self.line)}, {opponent}'s reply {self.reply} looks fine, but then "
            f"{'it is only a draw' if self.value.outcome == 'draw' else ending}"
            f"{finish}. "
            f"Of the replies that look fine to {opponent}, {len(self.falls)} in "
            f"{len(self.looks_fine)} go wrong{draws}. Only {' '.join(self.holds)} would have held."
        )

    def to_dict(self) -> dict[str, Any]:
        return {
            "player": self.player,
            "line": list(self.line),
            "reply": self.reply,
            "value": self.value._asdict(),
            "finish": list(self.finish),
            "looks_fine": list(self.looks_fine),
            "falls": list(self.falls),
            "holds": list(self.holds),
            "text": str(self),
        }


@dataclass(frozen=True)
class Plan:
    """The best that one style can do."""

    squares: tuple[str, ...]
    chance: Chance
    trap: Trap | None
    """None where the opponent is lost anyway, or will not go wrong."""

    def to_dict(self) -> dict[str, Any]:
        return {"squares": list(self.squares), "trap": self.trap and self.trap.to_dict()}


def plan(position: Position, style: Style, sight: int) -> Plan:
    squares = Pick(trapping(style, sight, position)).names(position)
    chance = _chance(position, style, sight)
    has_hope = chance.win > 0 or (chance.loss < 1 and _outcome_rank(position) < 0)
    trap = _trap(position, style, sight, for_a_win=chance.win > 0) if has_hope else None
    return Plan(squares, chance, trap)


def advice(safe: Plan, gamble: Plan, sight: int) -> str:
    """One sentence: the move to choose, and what a gamble would gain and risk."""
    risk = f"loses {percent(safe.chance.loss)}" if safe.chance.loss else "never loses"
    sentence = (
        f"Against {name_of_sight(sight)}, play {safe.squares[0]}: "
        f"it wins {percent(safe.chance.win)} of games and {risk}"
    )
    if gamble.chance == safe.chance:
        return f"{sentence}, and a gamble would gain nothing."
    where = "later on" if gamble.squares[0] == safe.squares[0] else f"on {gamble.squares[0]}"
    gain = percent(gamble.chance.win - safe.chance.win).replace("%", " points")
    return (
        f"{sentence}; a gamble {where} would win {percent(gamble.chance.win)} ({gain} more) "
        f"and lose {percent(gamble.chance.loss)}."
    )


def _chance(position: Position, style: Style, sight: int) -> Chance:
    return chances_by_move(position, sight)[trapping(style, sight, position)[0]].of(style)


def _outcome_rank(position: Position) -> int:
    return max(OUTCOME_RANK[value.outcome] for value in values_by_square(position).values())


def _trap(position: Position, style: Style, sight: int, for_a_win: bool) -> Trap | None:
    """Follows the most promising line until one of the opponent's choices goes wrong."""
    line: list[str] = []
    while not position.result:
        line.append(Pick(trapping(style, sight, position)).names(position)[0])
        position = position.play(line[-1])
        if position.result or (rank := _outcome_rank(position)) < 0:
            return None
        values = values_by_square(position)
        replies = with_sight(sight, position, None).squares
        wrong_below = 0 if for_a_win else rank
        if falls := [s for s in replies if OUTCOME_RANK[values[s].outcome] < wrong_below]:
            return _sprung(position, line, replies, falls)
        going_on = {s: following for s in replies if not (following := after(position, s)).result}
        reply = max(going_on, key=lambda s: _chance(going_on[s], style, sight).appeal)
        line.append(position.rules.square_name(reply))
        position = going_on[reply]
    return None


def _sprung(position: Position, line: list[str], replies: list[int], falls: list[int]) -> Trap:
    """The opponent is to move, and takes the first of `falls`."""
    names = position.rules.square_names
    values = values_by_square(position)
    rank = _outcome_rank(position)
    theirs = values[falls[0]]
    return Trap(
        player=OTHER[mover(position)],
        line=tuple(line),
        reply=names(falls)[0],
        value=reversed_value(theirs),
        finish=_perfect_line(after(position, falls[0])),
        looks_fine=names(replies),
        falls=names(falls),
        holds=names([square for square in values if OUTCOME_RANK[values[square].outcome] == rank]),
    )


def _perfect_line(position: Position) -> tuple[str, ...]:
    if position.result:
        return ()
    square = perfect(position, None).names(position)[0]
    return square, *_perfect_line(position.play(square))
