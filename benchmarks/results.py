"""Solves every board for each k from 3 to 7, and writes the tables of docs/results.md.

It goes on from the books in its folder, and keeps beside them the time that each has had.
"""

import argparse
import json
import os
import sys
from pathlib import Path

from inarow import CONNECT_FOUR, Rules, SolvedGame, solve

PAGE = Path(__file__).parent.parent / "docs" / "results.md"
MARK = "<!-- `make results` writes all that follows. -->"
LONGEST_SIDE, MOST_SQUARES = 26, 64
SECONDS_FOR_AN_ENDING = 60
QUICK_SECONDS = 1


def games() -> list[Rules]:
    return [
        Rules(rows, cols, k)
        for k in range(3, 8)
        for rows in range(1, 9)
        for cols in range(max(rows, k), min(LONGEST_SIDE, MOST_SQUARES // rows) + 1)
    ]


def solved_in_time(
    rules: Rules, seconds: float, for_the_ending: float, spent: dict[str, float]
) -> SolvedGame:
    """`spent` has the seconds so far for the outcome, and for the ending move."""

    is_in_the_package = rules == CONNECT_FOUR  # and that would be no proof
    if is_in_the_package:
        spent.clear()

    def go_on(stage: str, allowed: float) -> SolvedGame:
        left = max(allowed - spent.get(stage, 0), 0.001)
        solved = solve(rules, method="search", seconds=left, force=is_in_the_package)
        if solved.nodes != spent.get("nodes") or solved.seconds >= left:  # or it only read the book
            spent.update({stage: spent.get(stage, 0) + solved.seconds, "nodes": solved.nodes})
        return solved

    solved = go_on("outcome", 0)  # if the book has it, `solve` would spend the time on the ending
    if solved.outcome is None:
        solved = go_on("outcome", seconds)
    if solved.outcome in ("win", "loss") and not solved.ends_on:
        solved = go_on("ending", for_the_ending)
    return solved


def in_words(solved: SolvedGame) -> str:
    if solved.outcome == "win":
        return f"X wins on move {solved.ends_on}" if solved.ends_on else "X wins"
    return solved.outcome or "open"


def tables(results: dict[Rules, tuple[str, float]], seconds: float) -> str:
    """Neighbors that are quick and alike share a row."""
    runs: list[list[Rules]] = []

    def kind(rules: Rules) -> object:
        result, taken = results[rules]
        return rules if taken > QUICK_SECONDS else (rules.k, rules.rows, result)

    for rules in results:
        if runs and kind(runs[-1][-1]) == kind(rules):
            runs[-1].append(rules)
        else:
            runs.append([rules])
    lines = [
        f"Each board had up to {seconds:,.0f} s for its outcome, and "
        f"{SECONDS_FOR_AN_ENDING} s more for its ending move."
    ]
    for k in sorted({rules.k for rules in results}):
        lines += ["", f"### k = {k}", "", "| Boards | Result | Seconds |", "|---|---|--:|"]
        for run in (run for run in runs if run[0].k == k):
            boards = " to ".join(dict.fromkeys(f"{r.rows}x{r.cols}" for r in (run[0], run[-1])))
            result, taken = results[run[0]]
            time = f"{taken:,.0f}" if taken > QUICK_SECONDS else f"under {QUICK_SECONDS}"
            lines.append(f"| {boards} | {result} | {time} |")
    return "\n".join(lines)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("seconds", type=float)
    arguments = parser.parse_args()
    os.environ["INAROW_CACHE"] = str(arguments.folder)
    record = arguments.folder / "seconds.json"
    times, results = json.loads(record.read_text()) if record.exists() else {}, {}
    for rules in games():
        spent = times.setdefault(name := f"{rules.rows}x{rules.cols}, k={rules.k}", {})
        result = in_words(solved_in_time(rules, arguments.seconds, SECONDS_FOR_AN_ENDING, spent))
        results[rules] = result, spent["outcome"] + spent.get("ending", 0)
        record.write_text(json.dumps(times))
        print(f"{name}: {result}, {results[rules][1]:.1f} s", file=sys.stderr)
    head = PAGE.read_text().partition(MARK)[0]
    PAGE.write_text(f"{head}{MARK}\n\n{tables(results, arguments.seconds)}\n")
