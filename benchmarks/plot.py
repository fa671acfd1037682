"""Draws the solving times."""

from pathlib import Path

from matplotlib.figure import Figure
from measure import Cost


def draw(costs: dict[str, dict[str, Cost]], path: Path) -> None:
    """`costs` is [board][solver]."""
    figure = Figure(figsize=(7.5, 4), layout="constrained")
    axes = figure.subplots()
    solvers = dict.fromkeys(name for board in costs.values() for name in board)
    for solver, marker in zip(solvers, "osv^DPX", strict=False):
        seconds = {board: each[solver].seconds for board, each in costs.items() if solver in each}
        style = {"color": "black", "linewidth": 2.5} if solver == "inarow" else {}
        axes.plot(seconds.keys(), seconds.values(), marker=marker, label=solver.strip("`"), **style)
    axes.set(yscale="log", ylabel="seconds, whole process", title="Time to solve a game")
    axes.yaxis.set_major_formatter("{x:g}")
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(axis="y", alpha=0.3)
    figure.legend(loc="outside right center", frameon=False)
    figure.savefig(path, dpi=110)
