"""What a book's findings say of other boards, in normal play.

A win serves its own board, the one after the winning move, and those after any reply. A defense
serves many: it still holds if the defender has more marks or the move, and if the attacker has
fewer, or more outside the zone.
"""

from collections.abc import Iterator

from inarow.engine.search.findings import ANY_PLIES, Board, Finding, Findings
from inarow.engine.search.question import SOME_MOVE, Question, Reply
from inarow.game.geometry import image
from inarow.game.masks import mask_of, squares_in
from inarow.game.rules import Rules


class NearFindings:
    """The findings that may bear on one position and its moves, whichever player attacks."""

    def __init__(self, rules: Rules, findings: Findings, attacker: int, defender: int) -> None:
        findings = {**findings, **dict(_after_winning_moves(findings))}
        self._by_symmetry = {
            symmetry: _near(findings, image(attacker, symmetry), image(defender, symmetry))
            for symmetry in rules.symmetries
        }

    def replies(self, asked: Question) -> Iterator[Reply]:
        """Those to a question with no limit, each as it would come for its own `plies`."""
        for symmetry, near in self._by_symmetry.items():
            marks = Board(image(asked.attacker, symmetry), image(asked.defender, symmetry))
            for board, finding in near:
                has_the_move = board.attacker_moves == asked.attacker_moves
                move = mask_of(map(symmetry.index, squares_in(finding.move))) if has_the_move else 0
                if finding.wins and has_the_move and marks == board:
                    yield Reply(True, min(asked.plies, finding.plies), move, 0)
                    if 2 < finding.plies < ANY_PLIES:
                        yield Reply(False, finding.plies - 2, SOME_MOVE, 0)
                    return
                if finding.wins and asked.attacker_moves and _is_one_reply_later(marks, board):
                    yield Reply(True, asked.plies, SOME_MOVE, 0)
                is_no_worse_on_turn = board.attacker_moves or has_the_move
                if not finding.wins and is_no_worse_on_turn and _still_holds(board, finding, marks):
                    defense = 0 if board.attacker_moves else move & ~asked.defender
                    yield Reply(False, asked.plies, defense, 0)
                    return


def _near(findings: Findings, attacker: int, defender: int) -> list[tuple[Board, Finding]]:
    """The settled ones that could serve these marks, or them and one more."""
    return [
        (board, finding)
        for board, finding in findings.items()
        if (board.defender & ~defender).bit_count() <= 1
        and finding.wins is not None
        and (finding.wins or not attacker & _relied_on(board, finding))
    ]


def _after_winning_moves(findings: Findings) -> Iterator[tuple[Board, Finding]]:
    for board, finding in findings.items():
        if finding.wins and board.attacker_moves and finding.move.bit_count() == 1:
            [square] = squares_in(finding.move)
            plies = finding.plies - 1 if finding.plies < ANY_PLIES else ANY_PLIES
            yield board.after(square), finding._replace(move=0, plies=plies)


def _is_one_reply_later(marks: Board, board: Board) -> bool:
    is_next = marks.attacker == board.attacker and marks.marks == board.marks + 1
    return is_next and not board.attacker_moves and not board.defender & ~marks.defender


def _still_holds(board: Board, defense: Finding, marks: Board) -> bool:
    has_its_marks = not board.defender & ~marks.defender
    return has_its_marks and not marks.attacker & _relied_on(board, defense)


def _relied_on(board: Board, defense: Finding) -> int:
    """The squares that the attacker must not have."""
    return (defense.zone | board.defender) & ~board.attacker
