"""Exact answers for tic-tac-toe and its k-in-a-row family. Only the names here are public."""

from inarow.analysis import Analysis, Move, analyze
from inarow.chances import Chance, Chances
from inarow.counting import Count, count
from inarow.errors import IllegalMoveError, InarowError, InputError, LimitError
from inarow.game.position import Position
from inarow.game.rules import Rules
from inarow.game.value import Games, Value
from inarow.paths import Path, path
from inarow.players import choices
from inarow.playing import Game, play
from inarow.progress import watching
from inarow.reviewing import ReviewedMove, review
from inarow.solving import SolvedGame, solve
from inarow.tables import Table, list_tables, remove_tables, verify_tables
from inarow.traps import Plan, Trap

__version__ = "0.1.0"

__all__ = [
    "Analysis",
    "Chance",
    "Chances",
    "Count",
    "Game",
    "Games",
    "IllegalMoveError",
    "InarowError",
    "InputError",
    "LimitError",
    "Move",
    "Path",
    "Plan",
    "Position",
    "ReviewedMove",
    "Rules",
    "SolvedGame",
    "Table",
    "Trap",
    "Value",
    "analyze",
    "choices",
    "count",
    "list_tables",
    "path",
    "play",
    "remove_tables",
    "review",
    "solve",
    "verify_tables",
    "watching",
]
