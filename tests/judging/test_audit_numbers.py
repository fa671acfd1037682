"""Audits of values and of evaluations, and the players and trees that search with one."""

# ruff: noqa: E501

import runpy
from itertools import count
from math import inf

import numpy as np
import pytest
from oracles import Oracle, cells_of, other

import inarow as package
from inarow import CONNECT_FOUR, InputError, Policy, Position, Rules, audit, match, rate, tree

MINIMAX = """
from functools import cache

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]

def winner(board):
    for a, b, c in LINES:
        if board[a] == board[b] == board[c] != " ":
            return board[a]

def minimax(board, depth, is_maximizing):
    return search(tuple(board), depth, is_maximizing)

@cache
def search(board, depth, is_maximizing):
    if winner(board):
        return 10 - depth if winner(board) == "X" else depth - 10
    if " " not in board:
        return 0
    mark = "X" if is_maximizing else "O"
    boards = [(*board[:i], mark, *board[i + 1 :]) for i in range(9) if board[i] == " "]
    scores = [search(each, depth + 1, not is_maximizing) for each in boards]
    return max(scores) if is_maximizing else min(scores)
"""
WINS_FIRST = (
    '    if winner(board):\n        return 10 - depth if winner(board) == "X" else depth - 10\n'
)
FULL = '    if " " not in board:\n        return 0\n'


@pytest.fixture
def written(tmp_path):
    names = count()

    def write(source, *changes, function="minimax"):
        for old, new in changes:
            assert old in source
            source = source.replace(old, new)
        (path := tmp_path / f"bot{next(names)}.py").write_text(source)
        return f"{path}:{function}"

    return write


@pytest.mark.parametrize(
    ("changes", "speaker"),
    [
        ([], "X"),
        ([('== "X" else depth', '== "O" else depth'), ('"X" if is_maximizing else "O"', '"O" if is_maximizing else "X"')], "O"),
        ([("return search(tuple(board), depth, is_maximizing)", "return 3, 0.5 + search(tuple(board), depth, is_maximizing) / 20")], "X"),
        ([("return search(tuple(board), depth, is_maximizing)", "return {'score': search(tuple(board), depth, is_maximizing) * (1 if is_maximizing else -1)}")], "mover"),
    ],
)  # fmt: skip
def test_a_right_minimax_passes_on_any_scale_for_whomever_it_speaks(written, changes, speaker):
    found = audit(written(MINIMAX, *changes), judge="values")
    assert (found.verdict, found.proof, found.values[:3]) == ("perfect", True, (5478, 0, speaker))


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ([(", (2, 4, 6)]", "]")], "never sees the line c1 b2 a3"),
        ([("(3, 4, 5), ", "")], "never sees the line a2 b2 c2"),
        ([(", (0, 4, 8), (2, 4, 6)]", "]")], "never sees a diagonal"),
        ([("(0, 3, 6), (1, 4, 7), (2, 5, 8), ", "")], "never sees a column"),
        ([(WINS_FIRST + FULL, FULL + WINS_FIRST)], "a full board hides a win"),
        ([("(2, 4, 6)", "(2, 4, 7)")], None),
        pytest.param([("range(9) if", "range(8) if"), ("max(scores)", "max(scores, default=0)"), ("min(scores)", "min(scores, default=0)")], None, marks=pytest.mark.slow),
        pytest.param([("else min(scores)", "else max(scores)")], None, marks=pytest.mark.slow),
        pytest.param([("max(scores) if", "max(0, *scores) if")], None, marks=pytest.mark.slow),
        pytest.param([("max(scores) if", "scores[-1] if")], None, marks=pytest.mark.slow),
        pytest.param([("    if \" \" not in board:", "    if \" \" not in board or depth == 3:")], None, marks=pytest.mark.slow),
    ],
)  # fmt: skip
def test_planted_bugs(inarow, written, changes, cause):
    bot = written(MINIMAX, *changes)
    ran = inarow("audit", bot, "--judge", "values", "--json")
    values = ran.json["bots"][0]["values"]
    example = values["example"]
    assert (ran.status, values["wrong"] > 0) == (1, True)
    assert cause in values["cause"] if cause else values["cause"] is None
    assert eval(example["call"], runpy.run_path(bot.removesuffix(":minimax"))) == example["said"]
    position = Position.parse(example["board"])
    if not position.result:
        truth = Oracle(Rules()).values(cells_of(position), position.turn)
        assert {s: move["outcome"] for s, move in example["moves"].items()} == {
            s: v[0] for s, v in truth.items()
        }


def test_the_wrong_position_has_the_fewest_open_squares_and_is_shown(inarow, written):
    ran = inarow("audit", written(MINIMAX, (", (2, 4, 6)]", "]")), "--judge", "values")
    said = " ".join(ran.out.split())
    assert "(X won on move 9): it says 0, which is a draw, but it is a win for X." in said
    assert "Its number speaks for X." in said


