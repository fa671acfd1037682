"""The model of an imperfect player: one who sees only so many moves ahead."""

import re
from collections.abc import Iterable

from inarow.drawing.text import plural
from inarow.errors import InputError, quoted
from inarow.game.value import DRAW, Value

SIGHTS = {"random": 0, "novice": 2, "club": 4}


def read_sight(given: str | int, role: str = "an opponent", names: Iterable[str] = SIGHTS) -> int:
    """The moves that a player sees ahead, from a name or a number. Raises InputError."""
    text = str(given).strip().lower()
    if re.fullmatch("[0-9]{1,4}", text):
        return int(text)
    if text not in SIGHTS:
        raise InputError(
            f"{quoted(given)} is not {role}: use {', '.join(names)}, "
            "or the number of moves that it sees ahead"
        )
    return SIGHTS[text]


def name_of_sight(sight: int) -> str:
    names = {0: "a random mover", 2: "a novice", 4: "a club player"}
    return names.get(sight, f"a player who sees {plural(sight, 'move')} ahead")


def as_seen(value: Value, horizon: int) -> Value:
    """The value, or a draw if it is decided after move number `horizon`."""
    return value if value.ends_on and value.ends_on <= horizon else DRAW
