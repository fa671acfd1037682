"""A player is a function from a position to its choices."""

import logging
from collections.abc import Callable, Mapping
from functools import partial

from inarow.chances import Style, chances_by_move
from inarow.engine.census import games_by_move
from inarow.engine.lookup import move_values
from inarow.errors import LimitError
from inarow.game.position import Position, as_position, open_squares
from inarow.game.rules import square_name
from inarow.game.sight import SIGHTS, as_seen, read_sight
from inarow.game.value import OUTCOME_RANK, merit

Player = Callable[[Position], list[int]]

TRAPPERS: dict[str, Style] = {"trap": "safe", "gamble": "gamble"}
MOST_SLOTS_IN_A_LIVE_GAME = 200_000_000
"""Enough for all of 4x5, or any 18 open squares."""

_log = logging.getLogger("inarow")


def choices(
    position: Position | str, player: str | int = "perfect", *, against: str | int = "novice"
) -> tuple[str, ...]:
    """The squares that a player may choose, by column and then by row.

    A player is "perfect", "odds", "trap", "gamble", "random", "novice", "club", or how many moves
    it sees ahead. `against` is the opponent that "trap" and "gamble" assume.
    """
    return choices_of(read_player(player, against), as_position(position))


def choices_of(player: Player, position: Position) -> tuple[str, ...]:
    if position.result:
        return ()
    by_column = sorted(player(position), key=lambda square: (square % position.rules.cols, square))
    return tuple(square_name(position.rules, square) for square in by_column)


def read_player(name: str | int, against: str | int, live: bool = False) -> Player:
    """In a `live` game, "trap" and "gamble" play perfectly while they are out of reach."""
    key, sight = str(name).strip().lower(), read_sight(against)
    if key in TRAPPERS:
        return _LiveTrapper(key, sight) if live else partial(trapping, TRAPPERS[key], sight)
    named: dict[str, Player] = {"perfect": perfect, "odds": _odds}
    known = [*named, *TRAPPERS, *SIGHTS]
    return named.get(key) or partial(with_sight, read_sight(name, "a player", known))


def perfect(position: Position) -> list[int]:
    return with_sight(position.rules.squares, position)


def _odds(position: Position) -> list[int]:
    games = games_by_move(position)
    return _highest({square: (tally.wins + tally.draws,) for square, tally in games.items()})


def with_sight(sight: int, position: Position) -> list[int]:
    if sight == 0:  # needs no solve, so it plays on any board
        return open_squares(position)
    horizon = position.moves_played + sight
    values = move_values(position)
    return _highest({square: merit(as_seen(value, horizon)) for square, value in values.items()})


def trapping(
    style: Style, sight: int, position: Position, most_slots: int | None = None
) -> list[int]:
    chances, values = chances_by_move(position, sight, most_slots), move_values(position)
    return _highest(
        {
            square: (
                OUTCOME_RANK[value.outcome] if style == "safe" else 0,
                *chances[square].of(style).appeal,
                *merit(value),
            )
            for square, value in values.items()
        }
    )


class _LiveTrapper:
    def __init__(self, name: str, sight: int) -> None:
        self._name, self._sight, self._has_said_so = name, sight, False

    def __call__(self, position: Position) -> list[int]:
        try:
            return trapping(TRAPPERS[self._name], self._sight, position, MOST_SLOTS_IN_A_LIVE_GAME)
        except LimitError:
            squares = perfect(position)
        if not self._has_said_so:
            self._has_said_so = True
            _log.info(
                "%s is out of reach this early, and plays perfectly until it is in reach",
                self._name,
            )
        return squares


def _highest(worth: Mapping[int, tuple[float, ...]]) -> list[int]:
    top = max(worth.values())
    return [square for square in worth if worth[square] == top]
