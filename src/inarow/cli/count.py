from argparse import Namespace

from inarow import Count, count
from inarow.analysis.counts import PositionCount
from inarow.cli import screen
from inarow.cli.options import Parser, position_from
from inarow.drawing import text as drawing

EXAMPLES = """
inarow count --positions
inarow count --size 5 -k 4
inarow count --gravity --size 4x5
inarow count XO./.X./... --json
"""


def register(commands: Parser) -> None:
    parser = commands.command("count", run, EXAMPLES)
    parser.add_position()
    parser.add_argument(
        "--positions", action="store_true", help="count positions too (up to 12 million)"
    )
    parser.add_json()


def run(arguments: Namespace) -> None:
    """games by result and by length, and positions"""
    counted = count(position_from(arguments), positions=arguments.positions)
    if arguments.json:
        screen.show_json(counted.to_dict())
        return
    verdict = (
        f"{drawing.plural(counted.total, 'game')}: X wins {counted.x_wins:,}, "
        f"O wins {counted.o_wins:,}, and {counted.draws:,} are drawn."
    )
    screen.show(
        screen.headline(verdict),
        screen.board(counted.position),
        _games(counted),
        *(_positions(counted.positions) if counted.positions else ()),
    )


def _games(counted: Count) -> str:
    rows = [["Ends on move", "Result", "Games"]]
    for ending in counted.by_move:
        results = {"X wins": ending.x_wins, "O wins": ending.o_wins, "draw": ending.draws}
        rows += [[str(ending.move), name, f"{games:,}"] for name, games in results.items() if games]
    return drawing.table(rows, left=2)


def _positions(positions: PositionCount) -> list[str]:
    rows = [["After move", "Positions", "Up to symmetry"]]
    rows += [[str(at.move), f"{at.total:,}", f"{at.distinct:,}"] for at in positions.by_move]
    total = f"{drawing.plural(positions.total, 'position')}, {positions.distinct:,} up to symmetry."
    return [screen.headline(total), drawing.table(rows, left=1)]
