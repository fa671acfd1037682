"""A position: the rules, the marks on the board, and who began."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import reduce
from operator import and_
from typing import Any, Literal, TypeVar

from inarow.drawing.html import board_as_html
from inarow.drawing.text import board_as_text
from inarow.errors import IllegalMoveError, InputError, quoted
from inarow.game.notation.moves import assumed_of, read_moves
from inarow.game.notation.reading import naming_moves, read_board, read_size
from inarow.game.numbers import whole_number
from inarow.game.rules import (
    Rules,
    Square,
    Symmetry,
    line_worth,
    lines,
    orbits,
    read_square,
    square_name,
    square_names,
    squares_in,
    symmetries,
)

Mark = Literal["X", "O"]
Result = Literal["X", "O", "draw"]

Masks = TypeVar("Masks", int, Any)
"""One mask, or an array of them."""

OTHER: dict[Mark, Mark] = {"X": "O", "O": "X"}

_BINARY = str.maketrans("XO.", "100"), str.maketrans("XO.", "010")
_MARKS = str.maketrans("012", ".XO")


def read_mark(name: str, given: str) -> Mark:
    for mark in OTHER:
        if str(given).strip().upper() == mark:
            return mark
    raise InputError(f"{name} must be X or O, not {quoted(given)}")


@dataclass(frozen=True, repr=False)
class Position:
    """A board that can arise in a game. It never changes: `play` returns a new one."""

    rules: Rules = field(default_factory=Rules)
    first: Mark = "X"
    x: int = field(default=0, kw_only=True)
    """X's squares as a mask: bit 0 is a1, and the rest follow in reading order."""
    o: int = field(default=0, kw_only=True)
    assumed: tuple[str, ...] = field(default=(), kw_only=True, compare=False)
    """A sentence for each choice that reading the board left open. Show them with any answer."""
    result: Result | None = field(init=False, compare=False)
    """Who has won, "draw", or None while the game goes on."""

    def __post_init__(self) -> None:
        if not isinstance(self.rules, Rules):
            raise InputError(
                f"{quoted(self.rules)} is not a Rules, such as Rules(4, 5): "
                "a board goes to Position.parse"
            )
        vars(self)["first"] = read_mark("first", self.first)
        if not type(self.x) is type(self.o) is int:
            vars(self).update(x=whole_number("x", self.x), o=whole_number("o", self.o))
        _check_marks(self)
        vars(self)["result"] = _judge(self)

    @classmethod
    def parse(
        cls,
        board: object,
        *,
        size: tuple[int, int] | None = None,
        k: int | None = None,
        misere: bool = False,
        first: str | None = None,
    ) -> "Position":
        """Read a board from text, lists, a dict or a NumPy array.

        `size` is (rows, cols), for a flat board that is not square. Without `first`, X began
        unless the board shows that O did.
        """
        if hasattr(board, "__dlpack__"):  # any library's tensor
            from inarow.game.tensors import as_array

            board = as_array(board, "the board")
        rows, clues = read_board(board, size)
        rules, cells = Rules(len(rows), len(rows[0]), k, misere), "".join(rows)
        x, o = (int(cells[::-1].translate(digits), 2) for digits in _BINARY)
        lead = x.bit_count() - o.bit_count()
        if (
            first is None
            and lead == 0
            and clues.turn
            and not lines_held(rules, x) + lines_held(rules, o)
        ):
            first = clues.turn
        elif first is None:
            first = "O" if lead < 0 or (lead == 0 and lines_held(rules, x)) else "X"
            if first == "O":
                clues.assumed.append("O was taken to have begun, as the marks allow nothing else.")
        with naming_moves(clues):
            position = cls(rules, read_mark("first", first), x=x, o=o, assumed=tuple(clues.assumed))
        if clues.turn and position.turn not in (clues.turn, None):
            raise InputError(
                f"the caption says that {clues.turn} is to move, but {position.turn} is"
            )
        return position

    def play(self, *squares: Square) -> "Position":
        """The position after these moves. A square is "b2", its number from 1, or (row, col)."""
        position = self
        for square in squares:
            position = after(position, read_square(self.rules, square))
        return position

    @property
    def moves_played(self) -> int:
        return (self.x | self.o).bit_count()

    @property
    def turn(self) -> Mark | None:
        """The player to move, or None once the game is over."""
        return None if self.result else mover(self)

    @property
    def legal_moves(self) -> tuple[str, ...]:
        """The squares that can be played, in reading order."""
        return () if self.result else square_names(self.rules, open_squares(self))

    @property
    def lines(self) -> tuple[tuple[str, ...], ...]:
        """The squares of each line that the last move completed."""
        held = lines_held(self.rules, self.x) + lines_held(self.rules, self.o)
        return tuple(square_names(self.rules, squares_in(line)) for line in held)

    @property
    def board(self) -> str:
        """The board on one line, such as "XO./.X./..."."""
        cells, cols = cells_of(self), self.rules.cols
        return "/".join(cells[start : start + cols] for start in range(0, len(cells), cols))

    def to_dict(self) -> dict[str, Any]:
        document = {key: getattr(self, key) for key in ("board", "turn", "result", "moves_played")}
        return document | {"lines": [list(line) for line in self.lines]}

    def __str__(self) -> str:
        return board_as_text(self.board)

    def __repr__(self) -> str:
        return f"<Position {self.board}: {self.rules}; {status(self)}>"

    def _repr_html_(self) -> str:
        return board_as_html(
            self.board, " ".join([f"{self.rules}; {status(self)}.", *self.assumed])
        )


