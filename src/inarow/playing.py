"""A game between any two players, people included."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from inarow.game.position import Position, Result, as_position, mover
from inarow.game.rules import Square, read_square, square_name
from inarow.players import TRAPPERS, choices, choices_of, read_player

Person = Callable[[Position], Square]
"""Answers with a square, "undo" or "quit"."""


@dataclass(frozen=True)
class Game:
    start: Position
    moves: tuple[str, ...] = ()

    @property
    def position(self) -> Position:
        return self.start.play(*self.moves)

    @property
    def result(self) -> Result | None:
        return self.position.result


def play(
    position: Position | str,
    x: str | int | Person = "perfect",
    o: str | int | Person = "perfect",
    *,
    against: str | int = "novice",
    seed: int | None = None,
    on_change: Callable[[Game], None] = lambda game: None,
) -> Game:
    """Plays until the game ends or a person quits. The same `seed` repeats a game.

    A named player draws one of its choices at random. A function stands for a person: it gets the
    position and answers with a square, "undo" or "quit". `on_change` sees each move and each undo.
    """
    game, random = Game(as_position(position)), Random(seed)
    sides = {"X": x, "O": o}
    people = {mark: side for mark, side in sides.items() if callable(side)}
    names = {mark: str(side).strip().lower() for mark, side in sides.items() if not callable(side)}
    players = {mark: read_player(name, against, live=True) for mark, name in names.items()}
    for name in names.values():  # a whole solve, or a refusal, comes before the first move
        choices(game.start, "perfect" if name in TRAPPERS else name)
    undo_points: list[Game] = []
    while not (now := game.position).result:
        if mover(now) in players:
            square = random.choice(choices_of(players[mover(now)], now))
        elif (answer := people[mover(now)](now)) == "quit":
            break
        elif answer == "undo":
            on_change(game := undo_points.pop() if undo_points else game)
            continue
        else:
            square = square_name(now.rules, read_square(now.rules, answer))
            undo_points.append(game)
        on_change(game := Game(game.start, (*game.moves, square)))
    return game
