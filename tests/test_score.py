import csv
import io
import json
import sys
from fractions import Fraction
from pathlib import Path
from random import Random

import pandas as pd
import pytest
from oracles import Oracle, late_position, truth, worth

from inarow import InputError, Position, Rules, analyze, export, score, watching
from inarow.engine import limits
from inarow.judging.score import files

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


@pytest.mark.parametrize("name", ["rows.csv.gz", "ROWS.JSONL.GZ", "rows.parquet"])
def test_it_reads_the_packed_files_that_export_writes(tmp_path, monkeypatch, name):
    start = Position.parse("XO./.X./...")
    export(start, tmp_path / name)
    export(start, tmp_path / "plain.csv")
    monkeypatch.chdir(tmp_path)
    packed = Path(name).rename(f"run:1{name}")
    found, plain = (score(each, by="turn") for each in (str(packed), "plain.csv"))
    assert (found.by, found.finished, found.best_rate) == (plain.by, plain.finished, 1)
    for damaged in packed.read_bytes()[:-20], CLEAN.encode():
        packed.write_bytes(damaged)
        with pytest.raises(InputError, match=r"can't be read|not valid Parquet"):
            score(packed)


def test_parquet_without_pyarrow_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    (tmp_path / "rows.parquet").touch()
    with pytest.raises(InputError, match="needs pyarrow"):
        score(tmp_path / "rows.parquet")


ROWS = [*csv.DictReader(CLEAN.splitlines())]


@pytest.mark.parametrize(
    "text",
    [
        json.dumps({"tags": ["a"], "models": [{"name": "b"}], "rows": ROWS}),
        json.dumps({"board": "XO./.X./...", "run": {"rows": ROWS}}, indent=1),
        json.dumps([{"game": 1, "moves": ROWS}]),
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t").upper(),
        CLEAN.replace(",", " , ").replace("\n", "\n,\n\n"),
        'Run 7, "best; so far\n\n' + CLEAN,
        CLEAN.replace("\n", ',"é, ""ü""\n"\n').encode("latin-1"),
        CLEAN + "board,move\n",
        f"```csv\n{CLEAN}```\n",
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
        ('[{"board": "X........", "move": 2},\n{"board": 1 2}]', "row 2 is not JSON"),
        ('[{"board": "X........", "move": 2}, 5]', "row 2 is not a JSON object"),
        ('\n{\n\n"rows": [\n{"board" 1}]}', "row 5 is not JSON"),
        ('{"board": 1 2}\n{"board": "X........", "move": 2}', "row 1 is not JSON"),
        (json.dumps({"train": ROWS, "test": ROWS}), "2 lists of rows ('train', 'test')"),
        (json.dumps({"games": [{"moves": ROWS}] * 5}), "5 lists of rows"),
        ('{"rows": [{"a": 1}]}', "--board-column"),
    ],
    ids=lambda value: repr(value)[:40],
)
def test_a_message_names_the_cause_and_the_row(scored, text, cause):
    ran = scored(text)
    assert (ran.status, ran.out) == (2, "")
    assert cause in ran.err


@pytest.mark.parametrize("depth", [900, 100_000])
@pytest.mark.parametrize("key", ["board", "move", "turn", "model"])
def test_deep_nesting_gets_a_message(scored, key, depth):
    row = json.dumps({"board": "X........", "move": 2, "model": "a", key: "deep"})
    ran = scored(row.replace('"deep"', "[" * depth + "]" * depth), "--by", "model")
    assert (ran.status, "row 1" in ran.err, "nested too deeply" in ran.err) == (2, True, True)


def test_a_line_past_the_limit_is_not_read_to_its_end(monkeypatch):
    monkeypatch.setattr(files, "MOST_CHARACTERS", 1_000)
    file = io.StringIO(CLEAN + "x" * 100_000)
    with pytest.raises(InputError, match="line 6 has over 1,000 characters"):
        score(file)
    assert file.tell() < 2_000


def test_a_move_in_two_named_columns(scored):
    text = 'board,"r,c",r,c,n\nXX./OO./...,b3,0,2,1\n'
    assert scored(text, "--move-column", "r,c").json["faults"]["loses"] == 1
    ran = scored(text, "--move-column", "R, C", "--count-from", "0")
    assert (ran.json["best_rate"], ran.err) == (1, "")
    assert score([{"board": WIN_AT_C1, "x": 2, "y": 0}], move_column="y,x").best_rate == 1
    assert "a move (r,z)" in scored(text, "--move-column", "r,z").err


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


