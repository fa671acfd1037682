from argparse import Namespace

from inarow.cli import screen
from inarow.cli.options import Parser

EXAMPLES = """
inarow serve
inarow serve --port 9000 --no-open
"""


def register(commands: Parser) -> None:
    parser = commands.command("serve", run, EXAMPLES)
    parser.add_argument("--port", type=int, default=8333, metavar="N", help="default: 8333")
    parser.add_argument("--no-open", action="store_true", help="do not open a browser")


def run(arguments: Namespace) -> None:
    """explore and play in a page, served to this machine only"""
    from inarow import serve

    def announce(address: str) -> None:
        screen.show(f"Serving on {address} (Ctrl-C stops it)")

    serve(arguments.port, open_browser=not arguments.no_open, on_start=announce)
