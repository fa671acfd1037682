"""The top of a proof's tree: which board is the next job, and what a finished job settles.

It does no work and keeps no time, so threads, a cluster and a simulation can all drive it.

A job that runs out of nodes splits its board into moves. The attacker's moves share the effort,
each getting less than the one before: any of them may be an easy win, and if none wins all are
needed. The defender's first move usually holds, so its others get far less.
"""

from collections import Counter

from inarow.engine.search.findings import FIRST_ATTACKS, Board, Finding, Findings
from inarow.engine.search.pace import Pace
from inarow.game.rules import Rules

Trail = list[Board]
"""From the empty board to a job's."""


class Top:
    gains_by_splits = False
    """If so, its jobs stay small even where each is dear to hand out."""

    def __init__(
        self, findings: Findings, root: Board = FIRST_ATTACKS, pace: Pace | None = None
    ) -> None:
        self.root = root
        self._pace = pace or Pace()
        self.findings = dict(findings)
        self.running: dict[Board, Trail] = {}
        self._spent = Counter[Board]()
        self._fresh: dict[Board, Finding] = {}
        self._recount(self.root)
        self.nodes = sum(finding.nodes for finding in findings.values())

    @property
    def wins(self) -> bool | None:
        """Whether the root's attacker does, once that is proven."""
        return self._answer(self.root)

    def moves_left(self, board: Board) -> list[int]:
        """Of a board that is split. If its moves have settled it, that becomes its finding."""
        finding, attacks = self.findings[board], board.attacker_moves
        if finding.wins is not None:
            return []
        left, zone = list(finding.untried), finding.zone
        for square in finding.untried:
            reply = self.findings.get(board.after(square))
            if reply is None or reply.wins is None:
                continue
            if reply.wins == attacks:
                move = 1 << square
                return self._settle(board, Finding(attacks, move, reply.zone | move, b"", 0))
            if square in left:
                left.remove(square)
                left = left if reply.wins else [s for s in left if reply.zone >> s & 1]
                zone |= reply.zone
        return left or self._settle(board, Finding(not attacks, 0, zone, b"", 0))

    def take(self, nodes: int) -> Board | None:
        """The next job, which is charged so many nodes. None if others must finish first."""
        if not (path := self._descend(self.root, nodes, set())):
            return None
        self._spent.update(dict.fromkeys(path, nodes))
        self.running[path[-1]] = path
        return path[-1]

    def record(self, board: Board, finding: Finding, charged: int) -> None:
        path = self.running.pop(board)
        self.nodes += finding.nodes
        self._spent.update(dict.fromkeys(path, finding.nodes - charged))
        if finding.wins is None and not finding.untried:
            return  # it was stopped before it had any moves
        self.findings[board] = self._fresh[board] = finding
        for above in reversed(path):
            if self.moves_left(above):
                break

    def fresh_findings(self) -> Findings:
        """Those since the last call."""
        fresh, self._fresh = self._fresh, {}
        return fresh

    def progress(self, rules: Rules) -> str | None:
        """In words, where a count of the settled openings would say little."""
        return None

    def _descend(self, board: Board, nodes: int, busy: set[Board]) -> Trail | None:
        if board in self.running or board in busy:
            return None
        if board not in self.findings:
            return [board]
        while left := self.moves_left(board):
            for each in self._to_try(board, left, nodes):
                if path := self._descend(each, nodes, busy):
                    return [board, *path]
                if self._answer(each) is not None:
                    break  # another path has settled it, which may rule out more
            else:
                break
        busy.add(board)
        return None

    def _to_try(self, board: Board, left: list[int], nodes: int) -> list[Board]:
        """The boards after the moves that may get the next job, the most deserving first."""
        decay = self._pace.attack_decay if board.attacker_moves else self._pace.defense_decay
        following = [board.after(square) for square in left]
        paid = {b: (self._spent[b] + nodes) * decay**rank for rank, b in enumerate(following)}
        in_order = sorted(following, key=paid.__getitem__)
        return in_order if board.attacker_moves else in_order[:1]

    def _answer(self, board: Board) -> bool | None:
        return self.findings[board].wins if board in self.findings else None

    def _settle(self, board: Board, finding: Finding) -> list[int]:
        nodes = self.findings[board].nodes
        self.findings[board] = self._fresh[board] = finding._replace(nodes=nodes)
        return []

    def _recount(self, board: Board) -> int:
        """The effort so far, from a book."""
        if board not in self._spent and (finding := self.findings.get(board)):
            below = sum(self._recount(board.after(square)) for square in finding.untried)
            self._spent[board] = finding.nodes + below
        return self._spent[board]
