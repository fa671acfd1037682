from fractions import Fraction

import pytest
from oracles import Oracle, truth, worth

from inarow import Position, Rules, export, score

CLEAN = "board,move\nX../.O./..X,c1\nXOX/.O./X..,a2\nXOX/.O./X..,b3\nXO./.X./...,a1\n"
FAULTS = {"crash": 0, "timeout": 0, "illegal": 1, "loses": 1, "misses_win": 0, "slow": 1}


@pytest.fixture
def scored(inarow, tmp_path):
    def run(text, *options):
        (tmp_path / "answers").write_bytes(text if isinstance(text, bytes) else text.encode())
        return inarow("score", tmp_path / "answers", "--json", *options)

    return run


def test_the_first_open_square_scores_as_in_its_audit():
    oracle = Oracle(Rules())
    boards = {b: turn for b, (turn, result) in oracle.reachable("." * 9, "X").items() if not result}
    found = score((board, board.index(".") + 1) for board in boards)
    [audited] = [c for c in truth("bots") if (c["style"], c["scope"]) == ("program", "all")]
    x, o = (side["faults"] for side in audited["sides"].values())
    assert found.faults == {fault: x[fault] + o[fault] for fault in x}
    assert sum(found.by_move[move].faults["loses"] for move in (1, 3, 5, 7, 9)) == x["loses"]
    assert found.best_rate == pytest.approx(1 - sum(found.faults.values()) / 4_520)
    worths = [[*map(worth, oracle.values(board, turn).values())] for board, turn in boards.items()]
    chance = sum(Fraction(each.count(max(each)), len(each)) for each in worths) / len(boards)
    assert found.random_best_rate == pytest.approx(float(chance))
    signs = [[(worth > 0) - (worth < 0) for worth in each] for each in worths]
    chance = sum(Fraction(each.count(max(each)), len(each)) for each in signs) / len(boards)
    assert found.random_sound_rate == pytest.approx(float(chance))
    assert found.random_sound_rate > 0.5


@pytest.mark.parametrize("format", ["csv", "jsonl"])
@pytest.mark.parametrize(("misere", "first"), [(False, "X"), (True, "O")])
def test_an_export_scored_with_its_own_best_moves(tmp_path, format, misere, first):
    export(Position(Rules(misere=misere), first), tmp_path / "rows", format=format)
    found = score(tmp_path / "rows", misere=misere)
    assert (found.answers, found.finished, found.best_rate) == (4_520, 958, 1)
    assert not any(found.faults.values())


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t").upper(),
        CLEAN.replace(",", " , ").replace("\n", "\n,\n\n"),
        'Run 7, "best; so far\n\n' + CLEAN,
        CLEAN.replace("\n", ',"é, ""ü""\n"\n').encode("latin-1"),
        CLEAN + "board,move\n",
        "board,move\nX   O   X,c1\nXOX O X  ,a2\nXOX O X  ,b3\n    X  OX,c3\n",
        CLEAN.replace("\n", f",{'long ' * 40_000}\n").replace("long " * 40_000, "why", 1),
        'Answer,Position\n3,"X..\n.O.\n..X"\n"(1, 0)",XOX.O.X..\nB3.,XOX.O.X..\n,XO..X....\n',
        '{"Board": "X../.O./..X", "move": 3.0}\n\n{"board": "XOX.O.X..", "move": [1, 0], "n": 1}\n'
        '{"move": "b3", "board": [1, 2, 1, 0, 2, 0, 1, 0, 0]}\n{"board": "XO..X...."}',
    ],
    ids=lambda text: repr(text)[:60],
)
def test_files_as_people_save_them(scored, inarow, text):
    document = scored(text).json
    assert (document["answers"], document["faults"], document["best_rate"]) == (4, FAULTS, 0.25)
    assert document["random_best_rate"] == pytest.approx((4 / 6 + 1 / 4 + 1 / 4 + 1 / 6) / 4)
    if isinstance(text, str) and "\r" not in text.replace("\r\n", ""):
        assert inarow("score", "-", "--json", stdin=text).json == document


@pytest.mark.parametrize("move", ["", "z9", "0", "10", "b2", "I resign", "a1 or c3", "true", "=A1"])
def test_no_legal_move_is_illegal(move):
    assert score([(".../.X./...", move)]).faults["illegal"] == 1


def test_a_move_in_a_finished_game_is_illegal():
    assert score([("XXX/OO./...", "c3")]).faults["illegal"] == 1
    found = score([("XXX/OO./...", blank) for blank in ("", None, float("nan"))] + [("." * 9, 5)])
    assert (found.finished, found.answers) == (3, 1)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("board,move\n", "no answers"),
        ("a,b\n1,2\n", "--board-column"),
        (CLEAN.encode("utf-16"), "UTF-8"),
        ("title\nboard,move,Move\n", "row 2 has two columns named move"),
        (CLEAN + "X../.../...,1,1\n", "row 6 has 3 cells"),
        (CLEAN + "\nXX./.../...,c1\n", "row 7: X has 2 marks"),
        (CLEAN + ",c1\n", "row 6: the board is blank"),
        (CLEAN + '"X../.../...,c1\n', "row 6 is not valid CSV"),
        (CLEAN + "..../..../..../....,c1\n", "row 6 is 4x4"),
        ("board,move,turn\nX../.../...,b2,X\n", "row 2: the turn column says X"),
        ('{"board": "X........", "move": 2}\n{"board": \n', "row 2 is not JSON"),
        ('[{"board": "X........", "move": 2}]', "JSON Lines"),
    ],
)
def test_a_message_names_the_cause_and_the_row(scored, text, cause):
    ran = scored(text)
    assert (ran.status, ran.out) == (2, "")
    assert cause in ran.err


def test_columns_by_name(scored):
    text = CLEAN.replace("board,move", "Prompt,Model Reply")
    options = "--board-column", "prompt", "--move-column", "model reply"
    assert scored(text, *options).json["faults"] == FAULTS


@pytest.mark.parametrize(
    ("header", "used"), [("best_move,guess", "best_move"), ("answer,move", "move")]
)
def test_it_says_which_column_it_read_where_another_could_be_meant(scored, header, used):
    assert f"read from {used}:" in scored(f"board,{header}\nX........,b2,a2\n").err
    assert scored("board,best_move,move\nX........,b2,a2\n").err == ""
