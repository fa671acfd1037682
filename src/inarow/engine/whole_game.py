"""Solves a whole game: every position where a sweep fits, and else the empty board by a search."""

from pathlib import Path
from typing import Literal, NamedTuple

from inarow.engine import limits
from inarow.engine.solvers import search_for
from inarow.errors import InputError, LimitError, too_large
from inarow.game.bounds import Bounds
from inarow.game.rules import FREE_PLAY, Rules

WITHOUT_A_TABLE = ("analyze and play work here all the same, one position at a time",) * 2


class WholeGame(NamedTuple):
    method: Literal["sweep", "search"]
    bounds: Bounds
    """For the first player."""
    file: Path | None
    """The table or the book."""
    slots: int | None = None
    checksum: str | None = None
    nodes: int | None = None


def solve_game(
    rules: Rules,
    method: str | None,
    force: bool,
    threads: int | None,
    client: object,
    seconds: float | None,
) -> WholeGame:
    """The arguments are those of `inarow.solve`."""
    if client is not None and method == "sweep":
        raise InputError("a cluster runs the search, never the sweep")
    rules.require("solving a whole game", FREE_PLAY)
    if client is None and method != "search":
        try:
            return _by_a_sweep(rules, force, threads, seconds)
        except LimitError:
            if method or rules.misere:
                raise
    return _by_a_search(rules, force, threads, client, seconds)


def _by_a_sweep(rules: Rules, force: bool, threads: int | None, seconds: float | None) -> WholeGame:
    if rules.squares > (most := limits.MOST_OPEN_TO_SWEEP):
        cause = f"a table of every position needs over a terabyte past {most} squares"
        raise too_large(cause, WITHOUT_A_TABLE)
    from inarow.engine.solvers.sweep.whole_game import sweep_game

    return WholeGame("sweep", *sweep_game(rules, force, threads, seconds, WITHOUT_A_TABLE))


def _by_a_search(
    rules: Rules, force: bool, threads: int | None, client: object, seconds: float | None
) -> WholeGame:
    if rules.misere:
        raise too_large("in misere the search can't prove a whole game", WITHOUT_A_TABLE)
    if client is None and not search_for(rules).proves_whole_games:
        cause = "only the search can solve a game this large, and it needs the C kernel"
        raise too_large(cause, WITHOUT_A_TABLE)
    from inarow.engine.distributed.proof import prove_game

    bounds, nodes, book = prove_game(rules, force, threads, client, seconds)
    return WholeGame("search", bounds, book, nodes=nodes)
