"""The chances of each move against a player of limited sight."""

from inarow.game.chance import Chances
from inarow.game.position import Position
from inarow.game.rules import FREE_PLAY


def chances_by_move(position: Position, sight: int, live: bool = False) -> dict[int, Chances]:
    """[legal square] -> its chances. For a `live` game, a long wait is refused."""
    from inarow.engine.solvers.sweep.traps import chances_from_a_sweep

    position.rules.require("finding traps", FREE_PLAY)
    return chances_from_a_sweep(position, sight, live)
