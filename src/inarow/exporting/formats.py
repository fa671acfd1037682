"""A chunk as CSV or JSON Lines, with no Python loop over its rows.

Each field is an array of byte strings, padded with zero bytes. The fields are laid side by side,
and the padding is deleted.
"""

import json
from collections.abc import Callable

import numpy as np

from inarow.exporting.chunks import GOING_ON, Chunk
from inarow.game.boards import Array, Boards, bits
from inarow.game.marks import OTHER
from inarow.game.rules import Rules
from inarow.game.value import Value, value_ending

Field = bytes | Array
"""The same text in every row, or [row] or [row, square] of byte strings."""


_GAMES = ("wins", "losses", "draws")
_COLUMNS = (
    "board",
    "key",
    "marks",
    "turn",
    "result",
    "outcome",
    "ends_on",
    "best_move",
    "best_moves",
)


def csv_header(rules: Rules, games: bool) -> str:
    return ",".join([*_COLUMNS, *(_GAMES if games else ()), *_names(rules)]) + "\n"


def _csv(chunk: Chunk) -> list[Field]:
    def cell(value: Value) -> str:
        return f",{value.outcome} {value.ends_on}" if value.ends_on else ",draw"

    moves = _MoveTexts(chunk)
    fields: list[Field] = [
        _texts(chunk.rules, chunk.boards),
        b",",
        _texts(chunk.rules, chunk.keys),
        _by_result(chunk, lambda turn, result: f",{chunk.marks},{turn or ''},{result or ''}"),
        moves.best_value(lambda value: f",{value.outcome},{value.ends_on or ''},", none=",,,"),
        *moves.best_squares(first="{0},{0}", other=" {0}", none=","),
    ]
    for games in chunk.games:
        fields += [b",", np.where(chunk.results == GOING_ON, games, b"")]
    return [*fields, moves.values(cell, none=","), b"\n"]


def _jsonl(chunk: Chunk) -> list[Field]:
    def compact(values: dict[str, object]) -> str:
        return json.dumps(values, separators=(",", ":"))

    def members(**values: object) -> str:
        return "," + compact(values)[1:-1]

    moves = _MoveTexts(chunk)
    fields: list[Field] = [
        b'{"board":"',
        _texts(chunk.rules, chunk.boards),
        b'","key":"',
        _texts(chunk.rules, chunk.keys),
        b'"',
        _by_result(
            chunk, lambda turn, result: members(marks=chunk.marks, turn=turn, result=result)
        ),
        moves.best_value(
            lambda value: members(**value._asdict()), none=members(outcome=None, ends_on=None)
        ),
        b',"best_move":',
        *moves.best_squares('"{0}","best_moves":["{0}"', ',"{0}"', none='null,"best_moves":['),
        b"]",
    ]
    for name, games in zip(_GAMES, chunk.games, strict=False):
        fields += [f',"{name}":'.encode(), np.where(chunk.results == GOING_ON, games, b"null")]
    labels = moves.open_squares(first='"{0}":', other=',"{0}":')
    values = moves.values(lambda value: compact(value._asdict()), none="")
    return [*fields, b',"moves":{', np.strings.add(labels, values), b"}}\n"]


FORMATS = {"csv": _csv, "jsonl": _jsonl}


def as_text(chunk: Chunk, format: str) -> str:
    return _joined(FORMATS[format](chunk), len(chunk.results))


def _texts(rules: Rules, boards: Boards) -> Array:
    digits = bits(boards.x, rules.squares) + 2 * bits(boards.o, rules.squares)
    text = np.full((len(digits), rules.rows, rules.cols + 1), ord("/"), np.uint8)
    text[..., :-1] = (
        np.frombuffer(b".XO", np.uint8).take(digits).reshape(-1, rules.rows, rules.cols)
    )
    text[:, -1, -1] = 0
    return text.reshape(len(digits), -1).view(f"S{text[0].size}")[:, 0]


def _names(rules: Rules) -> tuple[str, ...]:
    return rules.square_names(range(rules.squares))


def _by_result(chunk: Chunk, text: Callable[[str | None, str | None], str]) -> Array:
    """`text` gets the turn and the result."""
    winner = chunk.rules.line_winner(OTHER[chunk.player])
    texts = [text(chunk.player, None), text(None, "draw"), text(None, winner)]
    return np.array(texts, "S").take(chunk.results)


class _MoveTexts:
    """Fields about a chunk's moves. Each kind of text is made once, and then picked by index."""

    def __init__(self, chunk: Chunk) -> None:
        legal, outcome, ends_on = chunk.moves
        self._names = _names(chunk.rules)
        self._legal = legal
        self._best = chunk.moves.best()
        squares = chunk.rules.squares
        self._values = [value_ending(ending) for ending in range(-squares, squares + 1)]
        # [row, square] -> its place in `_values`, or one past them where there is no move
        self._picks = np.where(legal, outcome * ends_on + np.int16(squares), len(self._values))
        self._leading = self._best.argmax(axis=1)

    def values(self, text: Callable[[Value], str], none: str) -> Array:
        texts: Array = self._texts(text, none).take(self._picks)
        return texts

    def best_value(self, text: Callable[[Value], str], none: str) -> Array:
        texts: Array = self._texts(text, none).take(
            self._picks[np.arange(len(self._picks)), self._leading]
        )
        return texts

    def best_squares(self, first: str, other: str, none: str) -> list[Field]:
        """`first` and `other` are templates for a square's name."""
        firsts = np.array([*map(first.format, self._names), none], "S")
        leading = np.where(self._best.any(axis=1), self._leading, -1)
        return [firsts[leading], np.where(_but_first(self._best), self._named(other), b"")]

    def open_squares(self, first: str, other: str) -> Array:
        firsts = np.where(self._legal, self._named(first), b"")
        return np.where(_but_first(self._legal), self._named(other), firsts)

    def _texts(self, text: Callable[[Value], str], none: str) -> Array:
        return np.array([*map(text, self._values), none], "S")

    def _named(self, template: str) -> Array:
        return np.array([template.format(name) for name in self._names], "S")


def _but_first(chosen: Array) -> Array:
    """[row, square], less each row's first square."""
    rest = chosen.copy()
    rest[np.arange(len(rest)), chosen.argmax(axis=1)] = False
    return rest


def _joined(fields: list[Field], rows: int) -> str:
    arrays = [np.full(rows, field) if isinstance(field, bytes) else field for field in fields]
    side_by_side = np.hstack([array.reshape(rows, -1).view(np.uint8) for array in arrays])
    return side_by_side.tobytes().translate(None, b"\0").decode()
