"""A bot that wins if it can, blocks if it must, and otherwise likes the middle. It sees no fork."""

LINES = [
    *([(row, col) for col in range(3)] for row in range(3)),
    *([(row, col) for row in range(3)] for col in range(3)),
    [(0, 0), (1, 1), (2, 2)],
    [(0, 2), (1, 1), (2, 0)],
]


def choose(board, mark):
    def merit(square):
        lines = ["".join(board[r][c] for r, c in line) for line in LINES if square in line]
        wins = any(line.count(mark) == 2 for line in lines)
        blocks = any(line.count("X") == 2 or line.count("O") == 2 for line in lines)
        return wins, blocks, len(lines)

    return max(((r, c) for r in range(3) for c in range(3) if board[r][c] == " "), key=merit)
