"""Ground truth as CSV or JSON Lines.

Rows are made a chunk at a time. Each field is an array of byte strings, padded with zero bytes;
the fields are laid side by side, and the padding is deleted.
"""

import json
import os
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple, TextIO

import numpy as np

from inarow import sampling
from inarow.counting import count
from inarow.engine.boards import Boards, bits, canonical, has_line
from inarow.engine.lookup import NO_MOVE, ranked_moves, values_by_rank
from inarow.engine.patterns import Array
from inarow.errors import InputError, one_of
from inarow.game.position import OTHER, Mark, Position, as_position
from inarow.game.rules import Rules, square_name, whole_number
from inarow.game.value import Value
from inarow.progress import report

FORMATS = ("csv", "jsonl")
CHUNK_ROWS = 20_000

Field = bytes | Array
"""The same text in every row, or [row] or [row, square] of byte strings."""


class _Chunk(NamedTuple):
    """Positions with the same number of marks."""

    rules: Rules
    marks: int
    player: Mark
    boards: Array
    keys: Array
    results: Array
    """[row] -> 0 while the game goes on, 1 for a draw, 2 for a line"""
    ranks: Array
    """[row, square] -> the rank of the move's value, or NO_MOVE"""
    games: list[Array]


def export(
    position: Position | str,
    file: str | os.PathLike[str] | TextIO,
    *,
    format: str = "csv",
    distinct: bool = False,
    games: bool = False,
    sample: int | None = None,
    seed: int = 0,
) -> int:
    """Writes a row for each position that can arise from this one, and returns how many.

    `file` is a path or an open text file. `distinct` keeps one of each set of symmetric twins.
    """
    start, render = as_position(position), _RENDERERS[one_of("format", format, FORMATS)]
    if sample is not None:
        whole_number("sample", sample, least=1)
    levels = sampling.levels(start, distinct, sample, seed)
    header = _csv_header(start.rules, games) if format == "csv" else ""
    texts = (_joined(render(chunk), len(chunk.boards)) for chunk in _chunks(start, levels, games))
    if isinstance(file, str | os.PathLike):
        try:
            with open(file, "w", encoding="ascii", newline="") as opened:
                _write(opened, header, texts)
        except OSError as error:
            raise InputError(f"{file} can't be written: {error.strerror}") from error
    else:
        _write(file, header, texts)
    return sum(len(level.x) for level in levels)


def _write(file: TextIO, header: str, texts: Iterable[str]) -> None:
    for text in texts:  # the header waits for the first rows, so that a refusal writes nothing
        file.write(header + text)
        header = ""


def _chunks(start: Position, levels: list[Boards], games: bool) -> Iterator[_Chunk]:
    rules, done, total = start.rules, 0, sum(len(level.x) for level in levels)
    # Where each row takes a census or a solve of its own, chunks are small, for steady progress.
    step = 10 if start.rules.squares - start.moves_played > 16 else 200 if games else CHUNK_ROWS
    for level in levels:
        for top in range(0, len(level.x), step):
            report("Exporting", done, total)
            boards = level.select(slice(top, top + step))
            done += len(boards.x)
            marks = int(boards.x[0] | boards.o[0]).bit_count()
            player = OTHER[start.first] if marks % 2 else start.first
            made_line = has_line(rules, boards.o if player == "X" else boards.x)
            results = np.where(made_line, 2, int(marks == rules.squares))
            ranks = np.full((len(results), rules.squares), NO_MOVE, np.uint8)
            ranks[results == 0] = ranked_moves(rules, start.first, boards.select(results == 0))
            keys = canonical(rules, boards)
            tallies = _games(start, keys, player) if games else []
            texts = _as_text(rules, boards), _as_text(rules, keys)
            yield _Chunk(rules, marks, player, *texts, results, ranks, tallies)


def _as_text(rules: Rules, boards: Boards) -> Array:
    digits = bits(boards.x, rules.squares) + 2 * bits(boards.o, rules.squares)
    text = np.full((len(digits), rules.rows, rules.cols + 1), ord("/"), np.uint8)
    text[..., :-1] = (
        np.frombuffer(b".XO", np.uint8).take(digits).reshape(-1, rules.rows, rules.cols)
    )
    text[:, -1, -1] = 0
    return text.reshape(len(digits), -1).view(f"S{text[0].size}")[:, 0]


def _games(start: Position, keys: Boards, player: Mark) -> list[Array]:
    """Wins, losses and draws, each as [row] of digits. Twins share a census."""
    masks = zip(keys.x.tolist(), keys.o.tolist(), strict=True)
    counts = [_tally(Position(start.rules, start.first, x=x, o=o)) for x, o in masks]
    x_wins, o_wins, draws = np.array(counts, "S").T
    return [x_wins, o_wins, draws] if player == "X" else [o_wins, x_wins, draws]


