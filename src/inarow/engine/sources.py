"""Chooses where an answer comes from. Every threshold that bears on the choice is here.

1. A solution at hand: held in memory, stored as a table, or a moment's sweep.
2. The proof search, in normal play with the C kernel. It starts from a book, if there is one.
3. Else a glance by the plain search; then a sweep, if it fits the memory and the time;
   and if not, the plain search for the rest of the time.

The sweep is imported only when one is weighed, since NumPy takes longer to load than most searches
take to run.
"""

from __future__ import annotations

import logging
import os
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING, Literal, NamedTuple

from inarow import machine
from inarow.engine import cache
from inarow.engine.cache import VALUES
from inarow.engine.native import instructions_in_use
from inarow.engine.search.findings import Findings
from inarow.engine.search.ledger import Want
from inarow.engine.search.prove import finishes_within, has_a_move_for, is_tuned, search
from inarow.engine.tables import folder
from inarow.engine.tables.troubles import DamagedError
from inarow.errors import InputError, LimitError, too_large
from inarow.game.bounds import Bounds, Proven
from inarow.game.position import Position, open_count
from inarow.game.rules import Rules
from inarow.progress import cut_short_after

if TYPE_CHECKING:
    from inarow.engine.jobs import SweepJob
    from inarow.engine.sweep.solution import Solution

DEFAULT_SECONDS = 10.0
"""For one position, where no time is given and the answer is not sure to come."""
LAST_LOOK = 0.1
"""Seconds for each such position of a batch, once one of them has run out of time."""
QUICK_OPEN = 17
"""A position with this many open squares takes a moment to sweep, so no table keeps it."""
MOST_OPEN_TO_SWEEP = 30
"""With more, a half's codes could outgrow 32 bits. Up to here the proof search is quick too."""
SLOW_OPEN = 21
WORTH_OF_A_TABLE = 16
"""From SLOW_OPEN open squares on, the whole game may cost this many times more than the subgame:
it is stored, and then serves every position."""
SLOTS_A_SECOND = {"c": 1_500_000_000, "numpy": 250_000_000}
SECONDS_FOR_AN_EARLY_SEARCH = 0.0003
"""With over QUICK_OPEN open squares, on a board that can be solved whole."""
SLOTS_A_NODE = 300
GLANCE_SHARE, GLANCE_SECONDS, GLANCE_SECONDS_WITH_SIGHT = 0.1, 0.02, 1.0
"""A glance takes a share of the sweep's time, and at least so long."""
MOST_SQUARES_SOLVED_WHOLE = 25
"""Past this, a table is not worth making just to look up many positions."""
NODES_FOR_A_ROW = {"tuned": 200_000, "misere": 20_000, "python": 1_000}
"""What one position of a large sample may take, by the search that serves."""
MOST_OPEN_TO_COUNT_UNASKED = 20
TRIFLING_SLOTS = 100_000
"""Traps are found for the whole game if it is this small."""
MOST_OPEN_FOR_TRAPS, MOST_SQUARES_FOR_TRAPS = 18, 20
MOST_SLOTS_FOR_A_LIVE_TRAP = 200_000_000
"""Enough for all of 4x5, or any 18 open squares. More would hold up a game for minutes."""

WITHOUT_TRAPS = (
    "analyze works here without --against, as do perfect, club and novice in place of trap",
    "the values work here, as do the perfect, club and novice players",
)
WITHOUT_A_TABLE = ("analyze and play work here all the same, one position at a time",) * 2

_log = logging.getLogger("inarow")


Method = Literal["sweep", "search"]


class WholeGame(NamedTuple):
    method: Method
    bounds: Bounds
    table: Path | None
    slots: int | None = None
    checksum: str | None = None
    nodes: int | None = None


def counts_quickly(position: Position) -> bool:
    return open_count(position) <= MOST_OPEN_TO_COUNT_UNASKED


def in_reach(position: Position) -> list[str]:
    """Which of "games" and "traps" take a wait that a person would sit through."""
    size, squares = open_count(position), position.rules.squares
    reach = {
        "games": is_solved_whole(position.rules) or counts_quickly(position),
        "traps": size <= MOST_OPEN_FOR_TRAPS or squares <= MOST_SQUARES_FOR_TRAPS,
    }
    return [work for work, is_quick in reach.items() if is_quick]


def is_sure(position: Position) -> bool:
    """Whether this position, and all that follow it, are answered in full if no time is given."""
    if position.result:
        return True
    if open_count(position) > MOST_OPEN_TO_SWEEP:
        return False
    if open_count(position) <= QUICK_OPEN or is_tuned(position.rules):
        return True
    return bool(_held_or_stored(position, None) or _sweep_for(position, None))


