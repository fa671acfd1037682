"""A user's program, written from the docs of release cfe8b42. It must never need a change.

It runs in the project's root.
"""

import io
import tempfile
from pathlib import Path

import inarow
from inarow import Position, Rules

large = Position(Rules(6, 6, 4)).play("c3")
analysis = inarow.analyze(large, seconds=60)
assert (analysis.outcome, analysis.ends_on) == ("loss", 11)
assert set(inarow.choices(large, "perfect", seconds=60)) <= set(large.legal_moves)
assert inarow.choose(large, "perfect", seed=1, seconds=60, mistakes=0).note is None

small = Position.parse("XO./.X./...")
tree = inarow.tree(small, depth=2, prune=True, distinct=False, form="svg")
assert all(["<svg" in tree.to_svg(), "digraph" in tree.to_dot(), tree.root, tree.nodes])

strategy = inarow.strategy(Position(), side="X")
assert strategy.claim == "no_loss"
assert strategy.move_on(Position()) in Position().legal_moves
with tempfile.TemporaryDirectory() as folder:
    strategy.save(Path(folder, "x.json"))
    assert inarow.check_strategy(Path(folder, "x.json")).to_dict()

found = inarow.evaluate([[1, -1, 0, 0, 0, 0, 0, 0, 0], [1, 1, 1, -1, -1, 0, 0, 0, 0]], Rules())
assert (found.outcome.tolist(), found.ends_on.tolist()) == ([1, -1], [7, 5])
assert (found.finished.tolist(), found.proven.all()) == ([False, True], True)
assert found.best[0].astype(int).tolist() == [0, 0, 0, 1, 1, 0, 1, 0, 0]
assert found.legal.shape == found.move_outcome.shape == found.move_ends_on.shape == (2, 9)

rating = inarow.rate(lambda boards: boards == 0, Rules(), first="X")
assert round(rating.exploitability, 4) == 0.9598
assert round(rating.sides["X"].against["novice"].win, 4) == 0.0903

assert inarow.export(Position(), io.StringIO(), format="csv", marks=(1, 2)) == 81
