"""The searches, held to the sweep, to known answers, to plain recursion and to themselves."""

import subprocess
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import islice
from random import Random

import numpy as np
import pytest
from clocks import AMPLE, HELD_COMMAND, PATIENCE
from hypothesis import given
from hypothesis import strategies as st
from oracles import Oracle, cells_of, late_position, positions, truth, worth
from processes import OWN_CONSOLE, press_ctrl_c

from inarow import Position, Rules, analyze, solve, watching
from inarow.budget import AS_NEEDED, NO_LIMIT
from inarow.engine import Want, native, prove
from inarow.engine.request import Request
from inarow.engine.search.pace import Pace
from inarow.engine.search.question import Question
from inarow.engine.search.rounds import Rounds
from inarow.engine.solvers import search_for
from inarow.engine.solvers.needs import transpositions
from inarow.engine.solvers.needs.in_c import CProver, Pruning, pruning_for
from inarow.engine.solvers.needs.transpositions import TranspositionTable
from inarow.engine.solvers.plain import PlainProver
from inarow.engine.solvers.sweep.kept import kept_solution
from inarow.engine.solvers.sweep.layout import Layout
from inarow.engine.solvers.sweep.value_pass import sweep_values
from inarow.engine.subgame import Subgame
from inarow.game.boards import Boards, has_line
from inarow.game.marks import OTHER, mover_after
from inarow.game.position import open_count, open_squares

INSTRUCTIONS = native.instruction_sets()

SHAPES = [
    (1, 16, 3),
    (2, 10, 3),
    (16, 4, 4),
    (3, 7, 3),
    (3, 21, 4),
    (4, 5, 4),
    (5, 5, 4),
    (7, 4, 4),
]
SHAPES += [(6, 6, 4), (4, 9, 4), (7, 7, 5), (8, 8, 5), (8, 8, 6), (8, 8, 8), (2, 26, 9), (5, 4, 2)]


def in_c(rules, threads=1, off=None, instructions=None):
    return CProver(rules, TranspositionTable(), threads, off, instructions or INSTRUCTIONS[0])


def searched(position, prover, threads=1, sight=None):
    agenda = search_for(position.rules).agenda(Request(position, sight=sight))
    Rounds(agenda, agenda.goals(Pace.tactics), prover.ask, Pace(), NO_LIMIT).run(threads)
    return agenda.proven().values


def quiet_position(rules, left, random):
    """A random one, but with few marks side by side, so that the game is still a fight."""
    oracle, position = Oracle(rules), Position(rules, random.choice("XO"))

    def crowding(position, square):
        cells, turn = cells_of(position), position.turn
        lines = ([cells[each] for each in line] for line in oracle.through[square])
        return max((line.count(turn) for line in lines if OTHER[turn] not in line), default=0)

    while open_count(position) > left:
        options = random.sample(open_squares(position), 3)
        following = position.play(1 + min(options, key=partial(crowding, position)))
        if following.result:
            break
        position = following
    return position


def random_boards(root, marks, count, random):
    """Unfinished boards with this many marks more than the root."""
    squares = random.permuted(np.tile(np.uint64(open_squares(root)), (count, 1)), axis=1)
    boards = Boards.of([root] * count)
    for move in range(marks):
        boards = boards.marked(mover_after(root.first, root.moves_played + move), squares[:, move])
    return boards.select(~has_line(root.rules, boards.x) & ~has_line(root.rules, boards.o))


def score_by(search, own, others, open_squares, misere):
    """As the sweep scores it: for the player who moved last, 1 + the squares open at the end."""
    for sign, marks in (-1, (own, others)), (1, (others, own)):
        soonest = 1 if (sign < 0) != misere else 2
        if soonest <= open_squares:
            latest = open_squares - (open_squares - soonest) % 2
            ever = search.ask(Question(*marks, sign < 0, latest, latest), 10**12, bytearray(1))
            if ever.wins:
                climb = search.ask(
                    Question(*marks, sign < 0, soonest, latest), 10**12, bytearray(1)
                )
                return sign * (open_squares + 1 - climb.plies)
    return 0


def scores_by(search, open_squares, misere, boards):
    return [score_by(search, *marks, open_squares, misere) for marks in boards]


def compare_with_the_sweep(solution, depths, count, searches, random, threads=1):
    """Returns how many different boards it compared."""
    root, compared = solution.root, 0
    for depth in depths:
        boards = random_boards(root, depth, count, random)
        boards = Boards(*np.unique(np.stack(boards), axis=1))
        turn = mover_after(root.first, root.moves_played + depth)
        if not len(boards.x):
            continue
        expected = solution.read(boards, turn).tolist()
        marks = [
            *zip(boards.marks_of(turn).tolist(), boards.marks_of(OTHER[turn]).tolist(), strict=True)
        ]
        for search in searches:
            scores = partial(scores_by, search, open_count(root) - depth, root.rules.misere)
            with ThreadPoolExecutor(threads) as pool:
                assert list(pool.map(scores, [marks] * threads)) == [expected] * threads, root
        compared += len(expected)
    return compared


