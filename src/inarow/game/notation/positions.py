"""From a written board to the parts of a position: its rules, its marks, and who began."""

from typing import NamedTuple

from inarow.errors import InputError
from inarow.game.marks import Mark, read_mark
from inarow.game.notation.cells import Clues
from inarow.game.notation.reading import read_board
from inarow.game.rule_options import RuleOptions
from inarow.game.rules import Rules

_X_AS_BITS = str.maketrans("XO.", "100")
_O_AS_BITS = str.maketrans("XO.", "010")


class Parts(NamedTuple):
    rules: Rules
    first: Mark
    x: int
    o: int
    clues: Clues


def read_parts(board: object, options: RuleOptions, first: str | None) -> Parts:
    if hasattr(board, "__dlpack__"):  # any library's tensor
        from inarow.game.tensors import as_array

        board = as_array(board, "the board")
    rows, clues = read_board(board, options.size)
    rules = options.rules((len(rows), len(rows[0])))
    last_square_first = "".join(rows)[::-1]
    x = int(last_square_first.translate(_X_AS_BITS), 2)
    o = int(last_square_first.translate(_O_AS_BITS), 2)
    if first is None:
        first = _who_began(rules, x, o, clues)
    return Parts(rules, read_mark("first", first), x, o, clues)


def check_caption(clues: Clues, turn: Mark | None) -> None:
    if clues.turn and turn not in (clues.turn, None):
        raise InputError(f"the caption says that {clues.turn} is to move, but {turn} is")


def _who_began(rules: Rules, x: int, o: int, clues: Clues) -> str:
    """X, unless the marks or a caption show that O did."""
    lead = x.bit_count() - o.bit_count()
    if lead < 0 or (lead == 0 and rules.lines_held(x)):
        clues.assumed.append("O was taken to have begun, as the marks allow nothing else.")
        return "O"
    if lead == 0 and clues.turn and not rules.lines_held(o):
        return clues.turn
    return "X"
