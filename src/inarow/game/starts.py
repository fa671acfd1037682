"""Where a game starts and how it goes on, from what was typed in a command or an address."""

from collections.abc import Iterable
from dataclasses import replace

from inarow.game.marks import read_mark
from inarow.game.notation.moves import assumed_of, read_moves
from inarow.game.position import Position
from inarow.game.rule_options import RuleOptions
from inarow.game.rules import Square


def read_start(board: str | None, options: RuleOptions, first: str | None, moves: str) -> Position:
    """The position before the moves, with what was assumed of both. No board is the empty one."""
    if board is None:
        start = Position(options.rules(), read_mark("first", first or "X"))
    else:
        start = Position.parse(board, first=first, **options.as_keywords())
    return replace(start, assumed=start.assumed + assumed_of(read_moves(moves)))


def named_moves(start: Position, moves: Iterable[Square]) -> list[str]:
    """Moves, as text or a list, by their usual names."""
    rules = start.rules
    return [rules.square_name(rules.read_square(move)) for move in read_moves(moves)]
