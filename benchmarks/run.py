"""Prints the figures of docs/performance.md."""

import argparse
from pathlib import Path

from measure import inarow, python, show, side_by_side


def analyze(sketch: Path | None) -> None:
    baseline = '`python -c "import numpy"`'
    commands = {baseline: python("-c", "import numpy"), "`inarow analyze`": inarow("analyze")}
    show("Start-up", side_by_side(commands), baseline)
    line = "analyze --size 4x5 --no-games"
    commands = {"`sweep.py 4 5 4`": python(sketch / "sweep.py", 4, 5, 4)} if sketch else {}
    commands[f"`inarow {line}`"] = inarow(line)
    show("4x5 from nothing", side_by_side(commands), next(iter(commands)))


SECTIONS = {section.__name__: section for section in (analyze,)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sketch", type=Path, help="the folder with the baselines' sources")
    parser.add_argument("--only", nargs="+", choices=SECTIONS, default=list(SECTIONS))
    arguments = parser.parse_args()
    for name in arguments.only:
        SECTIONS[name](arguments.sketch)