def swept(root):
    return sweep_values(root, Layout(Subgame.of(root)), open_count(root), 1, "")


def test_a_square_may_be_dead_only_once_the_board_is_turned():
    """Of the equal needs in `X...XX`, the one that is kept depends on the direction."""
    root = Position.parse("O.O.OX/XOOXOO/O.X..X/X.O..X/.XOX.O/X...XX", k=4, misere=True)
    random = np.random.default_rng(0)
    assert compare_with_the_sweep(swept(root), range(6), 200, [in_c(root.rules)], random) > 500


@pytest.mark.parametrize("misere", [False, True])
@pytest.mark.parametrize("shape", SHAPES, ids=str)
@pytest.mark.parametrize("roots", [1, pytest.param(6, marks=pytest.mark.slow)])
def test_it_agrees_with_the_sweep_with_each_rule_off_and_on_any_processor(shape, misere, roots):
    rules, random, compared = Rules(*shape, misere), Random(str(shape)), 0
    searches = [in_c(rules, instructions=each) for each in INSTRUCTIONS]
    searches += [in_c(rules, off=rule) for rule in pruning_for(rules)]
    tries = (quiet_position(rules, 13 if misere else 15, random) for _ in range(3 * roots))
    for root in islice((each for each in tries if open_count(each) <= 15), roots):
        arrays = np.random.default_rng(random.getrandbits(32))
        compared += compare_with_the_sweep(swept(root), range(6), 25, searches, arrays)
    assert compared > 3 or (rules.k == 2 and misere)


@pytest.mark.parametrize(
    ("shape", "marks"), [((4, 9, 4), 11), ((6, 6, 4), 9), ((7, 7, 5), 20), ((8, 8, 5), 32)], ids=str
)
def test_no_rule_and_no_thread_changes_an_answer_past_the_sweep(shape, marks, monkeypatch):
    monkeypatch.setattr(Pace, "seconds_alone", 0)
    rules, random = Rules(*shape), Random(marks)
    for _ in range(3):
        position = quiet_position(rules, rules.squares - marks, random)
        expected = searched(position, in_c(rules))
        assert searched(position, in_c(rules, threads=3), threads=3) == expected
        for rule in Pruning.CHAINS, Pruning.ZONES, Pruning.FORKS, Pruning.SYMMETRY, Pruning.TABLE:
            assert searched(position, in_c(rules, off=rule)) == expected, (position, rule)


@pytest.mark.parametrize("case", truth("large"), ids=lambda case: case["board"])
def test_known_positions_past_the_sweep(case, sweeps, unhurried):
    analysis = analyze(Position.parse(case["board"], k=case["k"]))
    assert {move.square: list(move.value) for move in analysis.moves} == case["moves"]
    assert (analysis.complete, sweeps) == (True, [])


def test_every_opening_of_6x6(inarow, unhurried):
    moves = inarow("analyze", "--size", "6", "-k", "4", "--json").json["moves"]
    sign = {"win": 1, "loss": -1}
    found = {(m["row"], m["col"]): sign[m["outcome"]] * m["ends_on"] for m in moves}
    top = [[-14, -20, -20, -20, -20, -14], [-20, 13, 15, 15, 13, -20], [-20, 15, 11, 11, 15, -20]]
    assert [[found[row, col] for col in range(6)] for row in range(6)] == top + top[::-1]


def empty_boards():
    wins = [(5, 6, 4), (7, 7, 4), (5, 7, 4), (5, 12, 4), (6, 10, 4), (7, 9, 4), (8, 8, 4)]
    draws = [(4, 6, 4), (4, 7, 4), (5, 5, 4), (7, 7, 5), (3, 21, 4), (4, 16, 5), (6, 6, 5)]
    draws += [(6, 8, 5), (6, 10, 6), (7, 9, 6), (8, 8, 6)]
    slow = {(4, 9, 4): "win", (4, 10, 4): "win"}
    slow |= dict.fromkeys([(4, 8, 4), (6, 9, 5), (7, 8, 5), (8, 8, 5)], "draw")
    quick = [*((shape, "win") for shape in wins), *((shape, "draw") for shape in draws)]
    return [*quick, *(pytest.param(*case, marks=pytest.mark.slow) for case in slow.items())]


@pytest.mark.parametrize(("shape", "outcome"), empty_boards(), ids=str)
def test_known_outcomes_of_empty_boards(shape, outcome):
    assert prove(Position(Rules(*shape)), Want.OUTCOME, NO_LIMIT).position.outcome == outcome


