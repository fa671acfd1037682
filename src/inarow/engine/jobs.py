"""Runs a sweep that was chosen: in its turn, and once. What it finds is held, and may be stored."""

import logging
from collections.abc import Callable
from pathlib import Path

from inarow import machine
from inarow.engine import cache
from inarow.engine.cache import VALUES
from inarow.engine.scheduler import turn_for
from inarow.engine.subgame import Subgame
from inarow.engine.sweep.driver import peak_bytes
from inarow.engine.sweep.layout import Layout
from inarow.engine.sweep.solution import Solution
from inarow.engine.sweep.trap_pass import sweep_chances, trap_bytes
from inarow.engine.sweep.value_pass import sweep_values
from inarow.engine.tables import folder
from inarow.game.position import Position, mover
from inarow.progress import SharedTask

BYTES_WORTH_A_NOTICE = 150_000_000
MORE_MEMORY = "allow more with --memory, or take a later position", "take a later position"

_log = logging.getLogger("inarow")


class SweepJob:
    """A sweep of the root's subgame that keeps `depth` moves. Its sizes are cheap to ask for."""

    def __init__(self, root: Position, depth: int, to_store: bool, threads: int | None) -> None:
        self.root, self._depth, self._to_store, self._threads = root, depth, to_store, threads
        self.layout = Layout(Subgame.of(root))
        board = f"{root.rules.rows}x{root.rules.cols}"
        self.task = f"Solving {self.layout.size} open squares of {board}"
        if not root.moves_played:
            self.task = SharedTask(f"Solving all of {board}")

    @property
    def bytes(self) -> int:
        return peak_bytes(self.layout, self._threads)

    @property
    def trap_bytes(self) -> int:
        return trap_bytes(self.layout)

    def run(self) -> tuple[Solution, Path | None]:
        """The solution, and its table if one was stored."""
        with turn_for(self.bytes):
            return self._sweep()

    def run_for(self, position: Position) -> Solution:
        """It does not sweep if, while it waited, another thread has solved the position."""
        with turn_for(self.bytes):
            return cache.recall(VALUES, position) or cache.remember(VALUES, self._sweep()[0])

    def _sweep(self) -> tuple[Solution, Path | None]:
        rules, work = self.root.rules, self.task.lower()
        machine.require(self.bytes, work, MORE_MEMORY)
        to_store = self._to_store and not folder.must_be_left_alone(rules)
        memory = f"takes about {machine.in_units(self.bytes)} of memory"
        if to_store:
            _log.info(
                "solving %s, once, to store it in %s; it %s", rules, folder.location(), memory
            )
        elif self.bytes >= BYTES_WORTH_A_NOTICE:
            _log.info("%s %s", work, memory)
        solution = sweep_values(self.root, self.layout, self._depth, self._threads, self.task)
        return solution, folder.write(solution) if to_store else None


def find_chances(position: Position, sight: int, choose: Callable[[], SweepJob]) -> Solution:
    """Those that are held, or else those from the root of the job that `choose` gives."""
    subject = mover(position), min(sight, position.rules.squares)
    if held := cache.recall(subject, position):
        return held
    job = choose()
    with turn_for(job.trap_bytes):
        if job.trap_bytes >= BYTES_WORTH_A_NOTICE:
            _log.info("finding traps takes about %s of memory", machine.in_units(job.trap_bytes))
        held = cache.recall(subject, position)
        return held or cache.remember(subject, sweep_chances(job.root, job.layout, *subject))
