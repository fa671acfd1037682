"""Connect Four's workloads: gravity.py inarow THREADS | bitbully PROCESSES | nodes | labels.

The first two give every move's value on the same seeded positions, with no book.
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from random import Random
from time import perf_counter

SELF_PLAY_BOARDS = 10_000
BITBULLY_BOOK_MARKS = 12
POSITIONS = 40
MARKS = range(8, 16)
MOST_NODES = 100_000_000


def seeded_games() -> list[str]:
    """The columns played, from 1, by players who hand over no win in one."""
    from inarow import CONNECT_FOUR, Position

    random = Random(0)
    games: list[str] = []
    while len(games) < POSITIONS:
        game = "".join(random.choices("1234567", k=random.choice(MARKS)))
        if max(map(game.count, game)) > CONNECT_FOUR.rows:
            continue
        position = Position(CONNECT_FOUR)
        for column in game:
            position = position.play(column)
            if any(position.play(move).result for move in position.legal_moves):
                break
        else:
            games.append(game)
    return games


def requests() -> list:
    from inarow import CONNECT_FOUR, Position
    from inarow.engine.request import Request

    return [Request(Position(CONNECT_FOUR).play(*game)) for game in seeded_games()]


def with_inarow(threads: str) -> None:
    from inarow.engine.solvers.gravity.search import GravitySearch

    for request in requests():
        assert GravitySearch().prove(request, findings={}, threads=int(threads)).values


@cache
def _bitbully() -> object:
    from bitbully import BitBully

    return BitBully(opening_book=None)


def _by_bitbully(game: str) -> None:
    from bitbully import Board

    _bitbully().score_all_moves(Board([int(column) - 1 for column in game]))


def with_bitbully(processes: str) -> None:
    """It has one thread, so on more cores each process takes its share of the positions."""
    with ProcessPoolExecutor(int(processes)) as pool:
        list(pool.map(_by_bitbully, seeded_games()))


def self_play() -> list[list[int]]:
    """The columns, from 0, that lead to each board, between players who slip one time in five."""
    from inarow import CONNECT_FOUR, Position, play

    boards: list[list[int]] = []
    while len(boards) < SELF_PLAY_BOARDS:
        game = play(Position(CONNECT_FOUR), seed=len(boards), mistakes=0.2)
        columns = [ord(square[0]) - ord("a") for square in game.moves]
        boards += [columns[:moves] for moves in range(len(columns))]
    return boards[:SELF_PLAY_BOARDS]


def labels() -> None:
    """Each with the book that it ships. The boards come from another process, for a cold table."""
    import numpy as np
    from bitbully import BitBully, Board

    from inarow import CONNECT_FOUR, evaluate

    with ProcessPoolExecutor(1) as pool:
        games = pool.submit(self_play).result()
    print("\n| Self-play | Boards | Seconds | BitBully, seconds | Ratio |\n|---|--:|--:|--:|--:|")
    theirs = BitBully()
    for title, is_early in ("Past its book", False), ("Within its book", True):
        boards = [Board(game) for game in games if (len(game) < BITBULLY_BOOK_MARKS) == is_early]
        cells = np.array([np.rot90(board.to_array()) for board in boards])
        began = perf_counter()
        found = evaluate(cells, CONNECT_FOUR)
        ours, began = perf_counter() - began, perf_counter()
        scores = [theirs.score_all_moves(board) for board in boards]
        taken = perf_counter() - began
        assert found.outcome.tolist() == [np.sign(max(each.values())) for each in scores]
        print(
            f"| {title} | {len(boards):,} | {ours:.1f} | {taken:.1f} | {ours / taken:.2f} |",
            flush=True,
        )


def nodes() -> None:
    """On one thread, the counts are the same on every machine."""
    from inarow.engine.solvers.gravity.in_c import GravityPruning

    print("\n| Connect Four | Thousand nodes | Ratio |\n|---|--:|--:|")
    usual = _count(None)
    print(f"| All rules | {round(usual / 1000):,} | 1.00 |")
    for off in GravityPruning:
        name, count = off.name.lower().replace("_", " "), _count(off)
        figures = f"{round(count / 1000):,} | {count / usual:.2f}"
        if count >= MOST_NODES:
            figures = f"over {MOST_NODES // 1000:,} | over {MOST_NODES / usual:.0f}"
        print(f"| Without {name} | {figures} |", flush=True)


def _count(off: object) -> int:
    from inarow import CONNECT_FOUR
    from inarow.engine import budget_for
    from inarow.engine.search.rounds import Rounds
    from inarow.engine.solvers.gravity.in_c import GravityProver
    from inarow.engine.solvers.gravity.search import GravitySearch
    from inarow.engine.solvers.gravity.tables import SMALL_BOARD_ENTRIES, GravityTables

    search = GravitySearch()
    prover = GravityProver(CONNECT_FOUR, GravityTables(SMALL_BOARD_ENTRIES), off=off)
    budget = budget_for(CONNECT_FOUR, nodes=MOST_NODES + 1)
    total = 0
    for request in requests():
        agenda = search.agenda(request)
        Rounds(agenda, agenda.goals(search.pace.tactics), prover.ask, search.pace, budget).run(1)
        total += agenda.nodes
    return total


if __name__ == "__main__":
    works = {"inarow": with_inarow, "bitbully": with_bitbully, "nodes": nodes, "labels": labels}
    works[sys.argv[1]](*sys.argv[2:])
