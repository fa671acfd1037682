"""Exact answers for tic-tac-toe and its k-in-a-row family. Only the names here are public."""

from importlib import import_module
from typing import TYPE_CHECKING

from inarow.analysis import Analysis, Move, analyze
from inarow.chances import Chance, Chances
from inarow.counting import Count, count
from inarow.errors import IllegalMoveError, InarowError, InputError, LimitError
from inarow.game.position import Position
from inarow.game.rules import Rules
from inarow.game.value import Games, Value
from inarow.paths import Path, path
from inarow.players import choices
from inarow.playing import Choice, Game, choose, play
from inarow.progress import watching
from inarow.reviewing import ReviewedMove, review
from inarow.solving import SolvedGame, solve
from inarow.tables import Table, list_tables, remove_tables, verify_tables
from inarow.traps import Plan, Trap

if TYPE_CHECKING:
    from inarow.auditing.audit import Audit, AuditFailure, Audits, audit, audit_all
    from inarow.auditing.bots import Program
    from inarow.exporting.export import export
    from inarow.scoring.score import Score, score
    from inarow.web.server import serve
else:  # these are imported on first use, to keep every other command quick to start
    _MODULES = {
        **dict.fromkeys(
            ["Audit", "AuditFailure", "Audits", "audit", "audit_all"], "auditing.audit"
        ),
        **dict.fromkeys(["Score", "score"], "scoring.score"),
        "Program": "auditing.bots",
        "export": "exporting.export",
        "serve": "web.server",
    }

    def __getattr__(name):
        if name not in _MODULES:
            raise AttributeError(f"module 'inarow' has no attribute {name!r}")
        return getattr(import_module(f"inarow.{_MODULES[name]}"), name)

    def __dir__():
        return __all__


__version__ = "0.1.0"

__all__ = [
    "Analysis",
    "Audit",
    "AuditFailure",
    "Audits",
    "Chance",
    "Chances",
    "Choice",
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
    "Program",
    "ReviewedMove",
    "Rules",
    "Score",
    "SolvedGame",
    "Table",
    "Trap",
    "Value",
    "analyze",
    "audit",
    "audit_all",
    "choices",
    "choose",
    "count",
    "export",
    "list_tables",
    "path",
    "play",
    "remove_tables",
    "review",
    "score",
    "serve",
    "solve",
    "verify_tables",
    "watching",
]
