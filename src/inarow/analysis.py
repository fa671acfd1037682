"""A position in; every move's value and games out."""

from dataclasses import asdict, dataclass
from typing import Any

from inarow.engine.census import games_by_move
from inarow.engine.lookup import move_values
from inarow.engine.subgame import Subgame
from inarow.game import drawing
from inarow.game.position import Position, as_position, mover, open_squares, status
from inarow.game.rules import square_name
from inarow.game.value import Games, Outcome, Value, describe, merit

MOST_OPEN_TO_COUNT_BY_DEFAULT = 20


@dataclass(frozen=True)
class Move:
    """An open square, and what playing there is worth to the player to move."""

    square: str
    row: int
    col: int
    outcome: Outcome
    ends_on: int | None
    best: bool
    games: Games | None

    @property
    def value(self) -> Value:
        return Value(self.outcome, self.ends_on)


@dataclass(frozen=True)
class Analysis:
    """All of it is from the side of the player to move. A finished game has no moves."""

    position: Position
    outcome: Outcome | None
    ends_on: int | None
    games: Games | None
    moves: tuple[Move, ...]
    """Every open square, best first."""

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
        return f"{describe(self.moves[0].value, mover(self.position))} with perfect play."

    def to_dict(self) -> dict[str, Any]:
        return {
            "rules": self.position.rules.to_dict(),
            "board": self.position.board,
            "turn": self.position.turn,
            "result": self.position.result,
            "outcome": self.outcome,
            "ends_on": self.ends_on,
            "games": self.games and asdict(self.games),
            "moves": [asdict(move) for move in self.moves],
        }

    def _repr_html_(self) -> str:
        table = drawing.table_as_html(move_table(self)) if self.moves else ""
        return f"<p><b>{self.verdict}</b></p>{self.position._repr_html_()}{table}"


def analyze(position: Position | str, *, games: bool | None = None) -> Analysis:
    """Who wins and on which move, and the value of every open square.

    Games are counted up to 20 open squares, unless `games` says otherwise.
    """
    position = as_position(position)
    if position.result:
        return Analysis(position, None, None, None, ())
    if games is None:
        games = len(open_squares(position)) <= MOST_OPEN_TO_COUNT_BY_DEFAULT
    values = move_values(position)
    tallies = games_by_move(position) if games else {}
    best = max(values.values(), key=merit)
    moves = [
        Move(
            square_name(position.rules, square),
            *divmod(square, position.rules.cols),
            *value,
            best=value == best,
            games=tallies.get(square),
        )
        for square, value in values.items()
    ]
    moves.sort(key=_preference, reverse=True)
    total = sum(tallies.values(), Games(0, 0, 0)) if games else None
    return Analysis(position, *best, total, tuple(moves))


def _preference(move: Move) -> tuple[float, ...]:
    return *merit(move.value), move.games.wins if move.games else 0


def alike(analysis: Analysis) -> list[tuple[str, Move]]:
    """The moves, best first, with those that are the same by symmetry named together."""
    rules = analysis.position.rules
    orbits = {orbit[0]: orbit for orbit in Subgame.of(analysis.position).orbits()}
    return [
        (" ".join(square_name(rules, square) for square in orbit), move)
        for move in analysis.moves
        if (orbit := orbits.get(move.row * rules.cols + move.col))
    ]


def move_table(analysis: Analysis) -> list[list[str]]:
    """The moves as people read them, under a header."""
    header = ["", "Square", "Value"] + ["Wins", "Losses", "Draws", "Advantage"] * bool(
        analysis.games
    )
    rows = [header]
    for squares, move in alike(analysis):
        row = ["best" * move.best, squares, describe(move.value, mover(analysis.position))]
        if games := move.games:
            row += [f"{games.wins:,}", f"{games.losses:,}", f"{games.draws:,}", games.advantage]
        rows.append(row)
    return rows
