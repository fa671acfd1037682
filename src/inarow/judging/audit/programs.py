"""A bot in any language: it reads its mark and the rows, and writes `row col`."""

import re
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing, contextmanager
from time import monotonic

from inarow.errors import InputError, quoted
from inarow.game.position import Position, cells_of, mover
from inarow.judging.audit.bot_side.calling import BotReply, why_illegal
from inarow.judging.audit.bots import Ask, Program
from inarow.judging.audit.child import Child, Failure, start_command
from inarow.judging.audit.processes import family

SECONDS_FOR_A_SECOND_ANSWER = 0.05

_ANSWER = re.compile(r"^[ \t(\[]*(-?[0-9]{1,9})[ \t,]+(-?[0-9]{1,9})[ \t\r)\]]*$", re.M)


def convention_of(program: Program) -> str:
    how = (
        "One process gets position after position"
        if program.keep_alive
        else "A process is started for each position"
    )
    return (
        f"{how}: its mark, then the rows, with _ for an open square. It answers `row col` from 0."
    )


@contextmanager
def running(program: Program, timeout: float) -> Iterator[Ask]:
    with family() as environment, closing(_Runner(program, environment, timeout)) as runner:
        yield runner.ask


class _Runner:
    def __init__(self, program: Program, environment: dict[str, str], timeout: float) -> None:
        self._program = program
        self._environment = environment
        self._timeout = timeout
        self._child: Child | None = None
        self._has_checked = False

    def ask(self, positions: Sequence[Position]) -> Generator[BotReply, None, None]:
        answer = self._answer_in_turn if self._program.keep_alive else self._answer_alone
        for position in positions:
            rows = position.board.replace(".", "_").split("/")
            try:
                reply = _read(answer("\n".join([mover(position), *rows, ""])), position)
            except Failure as failure:
                self.close()
                reply = {"fault": failure.fault, "detail": failure.detail}
            yield reply

    def _answer_alone(self, question: str) -> str:
        with closing(start_command(self._program.words(), self._environment)) as child:
            child.send(question, last=True)
            return child.read_to_end(self._timeout).decode(errors="replace")

    def _answer_in_turn(self, question: str) -> str:
        """On a terminal, where each line is written at once. One that has left starts again."""
        is_new = not self._child
        deadline = monotonic() + self._timeout
        if not (child := self._child):
            child = self._child = start_command(
                self._program.words(), self._environment, terminal=True
            )
        self._refuse_a_second_answer(child, 0)
        child.send(question)
        try:
            while not _ANSWER.search(
                line := child.read_line(deadline - monotonic()).decode(errors="replace")
            ):
                pass
        except Failure as failure:
            if failure.fault == "timeout":
                failure.detail += ": a bot kept alive must not read to the end of input"
            if is_new or child.status != 0:
                raise
            self.close()
            return self._answer_in_turn(question)
        if not self._has_checked:
            self._has_checked = True
            self._refuse_a_second_answer(child, SECONDS_FOR_A_SECOND_ANSWER)
        return line

    def _refuse_a_second_answer(self, child: Child, seconds: float) -> None:
        if _ANSWER.search(child.read_some(seconds).decode(errors="replace")):
            raise InputError(
                "with --keep-alive a program prints one line of two numbers for each position, "
                "but this one printed more: send the others to standard error"
            )

    def close(self) -> None:
        if self._child:
            self._child.close()
            self._child = None


def _read(output: str, position: Position) -> BotReply:
    """The answer is the last line that is two numbers, so a program may print other things."""
    text = output.strip()
    cols = position.rules.cols
    if not (pairs := _ANSWER.findall(text)):
        return {"fault": "illegal", "detail": f"it printed {quoted(text[-80:], 90)}, not `row col`"}
    row, col = map(int, pairs[-1])
    if problem := why_illegal(cells_of(position), cols, row, col):
        return {"fault": "illegal", "detail": f"it answered {row} {col}, which {problem}"}
    return {"square": row * cols + col}
