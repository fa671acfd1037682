"""Two shortcuts for a long board, whose ends hardly touch. Each proves one answer, never the other.

. . . # # # # # # # # # . . . .     A win: the attacker keeps to a window, so the attacks
. . . # # # # # # # # # . . . .     that fail are refuted on a small board. The defender
. . . # # # # # # # # # . . . .     may still play anywhere.

A A A A A A B B B B B B             A defense: the defender answers in the half where the
A A A A A A B B B B B B             attacker played. A line counts in the half that has most
A A A A A A B B B B B B             of it, as if the attacker owned the rest.
"""

from functools import cache

from inarow.engine.search.question import Shortcut
from inarow.game.masks import mask_of
from inarow.game.rules import Rules

MOST_OF_THE_BOARD = 0.9
SHARE_FILLED = 2 / 3
"""Of the window, by the last move of a win that is looked for. Both were found by trial."""


@cache
def shortcuts_for(rules: Rules) -> list[Shortcut]:
    """Those that the board is long enough to gain by."""
    length = max(rules.rows, rules.cols)
    shortcuts = []
    width = 2 * rules.k + 1
    if width <= MOST_OF_THE_BOARD * length:
        window = _stretch(rules, (length - width) // 2, width)
        last_move = round(SHARE_FILLED * window.bit_count())
        shortcuts.append(Shortcut(answer_that_counts=True, window=window, last_move=last_move))
    if length // 2 >= rules.k:
        shortcuts.append(Shortcut(answer_that_counts=False, part=_stretch(rules, 0, length // 2)))
    return shortcuts


def _stretch(rules: Rules, first: int, width: int) -> int:
    """The squares of so many columns, or rows if the board is the taller, as a mask."""

    def place(square: int) -> int:
        row, col = divmod(square, rules.cols)
        return col if rules.cols > rules.rows else row

    return mask_of(s for s in range(rules.squares) if first <= place(s) < first + width)