def with_few_nodes(prover, question, budget, stop):
    return prover.ask(question, budget // 200, stop)


@given(
    positions(),
    st.sampled_from([w for w in Want if w is not Want.ALL_THAT_FOLLOW]),
    st.sampled_from([None, None, 1, 2, 3, 4, 5]),
)
def test_every_bound_on_the_way_is_true(position, want, sight):
    values = Oracle(position.rules).values(cells_of(position), position.turn).values()
    horizon = position.moves_played + (sight or 64)
    true = [worth(value) if (value[1] or 0) <= horizon else 0 for value in values]
    rules = position.rules
    for prover in PlainProver(rules), in_c(rules):
        agenda = search_for(rules).agenda(Request(position, want, sight=sight))
        work = Rounds(
            agenda, agenda.goals(Pace.tactics), partial(with_few_nodes, prover), Pace(), NO_LIMIT
        )
        while True:
            proven = agenda.proven()
            pairs = zip([proven.position, *proven.moves.values()], [max(true), *true], strict=True)
            assert all(worth(each.least) <= value <= worth(each.most) for each, value in pairs)
            if not work._step():
                break
        assert proven.settled
        if want is Want.SAFETY:
            assert ("loss" not in proven.position.possible) == (max(true) >= 0)
            continue
        best = [s for s, value in zip(proven.moves, true, strict=True) if value == max(true)]
        assert proven.position.outcome or want is Want.CHOICES
        assert proven.position.value or want in (Want.OUTCOME, Want.CHOICES)
        assert proven.contenders == best or want in (Want.OUTCOME, Want.VALUE)
        assert want is not Want.ALL or list(map(worth, proven.values.values())) == true


@pytest.mark.parametrize("misere", [False, True])
def test_the_c_agrees_with_the_python_reference_on_large_boards(misere):
    random = Random(5)
    for shape, sight in ((8, 8, 3), 4), ((6, 6, 4), 4), ((3, 21, 2), 6), ((7, 7, 5), 3):
        rules = Rules(*shape, misere)
        position = late_position(rules, rules.squares // 2 + 4, random)
        expected = searched(position, PlainProver(rules), sight=sight)
        assert searched(position, in_c(rules), sight=sight) == expected is not None


def test_the_table_grows_within_its_bound_and_keeps_what_it_holds(monkeypatch):
    monkeypatch.setattr(transpositions, "TABLE_ENTRIES", (1 << 12, 1 << 16))
    search = CProver(Rules(6, 6, 5), table := TranspositionTable(1 << 16))
    question = Question(0, 0, True, 35, 35)
    first = search.ask(question, 10**9, bytearray(1))
    for _ in range(3):
        table.grow_for(10**9)
    again = search.ask(question, 10**9, bytearray(1))
    assert (first.wins, again.wins, len(table.memory)) == (False, False, 32 << 16)
    assert again.nodes == 1 < first.nodes


def test_a_watcher_sees_the_search_and_can_cancel_it():
    seen = []

    def watcher(task, done, total):
        seen.append(done)
        if len(set(seen)) > 2:
            raise InterruptedError

    with watching(watcher), pytest.raises(InterruptedError):
        analyze(Position(Rules(6, 10, 5)), seconds=AMPLE)
    assert seen == sorted(seen)


def test_ctrl_c_stops_a_search():
    command = [*HELD_COMMAND, "analyze", "--size", "6x10", "-k5", "--time", str(AMPLE)]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, **OWN_CONSOLE) as process:
        assert "Searching" in process.stderr.readline()
        press_ctrl_c(process)
        assert (process.wait(PATIENCE), process.stderr.read()) == (130, "inarow: stopped\n")


@pytest.mark.slow
@pytest.mark.parametrize("shape", [(4, 5, 4), (5, 5, 4)], ids=str)
def test_a_million_positions_and_several_threads(shape, sweeps):
    rules, random, arrays = Rules(*shape), Random(0), np.random.default_rng(0)
    alone, crowd = [in_c(rules)], [in_c(rules, threads=4)]
    each_off = [in_c(rules, off=rule) for rule in pruning_for(rules)]
    solve(rules)
    table = kept_solution(Position(rules), AS_NEEDED)()
    compared = compare_with_the_sweep(table, range(table.depth + 1), 5000, alone, arrays)
    compare_with_the_sweep(table, range(table.depth + 1), 300, crowd, arrays, threads=4)
    while compared < 1_000_000:
        solution = swept(late_position(rules, 17, random, random.choice("XO")))
        compared += compare_with_the_sweep(solution, range(10), 3000, alone, arrays)
        compare_with_the_sweep(solution, range(6), 30, each_off, arrays)
        compare_with_the_sweep(solution, range(6), 30, crowd, arrays, threads=4)
