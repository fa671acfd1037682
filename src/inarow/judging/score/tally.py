"""The figures of a score."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from inarow.game.boards import Array
from inarow.game.rules import Rules
from inarow.judging.faults import MEANINGS, Fault
from inarow.judging.score.key import CODES, GRADES, Key


@dataclass(frozen=True)
class Tally:
    """A rate is None if there are no answers, or if it rests on a value that is not proven."""

    answers: int
    faults: dict[Fault, int]
    best_rate: float | None
    """The share of answers that are a best move."""
    random_best_rate: float | None
    """The same for a player who picks any open square of the same boards."""
    sound_rate: float | None
    """The share of answers that keep the outcome, if not always by the best way."""
    random_sound_rate: float | None
    unreadable: int = field(default=0, kw_only=True)
    """Those of the `illegal` answers that name no one square."""
    unjudged: int = field(default=0, kw_only=True)
    """Answers that are no best move, but whose fault was not proven in time."""

    def to_dict(self) -> dict[str, Any]:
        return {
            "answers": self.answers,
            "faults": self.faults,
            "best_rate": self.best_rate,
            "random_best_rate": self.random_best_rate,
            "sound_rate": self.sound_rate,
            "random_sound_rate": self.random_sound_rate,
            "unreadable": self.unreadable,
            "unjudged": self.unjudged,
        }


@dataclass(frozen=True)
class Score(Tally):
    rules: Rules
    by_move: dict[int, Tally]
    first_rows: dict[Fault, int]
    """The first row with each kind of fault."""
    finished: int
    """Rows with a finished game and, rightly, no move. They are not among `answers`."""
    unproven: int = 0
    """Rows whose best moves were not proven in time. Nor are they."""
    by: dict[str, Tally] | None = None
    first_unreadable: dict[str, Any] | None = None
    """Its `row`, and its `answer`."""
    assumed: tuple[str, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        by = {value: tally.to_dict() for value, tally in (self.by or {}).items()}
        return super().to_dict() | {
            "rules": self.rules.to_dict(),
            "by_move": [{"move": move, **tally.to_dict()} for move, tally in self.by_move.items()],
            "first_rows": self.first_rows,
            "finished": self.finished,
            "unproven": self.unproven,
            "by": by or None,
            "first_unreadable": self.first_unreadable,
            "assumed": list(self.assumed),
        }


class Tallier:
    def __init__(self, key: Key, grades: Array) -> None:
        """`grades` is [answer]."""
        self._counted = grades < CODES["finished"]
        self._grades = grades[self._counted]
        positions = key.positions[self._counted]
        best, sound, legal = (
            (key.grades <= CODES[worst]).sum(axis=1, dtype=np.int8)
            for worst in ("best", "slow", "unjudged")
        )
        self._random_best = (best / np.maximum(legal, 1))[positions]
        self._random_sound = np.where(key.ran_out, np.nan, sound / np.maximum(legal, 1))[positions]

    def by(self, parts: Array, at_least: int = 1) -> list[Tally]:
        """[answer] -> its part, from 0. Gives [part] -> its tally."""
        parts = parts[self._counted].astype(np.intp)
        size = max(at_least, parts.max(initial=0) + 1)
        counts = np.bincount(parts * len(GRADES) + self._grades, minlength=size * len(GRADES))
        best, sound = (
            np.bincount(parts, each, size) for each in (self._random_best, self._random_sound)
        )
        return list(map(_tally, counts.reshape(size, -1).tolist(), best.tolist(), sound.tolist()))


def _tally(by_grade: list[int], random_best: float, random_sound: float) -> Tally:
    counts = dict(zip(GRADES, by_grade, strict=True))
    answers = sum(by_grade)
    faults = {kind: counts.get(kind, 0) for kind in MEANINGS}
    faults["illegal"] += counts["unreadable"]
    sound = np.nan if counts["unjudged"] else counts["best"] + counts["slow"]
    rates = (
        round(each / answers, 12) if answers and not np.isnan(each) else None
        for each in (counts["best"], random_best, sound, random_sound)
    )
    return Tally(
        answers, faults, *rates, unreadable=counts["unreadable"], unjudged=counts["unjudged"]
    )