ANSWERS = Path(__file__).parent / "answers"
MOSTLY_TAKEN = ANSWERS / "negative_count.json"
WIN_AT_C1 = "XX./OO./..."


@pytest.mark.parametrize(
    "path", sorted({*ANSWERS.iterdir()} - {MOSTLY_TAKEN}), ids=lambda path: path.name
)
def test_files_that_people_have(inarow, path):
    named = "--board-column", "Before", "--move-column", "PickRow,PickCol"
    document = inarow("score", path, "--json", *(named if path.stem == "named_pair" else ())).json
    found = document["best_rate"], document["faults"]["illegal"], document["unreadable"]
    assert found == ((0.25, 3, 2) if path.stem == "unreadable" else (1, 0, 0))
    if "_from_" in path.stem:
        assert f"count from {int(path.stem.endswith('one'))}: " in inarow("score", path).out


@pytest.mark.parametrize(
    "reply",
    [
        "I'll play the top right corner.",
        "top row, right column",
        "first row, third column",
        "Column 2, row 0",
        "I choose square 3.",
        "My move: (0, 2)\nThis completes 3 in a row.",
        "I play c1 because c2 only blocks.",
        "board[0][2]",
        "c1 (square 3)",
        "$\\boxed{\\text{c1}}$",
        "\\boxed{(0,\\,2)}",
        "O played b2, so:\n```python\nsubmit_move(3)\n```",
        "Let me see. c2? No.</think>\n\nc1",
        '{"reasoning": "c2 only blocks, and b3 loses", "move": {"row": 0, "col": 2}}',
        '{"row": 0, "col": 2, "why": "not (1, 2)"}',
        json.dumps('\n{"row": 0, "column": 2}'),
        "Answer: c2.\nWait, I can win.\n**Final answer:** c1",
        "c2?" + "\n" * 16_000 + "- Move: c1",
        "{" + " " * 16_000 + "c1",
    ],
    ids=lambda reply: repr(reply)[:40],
)
def test_the_move_is_found_in_a_reply(reply):
    assert score([(WIN_AT_C1, reply)]).best_rate == 1


@pytest.mark.parametrize(
    "reply",
    [
        "Don't play c1.",
        "O threatens c2.",
        "Answer: c1 or c2",
        "<answer>c1</answer> <answer>c2</answer>",
        "<think>Maybe c1",
        "c1 (square 6)",
        "I need 3 in a row.",
        "The middle row.",
        "[0, 1, 2]",
        '{"x": 0, "y": 2}',
        "1.5",
        "-1",
    ],
)
def test_a_reply_that_names_no_one_square_is_unreadable(reply):
    found = score([(WIN_AT_C1, "a1"), (WIN_AT_C1, "z9"), (WIN_AT_C1, reply)])
    assert (found.faults["illegal"], found.unreadable) == (3, 1)
    assert found.first_unreadable == {"row": 3, "answer": reply}


def answers_of(write, random, wild=0.0, rows=60):
    """Open squares at random, and a share of any squares: nothing to tell by but legality."""
    for _ in range(rows):
        position = late_position(Rules(), random.randint(3, 9), random)
        squares = [s for s, mark in enumerate(position.board.replace("/", "")) if mark == "."]
        square = random.randrange(9) if random.random() < wild else random.choice(squares)
        yield {"board": position.board, "move": write(square)}


def pair_from(start):
    return lambda square: f"({square // 3 + start}, {square % 3 + start})"


@pytest.mark.parametrize("wild", [0, 0.3, 1])
@pytest.mark.parametrize("write", [str, lambda s: s + 1, pair_from(0), pair_from(1)])
def test_any_numbering_scores_as_names_do(write, wild):
    def figures(write):
        return score(answers_of(write, Random(1), wild, rows=150)).by_move

    assert figures(write) == figures(lambda s: f"{'abc'[s % 3]}{s // 3 + 1}")


def test_an_unclear_numbering_is_not_settled_by_what_scores_best(scored):
    text = "board,move\n" + "X../.../...,4\n" * 50
    ran = scored(text)
    assert (ran.json["best_rate"], "--count-from" in ran.err) == (0, True)
    ran = scored(text, "--count-from", "0")
    assert (ran.json["best_rate"], ran.err) == (1, "")


def test_the_reason_for_a_numbering_has_no_negative_count():
    [reason] = score(MOSTLY_TAKEN).assumed
    assert "10 more answers would be off the board, though 12 fewer would be on a taken" in reason


