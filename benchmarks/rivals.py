"""The public solvers, each used as its own documentation shows: rivals.py NAME ROWS COLS K."""

import sys


def openspiel(rows: int, cols: int, k: int) -> float:
    """Win, draw or loss for every reachable position."""
    import pyspiel
    from open_spiel.python.algorithms.value_iteration import value_iteration

    game = pyspiel.load_game("mnk", {"m": cols, "n": rows, "k": k})
    return value_iteration(game, depth_limit=-1, threshold=0.01)[str(game.new_initial_state())]


def easyai(rows: int, cols: int, k: int) -> float:
    """The value of the empty board alone, by alpha-beta with a transposition table."""
    from easyAI import Negamax, TranspositionTable, TwoPlayerGame

    lines = [
        sum(1 << (row + down * i) * cols + col + right * i for i in range(k))
        for row in range(rows)
        for col in range(cols)
        for down, right in ((0, 1), (1, 0), (1, 1), (1, -1))
        if row + down * (k - 1) < rows and 0 <= col + right * (k - 1) < cols
    ]

    class Game(TwoPlayerGame):
        def __init__(self):
            self.marks, self.current_player = [0, 0, 0], 1

        def possible_moves(self):
            taken = self.marks[1] | self.marks[2]
            return [square for square in range(rows * cols) if not taken >> square & 1]

        def make_move(self, square):
            self.marks[self.current_player] ^= 1 << square

        unmake_move = make_move

        def scoring(self):
            marks = self.marks[self.opponent_index]
            return -100 * any(marks & line == line for line in lines)

        def is_over(self):
            return self.scoring() or not self.possible_moves()

        def ttentry(self):
            return tuple(self.marks)

    search = Negamax(rows * cols, tt=TranspositionTable())
    search(Game())
    return search.alpha


if __name__ == "__main__":
    print({"openspiel": openspiel, "easyai": easyai}[sys.argv[1]](*map(int, sys.argv[2:])))
