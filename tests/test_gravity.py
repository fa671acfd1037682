"""Gravity as a user meets it: its rules, its boards, the terminal and the routes."""

import json
from urllib.request import urlopen

import numpy as np
import pytest
from oracles import Oracle, cells_of, truth

from inarow import CONNECT_FOUR, IllegalMoveError, InputError, Position, Rules, analyze, review

EMPTY = Position(CONNECT_FOUR)
OPENING = EMPTY.play(4, 4, 5, 3, 3)
ROWS = [".......", ".......", ".......", ".......", "..XO...", "..OXX.."]
LATE = max(
    (case for case in truth("gravity") if "columns" in case), key=lambda case: len(case["columns"])
)
SMALL = "--gravity", "--size", "4x4", "-k", "3"


def spelled(x, o, blank):
    return [[{"X": x, "O": o, ".": blank}[cell] for cell in row] for row in ROWS]


def drawn(x, o, blank, gap="", frame=""):
    return "\n".join(frame + gap.join(row) + frame for row in spelled(x, o, blank))


def test_the_defaults():
    assert Rules(gravity=True) == Rules(6, 7, 4, gravity=True) == CONNECT_FOUR
    assert Rules(3, 9, gravity=True).k == 3


def test_gravity_is_named_only_when_it_is_on():
    assert CONNECT_FOUR.to_dict() == {
        "rows": 6,
        "cols": 7,
        "k": 4,
        "misere": False,
        "gravity": True,
    }
    assert "gravity" not in Rules(6, 7, 4).to_dict()
    assert CONNECT_FOUR.key != Rules(6, 7, 4).key
    assert Rules.from_key(CONNECT_FOUR.key) == CONNECT_FOUR


@pytest.mark.parametrize("move", [4, "4", "d", "D", "d1", (5, 3)])
def test_a_move_is_a_column_or_its_square(move):
    assert EMPTY.play(move).board.endswith("/...X...")


@pytest.mark.parametrize(
    ("moves", "cause"), [("4" * 7, "is full"), ("8", "off the board"), (["d2"], "below it")]
)
def test_illegal_moves(moves, cause):
    with pytest.raises(IllegalMoveError, match=cause):
        EMPTY.play(*moves)


def test_legal_moves_are_the_oracles():
    moves = Oracle(CONNECT_FOUR).moves(cells_of(OPENING), "O")
    assert OPENING.legal_moves == tuple(name for name, _, _ in moves)


def test_drawings_count_rows_from_the_floor():
    assert str(OPENING).splitlines()[-2:] == ["1 . . O X X . .", "  1 2 3 4 5 6 7"]
    html = OPENING._repr_html_()
    assert html.index(">6</th>") < html.index(">1</th>") < html.index(">7</th>")


@pytest.mark.parametrize("size", [(6, 7), (4, 16), (12, 5), (3, 3)])
def test_a_drawing_reads_back(size):
    position = Position(Rules(*size, gravity=True)).play(1, 1, 3)
    read = Position.parse(str(position), gravity=True)
    assert (read, read.assumed) == (position, ())


@pytest.mark.parametrize(
    ("board", "note"),
    [
        (drawn("R", "Y", "."), "R for X and Y for O"),
        (drawn("r", "y", "-", " ") + "\n1 2 3 4 5 6 7", "R for X and Y for O"),
        (drawn("R", "Y", " ", "|", "|") + "\n a b c d e f g", "R for X and Y for O"),
        (drawn("R", "B", " ", "|", "|") + "\n 0 1 2 3 4 5 6", "R for X and B for O"),
        (drawn("R", "B", ".").replace("\n", ""), "R for X and B for O"),
        (drawn("R", "Y", "B"), "R for X and Y for O"),
        ("The yellow player won\n" + drawn("R", "B", "."), "R for X and B for O"),
        (drawn("🔴", "🟡", "⚪") + "\n1️⃣2️⃣3️⃣4️⃣5️⃣6️⃣7️⃣", "red for X and yellow for O"),
        (drawn("🔴", "🔵", "⚫"), "red for X and blue for O"),
        (drawn("🔴", "⚫", "⚪"), "red for X and black for O"),
        (drawn("1", "2", "0", " ") + "\n1 2 3 4 5 6 7", "1 for X and 2 for O"),
        (spelled("R", "Y", 0), "R for X and Y for O"),
        (f"b = {spelled('red', 'yellow', None)}", "red for X and yellow for O"),
        (np.array(spelled("R", "B", " ")), "R for X and B for O"),
        (np.array(spelled(1, 2, 0)).ravel(), "1 for X and 2 for O"),
    ],
    ids=lambda value: value if isinstance(value, str) and " for " in value else "",
)
def test_colors(board, note):
    position = Position.parse(board, gravity=True)
    assert position == OPENING
    assert note in " ".join(position.assumed)


@pytest.mark.parametrize("board", [drawn("Y", "R", "."), "......./" * 5 + "...B..."])
def test_the_color_with_more_marks_began(board):
    assert Position.parse(board, gravity=True).first == "O"