def is_in_the_book(position: Position) -> bool:
    findings = _book_for(position)
    return bool(findings) and has_a_move_for(position, findings)


def is_solved_whole(rules: Rules) -> bool:
    return rules.squares <= MOST_SQUARES_SOLVED_WHOLE


def suits_a_sample(position: Position) -> bool:
    """Whether thousands like it could be answered. It does not depend on the machine's speed."""
    rules = position.rules
    if position.result or is_solved_whole(rules):
        return True
    if open_count(position) <= (MOST_OPEN_TO_SWEEP if is_tuned(rules) else QUICK_OPEN):
        return True
    kind = "tuned" if is_tuned(rules) else "misere" if instructions_in_use() else "python"
    return finishes_within(position, NODES_FOR_A_ROW[kind])


def hold_subgame(start: Position) -> None:
    """All that follows from here is about to be asked for, and for that a sweep is the cheaper."""
    if not start.result and open_count(start) <= QUICK_OPEN and not at_hand(start, None):
        _job(start).run_for(start)


def prepare_for(batch: dict[Position, int], seconds: float | None) -> None:
    """[a position] -> how many with as many marks are about to be asked for. If one at a time they
    would take longer than the whole game, it is solved and stored."""
    early = {position: n for position, n in batch.items() if open_count(position) > QUICK_OPEN}
    if not early or (example := next(iter(early))).rules.squares > MOST_OPEN_TO_SWEEP:
        return
    one_by_one = sum(
        count * (SECONDS_FOR_AN_EARLY_SEARCH if is_tuned(each.rules) else _seconds(_job(each)))
        for each, count in early.items()
    )
    whole, allowed = _job(_start_of(example)), seconds and seconds * sum(early.values())
    is_cheaper = _seconds(whole) < one_by_one and _fits(whole, allowed)
    if is_cheaper and not _held_or_stored(example, seconds):
        whole.run_for(example)


def nodes_for_a_glance(position: Position) -> int:
    """What one board of a batch may take, before it is worth a sweep or a search of its own."""
    if is_tuned(position.rules):
        return NODES_FOR_A_ROW["tuned"]
    return min(
        NODES_FOR_A_ROW["tuned"],
        3 ** open_count(position) // SLOTS_A_NODE + NODES_FOR_A_ROW["misere"],
    )


def ready(position: Position, seconds: float | None) -> Solution | None:
    """One that is held or stored, or the whole game if that takes a moment."""
    solution = _held_or_stored(position, seconds)
    if not solution and position.rules.squares <= QUICK_OPEN:
        return _job(_start_of(position)).run_for(position)
    return solution


def at_hand(position: Position, seconds: float | None) -> Solution | None:
    solution = ready(position, seconds)
    if not solution and open_count(position) <= QUICK_OPEN and not is_tuned(position.rules):
        return _job(position).run_for(position)
    return solution


def work_out(
    position: Position, want: Want, sight: int | None, seconds: float | None
) -> Solution | Proven:
    """For a position that is not at hand. Without `seconds`, a sure one takes what it takes."""
    began, can_sweep = monotonic(), open_count(position) <= MOST_OPEN_TO_SWEEP
    if is_tuned(position.rules):
        limit = seconds or (None if can_sweep else DEFAULT_SECONDS)
        return search(position, want, sight, limit, _book_for(position))
    if not (job := _sweep_for(position, seconds) if can_sweep else None):
        if can_sweep and not (seconds or sight):
            own = _job(position)
            _log.info("%s %s, so it is searched", own.task.lower(), machine.shortfall(own.bytes))
        return search(position, want, sight, seconds or DEFAULT_SECONDS, _book_for(position))
    glance = max(
        GLANCE_SHARE * _seconds(job), GLANCE_SECONDS_WITH_SIGHT if sight else GLANCE_SECONDS
    )
    proven = search(position, want, sight, min(glance, seconds / 4) if seconds else glance)
    if not proven.settled:
        with cut_short_after(seconds and began + seconds - monotonic()):
            return job.run_for(position)
    return proven


def solve_game(
    rules: Rules,
    method: str | None,
    force: bool,
    threads: int | None,
    client: object,
    seconds: float | None,
) -> WholeGame:
    """Every position where a sweep fits, else the empty board. `force` ignores what is stored."""
    if client is not None and method == "sweep":
        raise InputError("a cluster runs the search, never the sweep")
    if client is None and method != "search":
        try:
            return _sweep_game(rules, force, threads, seconds)
        except LimitError:
            if method or rules.misere:
                raise
    if rules.misere:
        raise too_large("in misere the search can't prove a whole game", WITHOUT_A_TABLE)
    if client is None and not is_tuned(rules):
        raise too_large(
            "only the search can solve a game this large, and it needs the C kernel",
            WITHOUT_A_TABLE,
        )
    from inarow.engine.proving.game import prove_game

    bounds, nodes, book = prove_game(rules, force, threads, client, seconds)
    return WholeGame("search", bounds, book, nodes=nodes)


