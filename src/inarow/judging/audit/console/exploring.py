"""Plays game after game until every line is seen. Any number of threads may play at once.

A game goes to the earliest move that nobody has tried, and from there on tries only new moves.
"""

from collections import Counter, defaultdict
from contextlib import closing
from random import Random
from threading import Condition
from time import monotonic
from typing import NamedTuple

from inarow.errors import InputError
from inarow.game.marks import OTHER, Mark
from inarow.game.position import Position, after, mover, open_squares
from inarow.game.rules import Rules
from inarow.judging.audit.bot_side.calling import Reply
from inarow.judging.audit.child import Failure
from inarow.judging.audit.console import playing
from inarow.judging.audit.console.playing import Manner, Turn, lost
from inarow.judging.audit.console.replies import UNSEEN, reply_in
from inarow.judging.audit.console.session import Session
from inarow.judging.audit.pool import leave_if_stopped
from inarow.judging.audit.sampling import Line
from inarow.judging.audit.walk import Asked, Patience, Walk, most_positions, too_many

GAMES_AGAINST_CHANCE = 250
GAMES_FROM_ONE_OPENING = 16
"""Then it is played afresh, which shows whether the computer varies its first moves."""

Game = tuple[Mark, Mark]
"""The computer's mark, and who began."""

Moment = tuple[Position, Line]


class Plan(NamedTuple):
    goal: Position
    """It has an untried move."""
    moves: Line
    """The person's, to there and on."""


def _persons_moves(line: Line) -> Line:
    """Of a line that ends with the person to move."""
    return line[-2::-2][::-1]


