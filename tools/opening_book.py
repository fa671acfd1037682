"""Proves the opening book of Connect Four with the gravity search, and writes it into the package.

It holds every board with up to 6 marks, so each move of a position with up to 5 is known. Then it
adds the moves of later positions, those likeliest in a real game first.
It goes on from the book that is there: delete that to prove it all again.
"""

import argparse
import heapq
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from time import monotonic

from inarow import CONNECT_FOUR, Position
from inarow.engine.search.scores import value_of_score
from inarow.engine.solvers.gravity import opening_book
from inarow.engine.solvers.gravity.in_c import GravityProver
from inarow.engine.solvers.gravity.opening_book import BOOK_PATH, as_file, board_code
from inarow.engine.solvers.gravity.tables import GravityTables
from inarow.game.position import after, legal_squares, sides
from inarow.game.value import OUTCOME_RANK
from inarow.machine import usable_threads

ALL_UP_TO_MARKS = 6
TABLE_ENTRIES = 1 << 25
NO_LIMIT = 1 << 62
POSITIONS_AT_ONCE = 64
SOUND_MOVE_WEIGHT = 4
"""How many times likelier a player's move is if it keeps the outcome."""
COLUMN_WEIGHTS = 1, 2, 3, 5, 3, 2, 1


class BookMaker:
    def __init__(self) -> None:
        self.prover = GravityProver(CONNECT_FOUR, GravityTables(TABLE_ENTRIES))
        self.endings = opening_book.all_endings()
        """[code] -> the ending move for the player to move"""
        self.saved = monotonic()

    def prove(self, positions: list[Position]) -> None:
        new = {code_of(each): each for each in positions if code_of(each) not in self.endings}
        with ThreadPoolExecutor(usable_threads()) as pool:
            for code, ending in zip(new, pool.map(self.search, new.values()), strict=True):
                self.endings[code] = ending
                if monotonic() > self.saved + 20:
                    self.save()

    def search(self, position: Position) -> int:
        score = self.prover.score(*sides(position), NO_LIMIT, bytearray(1))
        outcome, ends_on = value_of_score(CONNECT_FOUR, score)
        return OUTCOME_RANK[outcome] * (ends_on or 0)

    def ending_after(self, following: Position) -> int:
        """For the player who made the last move."""
        return following.moves_played if following.result else -self.endings[code_of(following)]

    def back_up(self, position: Position) -> None:
        """Soon wins first, then draws, then late losses."""
        endings = map(self.ending_after, children(position))
        self.endings[code_of(position)] = max(endings, key=lambda end: end and 1 / end)

    def save(self) -> None:
        BOOK_PATH.write_bytes(as_file(self.endings))
        self.saved = monotonic()
        print(f"{len(self.endings):,} boards", file=sys.stderr)

    def add_every_early_board(self) -> None:
        levels = [[Position(CONNECT_FOUR)]]
        for _ in range(ALL_UP_TO_MARKS):
            levels.append(list({code_of(each): each for each in unfinished(levels[-1])}.values()))
        self.prove(levels.pop())
        for level in reversed(levels):
            for position in level:
                self.back_up(position)

    def add_likely_positions(self, wanted: int) -> None:
        """Best first, by the chance that two fair players come there."""
        order = count()
        waiting = [(-1.0, next(order), Position(CONNECT_FOUR))]
        seen = set()
        while wanted > 0:
            batch = []
            while waiting and len(batch) < POSITIONS_AT_ONCE:
                rarity, _, position = heapq.heappop(waiting)
                if code_of(position) not in seen:
                    seen.add(code_of(position))
                    batch.append((rarity, position))
            self.prove(unfinished([position for _, position in batch]))
            for rarity, position in batch:
                wanted -= position.moves_played >= ALL_UP_TO_MARKS
                for following, chance in self.likely_moves(position):
                    if not following.result and following.moves_played < opening_book.MOST_MARKS:
                        heapq.heappush(waiting, (rarity * chance, next(order), following))

    def likely_moves(self, position: Position) -> list[tuple[Position, float]]:
        following = children(position)
        outcomes = [(end > 0) - (end < 0) for end in map(self.ending_after, following)]
        weights = [
            COLUMN_WEIGHTS[square % 7] * (SOUND_MOVE_WEIGHT if outcome == max(outcomes) else 1)
            for square, outcome in zip(legal_squares(position), outcomes, strict=True)
        ]
        return [(each, w / sum(weights)) for each, w in zip(following, weights, strict=True)]


def code_of(position: Position) -> bytes:
    return board_code(*sides(position))


def children(position: Position) -> list[Position]:
    return [after(position, square) for square in legal_squares(position)]


def unfinished(positions: list[Position]) -> list[Position]:
    """Those one move later."""
    return [each for position in positions for each in children(position) if not each.result]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("positions", type=int, help="how many later positions to add")
    maker = BookMaker()
    maker.add_every_early_board()
    maker.save()
    maker.add_likely_positions(parser.parse_args().positions)
    maker.save()
