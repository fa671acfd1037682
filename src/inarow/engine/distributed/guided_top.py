"""The top of a proof that expects a win, and follows the search's guesses to it.

It is best-first minimax. A split board has an outlook: a guess at the attacker's advantage. The
attacker follows the best outlook, and the defender the worst that is not yet refuted. So an attack
is left once it looks poor, and all the defenses of a good one are taken up in the end.
"""

from math import log2

from inarow.engine.distributed.top import Top
from inarow.engine.search.findings import Board, Finding, Findings
from inarow.engine.search.pace import Pace
from inarow.game.rules import Rules

STEP_TO_THE_NEXT_MOVE = 30
"""How much worse for its player an untried move is taken to be than the one before it."""
DOUBT_A_DOUBLING = 60
"""What an attack loses each time that its effort doubles, so that no guess is followed forever."""


class GuidedTop(Top):
    gains_by_splits = True

    def __init__(self, findings: Findings, root: Board, pace: Pace) -> None:
        super().__init__(findings, root, pace)
        self._outlooks: dict[Board, float] = {}

    def record(self, board: Board, finding: Finding, charged: int) -> None:
        for above in self.running[board]:
            self._outlooks.pop(above, None)
        super().record(board, finding, charged)

    def progress(self, rules: Rules) -> str | None:
        left = self.moves_left(self.root) if self.root in self.findings else []
        if not left or (opening := self.root.after(left[0])) not in self.findings:
            return None
        replies = len(self.findings[opening].untried)
        settled = replies - len(self.moves_left(opening))
        return f"{settled} of {replies} replies to {rules.square_name(left[0])} settled"

    def _to_try(self, board: Board, left: list[int], nodes: int) -> list[Board]:
        """Idle workers take up other defenses, which will all be needed."""
        if board.marks < 2:  # the center is the best opening, and easy replies give results soonest
            return [board.after(s) for s in (left[:1] if board.attacker_moves else left[::-1])]
        outlooks = self._after_each_move(board, left)
        if not board.attacker_moves:
            return sorted(outlooks, key=outlooks.__getitem__)
        doubts = {b: DOUBT_A_DOUBLING * log2(1 + self._spent[b] / nodes) for b in outlooks}
        return [max(outlooks, key=lambda each: outlooks[each] - doubts[each])]

    def _after_each_move(self, board: Board, left: list[int]) -> dict[Board, float]:
        finding = self.findings[board]
        step = -STEP_TO_THE_NEXT_MOVE if board.attacker_moves else STEP_TO_THE_NEXT_MOVE
        ranks = {square: rank for rank, square in enumerate(finding.untried)}
        outlooks = {}
        for square in left:
            is_split = (after := board.after(square)) in self.findings
            guess = finding.outlook + step * ranks[square]
            outlooks[after] = self._outlook_of(after) if is_split else guess
        return outlooks

    def _outlook_of(self, board: Board) -> float:
        if board not in self._outlooks:
            outlooks = self._after_each_move(board, self.moves_left(board)).values()
            best = max if board.attacker_moves else min
            settled = float("inf") * (1 if self.findings[board].wins else -1)
            self._outlooks[board] = best(outlooks, default=settled)
        return self._outlooks[board]
