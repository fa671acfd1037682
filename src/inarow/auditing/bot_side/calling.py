"""Calls a bot's function in one of the styles, and reads its answer."""

import inspect
import operator
import reprlib
from collections.abc import Callable
from typing import Any

from .bounds import Stop, explain, limited

STYLES = ("grid", "cs50", "flat", "kaggle")
MARK_NAMES = ("mark", "player", "symbol", "letter", "piece", "side", "turn", "me")

Reply = dict[str, Any]
"""`square`, or else `fault` and `detail`."""


class Record(dict[str, Any]):
    """Kaggle's observations read both as obs["board"] and as obs.board."""

    def __getattr__(self, name: str) -> Any:
        try:
            return self[name]
        except KeyError:
            raise AttributeError(name) from None


class Caller:
    """Asks one function for moves. Within `supervising`, it also keeps the function in bounds."""

    def __init__(self, function: Callable[..., Any], rules: dict[str, Any], timeout: float):
        self._function, self._rules, self._timeout = function, rules, timeout
        self._takes_two = _takes_two(function)

    def ask(self, cells: str, mark: str, style: str) -> Reply:
        arguments = self._arguments(cells, mark, style)
        try:
            with limited(self._timeout):
                answer = self._function(*arguments[: 1 + self._takes_two])
                return self._read(answer, cells, style)
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            fault = error.args[0] if isinstance(error, Stop) else "crash"
            return {"fault": fault, "detail": explain(error)}

    def _arguments(self, cells: str, mark: str, style: str) -> tuple[Any, Any]:
        rules, cols = self._rules, self._rules["cols"]
        if style == "kaggle":
            board = [".XO".index(cell) for cell in cells]
            observation = Record(
                board=board, mark=".XO".index(mark), step=len(cells) - board.count(0)
            )
            return observation, Record(rules, columns=cols, inarow=rules["k"])
        open_square = None if style == "cs50" else " "
        flat = [open_square if cell == "." else cell for cell in cells]
        if style == "flat":
            return flat, mark
        return [flat[start : start + cols] for start in range(0, len(flat), cols)], mark

    def _read(self, answer: Any, cells: str, style: str) -> Reply:
        by_index, cols = style in ("flat", "kaggle"), self._rules["cols"]
        try:
            row, col = divmod(_whole(answer), cols) if by_index else _pair(answer)
        except (TypeError, ValueError):
            problem = f"is not {'an index' if by_index else '(row, col)'}"
        else:
            if not (problem := why_illegal(cells, cols, row, col)):
                return {"square": row * cols + col}
        return {
            "fault": "illegal",
            "detail": f"it answered {reprlib.repr(answer)}, which {problem}",
        }


def why_illegal(cells: str, cols: int, row: int, col: int) -> str:
    if not (0 <= row < len(cells) // cols and 0 <= col < cols):
        return "is off the board"
    return "" if cells[row * cols + col] == "." else "is taken"


def _whole(number: Any) -> int:
    if isinstance(number, bool):
        raise TypeError
    return operator.index(number)


def _pair(answer: Any) -> tuple[int, int]:
    if len(answer) != 2 or isinstance(answer, set | dict | bytes):
        raise TypeError
    return _whole(answer[0]), _whole(answer[1])


def _takes_two(function: Callable[..., Any]) -> bool:
    """An optional second parameter gets the mark only if it looks meant for one."""
    signature = inspect.signature(function)
    for arguments in ([0], [0, 0]):
        try:
            signature.bind(*arguments)
            break
        except TypeError:
            continue
    else:
        raise TypeError(f"takes {signature}, but a bot takes (board) or (board, mark)")
    second = [*signature.parameters.values(), None][1]
    return len(arguments) == 2 or (
        second is not None
        and second.kind == second.POSITIONAL_OR_KEYWORD
        and (str(second.default) in ("X", "O") or second.name.lower().endswith(MARK_NAMES))
    )
