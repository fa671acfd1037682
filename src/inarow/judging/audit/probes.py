"""Positions with one right move, on which a function's convention is tried."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice, zip_longest
from random import Random

from inarow.game.marks import OTHER, Mark, with_marks
from inarow.game.masks import squares_in
from inarow.game.needs import threats_among
from inarow.game.position import Position, cells_of, mover
from inarow.game.value import OUTCOME_RANK
from inarow.judging.audit.bot_side.finding import Probe
from inarow.playing.players import values_by_square

IN_A_FAMILY = 8
"""Chance alone gets so many right once in thousands."""
MOST_GAMES = 600
LATE = range(3, 6)
"""Open squares: enough to choose among, and few enough for the slowest minimax."""


@lru_cache(maxsize=8)
def probes_for(start: Position, sides: tuple[Mark, ...]) -> list[Probe]:
    """For each side a family of wins, and one of moves that save the game. They take turns."""
    families = defaultdict[str, dict[str, Probe]](dict)
    wanted = len(sides) * (2 if start.rules.line_worth > 0 else 1)
    random = Random(0)
    for _ in range(MOST_GAMES):
        for position in _last_positions(start, random):
            if mover(position) in sides:
                probe = _probe(
                    position, [f for f, each in families.items() if len(each) >= IN_A_FAMILY]
                )
                families[probe.family][probe.board] = probe
        full = [each for name, each in families.items() if name and len(each) >= IN_A_FAMILY]
        if len(full) == wanted:
            break
    if not full:
        full = [{b: p._replace(family="") for each in families.values() for b, p in each.items()}]
    in_turns = zip_longest(*(islice(each.values(), IN_A_FAMILY) for each in full))
    return [probe for turn in in_turns for probe in turn if probe]


def _last_positions(start: Position, random: Random) -> Iterator[Position]:
    """Of a random game in which nobody completes a line, for as long as that can last."""
    rules = start.rules
    player = start.first
    boards = [(0, 0)]
    for square in random.sample(range(rules.squares), rules.squares)[: -LATE[0]]:
        x, o = with_marks(*boards[-1], player, 1 << square)
        if not any(line & (x if player == "X" else o) == line for line in rules.lines):
            boards.append((x, o))
            player = OTHER[player]
    return (Position(rules, start.first, x=x, o=o) for x, o in boards[-len(LATE) :])


def _probe(position: Position, full_families: list[str]) -> Probe:
    rules = position.rules
    player = mover(position)
    taken = position.x | position.o
    own, others = (position.x, position.o) if player == "X" else (position.o, position.x)
    wins, threats = (
        squares_in(threats_among([line & ~marks for line in rules.lines]) & ~taken)
        for marks in (own, others)
    )
    plain = Probe(cells_of(position), player, "", None, None)
    if rules.line_worth < 0:
        safe = [s for s, cell in enumerate(plain.board) if cell == "." and s not in wins]
        wins = []
        threats = safe
    family = f"{player} {'wins' if wins else 'saves'}"
    if len(threats) != 1 or len(wins) > 1 or wins == threats or family in full_families:
        return plain
    [right] = wins or threats
    if plain.board.count(".") in LATE:  # a bot that never hurries must have no other choice
        ranks = {s: OUTCOME_RANK[value.outcome] for s, value in values_by_square(position).items()}
        if any(rank >= ranks[right] for square, rank in ranks.items() if square != right):
            return plain
    return plain._replace(family=family, right=right, opponents_win=threats[0] if wins else None)