def chances_for(position: Position, sight: int, live: bool) -> Solution:
    """A solution that holds the chances of every move. A `live` game waits only so long."""
    from inarow.engine.jobs import find_chances

    def cheapest() -> SweepJob:
        work = f"finding traps on {open_count(position)} open squares"
        if open_count(position) > MOST_OPEN_TO_SWEEP:
            raise too_large(f"{work} needs over a terabyte of memory", WITHOUT_TRAPS)
        job = _job(position)
        if position.rules.squares <= MOST_OPEN_TO_SWEEP:
            whole = _job(_start_of(position))
            job = whole if whole.layout.slots <= max(job.layout.slots, TRIFLING_SLOTS) else job
        if live and job.layout.slots > MOST_SLOTS_FOR_A_LIVE_TRAP:
            raise LimitError(f"{work} would be a long wait")
        machine.require(job.trap_bytes, work, WITHOUT_TRAPS)
        return job

    return find_chances(position, sight, cheapest)


def _sweep_game(rules: Rules, force: bool, threads: int | None, seconds: float | None) -> WholeGame:
    if rules.squares > MOST_OPEN_TO_SWEEP:
        cause = f"a table of every position needs over a terabyte past {MOST_OPEN_TO_SWEEP} squares"
        raise too_large(cause, WITHOUT_A_TABLE)
    from inarow.engine.sweep.value_pass import read_positions

    job, (solution, _) = _job(start := Position(rules), threads), folder.read_or_warn(start)
    table: Path | None = folder.path_of(rules)
    if force or solution is None:
        machine.require(job.bytes, job.task.lower(), WITHOUT_A_TABLE)
        if seconds and _seconds(job) > seconds:
            raise LimitError(
                f"{job.task.lower()} takes longer than the time given, and can't be resumed"
            )
        solution, table = job.run()
    [values] = read_positions(cache.remember(VALUES, solution), [start])
    bounds = Proven.in_full(values).position
    return WholeGame("sweep", bounds, table, job.layout.slots, solution.checksum())


def _held_or_stored(position: Position, seconds: float | None) -> Solution | None:
    """A damaged table is made again, if there is the memory and the time."""
    rules = position.rules
    if held := cache.recall(VALUES, position):
        return held
    if not QUICK_OPEN < open_count(position) <= rules.squares <= MOST_OPEN_TO_SWEEP:
        return None
    if rules in cache.unusable_tables:
        return None
    table, trouble = folder.read_or_warn(start := _start_of(position))
    if isinstance(trouble, DamagedError) and _fits(job := _job(start), seconds):
        return job.run_for(position)
    if trouble:
        cache.unusable_tables.add(rules)
    return table and cache.remember(VALUES, table)


def _book_for(position: Position) -> Findings:
    """A later position takes less time to search than a book takes to read."""
    rules = position.rules
    if rules.misere or open_count(position) <= MOST_OPEN_TO_SWEEP:
        return {}
    if not os.path.isfile(folder.book_path(rules)):
        return {}
    from inarow.engine.tables.book import read_or_warn

    return read_or_warn(rules)


def _sweep_for(position: Position, seconds: float | None) -> SweepJob | None:
    """The whole game has more symmetry than a subgame, so it can even be the smaller job."""
    jobs = [own := _job(position)]
    if position.rules.squares <= MOST_OPEN_TO_SWEEP:
        whole = _job(_start_of(position))
        worth = WORTH_OF_A_TABLE if open_count(position) >= SLOW_OPEN else 1
        if whole.layout.slots <= worth * own.layout.slots:
            jobs.insert(0, whole)
    return next((job for job in jobs if _fits(job, seconds)), None)


def _job(root: Position, threads: int | None = None) -> SweepJob:
    """It keeps what is not quicker to sweep again, and stores that if it is a whole game."""
    from inarow.engine.jobs import SweepJob

    size = open_count(root)
    if size <= QUICK_OPEN:
        return SweepJob(root, depth=size, to_store=False, threads=threads)
    return SweepJob(root, size - QUICK_OPEN, to_store=not root.moves_played, threads=threads)


def _fits(job: SweepJob, seconds: float | None) -> bool:
    return (seconds is None or _seconds(job) < seconds) and machine.fits(job.bytes)


def _seconds(job: SweepJob) -> float:
    return job.layout.slots / SLOTS_A_SECOND["c" if instructions_in_use() else "numpy"]


def _start_of(position: Position) -> Position:
    return Position(position.rules, position.first)
