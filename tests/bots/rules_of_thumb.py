"""Style grid. It finishes a line, or blocks one, or takes the center, a corner, an edge."""


def choose(board, mark):
    cells = dict(zip("012345678", (cell for row in board for cell in row), strict=True))
    urgent = [
        square
        for player in (mark, "XO".replace(mark, ""))
        for line in ("012", "345", "678", "036", "147", "258", "048", "246")
        for square in line
        if all(cells[other] == player for other in line if other != square)
    ]
    return next(divmod(int(s), 3) for s in [*urgent, *"402681357"] if cells[s] == " ")