def test_a_model_with_few_answers_follows_the_file_and_says_so():
    moves = {"zero": [(0, 0)] * 3, "one": [(3, 3)] * 40, "few": [(2, 2)]}
    rows = [{"board": ".../.X./...", "move": move, "by": by} for by in moves for move in moves[by]]
    assert "'one', 'few' were taken to count from 1: from 0, 39 more" in "".join(
        score(rows, by="by").assumed
    )


def test_each_model_may_count_in_its_own_way(caplog):
    rows = [
        {**row, "model": f"from {start}"}
        for start in (0, 1)
        for row in answers_of(pair_from(start), Random(2))
    ]
    assert score(rows).faults["illegal"] > 0
    assert "--count-from, or --by" in caplog.text
    found = score(pd.DataFrame(rows), by="model")
    assert found.by["from 0"] == found.by["from 1"]
    assert (found.by["from 0"].answers, found.faults["illegal"], len(found.assumed)) == (60, 0, 2)
    with pytest.raises(InputError, match="no column 'name'"):
        score(rows, by="name")


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("board,move,note\nX../.../...,1,1\nXX./.O./...,0,2\n", "row 2 may go on"),
        ("board,move,note\nX../.../...,a2 loses, so b2\n", "row 2 may go on"),
        (
            '{"board": "X........", "move": "b2"}\n{"board": "X........", "mv": 5}',
            "row 2 has no key",
        ),
        ("board,turn,move\nX../.../...,1,b2\nXO./.../...,2,b2\n", "turn column is not used"),
        ("board,move\n" + "X../.../...,a1\n" * 3, "3 of 3 squares are taken"),
    ],
)
def test_what_may_be_misread_gets_a_warning(scored, text, warning):
    assert warning in scored(text).err


def test_each_row_is_written_as_it_was_read(scored, tmp_path):
    text = f"board,move,model\n{WIN_AT_C1},I play c1,a\n{WIN_AT_C1},=1+1,@b\n{WIN_AT_C1},b3,a\n"
    assert list(scored(text, "--rows", tmp_path / "r.csv", "--by", "model").json["by"]) == [
        "a",
        "@b",
    ]
    assert list(csv.reader((tmp_path / "r.csv").read_text().splitlines())) == [
        ["row", "board", "answer", "square", "fault", "best_moves", "model"],
        ["2", WIN_AT_C1, "I play c1", "c1", "", "c1", "a"],
        ["3", WIN_AT_C1, "'=1+1", "", "unreadable", "c1", "'@b"],
        ["4", WIN_AT_C1, "b3", "b3", "loses", "c1", "a"],
    ]
    assert scored(text, "--rows", tmp_path / "answers").status == 2
    assert (tmp_path / "answers").read_text() == text


def test_the_rows_hold_nothing_that_a_terminal_obeys(tmp_path):
    rows = [{"board": WIN_AT_C1, "move": "é\x1b[2J\r\x9b\n\tc1", "m\a": "\x1b]0;x"}]
    score(rows, by="m\a", rows=tmp_path / "r.csv")
    header, row = csv.reader(io.StringIO((tmp_path / "r.csv").read_bytes().decode()))
    assert (header[-1], row[2], row[-1]) == ("m\\x07", "é\\x1b[2J\\r\\x9b\n\tc1", "\\x1b]0;x")


def test_rows_that_are_stopped_leave_the_old_file(tmp_path, monkeypatch):
    def stop(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("inarow.Rules.square_name", stop)
    (tmp_path / "r.csv").write_text("old")
    with pytest.raises(KeyboardInterrupt):
        score([(WIN_AT_C1, "c1")], rows=tmp_path / "r.csv")
    assert [path.read_text() for path in tmp_path.glob("r.csv*")] == ["old"]


@pytest.mark.parametrize("misere", [False, True])
def test_the_engine_is_chosen_for_the_whole_file(sweeps, misere, monkeypatch):
    monkeypatch.setattr(limits, "SECONDS_FOR_A_SURE_SEARCH", 0.01)
    random, rules, reports = Random(3), Rules(4, 5, 4, misere), []
    positions = [late_position(rules, 18, random) for _ in range(100)]
    with watching(lambda *report: reports.append(report)):
        found = score((position, "a1") for position in positions)
    assert (sweeps, reports[-1]) == ([20], ("Scoring rows", 100, 100))
    assert (
        found.best_rate == sum("a1" in analyze(p, games=False).best_moves for p in positions) / 100
    )
