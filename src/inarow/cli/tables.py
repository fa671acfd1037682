from argparse import Namespace
from collections import Counter

from inarow import InputError, list_tables, remove_tables, verify_tables
from inarow.cli import screen
from inarow.cli.options import Parser, rule_options_from, rules_from
from inarow.drawing import text as drawing
from inarow.engine import table_folder
from inarow.errors import printable
from inarow.game.rule_options import RuleOptions
from inarow.machine import in_units

ACTIONS = {"list": list_tables, "verify": verify_tables, "remove": remove_tables}

EXAMPLES = """
inarow tables list
inarow tables verify
inarow tables remove --size 5 -k 4     one game's; without --size, all of them
"""


def register(commands: Parser) -> None:
    parser = commands.command("tables", run, EXAMPLES)
    parser.add_argument("action", choices=ACTIONS)
    parser.add_rules()
    parser.add_json()


def run(arguments: Namespace) -> int:
    """list, verify or remove the stored solutions"""
    if arguments.size is None and rule_options_from(arguments) != RuleOptions():
        raise InputError("to pick one game, give --size too")
    rules = None if arguments.size is None else rules_from(arguments)
    tables = ACTIONS[arguments.action](rules)
    damaged = sum(table.ok is False for table in tables)
    if arguments.json:
        screen.show_json({"tables": [table.to_dict() for table in tables]})
    else:
        kinds = Counter(table.kind for table in tables) or {"table": 0}
        counts = " and ".join(drawing.plural(count, kind) for kind, count in kinds.items())
        game = f" for {rules}," if rules else ""
        found = f"{counts}{game} in {printable(str(table_folder()))}"
        verdicts = {
            "list": found,
            "verify": f"{found}, {damaged} damaged",
            "remove": f"Removed {found}",
        }
        rows = [
            [table.path.name, in_units(table.bytes), "ok" if table.ok else table.problem or ""]
            for table in tables
        ]
        advice = "A damaged file is never used: `inarow solve` makes it again." if damaged else ""
        screen.show(screen.headline(verdicts[arguments.action]), drawing.table(rows, 3), advice)
    return 1 if damaged else 0
