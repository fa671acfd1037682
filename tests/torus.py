"""A rule set that the product has never heard of: lines wrap round the edges."""

from functools import cached_property

from inarow import Rules


class Torus(Rules):
    @cached_property
    def lines(self):
        runs = {
            frozenset(
                (row + down * i) % self.rows * self.cols + (col + right * i) % self.cols
                for i in range(self.k)
            )
            for row in range(self.rows)
            for col in range(self.cols)
            for down, right in ((0, 1), (1, 0), (1, 1), (1, -1))
        }
        return tuple(sum(1 << square for square in run) for run in runs if len(run) == self.k)
