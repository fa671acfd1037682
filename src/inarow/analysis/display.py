"""An analysis as people read it."""

from html import escape
from typing import TYPE_CHECKING

from inarow.drawing.html import table_as_html
from inarow.drawing.text import percent
from inarow.game.position import OTHER, Mark, mover
from inarow.game.value import winner

if TYPE_CHECKING:
    from inarow.analysis.analyze import Analysis, Move


def as_html(analysis: "Analysis") -> str:
    table = table_as_html(move_table(analysis)) if analysis.moves else ""
    if analysis.advice:
        table += f"<p>{escape(analysis.advice)}</p>"
    if analysis.chances:
        table += table_as_html(chance_table(analysis))
    return f"<p><b>{escape(analysis.verdict)}</b></p>{analysis.position._repr_html_()}{table}"


def in_words(known: "Analysis | Move", player: Mark) -> str:
    """What is proven, and no more."""
    if known.outcome == "draw":
        return "draw"
    if known.outcome and known.ends_between:
        earliest, latest = known.ends_between
        when = f" on move {latest}" if earliest == latest else f", by move {latest} at the latest"
        return f"{winner(known.outcome, player)} wins{when}"
    if "loss" not in known.possible:
        return f"{player} can't lose"
    return "not proven" if "win" in known.possible else f"{OTHER[player]} can't lose"


def alike(analysis: "Analysis") -> list[tuple[list[str], "Move"]]:
    """The moves, best first, with those that are equal in every figure named together."""
    groups: dict[object, tuple[list[str], Move]] = {}
    for move in analysis.moves:
        figures = move.possible, move.ends_between, move.games, move.chances
        groups.setdefault(figures, ([], move))[0].append(move.square)
    return list(groups.values())


def move_table(analysis: "Analysis") -> list[list[str]]:
    """The moves as people read them, under a header."""
    rows = [["", "Square", "Value"]]
    if analysis.games:
        rows[0] += ["Wins", "Losses", "Draws", "Advantage"]
    for squares, move in alike(analysis):
        value = in_words(move, mover(analysis.position))
        row = ["best" if move.best else "", " ".join(squares), value]
        if games := move.games:
            row += [f"{games.wins:,}", f"{games.losses:,}", f"{games.draws:,}", games.advantage]
        rows.append(row)
    return rows


def chance_table(analysis: "Analysis") -> list[list[str]]:
    rows = [["Square", "Safe: win", "lose", "Gamble: win", "lose"]]
    for squares, move in alike(analysis):
        if move.chances:
            chances = move.chances.safe, move.chances.gamble
            figures = (percent(each) for c in chances for each in (c.win, c.loss))
            rows.append([" ".join(squares), *figures])
    return rows
