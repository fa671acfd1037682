"""Proves the empty board, going on from its book."""

import logging
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import NamedTuple

from inarow import machine
from inarow.budget import Budget
from inarow.engine.distributed.crews import Crew, on_threads
from inarow.engine.distributed.drive import drive
from inarow.engine.distributed.guided_top import GuidedTop
from inarow.engine.distributed.top import Top
from inarow.engine.request import Request, Want
from inarow.engine.search.findings import ANY_PLIES, FIRST_ATTACKS, SECOND_ATTACKS, Finding
from inarow.engine.solvers import search_for
from inarow.engine.solvers.searching import LEAST_BYTES, MORE_MEMORY, TableUse
from inarow.engine.storage.book import Book
from inarow.game.bounds import Bounds, Proven
from inarow.game.masks import mask_of
from inarow.game.position import Position
from inarow.game.rules import Rules

SECONDS_FOR_SHORTCUTS = 30.0
"""A kill loses this work, which is not split into jobs."""

ATTEMPTS = (FIRST_ATTACKS, "win"), (SECOND_ATTACKS, "loss")
"""Each player's attempt to win, and the first player's outcome if it succeeds."""

_log = logging.getLogger("inarow")


class Proof(NamedTuple):
    bounds: Bounds
    nodes: int
    """In all of the runs so far."""
    book: Path | None


def prove_game(
    rules: Rules, afresh: bool, threads: int | None, client: object, budget: Budget
) -> Proof:
    machine.require(LEAST_BYTES, "searching", MORE_MEMORY)
    with _crew(rules, threads, client, budget) as crew:
        crew.size()  # a cluster that can't do the work is refused before any other work
        book = Book(rules)
        top = Top({} if afresh else book.findings)
        if is_new := not (top.findings and _bounds(rules, top).outcome):
            with _telling_of(book, is_begun=bool(top.findings)):
                _try_shortcuts(top, book, threads, budget.share(0.5).at_most(SECONDS_FOR_SHORTCUTS))
                search = search_for(rules)
                step = -1 if search.favors_the_second_player(rules) else 1
                for root, outcome in ATTEMPTS[::step]:
                    possible = _bounds(rules, top).possible
                    if outcome in possible and len(possible) > 1:
                        kind = GuidedTop if search.guesses_outlooks else Top
                        top = kind(top.findings, root, search.pace)
                        drive(top, book, crew, budget)
    bounds = _bounds(rules, top)
    if afresh and bounds.outcome:  # only now is the old proof given up
        book.add(top.findings, alone=True)
    if bounds.outcome and not bounds.value and (is_new or budget.is_given):
        # The soonest win is far harder. More than the default takes another run, with a limit.
        _find_ending(top, book, threads, budget.at_most() if is_new else budget)
    is_stored = book.is_stored and bool(top.findings)
    return Proof(_bounds(rules, top), top.nodes, book.path if is_stored else None)


def _bounds(rules: Rules, top: Top) -> Bounds:
    """The first player's, as far as the findings go."""
    request = Request(Position(rules), Want.VALUE)
    return search_for(rules).agenda(request, top.findings).proven().position


def _crew(
    rules: Rules, threads: int | None, client: object, budget: Budget
) -> AbstractContextManager[Crew]:
    if budget.repeats:
        return on_threads(rules, 1, TableUse.OWN)
    if client is None:
        return on_threads(rules, threads or machine.usable_threads(), TableUse.VAST)
    from inarow.engine.distributed.cluster import on_a_cluster

    return on_a_cluster(rules, client)


@contextmanager
def _telling_of(book: Book, is_begun: bool) -> Iterator[None]:
    if book.is_stored:
        _log.info(
            "going on from %s" if is_begun else "searching; what is proven goes in %s", book.path
        )
    try:
        yield
    except KeyboardInterrupt:
        if book.is_stored:
            _log.info("what is proven is in the book: solve again to go on")
        raise


def _try_shortcuts(top: Top, book: Book, threads: int | None, budget: Budget) -> None:
    request = Request(Position(book.rules), Want.OUTCOME, budget)
    proven = search_for(book.rules).prove_by_shortcuts(request, threads)
    if proven.position.outcome:
        _note(top, book, proven)


def _find_ending(top: Top, book: Book, threads: int | None, budget: Budget) -> None:
    _log.info("the outcome is proven; looking for the move on which it comes")
    request = Request(Position(book.rules), Want.VALUE, budget)
    proven = search_for(book.rules).prove(request, top.findings, threads)
    if proven.position.value:
        _note(top, book, proven)


def _note(top: Top, book: Book, proven: Proven) -> None:
    """Makes a finding of the empty board, from a search that has proven its outcome."""
    least, value = proven.position.least, proven.position.value
    root = SECOND_ATTACKS if proven.position.outcome == "loss" else FIRST_ATTACKS
    nodes = proven.nodes + (top.findings[root].nodes if root in top.findings else 0)
    plies = min(value.ends_on, ANY_PLIES) if value and value.ends_on else ANY_PLIES
    if least.outcome == "win":
        move = next(square for square, each in proven.moves.items() if each.least == least)
        finding = Finding(True, 1 << move, 0, b"", nodes, plies)
    elif least.outcome == "loss":
        finding = Finding(True, 0, 0, b"", nodes, plies)
    else:
        finding = Finding(False, 0, mask_of(proven.moves), b"", nodes)
    top.findings[root] = finding
    top.nodes += proven.nodes
    book.add({root: finding})