class Exploration:
    def __init__(self, manner: Manner, name: str, rules: Rules, sample: int | None, random: Random):
        self._manner, self._name, self._sample, self._random = manner, name, sample, random
        self._empty, self._news, self._patience = Position(rules), Condition(), Patience()
        self.walks: dict[Game, Walk] = {}
        self.games = self._playing = 0
        self._is_cut_short = False
        self._stopped_early: str | None = None
        self._untried: dict[Position, list[int]] = {}
        """[the person's turn] The empty board stands for itself with either mark to move."""
        self._ways: dict[Position, Line] = {}
        """[the person's turn] -> the person's moves that led there"""
        self._answers = defaultdict[Position, set[object]](set)
        self._positions_in = Counter[Game]()
        self._doubted: set[Position] = set()
        """A copy gave no move there, and no fresh run has failed there too."""

    @property
    def positions(self) -> int:
        return len(self._answers)

    def play_games(self) -> None:
        while plan := self._next_plan():
            try:
                with closing(self._manner.start()) as session:
                    self._play_one_opening(session, plan)
            finally:
                with self._news:
                    self._playing -= 1
                    self._news.notify_all()

    def finished_walks(self) -> dict[Game, Walk]:
        for found in self.walks.values():
            found.asked.sort(key=lambda each: each.position.moves_played)
            found.stopped_early = self._stopped_early
            is_partial = self._is_cut_short or any(self._untried.values())
            found.sampled = is_partial and not self._stopped_early
        return self.walks

    def _next_plan(self) -> Plan | None:
        """It waits for one as long as a game under way may find more."""
        with self._news:
            while not self._is_enough():
                leave_if_stopped()
                plan = self._take_a_move(()) if self.games else Plan(self._empty, ())
                if plan:
                    self.games, self._playing = self.games + 1, self._playing + 1
                    return plan
                if not self._playing:
                    break
                self._news.wait(0.1)
        return None

    def _take_a_move(self, opening: Line) -> Plan | None:
        """An untried one, in a game that the person opens so."""
        waiting = [
            each
            for each, squares in self._untried.items()
            if squares and self._ways[each][: len(opening)] == opening
        ]
        if not waiting:
            return None
        if self._is_sampled():
            goal = self._random.choice(waiting)
        else:
            goal = min(waiting, key=lambda each: each.moves_played)
        return Plan(goal, (*self._ways[goal], self._untried[goal].pop()))

    def _is_enough(self) -> bool:
        if self._sample is None and self.positions > most_positions(self._empty.rules):
            raise too_many(self._empty.rules)
        if self._sample is not None:
            counts = self._positions_in.values()
            is_full = min(counts, default=0) >= self._sample
            has_played_enough = self.games >= self._sample * max(1, len(counts))
            return is_full or has_played_enough or bool(self._stopped_early)
        return bool(self._stopped_early) or (self._varies() and self.games >= GAMES_AGAINST_CHANCE)

    def _varies(self) -> bool:
        return len(self.walks) > 1 or any(found.varies_on for found in self.walks.values())

    def _is_sampled(self) -> bool:
        return bool(self._sample) or self._varies()

    def _may_copy(self) -> bool:
        """A sample must spread more widely than copies do."""
        return not self._is_sampled() and not self._doubted

    def _play_one_opening(self, session: Session, plan: Plan) -> None:
        """Its first game, and more in copies of the process."""
        copied = self._play(session, plan, *self._open(session))
        for _ in range(GAMES_FROM_ONE_OPENING - 1):
            if not copied or not self._may_copy() or not session.go_back():
                return
            with self._news:
                more = None if self._is_enough() else self._take_a_move(_persons_moves(copied[1]))
                self.games += bool(more)
            if not more:
                return
            self._play(session, more, *copied)

    def _play(self, session: Session, plan: Plan, position: Position, line: Line) -> Moment | None:
        """Returns the moment after the first exchange of moves, if a copy went on from there."""
        goal, moves = plan
        reached, copied, is_fresh = not moves, None, not _persons_moves(line)
        while True:
            number = len(own := _persons_moves(line))
            is_goal = position == goal and number == len(moves) - 1
            with self._news:
                self._note(position, line, own)
                on_plan = number < len(moves) - 1 and own == moves[:number]
                if is_goal or (on_plan and moves[number] in open_squares(position)):
                    square = moves[number]
                elif self._untried[position]:
                    square = self._untried[position].pop()
                else:
                    break
            reached |= is_goal
            if is_fresh and number == 1 and self._may_copy() and session.go_on_in_a_copy():
                copied = position, line
            moved = self._move(session, position, line, square)
            if not moved or moved[0].result:
                break
            position, line = moved
        if not reached:
            with self._news:
                self._untried[goal].append(moves[-1])
        return copied

    def _open(self, session: Session) -> Moment:
        try:
            board = playing.open_game(session, self._manner)
        except Failure as failure:
            raise lost(session, f"{self._name} did not start again: {failure.detail}", "") from None
        if not (mark := board.strip(".")):
            return self._empty, ()
        start = Position(self._empty.rules, "X" if mark == "X" else "O")
        self._record(Asked(start, (), {"square": board.index(mark)}, 0))
        return after(start, board.index(mark)), (board.index(mark),)

    def _note(self, position: Position, line: Line, own: Line) -> None:
        """A move that ends the game needs no trial."""
        if position in self._untried:
            return
        following = {square: after(position, square) for square in open_squares(position)}
        squares = [square for square, each in following.items() if not each.result]
        self._random.shuffle(squares)
        self._untried[position], self._ways[position] = squares, own
        for square, each in following.items():
            if each.result == mover(position) and line:
                self._note_loss(self.walks[OTHER[mover(position)], position.first], (*line, square))

    def _note_loss(self, found: Walk, line: Line) -> None:
        found.shortest_loss = min(
            line, found.shortest_loss or line, key=lambda each: (len(each), each)
        )

    def _move(self, session: Session, position: Position, line: Line, square: int) -> Moment | None:
        began, keys = monotonic(), self._manner.keys.for_square[square]
        turn = playing.take_turn(session, self._manner, keys, position.moves_played)
        if not line:
            marks = [board[square] for board in turn.boards if board[square] != "."]
            known = [first for side, first in self.walks if side != first]
            position = Position(position.rules, "O" if [*marks, *known, "X"][0] == "O" else "X")
        asked, line = after(position, square), (*line, square)
        if not (reply := self._believed_reply(session, turn, asked, square)):
            with self._news:
                self._doubted.add(asked)
                self._untried[position].append(square)
            return None
        is_wanted = self._record(Asked(asked, line, reply, monotonic() - began))
        if not is_wanted or "square" not in reply:
            return None
        return after(asked, reply["square"]), (*line, reply["square"])

    def _believed_reply(
        self, session: Session, turn: Turn, position: Position, ours: int
    ) -> Reply | None:
        """None if a copy failed or fell silent: that may be the copying's fault, not the game's."""
        try:
            reply = reply_in(turn, position, ours, session, self._manner, self._name)
        except InputError:
            if session.is_a_copy:
                return None
            raise
        if not session.is_a_copy or "square" in reply:
            return reply
        has_gone_on = reply is UNSEEN and session.asks_in_python
        was_seen_before = reply["fault"] in self._answers.get(position, ())
        return reply if has_gone_on or was_seen_before else None

    def _record(self, asked: Asked) -> bool:
        """False if the sample has no room for it."""
        position, square = asked.position, asked.reply.get("square")
        with self._news:
            game = mover(position), position.first
            if position not in self._answers:
                if self._positions_in[game] == self._sample:
                    self._is_cut_short = True
                    return False
                self._positions_in[game] += 1
            if square is None:
                self._doubted.discard(position)
            found = self.walks.setdefault(game, Walk(Position(position.rules, position.first)))
            answers, answer = self._answers[position], asked.reply.get("fault", square)
            if answer not in answers:
                answers.add(answer)
                if len(answers - {UNSEEN["fault"]}) > 1:
                    found.varies_on = found.varies_on or position
                found.asked.append(asked)
                if square is not None and after(position, square).result == OTHER[game[0]]:
                    self._note_loss(found, (*(asked.line or ()), square))
            self._stopped_early = self._stopped_early or self._patience.spent_by(
                asked.reply, asked.seconds
            )
            self._news.notify_all()
        return True
