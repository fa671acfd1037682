"""Fills a board square by square. Partial boards that leave the same needs are one state."""

from collections.abc import Iterator

import numpy as np

from inarow.engine.subgame import Subgame
from inarow.errors import LimitError, too_large
from inarow.game.boards import Array
from inarow.game.needs import smallest
from inarow.progress import report

MOST_STATES = 400_000
STATES_WORTH_A_REPORT = 10_000
HAS_A_LINE = -1

WHAT_WORKS = (
    "`analyze --no-games` works here, and so do players other than odds, "
    "as in `--x perfect --o perfect`",
    "the values work here, as do the perfect, club and novice players",
)


def too_many_to_count(squares: int) -> LimitError:
    return too_large(f"the games on {squares} open squares are too many to count", WHAT_WORKS)


def steps_through(subgame: Subgame, order: list[int]) -> Iterator[Array]:
    """For each square, [state, (left open, the leader's, the follower's)] -> the next state."""
    leaders = followers = np.zeros(1, np.int64)  # [state] -> each player's own state
    leader_steps, follower_steps = (_own_steps(needs, order) for needs in subgame.needs)
    for leader_step, follower_step in zip(leader_steps, follower_steps, strict=True):
        next_leaders = leader_step[leaders][:, [0, 1, 0]]
        next_followers = follower_step[followers][:, [0, 0, 1]]
        going = (next_leaders != HAS_A_LINE) & (next_followers != HAS_A_LINE)
        step = np.full(going.shape, HAS_A_LINE, np.int32)
        reached = next_leaders[going] << 32 | next_followers[going]  # both states in one number
        pairs, numbers = np.unique(reached, return_inverse=True)
        step[going] = numbers
        if len(pairs) > MOST_STATES:
            raise too_many_to_count(len(order))
        if len(pairs) > STATES_WORTH_A_REPORT:
            report("Preparing to count games", 0, None)
        leaders = pairs >> 32
        followers = pairs & 0xFFFFFFFF
        yield step


def _own_steps(needs: frozenset[int], order: list[int]) -> Iterator[Array]:
    """For each square, [one player's state, (not theirs, theirs)] -> their next state.
    Such a state is what is still missing from the lines that they have begun."""
    states: list[frozenset[int]] = [frozenset()]
    for square in order:
        bit = 1 << square
        beginning = {need for need in needs if need & bit}
        needs -= beginning
        numbers: dict[frozenset[int], int] = {}
        step = []
        for missing in states:
            untouched = frozenset(rest for rest in missing if not rest & bit)
            advanced = {rest ^ bit for rest in beginning | (missing - untouched)}
            unmarked = numbers.setdefault(untouched, len(numbers))
            if 0 in advanced:
                step.append((unmarked, HAS_A_LINE))
            else:
                marked = numbers.setdefault(smallest(untouched | advanced), len(numbers))
                step.append((unmarked, marked))
        states = list(numbers)
        yield np.array(step, np.int64)