@pytest.mark.parametrize("marks", ["00RY000", "0012000"])
def test_equal_counts_say_what_was_assumed(marks):
    board = "0000000/" * 5 + marks
    assert "--first" in Position.parse(board, gravity=True).assumed[-1]
    told = Position.parse(board, gravity=True, first="o")
    assert told.turn == "O"
    assert "--first" not in " ".join(told.assumed)


def test_names_as_keys_count_from_the_floor():
    board = {CONNECT_FOUR.square_name(at): cell for at, cell in enumerate(cells_of(OPENING))}
    assert Position.parse(board, gravity=True) == OPENING


def test_rows_labeled_from_the_top():
    board = "\n".join(f"{number} {' '.join(row)}" for number, row in enumerate(ROWS, 1))
    assert "a1 is at the bottom left" in Position.parse(board, gravity=True).assumed[0]


@pytest.mark.parametrize(
    ("board", "cause"),
    [
        ("/".join(ROWS[::-1]), "upside down"),
        ("..../.X../..../O...", "marks fall"),
        ("..../..../..../RYBR", "other colors"),
        ("4453", "--moves"),
        ("1211", "--moves"),
    ],
)
def test_refused_with_gravity(board, cause):
    with pytest.raises(InputError, match=cause):
        Position.parse(board, gravity=True)


@pytest.mark.parametrize("board", [drawn("R", "Y", "."), drawn(*"🔴🟡⚪"), spelled("R", "B", " ")])
def test_colors_need_gravity(board):
    with pytest.raises(InputError, match="--gravity"):
        Position.parse(board)


@pytest.mark.parametrize(
    ("board", "is_noted"),
    [
        ("/".join(ROWS), True),
        ("...../...../...../XO...", True),
        ("..../..../..../O.../X...", True),
        ("..../..../..../XO..", False),
        ("...../...../...../X....", False),
        ("...../...../..O../X....", False),
    ],
)
def test_marks_at_rest_bring_up_gravity(board, is_noted):
    position = Position.parse(board)
    assert not position.rules.gravity
    assert ("--gravity" in " ".join(position.assumed)) == is_noted


def test_seven_by_six_is_seven_rows(inarow):
    options = "--gravity", "--size", "7x6", "--time", "0.01"
    for command in "analyze", "solve":
        assert "6x7" in inarow(command, *options, "--json").json["assumed"][0]
    assert "seven rows" in inarow("solve", *options).out
    assert "6x7" in Position.parse("." * 42, size=(7, 6), gravity=True).assumed[0]


def test_analyze_shows_a_value_under_each_column(inarow):
    lines = inarow("analyze", "--gravity", "--moves", LATE["columns"]).out.splitlines()
    numbers = [line.split() for line in lines].index([*"1234567"])
    signs = {"win": "+", "loss": "-", "draw": "="}
    values = [value for _, value in sorted(LATE["moves"].items())]
    assert lines[numbers + 1].split() == [f"{signs[kind]}{end or ''}" for kind, end in values]


def test_sixteen_columns_fit_the_screen(inarow):
    lines = inarow("analyze", "--gravity", "--size", "4x16", "--time", "0.01").out.splitlines()
    assert [*map(str, range(1, 17))] in [line.split() for line in lines]
    assert max(map(len, lines)) <= 80


def test_play_takes_columns(inarow):
    typed = "2\nb\nb3\n2\n2\nhint\n1\nundo\nquit\n"
    shown = inarow("play", *SMALL, "--o", "human", stdin=typed).out
    for words in "plays column 2 (b3)", "column 2 is full", "Hint: column", "back column 1 (a1)":
        assert words in shown
    assert shown.endswith("The moves so far: 2222\n")


def test_a_review_names_columns():
    last_but_one = review(Position(Rules(4, 4, 3, gravity=True)), "12121")[-2]
    assert "O in column 2 (b2)" in str(last_but_one)


def test_path_says_which_players_work(inarow):
    assert inarow("path", *SMALL, "--x", "perfect", "--o", "club", "--json").json["result"] == "X"
    refused = inarow("path", "--gravity")
    assert refused.status == 3
    assert "--x perfect" in refused.err


@pytest.mark.parametrize("misere", [False, True])
def test_values_are_the_oracles(misere):
    position = Position(Rules(3, 4, misere=misere, gravity=True)).play(2, 2, 2)
    found = {move.square: (move.outcome, move.ends_on) for move in analyze(position).moves}
    assert found == Oracle(position.rules).values(cells_of(position), "O")


def test_the_routes(server):
    def get(route):
        with urlopen(f"{server.address}api/{route}&gravity=1") as reply:
            return json.load(reply)

    moves = get(f"analyze?moves={LATE['columns']}")["moves"]
    assert {move["square"]: [move["outcome"], move["ends_on"]] for move in moves} == LATE["moves"]
    game = get("game?size=7x6&moves=445")
    assert game["moves"] == ["d1", "d2", "e1"]
    assert "6x7" in game["assumed"][0]