@lru_cache(maxsize=1 << 18)
def _tally(position: Position) -> tuple[str, str, str]:
    counted = count(position)
    return str(counted.x_wins), str(counted.o_wins), str(counted.draws)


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


def _csv_header(rules: Rules, games: bool) -> str:
    return ",".join([*_COLUMNS, *_GAMES * games, *_names(rules)]) + "\n"


def _csv(chunk: _Chunk) -> list[Field]:
    def cell(value: Value) -> str:
        return f",{value.outcome} {value.ends_on}" if value.ends_on else ",draw"

    names, best = _names(chunk.rules), chunk.ranks.max(axis=1)
    return [
        chunk.boards,
        b",",
        chunk.keys,
        _by_result(chunk, lambda turn, result: f",{chunk.marks},{turn or ''},{result or ''}"),
        _by_rank(chunk, lambda value: f",{value.outcome},{value.ends_on or ''},", ",,,")[best],
        *_best_moves(chunk, names, "", "{0},{0}", " {0}", ","),
        *(
            field
            for games in chunk.games
            for field in (b",", np.where(best != NO_MOVE, games, b""))
        ),
        _by_rank(chunk, cell, ",").take(chunk.ranks),
        b"\n",
    ]


def _jsonl(chunk: _Chunk) -> list[Field]:
    def members(**values: object) -> str:
        return "," + json.dumps(values, separators=(",", ":"))[1:-1]

    names, best = _names(chunk.rules), chunk.ranks.max(axis=1)
    moves = _by_rank(chunk, lambda value: "{" + members(**value._asdict())[1:] + "}", "")
    labels = np.array([[b"", f',"{name}":'.encode()] for name in names])
    is_open = (chunk.ranks != NO_MOVE).view(np.uint8)
    fields: list[Field] = [
        b'{"board":"',
        chunk.boards,
        b'","key":"',
        chunk.keys,
        b'"',
        _by_result(
            chunk, lambda turn, result: members(marks=chunk.marks, turn=turn, result=result)
        ),
        _by_rank(
            chunk, lambda value: members(**value._asdict()), members(outcome=None, ends_on=None)
        )[best],
        *_best_moves(
            chunk,
            names,
            ',"best_move":',
            '"{0}","best_moves":["{0}"',
            ',"{0}"',
            'null,"best_moves":[',
        ),
        b"]",
    ]
    for name, games in zip(_GAMES, chunk.games, strict=False):
        fields += [f',"{name}":'.encode(), np.where(best != NO_MOVE, games, b"null")]
    fields.append(b',"moves":{')
    for square in range(len(names)):
        fields += [labels[square].take(is_open[:, square]), moves.take(chunk.ranks[:, square])]
    return [*fields, b"}}\n"]


_RENDERERS = {"csv": _csv, "jsonl": _jsonl}


def _names(rules: Rules) -> list[str]:
    return [square_name(rules, square) for square in range(rules.squares)]


def _by_result(chunk: _Chunk, text: Callable[[str | None, str | None], str]) -> Array:
    """`text` gets the turn and the result."""
    winner = chunk.player if chunk.rules.misere else OTHER[chunk.player]
    texts = [text(chunk.player, None), text(None, "draw"), text(None, winner)]
    return np.array(texts, "S").take(chunk.results)


def _by_rank(chunk: _Chunk, text: Callable[[Value], str], no_move: str) -> Array:
    """[rank] -> its text"""
    texts = [text(value) for value in values_by_rank(chunk.rules.squares)]
    texts[NO_MOVE] = no_move
    return np.array(texts, "S")


def _best_moves(
    chunk: _Chunk, names: list[str], before: str, first: str, other: str, none: str
) -> list[Field]:
    """Fields for the first best move, which stands twice, and for the other best moves."""
    best = chunk.ranks.max(axis=1, keepdims=True)
    leading = np.where(best[:, 0] == NO_MOVE, -1, chunk.ranks.argmax(axis=1))
    is_other = (chunk.ranks == best) & (best != NO_MOVE)
    is_other[np.arange(len(leading)), leading] = False
    firsts = np.array([before + text for text in (*map(first.format, names), none)], "S")
    return [firsts[leading], np.where(is_other, np.array([*map(other.format, names)], "S"), b"")]


def _joined(fields: list[Field], rows: int) -> str:
    arrays = [np.full(rows, field) if isinstance(field, bytes) else field for field in fields]
    side_by_side = np.hstack([array.reshape(rows, -1).view(np.uint8) for array in arrays])
    # Each member of JSON's `moves` starts with a comma, and the first must not.
    return side_by_side.tobytes().translate(None, b"\0").replace(b"{,", b"{").decode()