@pytest.mark.slow
def test_the_sign_of_normal_play_in_misere(written):
    found = audit(written(MINIMAX), Rules(misere=True), judge="values")
    assert "sign is that of normal play" in found.values.cause
    right = written(MINIMAX, ('== "X" else depth', '== "O" else depth'))
    assert audit(right, Rules(misere=True), judge="values").verdict == "perfect"


def test_the_wrong_sign_has_no_verdict_unless_a_style_says_whose_it_is(inarow, written):
    wrong = (
        MINIMAX
        + "\ndef value(board, mark):\n    return minimax(board, 0, mark == 'X') * (-1 if mark == 'X' else 1)\n"
    )
    bot = written(wrong, function="value")
    ran = inarow("audit", bot, "--judge", "values")
    assert (ran.status, "its sign may be the bug" in ran.err) == (2, True)
    assert inarow("audit", bot, "--judge", "values", "--style", "flat").status == 1


@pytest.mark.parametrize(
    ("failure", "fault"),
    [("1 / 0", "crash"), ("return None", "illegal"), ("while True: pass", "timeout")],
)
def test_a_function_that_fails_now_and_then_is_broken(written, failure, fault):
    change = (
        "    return search(t",
        f"    if board == list('XO       '):\n        {failure}\n    return search(t",
    )
    found = audit(written(MINIMAX, change), judge="values", timeout=1)
    assert (found.verdict, found.faults[fault]) == ("broken", 1)
    assert f"({fault})" in str(found)


def test_values_on_a_larger_board_are_a_sample_near_the_end():
    rules = Rules(4, 5, 4, gravity=True)
    oracle = Oracle(rules)

    def value(board, mark):
        cells = "".join(board).replace(" ", ".")
        if any(cell != "." and oracle.makes_a_line(cells, at) for at, cell in enumerate(cells)):
            return -1
        outcomes = {outcome for outcome, _ in oracle.values(cells, mark).values()}
        return 1 if "win" in outcomes else -(outcomes == {"loss"})

    found = audit(value, rules, judge="values", style="flat", sample=150)
    assert (found.verdict, found.proof, found.values.positions) == ("perfect", False, 150)


def test_an_ordinary_audit_shows_its_simplest_fault(inarow, written):
    bot = written("def choose(board):\n    return board.index(' ')\n", function="choose")
    side = inarow("audit", bot, "--json").json["bots"][0]["sides"]["O"]
    assert side["simplest"]["board"].count(".") == 2 < side["losing_move"]["board"].count(".")
    assert "Its simplest fault" in inarow("audit", bot).out


WINDOWS = """
import numpy as np

def score(board, piece):
    total = 3 * int((board[:, 3] == piece).sum())
    for lines in board, board.T:
        for line in lines.tolist():
            for at in range(len(line) - 3):
                four = line[at : at + 4]
                total += 4 ** four.count(piece) * (3 - piece not in four)
                total -= 4 ** four.count(3 - piece) * (piece not in four)
    return total

def backward(board, mark):
    marks = {"X": 1, "O": 2, " ": 0}
    return -score(np.array([[marks[cell] for cell in row] for row in board]), marks[mark])

def nothing(board):
    return 0
"""


def test_an_evaluation_is_held_to_proven_positions(inarow, written):
    options = "--gravity", "--judge", "evaluation", "--sample", 60
    ran = inarow("audit", written(WINDOWS, function="score"), *options, "--json")
    found = ran.json["bots"][0]["evaluation"]
    assert (ran.status, found["positions"], found["speaks_for"]) == (0, 60, "mover")
    for worst in found["worst"]:
        analysis = package.analyze(Position.parse(worst["board"], gravity=True), games=False)
        assert (analysis.outcome, bool(worst["why"]["text"])) == (worst["outcome"], True)
        assert analysis.ends_on > analysis.position.moves_played + 4
    backward = audit(
        written(WINDOWS, function="backward"),
        CONNECT_FOUR,
        judge="evaluation",
        sample=60,
        style="grid",
    )
    assert backward.evaluation.agreement == pytest.approx(1 - found["agreement"])
    assert (backward.evaluation.baseline, found["agreement"] > 0.5) == (found["baseline"], True)
    assert "Open lines" in str(backward)


def test_the_truth_agrees_in_full_and_a_constant_by_half():
    rules = Rules(3, 4, 3)
    oracle = Oracle(rules)

    def truth(board, mark):
        values = oracle.values("".join(board).replace(" ", "."), mark).values()
        return any(outcome == "win" for outcome, _ in values) + 0

    for function, agreement in (truth, 1), (lambda board: 7, 0.5):
        found = audit(function, rules, judge="evaluation", style="flat", sample=20)
        assert found.evaluation.agreement == agreement


