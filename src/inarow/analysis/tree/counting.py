"""How many nodes the search of `walk` visits if it goes to the end, without visiting them all."""

from functools import cache
from math import inf

from inarow.analysis.tree.walk import TooMany, in_order
from inarow.engine import Job, Wait, expected_wait, game_tree_size
from inarow.game.geometry import Symmetry, image
from inarow.game.masks import squares_in
from inarow.game.position import Position, open_count, sides
from inarow.progress import report

MOST_STATES = 1_000_000
"""Pairs of a board and a window that may be remembered. They take some seconds."""
MOST_OPEN = 20


def nodes_to_the_end(root: Position, prune: bool, distinct: bool) -> int | None:
    """None where they are too many to count."""
    if root.result:
        return 1
    if not (prune or distinct):
        return game_tree_size(root) if expected_wait(Job.GAMES, root) <= Wait.SHORT else None
    try:
        return _by_memory(root, prune, distinct) if open_count(root) <= MOST_OPEN else None
    except TooMany:
        return None


def _by_memory(root: Position, prune: bool, distinct: bool) -> int:
    """The same board and window always lead to the same nodes. It is negamax, on masks."""
    rules = root.rules
    symmetries = rules.symmetries[1:] if distinct else ()

    @cache
    def symmetries_keeping(marks: int) -> frozenset[Symmetry]:
        return frozenset(each for each in symmetries if image(marks, each) == marks)

    @cache
    def search(own: int, other: int, alpha: float, beta: float) -> tuple[float, int]:
        if (states := search.cache_info().misses) > MOST_STATES:
            raise TooMany
        if states % 4096 == 0:
            report("Counting nodes", states, None)
        squares = in_order(rules, squares_in(rules.legal(own | other)))
        if distinct and (kept := symmetries_keeping(own) & symmetries_keeping(other)):
            squares = [s for s in squares if all(symmetry[s] >= s for symmetry in kept)]
        best = -inf
        nodes = 1
        for square in squares:
            if (ending := rules.ending(own, other, square)) is not None:
                theirs = float(-ending)
                below = 1
            else:
                their_beta = -max(alpha, best) if prune else inf
                theirs, below = search(other, own | 1 << square, -beta, their_beta)
            best = max(best, -theirs)
            nodes += below
            if prune and best >= beta:
                break
        return best, nodes

    try:
        return search(*sides(root), -inf, inf)[1]
    finally:
        search.cache_clear()
