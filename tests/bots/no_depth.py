"""Style cs50. It keeps the outcome, and does not care how soon it wins."""

import functools
import re

LINE = re.compile(r"^(?:...)*([XO])\1\1|([XO])..\2..\2|^([XO])...\3...\3|^..([XO]).\4.\4")


def options(cells):
    mark = "XO"[cells.count("X") - cells.count("O")]
    return [(-worth(cells[:i] + mark + cells[i + 1 :]), -i) for i in range(9) if cells[i] == "."]


@functools.cache
def worth(cells):
    return -1 if LINE.search(cells) else max(options(cells), default=[0])[0]


def minimax(board):
    cells = "".join("." if cell is None else cell for row in board for cell in row)
    return divmod(-max(options(cells))[1], 3)
