"""What is left of a position: all that the sweep and the census see."""

from dataclasses import dataclass

from inarow.game.geometry import Symmetry, orbits
from inarow.game.needs import needs_of, smallest
from inarow.game.position import Position, open_squares, own_symmetries, sides

LEADER, FOLLOWER = 0, 1
"""The player to move as the subgame begins, and the other one."""


@dataclass(frozen=True)
class Subgame:
    squares: tuple[int, ...]
    """The open squares."""
    needs: tuple[frozenset[int], frozenset[int]]
    """For each player, the sets of open squares that would complete a line."""
    symmetries: tuple[Symmetry, ...]
    """Those that leave the position as it is and differ on its open squares; the identity first."""
    line_worth: int
    """What a line is worth to the player who completes it: 1, or -1 in misere."""

    @classmethod
    def of(cls, position: Position) -> "Subgame":
        rules = position.rules
        squares = tuple(open_squares(position))
        leader, follower = sides(position)
        leader_needs = smallest(needs_of(rules, leader, follower))
        follower_needs = smallest(needs_of(rules, follower, leader))
        by_effect: dict[tuple[int, ...], Symmetry] = {}
        for symmetry in own_symmetries(position):
            by_effect.setdefault(tuple(symmetry[square] for square in squares), symmetry)
        needs = leader_needs, follower_needs
        return cls(squares, needs, tuple(by_effect.values()), rules.line_worth)

    def orbits(self) -> list[tuple[int, ...]]:
        """The open squares, in groups that are the same by symmetry."""
        return orbits(self.squares, self.symmetries)