def as_position(given: object) -> Position:
    """A position as it is, or a board read under the default rules."""
    return given if isinstance(given, Position) else Position.parse(given)


def read_start(
    board: str | None, size: str | None, k: int | None, misere: bool, first: str | None, moves: str
) -> Position:
    """The position before the moves, from options as they are typed. No board is the empty one."""
    shape = None if size is None else read_size(size)
    if board is None:
        start = Position(Rules(*shape or (3, 3), k, misere), read_mark("first", first or "X"))
    else:
        start = Position.parse(board, size=shape, k=k, misere=misere, first=first)
    return replace(start, assumed=start.assumed + assumed_of(read_moves(moves)))


def named_moves(start: Position, moves: Iterable[Square]) -> list[str]:
    """Moves, as text or a list, by their usual names."""
    return [square_name(start.rules, read_square(start.rules, move)) for move in read_moves(moves)]


def mover(position: Position) -> Mark:
    """Whose move is next, or would be if the game went on."""
    return mover_after(position.first, position.moves_played)


def mover_after(first: Mark, moves: int) -> Mark:
    return OTHER[first] if moves % 2 else first


def line_winner(rules: Rules, maker: Mark) -> Mark:
    """Who wins when this player completes a line."""
    return maker if line_worth(rules) > 0 else OTHER[maker]


def with_marks(x: Masks, o: Masks, player: Mark, squares: Masks) -> tuple[Masks, Masks]:
    """X's and O's masks once the player has taken these squares."""
    return (x | squares, o) if player == "X" else (x, o | squares)


def cells_of(position: Position) -> str:
    """The squares in reading order. Read as hexadecimal, bits add up without a carry."""
    digits = int(f"{position.x:b}", 16) + 2 * int(f"{position.o:b}", 16)
    return f"{digits:0{position.rules.squares}x}"[::-1].translate(_MARKS)


def marks_of(position: Position, player: Mark) -> int:
    return position.x if player == "X" else position.o


def open_squares(position: Position) -> list[int]:
    return squares_in((1 << position.rules.squares) - 1 ^ position.x ^ position.o)


def open_count(position: Position) -> int:
    return position.rules.squares - position.moves_played


def lines_held(rules: Rules, marks: int) -> list[int]:
    return [line for line in lines(rules) if line & marks == line]


def own_symmetries(position: Position) -> list[Symmetry]:
    """The turns and flips that leave every mark in place, the identity first."""
    cells = cells_of(position)
    turns = symmetries(position.rules)
    return [turn for turn in turns if "".join(map(cells.__getitem__, turn)) == cells]


def twin_squares(position: Position) -> list[tuple[int, ...]]:
    """The open squares, in groups that are the same by symmetry."""
    return orbits(open_squares(position), own_symmetries(position))


def after(position: Position, square: int) -> Position:
    """The position after a move on the square with this index."""
    rules, x, o, bit = position.rules, position.x, position.o, 1 << square
    if position.result:
        raise IllegalMoveError(
            f"the game ended on move {position.moves_played}, "
            f"so {square_name(rules, square)} can't be played"
        )
    if (x | o) & bit:
        raise IllegalMoveError(
            f"{square_name(rules, square)} is taken (move {position.moves_played + 1})"
        )
    x, o = with_marks(x, o, mover(position), bit)
    return Position(rules, position.first, x=x, o=o, assumed=position.assumed)


def status(position: Position) -> str:
    if position.result == "draw":
        return "the game is drawn"
    if position.result:
        return f"{position.result} won on move {position.moves_played}"
    return f"{position.turn} to move"


def _check_marks(position: Position) -> None:
    x, o, first = position.x, position.o, position.first
    if x & o or (x | o) >> position.rules.squares:
        raise InputError("the marks overlap or lie off the board")
    if abs(x.bit_count() - o.bit_count()) > 1:
        raise InputError(
            f"X has {x.bit_count()} marks and O has {o.bit_count()}, "
            "but players take turns, so the counts can differ by at most one"
        )
    if marks_of(position, first).bit_count() < marks_of(position, OTHER[first]).bit_count():
        raise InputError(f"{OTHER[first]} has more marks, so {first} did not move first")


def _judge(position: Position) -> Result | None:
    """The result so far. Refuses lines that no game could have left."""
    following = mover(position)
    last = OTHER[following]
    made = lines_held(position.rules, marks_of(position, last))
    if lines_held(position.rules, marks_of(position, following)):
        if made:
            raise InputError("both players have a line, but the game ends with the first one")
        raise InputError(f"the game ended with {following}'s line, but {last} moved after it")
    if not made:
        return "draw" if position.moves_played == position.rules.squares else None
    if not reduce(and_, made):
        raise InputError(
            f"no single last move completes all of {last}'s lines, so the game had ended earlier"
        )
    return line_winner(position.rules, last)
