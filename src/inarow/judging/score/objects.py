"""Reads rows that are objects: dicts, JSON Lines, or the one list of rows in a JSON document."""

import io
import json
import logging
from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, islice
from typing import Any

from inarow.errors import InputError, quoted
from inarow.judging.score.columns import Answer, Columns, Places

MOST_LISTS_NAMED = 3

_log = logging.getLogger("inarow")


def read_json_lines(lines: Iterator[str], columns: Columns) -> Iterator[Answer]:
    """An object on each line. A first one that is alone, or goes on, is a document."""
    filled = ((row, line) for row, line in enumerate(lines, 1) if line.strip())
    top = list(islice(filled, 2))
    if len(top) == 2 and _is_json(top[0][1]):
        return read_objects(((row, _json(line, row)) for row, line in chain(top, filled)), columns)
    text = io.StringIO()
    last_row = 0
    for row, line in top:  # blank lines are put back, so that a message has the right row
        text.write("\n" * (row - last_row - 1) + line)
        last_row = row
    text.writelines(lines)
    return read_document(text.getvalue(), columns)


def read_document(text: str, columns: Columns) -> Iterator[Answer]:
    """Rows are numbered by their place in the list."""
    document = _json(text, line=1)
    if isinstance(document, dict) and columns.are_in(document, 1):
        return read_objects([(1, document)], columns)
    found = list(_lists_of_rows(document, columns))
    if len(found) > 1:
        keys = ", ".join(quoted(key) for key, _ in found[:MOST_LISTS_NAMED])
        keys += ", ..." if len(found) > MOST_LISTS_NAMED else ""
        raise InputError(f"the file has {len(found):,} lists of rows ({keys}): give one list")
    if found:
        return read_objects(enumerate(found[0][1], 1), columns)
    rows = document if isinstance(document, list) else [document]
    return read_objects(enumerate(rows, 1), columns)  # its message says what they lack


def _lists_of_rows(document: object, columns: Columns) -> Iterator[tuple[str, list[Any]]]:
    """Each list that starts with a board and a move, with the key that it stands under."""
    waiting: deque[tuple[str, object]] = deque([("", document)])
    while waiting:
        key, value = waiting.popleft()
        if isinstance(value, dict):
            waiting.extend(value.items())
        elif isinstance(value, list) and value:
            if isinstance(value[0], dict) and columns.are_in(value[0], 1):
                yield key, value
            else:
                waiting.extend((key, item) for item in value)


def read_objects(records: Iterable[tuple[int, object]], columns: Columns) -> Iterator[Answer]:
    keys: list[str] | None = None
    places = Places(None, (), None, None)
    without_a_move = []
    for row, record in records:
        if not isinstance(record, Mapping):
            raise InputError(f"row {row} is not a JSON object")
        if list(record) != keys:
            find = columns.confirm if keys is None else columns.find
            keys = list(record)
            if (places := find(keys, row)).board is None:
                raise columns.missing(f"row {row} does not have")
        if not places.move:
            without_a_move.append(row)
        yield places.answer(row, list(record.values()))
    if without_a_move:
        first = without_a_move[0]
        others = len(without_a_move) - 1
        more = f", nor have {others:,} more" if others else ""
        _log.warning("row %s has no key for its move%s: that counts as no answer", first, more)


def _is_json(text: str) -> bool:
    try:
        json.loads(text)
    except (ValueError, RecursionError):
        return False
    return True


def _json(text: str, line: int) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        cause = f"row {line + text.rstrip().count(chr(10), 0, error.pos)} is not JSON"
        cause += f" (at character {error.colno})"
    except RecursionError:
        raise InputError(f"row {line} is nested too deeply") from None
    except ValueError:
        cause = f"row {line} is not JSON (too large)"
    raise InputError(f"{cause}: write one object on each line, or one array of them")
