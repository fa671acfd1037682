"""Times whole processes side by side."""

import os
import subprocess
import sys
import tempfile
from statistics import median
from time import perf_counter
from typing import NamedTuple

ROUNDS = 15
SECONDS_PER_COMMAND = 30


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def run_once(command: list[str], cache: str | None = None) -> Cost:
    """Starts from nothing, unless `cache` names a folder of tables."""
    with tempfile.TemporaryDirectory() as empty:
        environment = os.environ | {"INAROW_CACHE": cache or empty}
        began = perf_counter()
        with open(f"{empty}/messages", "w+") as messages:
            process = subprocess.Popen(
                command, stdout=subprocess.DEVNULL, stderr=messages, env=environment
            )
            _, status, usage = os.wait4(process.pid, 0)
            seconds = perf_counter() - began
            process.returncode = os.waitstatus_to_exitcode(status)
            if process.returncode:
                messages.seek(0)
                sys.exit(f"{' '.join(command)} failed:\n{messages.read()}")
    return Cost(seconds, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6)


def side_by_side(commands: dict[str, list[str]], cache: str | None = None) -> dict[str, Cost]:
    """The median time and the peak memory of each. They take turns, so noise hits all alike."""
    runs: dict[str, list[Cost]] = {name: [] for name in commands}
    for _ in range(ROUNDS):
        for name, command in commands.items():
            if sum(cost.seconds for cost in runs[name]) < SECONDS_PER_COMMAND:
                runs[name].append(run_once(command, cache))
    return {
        name: Cost(median(c.seconds for c in costs), max(c.megabytes for c in costs))
        for name, costs in runs.items()
    }


def show(title: str, costs: dict[str, Cost], baseline: str) -> None:
    """A Markdown table, with each time as a ratio to the baseline's."""
    print(f"\n| {title} | Seconds | Peak MB | Ratio |\n|---|--:|--:|--:|")
    for name, (seconds, megabytes) in costs.items():
        ratio = seconds / costs[baseline].seconds
        print(f"| {name} | {seconds:.2f} | {megabytes:,.0f} | {ratio:.2f} |", flush=True)


def python(*arguments: object) -> list[str]:
    return [sys.executable, *map(str, arguments)]


def inarow(line: str) -> list[str]:
    return [os.path.join(os.path.dirname(sys.executable), "inarow"), *line.split()]
