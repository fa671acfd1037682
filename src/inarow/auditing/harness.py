"""Loads a bot's file and calls its function.

Run as a script, this is the audit's child process: it answers a line of JSON with a line of JSON.
It imports nothing of the package, so that it starts quickly and leaves the bot's imports alone.
"""

import __future__

import ast
import inspect
import io
import json
import operator
import os
import reprlib
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import ModuleType
from typing import Any, NoReturn

STYLES = ("grid", "cs50", "flat", "kaggle")
MOST_INPUTS = 20
MARK_NAMES = ("mark", "player", "symbol", "letter", "piece", "side", "turn", "me")

Reply = dict[str, Any]
"""`square`, or else `fault` and `detail`."""


class Stop(BaseException):
    """Ends a bot's code from outside. Its arguments are the fault and the cause."""


class Keyboard(io.TextIOBase):
    """Presses Enter at a prompt, and stops code that keeps on asking."""

    asked = 0

    def readline(self, size: int | None = -1) -> str:  # type: ignore[override]
        self.asked += 1
        if self.asked > MOST_INPUTS:
            raise Stop("crash", "it keeps asking for input")
        return "\n"

    def read(self, size: int | None = -1) -> str:
        return ""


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
            with _limited(self._timeout):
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


def explain(error: BaseException) -> str:
    """The cause, then the last line of the bot's own code that ran: not ours, nor a library's."""
    frames = [
        frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename != __file__
    ]
    libraries = os.path.dirname(os.__file__), "<frozen"
    own = [
        f
        for f in frames
        if not f.filename.startswith(libraries) and "site-packages" not in f.filename
    ]
    cause = error.args[1] if isinstance(error, Stop) else traceback.format_exception_only(error)[-1]
    cause = " ".join(cause.split())[:300]
    if not (own := own or frames):
        return cause
    frame = own[-1]
    place = f"{os.path.basename(frame.filename)}, line {frame.lineno}"
    return f"{cause}\n{place}: {(frame.line or '')[:200]}"


@contextmanager
def supervising() -> Iterator[None]:
    """Within the block, prints go nowhere, and there is a clock to stop code that hangs."""

    def out_of_time(signal_number: int, frame: object) -> NoReturn:
        raise Stop("timeout", "it gave no answer in time")

    streams = sys.stdin, sys.stdout, sys.stderr
    handler = signal.signal(signal.SIGALRM, out_of_time) if _has_clock() else None
    with open(os.devnull, "w", encoding="utf-8", errors="replace") as nowhere:
        sys.stdout = sys.stderr = nowhere
        try:
            yield
        finally:
            sys.stdin, sys.stdout, sys.stderr = streams
            if handler is not None:
                signal.signal(signal.SIGALRM, handler)


@contextmanager
def _limited(seconds: float) -> Iterator[None]:
    sys.stdin = Keyboard()
    earlier = signal.setitimer(signal.ITIMER_REAL, seconds, 0.5) if _has_clock() else None
    try:
        yield
    finally:
        if earlier:
            signal.setitimer(signal.ITIMER_REAL, *earlier)


def _has_clock() -> bool:
    return hasattr(signal, "setitimer") and threading.current_thread() is threading.main_thread()


def load(path: str, seconds: float) -> tuple[ModuleType, list[str]]:
    """Runs a file one statement at a time, so that a game which it starts, or an exit, loses none
    of the names that it defines. Also returns what went wrong on the way."""
    with open(path, "rb") as file:
        tree = ast.parse(file.read(), path)
    flags = compile(tree, path, "exec").co_flags & __future__.annotations.compiler_flag
    for node in ast.walk(tree):  # not even a bare `except:` may swallow a Stop
        if isinstance(node, ast.Try):
            handler = ast.ExceptHandler(ast.Name("__Stop__", ast.Load()), None, [ast.Raise()])
            node.handlers.insert(0, handler)
    name = os.path.splitext(os.path.basename(path))[0]
    module, troubles = ModuleType(f"_{name}" if name in sys.modules else name), []
    vars(module).update(__file__=path, __Stop__=Stop)
    sys.modules[module.__name__] = module
    for statement in ast.fix_missing_locations(tree).body:
        try:
            with _limited(seconds):
                exec(compile(ast.Module([statement], []), path, "exec", flags), vars(module))
        except BaseException as error:
            if isinstance(error, ImportError) or not getattr(sys.stdin, "asked", 0):
                troubles.append(explain(error))
    return module, troubles


def _caller_for(
    path: str, name: str, rules: dict[str, Any], timeout: float, patience: float
) -> tuple[Caller | None, Reply]:
    try:
        module, troubles = load(path, patience)
    except SyntaxError as error:
        return None, {"error": f"has a syntax error on line {error.lineno}: {error.msg}"}
    except (OSError, ValueError) as error:
        return None, {"error": f"can't be read: {getattr(error, 'strerror', error)}"}
    functions = [
        key
        for key, value in vars(module).items()
        if callable(value)
        and not inspect.isclass(value)
        and getattr(value, "__module__", "") == module.__name__
    ]
    found = {"functions": functions[:40], "troubles": troubles[:3]}
    if not callable(function := vars(module).get(name)):
        return None, found | {
            "error": f"has no function {name}" if name else "needs :FUNCTION after it"
        }
    try:
        return Caller(function, rules, timeout), found
    except (TypeError, ValueError) as error:
        return None, found | {"error": f"has a function {name} that {error}"}


def _die_with(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(0.2)
    os.killpg(0, signal.SIGKILL)


def _serve(settings: dict[str, Any]) -> None:
    # The pipes move out of the bot's reach, whatever it does with descriptors 0, 1 and 2.
    requests, replies = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w", buffering=1)
    for descriptor in 0, 1, 2:
        os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
    threading.Thread(target=_die_with, args=[os.getppid()], daemon=True).start()
    sys.argv = [settings["path"]]
    sys.path.insert(0, os.path.dirname(settings["path"]))
    os.chdir(sys.path[0])
    with supervising():
        caller, found = _caller_for(**settings)
        replies.write(json.dumps(found) + "\n")
        while caller and (request := requests.readline()):
            replies.write(json.dumps(caller.ask(*request.split())) + "\n")
    os.killpg(0, signal.SIGKILL)


if __name__ == "__main__":
    _serve(json.loads(sys.argv[1]))
