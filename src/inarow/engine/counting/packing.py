"""A table of counts as one integer, so that adding two tables is one addition.

A cell counts the boards with a marks of the leader's and b of the follower's. From the low bits up:

    |<------------------------- part 0 ------------------------->|<--- part 1 ---> ...
    |<----- a = 0: a row ----->|<--------- a = 1 -------->| ...  |
    | b = 0 | b = 1 | b = 2 ...| b = 0 | b = 1 | b = 2 ...|      |
    |<cell->|

It is a polynomial in two variables. One more mark multiplies it by one of them, which is a shift:
by a cell for the follower, and by a row for the leader. A cell is wide enough never to carry.
Each part is such a table: part 0 counts all boards, and another those with a given leader's mark.
"""

ONE_EMPTY_BOARD = 1


class Packing:
    def __init__(self, squares: int, parts: int) -> None:
        self._squares = squares
        self._cell = int.bit_length(3**squares)
        self._row = self._cell * (squares // 2 + 1)
        self._part = self._row * ((squares + 1) // 2 + 1)
        self._whole = self._part * parts
        self.bytes = self._whole // 8
        self._first_part = _ones(self._part)
        # A shift must not push a last row into the next part, nor a last cell into the next row.
        self._but_last_rows = self._repeated(_ones(self._part - self._row), self._part)
        self._but_last_cells = self._repeated(_ones(self._row - self._cell), self._row)

    def with_leaders_mark(self, counts: int, starting_part: int | None) -> int:
        """The counts once every board has one more mark of the leader's.
        Those of part 0 are also copied to `starting_part`, which is still empty."""
        marked = (counts & self._but_last_rows) << self._row
        if starting_part is None:
            return marked
        return marked | (marked & self._first_part) << starting_part * self._part

    def with_followers_mark(self, counts: int) -> int:
        """The counts once every board has one more mark of the follower's."""
        return (counts & self._but_last_cells) << self._cell

    def by_marks(self, counts: int) -> list[list[int]]:
        """[part][marks] -> the count of the boards on which the players took turns."""
        places = [(m + 1) // 2 * self._row + m // 2 * self._cell for m in range(self._squares + 1)]
        return [
            [counts >> start + place & _ones(self._cell) for place in places]
            for start in range(0, self._whole, self._part)
        ]

    def _repeated(self, bits: int, period: int) -> int:
        return sum(bits << start for start in range(0, self._whole, period))


def _ones(bits: int) -> int:
    return (1 << bits) - 1