@pytest.mark.slow
def test_two_evaluations_meet_in_a_match(written):
    players = [f"minimax:2:{written(WINDOWS, function=name)}" for name in ("score", "nothing")]
    good, blind = match(players, CONNECT_FOUR, games=12, judge=False).players
    assert (good.wins > blind.wins, good.forfeits + blind.forfeits) == (True, 0)
    deep = match([f"minimax:9:{written(WINDOWS, function='nothing')}", "perfect"], games=4)
    assert deep.players[0].sound_rate == 1
    with pytest.raises(InputError, match="as in minimax:4"):
        match(["minimax:0:a.py:f", "random"])


def plain_search(oracle, cells, player, depth, prune, evaluate, win, alpha=-inf, beta=inf):
    """The value for the mover, and the nodes."""
    if not depth:
        return evaluate(cells, player), 1
    best, nodes = -inf, 1
    moves = oracle.moves(cells, player)
    for _, after, result in sorted(moves) if oracle.gravity else moves:
        theirs, below = {"draw": 0, player: -win}.get(result, win), 1
        if not result:
            window = -beta, -max(alpha, best)
            theirs, below = plain_search(
                oracle, after, other(player), depth - 1, prune, evaluate, win, *window
            )
        best, nodes = max(best, -theirs), nodes + below
        if prune and best >= beta:
            break
    return best, nodes


def by_places(board, mark):
    return sum(
        (at * 7 % 11) * (1 if cell == mark else -1) for at, cell in enumerate(board) if cell in "XO"
    )


@pytest.mark.parametrize("prune", [False, True])
@pytest.mark.parametrize("evaluation", [None, by_places])
@pytest.mark.parametrize(
    ("position", "cutoff"),
    [
        (Position.parse("XO./.X./..."), 3),
        (Position.parse("XO./.X./...", misere=True), 4),
        (Position(CONNECT_FOUR).play(4, 4, 5, 5), 4),
        (Position(Rules(9, 9, exact=True)), 2),
    ],
)
def test_a_search_with_a_cutoff_is_counted_whatever_is_drawn(position, cutoff, evaluation, prune):
    evaluate, win = evaluation or (lambda cells, player: 0), 1000 if evaluation else 1
    expected = plain_search(
        Oracle(position.rules), cells_of(position), position.turn, cutoff, prune, evaluate, win
    )
    for depth in 0, 1:
        drawn = tree(
            position, cutoff=cutoff, prune=prune, evaluation=evaluation, style="flat", depth=depth
        )
        assert (
            drawn.nodes,
            drawn.root.value * (win / drawn.win if abs(expected[0]) == win else 1),
        ) == expected[::-1]


def test_connect_four_to_depth_8(inarow):
    """Its well-known counts of sequences of moves, by length."""
    sequences = 1, 7, 49, 343, 2401, 16807, 117649, 823536, 5673234
    assert inarow("tree", "--gravity", "--cutoff", 8, "--json").json["nodes"] == sum(sequences)


def test_a_policy_moves_in_all_of_its_games_at_once():
    batches = []

    def leftmost(boards):
        batches.append(len(boards))
        assert ((boards == -1).sum(axis=(1, 2)) - (boards == 1).sum(axis=(1, 2)) >= 0).all()
        return np.eye(7)[(boards[:, 0] == 0).argmax(axis=1)]

    played = match([Policy(leftmost), "level3"], CONNECT_FOUR, games=20)
    assert (batches[0] > 17, len(batches) <= 21) == (True, True)
    for game in played.games:
        position = Position(CONNECT_FOUR).play(*game.moves[: game.opening])
        for square in game.moves[game.opening :]:
            if (game.x, game.o)[position.turn == "O"] == "leftmost":
                assert square == min(position.legal_moves)
            position = position.play(square)


def test_a_policy_is_placed_and_repeats_from_its_seed():
    one, again = (match(Policy(lambda boards: boards == 0), games=20, seed=4) for _ in range(2))
    assert (one.games, one.level < 1.5) == (again.games, True)


@pytest.mark.parametrize(
    "rules",
    [
        Rules(5, 6, 4, gravity=True),
        Rules(5, 5, 4),
        pytest.param(Rules(9, 9), marks=pytest.mark.slow),
    ],
    ids=str,
)
def test_a_rating_on_a_sample_which_is_proven_once(rules, monkeypatch):
    def perfect(boards):
        return package.evaluate(boards, rules, view="mover").best

    def uniform(boards):
        return np.ones((len(boards), rules.cols if rules.gravity else rules.squares))

    best = rate(perfect, rules, sample=12, seed=1)
    assert (best.positions, best.best_rate, best.sound_rate, best.worst) == (12, 1, 1, ())
    monkeypatch.setattr("inarow.analysis.sampling.game_between_levels", None)
    rating = rate(uniform, rules, sample=12, seed=1)
    assert (rating.exploitability, len(rating.worst)) == (None, 12)
    positions = [slip.position for slip in rating.worst]
    shares = [len(package.choices(each)) / len(each.legal_moves) for each in positions]
    assert rating.best_rate == pytest.approx(np.mean(shares))
    assert "keeps the outcome" in str(rating) + rating._repr_html_()
