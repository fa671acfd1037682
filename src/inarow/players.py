"""A player is a function from a position to its choices."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeVar

from inarow.engine.census import games_by_move
from inarow.engine.lookup import move_values
from inarow.game.position import Position, as_position, open_squares
from inarow.game.rules import square_name
from inarow.game.sight import SIGHTS, as_seen, read_sight
from inarow.game.value import merit

Player = Callable[[Position], list[int]]
Worth = TypeVar("Worth", int, tuple[int, int])


def choices(position: Position | str, player: str | int = "perfect") -> tuple[str, ...]:
    """The squares that a player may choose, by column and then by row.

    A player is "perfect", "odds", "random", "novice", "club", or how many moves it sees ahead.
    """
    return choices_of(read_player(player), as_position(position))


def choices_of(player: Player, position: Position) -> tuple[str, ...]:
    if position.result:
        return ()
    by_column = sorted(player(position), key=lambda square: (square % position.rules.cols, square))
    return tuple(square_name(position.rules, square) for square in by_column)


def read_player(name: str | int) -> Player:
    named: dict[str, Player] = {"perfect": _perfect, "odds": _odds}
    if player := named.get(str(name).strip().lower()):
        return player
    return partial(_with_sight, read_sight(name, "a player", [*named, *SIGHTS]))


def _perfect(position: Position) -> list[int]:
    return _with_sight(position.rules.squares, position)


def _odds(position: Position) -> list[int]:
    games = games_by_move(position)
    return _highest({square: tally.wins + tally.draws for square, tally in games.items()})


def _with_sight(sight: int, position: Position) -> list[int]:
    if sight == 0:  # needs no solve, so it plays on any board
        return open_squares(position)
    horizon = position.moves_played + sight
    values = move_values(position)
    return _highest({square: merit(as_seen(value, horizon)) for square, value in values.items()})


def _highest(worth: Mapping[int, Worth]) -> list[int]:
    top = max(worth.values())
    return [square for square in worth if worth[square] == top]
