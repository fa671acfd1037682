"""The chances of each move against a player of limited sight: by the sweep, or the plain pass."""

from inarow.engine.plain_pass.reach import require_reach
from inarow.game.chance import Chances
from inarow.game.position import Position
from inarow.game.rules import FREE_PLAY


def chances_by_move(position: Position, sight: int, live: bool = False) -> dict[int, Chances]:
    """[legal square] -> its chances. For a `live` game, a long wait is refused."""
    from inarow.engine.plain_pass.traps import chances_from_a_pass
    from inarow.engine.solvers.sweep.traps import WITHOUT_TRAPS, chances_from_a_sweep

    if position.rules.variations <= FREE_PLAY:
        return chances_from_a_sweep(position, sight, live)
    work = "finding traps"
    require_reach(position, work, WITHOUT_TRAPS)
    return chances_from_a_pass(position, sight, work, WITHOUT_TRAPS)
