"""Finds a function's convention, by trying each on positions that have one right move.

The first candidate is `grid`. A later one takes its place only if it is clearly better:
far more of its answers are legal, or it gets a further family of probes entirely right.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations
from time import monotonic
from typing import Any, NamedTuple

from . import parameters
from .calling import BotReply, Caller, CallResult, why_illegal
from .candidates import candidates, global_boards, in_style
from .conventions import FORMS, IN_PLACE, KAGGLE, KEY, NEW_BOARD, Convention, Part
from .stopping import CallTimedOut, explain

MOST_SECONDS = 20.0
SECONDS_FOR_THE_FIRST_CALL = 3.0
LEAST_SECONDS_FOR_A_CALL = 0.2
MOST_TIMEOUTS = 16
MISSES_TO_GIVE_UP = 4
MOSTLY = 0.75
TELLS_THE_MARK = {parameters.OTHER, *parameters.WHO_MOVES}


class Probe(NamedTuple):
    board: str
    mark: str
    family: str
    """Blank if it tests only for a legal move."""
    right: int | None
    opponents_win: int | None
    """Where the mover has a win, the square that the opponent would take instead."""


class Trial(NamedTuple):
    convention: Convention
    squares: list[int | None]
    """[probe] -> its answer, if that was legal"""
    marks_played: set[Any]

    @property
    def legal(self) -> float:
        return 1 - self.squares.count(None) / len(self.squares)


class Finder:
    def __init__(self, caller: Caller, probes: Sequence[Probe]) -> None:
        self._caller = caller
        self._probes = probes
        self._timeouts = 0
        self._seconds = min(caller.timeout, SECONDS_FOR_THE_FIRST_CALL)
        self._has_returned = False
        self._deadline = monotonic() + MOST_SECONDS
        self._families = {probe.family for probe in probes} - {""}
        self._first_error: str | None = None

    def find(self) -> BotReply:
        best = None
        tried = []
        for candidate in candidates(self._caller):
            if best and best.legal == 1 and self._skill(best) == len(self._families):
                break
            if self._timeouts >= MOST_TIMEOUTS or monotonic() > self._deadline:
                break
            if candidate not in tried and (not best or self._might_beat(candidate, best)):
                tried.append(candidate)
                for trial in self._trials(candidate):
                    best = trial if not best or self._is_clearly_better(trial, best) else best
        unset = [
            name for name, _ in global_boards(self._caller) if parameters.BOARD_NAME.search(name)
        ]
        return {
            "convention": best and best.convention,
            "skill": best and self._skill(best),
            "first_error": self._first_error,
            "only": best and self._only_side(best),
            "unset_board": unset[0] if unset and not (best and best.convention.home) else None,
        }

    def _might_beat(self, candidate: Convention, best: Trial) -> bool:
        """Once all answers are legal, only skill is left to gain, and a few calls rule that out."""
        if best.legal < 1:
            return True
        if not candidate.home and candidate.shape != best.convention.shape:
            return False
        form = best.convention.form
        part = best.convention.part
        spare = len(self._families) - self._skill(best)
        for family in sorted(self._families):
            probes = (probe for probe in self._probes if probe.family == family)
            squares = ((p, self._square(self._call(p, candidate), p, form, part)) for p in probes)
            spare -= any(square != probe.right for probe, square in squares)
            if not spare:
                return False
        return True

    def _trials(self, candidate: Convention) -> Iterator[Trial]:
        """One for each way to read its answers that makes most of them legal."""
        outcomes: list[CallResult | None] = []
        readings: dict[tuple[str, Any], None] = {}
        for probe in self._probes:
            timeouts = self._timeouts
            outcomes.append(outcome := self._call(probe, candidate))
            legal = (r for r in _readings(outcome) if self._square(outcome, probe, *r) is not None)
            readings |= dict.fromkeys(legal if len(outcomes) <= 2 * MISSES_TO_GIVE_UP else ())
            if self._timeouts > timeouts or (not readings and len(outcomes) >= MISSES_TO_GIVE_UP):
                return
        for form, part in sorted(
            readings, key=lambda r: (r[0] != candidate.form, r[1] is not None)
        ):
            asked = list(zip(outcomes, self._probes, strict=True))
            squares = [self._square(outcome, probe, form, part) for outcome, probe in asked]
            marks = {
                repr(outcome.changed(form)[1])
                for outcome, square in zip(outcomes, squares, strict=True)
                if form in (IN_PLACE, NEW_BOARD) and outcome and square is not None
            }
            trial = Trial(candidate._replace(form=form, part=part), squares, marks)
            if trial.legal >= MOSTLY:
                yield trial

    def _call(self, probe: Probe, candidate: Convention) -> CallResult | None:
        began = monotonic()
        lenient = candidate._replace(form=IN_PLACE)
        try:
            return self._caller.clock.call(
                lambda: self._caller.call(probe.board, probe.mark, lenient), self._seconds
            )
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            self._timeouts += isinstance(error, CallTimedOut)
            self._first_error = self._first_error or explain(error)
            began = monotonic()
            return None
        finally:
            wanted = max(LEAST_SECONDS_FOR_A_CALL, 10 * (monotonic() - began))
            longest = max(wanted, self._seconds) if self._has_returned else wanted
            self._seconds = min(self._caller.timeout, longest)
            self._has_returned = True

    def _square(
        self, outcome: CallResult | None, probe: Probe, form: str, part: Part
    ) -> int | None:
        cols: int = self._caller.rules["cols"]
        place = outcome and outcome.place(form, part, cols)
        if not place or why_illegal(probe.board, cols, *place):
            return None
        return place[0] * cols + place[1]

    def _skill(self, trial: Trial) -> int:
        answers = zip(self._probes, trial.squares, strict=True)
        return len(self._families - {probe.family for probe, at in answers if at != probe.right})

    def _is_clearly_better(self, trial: Trial, best: Trial) -> bool:
        gain = trial.legal - best.legal
        return (gain > 0.1 and trial.legal == 1) or (
            gain >= 0 and self._skill(trial) > self._skill(best)
        )

    def _only_side(self, trial: Trial) -> str | None:
        """The mark that it plays for whoever is to move, where nothing tells it which it has."""
        convention = trial.convention
        roles = {*convention.roles, *convention.class_roles}
        if TELLS_THE_MARK & roles or convention.shape == KAGGLE:
            return None
        answers = zip(self._probes, trial.squares, strict=True)
        wins = [(probe, square) for probe, square in answers if probe.opponents_win is not None]
        if len({probe.mark for probe in self._probes}) < 2:
            return None
        for mark, own in zip("XO", convention.marks, strict=True):
            takes_its_own = [at == p.right for p, at in wins if p.mark == mark]
            # A bot that never hurries may find another way to win.
            out_of_turn = [at == p.opponents_win for p, at in wins if p.mark != mark]
            is_partial = 2 * sum(out_of_turn) >= len(out_of_turn) > 0 and all(
                takes_its_own or [False]
            )
            if trial.marks_played == {repr(own)} or is_partial:
                return mark
        return None


def _readings(outcome: CallResult | None) -> Iterator[tuple[str, Any]]:
    if outcome is None:
        return
    answer = outcome.answer
    parts = list[Any]([None])
    if isinstance(answer, dict | list | tuple) and len(answer) <= 4:
        items = list(answer if isinstance(answer, dict) else range(len(answer)))
        parts += [each for each in items if isinstance(each, str | int)]
        parts += combinations(parts[1:], 2)
    yield from ((form, part) for part in parts for form in (*FORMS, KEY))
    yield from ((IN_PLACE, None), (NEW_BOARD, None))


def plays_connectx(caller: Caller) -> bool:
    """Such an agent names the one column with room on its own board, and is stuck on a board whose
    top row is full."""
    if not (kaggle := in_style(caller.target, "kaggle")):
        return False
    seconds = min(caller.timeout, SECONDS_FOR_THE_FIRST_CALL)

    def answer(rows: int, cols: int, k: int, board: str) -> Any:
        rules = {"rows": rows, "cols": cols, "k": k}
        return (
            Caller(caller.target, rules, caller.clock, seconds)
            .ask(board, "X", kaggle)
            .get("square")
        )

    drawn = "XXOOXXO" + "OOXXOOX"
    boards = {col: (drawn * 3)[:col] + "." + (drawn * 3)[col + 1 :] for col in (2, 5)}
    is_stuck = answer(3, 3, 3, "XOXO.....") is None
    return is_stuck and all(answer(6, 7, 4, board) == col for col, board in boards.items())
