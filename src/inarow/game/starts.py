"""Where a game starts and how it goes on, from what was typed in a command or an address."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from inarow.game.marks import read_mark
from inarow.game.notation.moves import assumed_of, read_moves
from inarow.game.position import Position
from inarow.game.rule_options import RuleOptions, assumed_of_size
from inarow.game.rules import Rules, Square


def read_start(board: str | None, options: RuleOptions, first: str | None, moves: str) -> Position:
    """The position before the moves, with what was assumed of both. No board is the empty one."""
    if board is None:
        rules = options.rules()
        start = Position(rules, read_mark("first", first or "X"), assumed=assumed_of_size(rules))
    else:
        start = Position.parse(board, first=first, **options.as_keywords())
    return replace(start, assumed=start.assumed + assumed_of(read_moves(moves)))


def named_moves(start: Position, moves: Iterable[Square]) -> list[str]:
    """The names of the squares that these moves, as text or a list, put their marks on."""
    rules = start.rules
    taken = start.x | start.o
    names = []
    for move in _one_by_one(rules, read_moves(moves)):
        square = rules.read_move(move, taken)
        taken |= 1 << square
        names.append(rules.square_name(square))
    return names


def _one_by_one(rules: Rules, moves: list[Square]) -> Iterator[Square]:
    for move in moves:
        if rules.moves_may_run_together and isinstance(move, str) and move.isdigit():
            yield from move
        else:
            yield move
