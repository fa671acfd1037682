"""Prints the figures of docs/performance.md."""

import argparse
import json
import os
import subprocess
import tempfile
from pathlib import Path

import serving
from measure import Command, compare, inarow, named, python

HERE = Path(__file__).parent
GAMES = [(3, 3, 3), (4, 4, 4), (4, 5, 4), (5, 5, 4)]


class Bench:
    def __init__(self, sketch: Path | None, scratch: Path) -> None:
        self.sketch, self.scratch, self.solving_costs = sketch, scratch, {}
        if sketch:
            for build in (
                ["-march=native", "-o", scratch / "plain", sketch / "plain.c"],
                ["-shared", "-fPIC", "-o", scratch / "tuned.so", sketch / "tuned.c"],
            ):
                subprocess.check_call(["cc", "-O3", *build])

    def sketches(self, game: tuple[int, int, int], *names: str) -> dict[str, Command]:
        if not self.sketch:
            return {}
        commands = {
            "tuned.py": python("-B", self.sketch / "tuned.py", self.scratch / "tuned.so", *game),
            "sweep.py": python("-B", self.sketch / "sweep.py", *game),
            "plain.c": [str(self.scratch / "plain"), *map(str, game)],
        }
        return {f"`{name}`": commands[name] for name in names}

    def analyze(self) -> None:
        baseline = {'`python -c "import numpy"`': python("-c", "import numpy")}
        compare("Start-up", baseline | named("analyze"))
        baseline = self.sketches((4, 5, 4), "sweep.py")
        compare("4x5 from nothing", baseline | named("analyze --size 4x5 --no-games"))
        cache = str(self.scratch)
        solve = inarow("solve --size 5 -k 4 --json")
        solved = subprocess.check_output(solve, env=os.environ | {"INAROW_CACHE": cache})
        print(f"\nThe checksum of 5x5, k=4 is {json.loads(solved)['checksum']}.")
        compare("From a table", named("analyze", "analyze --size 5 -k 4 --moves c3,b2"), cache)

    def solve(self) -> None:
        costs, rivals = self.solving_costs, {"OpenSpiel": "openspiel", "easyAI": "easyai"}
        for game in GAMES:
            rows, cols, k = game
            line = f"solve --size {rows}x{cols} -k {k} --force"
            commands = self.sketches(game, "tuned.py") | {"inarow": inarow(line)}
            commands["inarow, NumPy kernel"] = ["env", "INAROW_KERNEL=numpy", *inarow(line)]
            commands |= self.sketches(game, "sweep.py", *["plain.c"] * (rows * cols <= 20))
            for name, rival in rivals.items():
                commands[name] = python(HERE / "rivals.py", rival, *game)
            board = f"{rows}x{cols}, k={k}"
            costs[board] = compare(board, commands)
            rivals = {name: rival for name, rival in rivals.items() if name in costs[board]}

    def threads(self) -> None:
        counts = [n for n in (1, 2, 4, 8, 16, 32, 64) if n <= (os.cpu_count() or 1)]
        for rows, cols, k in GAMES:
            line = f"solve --size {rows}x{cols} -k {k} --force --threads"
            compare(f"{rows}x{cols}, threads", {str(n): inarow(f"{line} {n}") for n in counts})

    def traps(self) -> None:
        lines = [f"analyze --size {size} --against novice --no-games" for size in ("4", "4x5")]
        compare("Traps", self.sketches((4, 4, 4), "plain.c") | named(*lines))

    def audit(self) -> None:
        bot = HERE.parent / "examples" / "win_or_block.py"
        command = [*inarow("audit --scope all"), f"{bot}:choose"]
        compare("Audit", named("analyze") | {"`inarow audit --scope all`": command})

    def export(self) -> None:
        rows = self.saved("rows.csv", inarow("export --size 4 --sample 10000"))
        baseline = {"`csv.writer` alone": python(HERE / "workloads.py", "rewrite", rows, 9_722_011)}
        compare("9,722,011 rows", baseline | named("export --size 4"))

    def score(self) -> None:
        for size in 3, 4:
            boards = self.saved("boards.csv", inarow(f"export --size {size} --sample 1000000"))
            commands = {}
            for rows in 100_000, 1_000_000:
                answers = python(HERE / "workloads.py", "answers", boards, rows)
                commands[f"{rows:,} rows"] = [*inarow("score"), self.saved(f"{rows}.csv", answers)]
            compare(f"`inarow score`, {size}x{size}", commands)

    def serve(self) -> None:
        serving.measure()

    def saved(self, name: str, command: Command) -> str:
        """The path of a file with the command's output."""
        with open(self.scratch / name, "w") as file:
            subprocess.run(command, stdout=file, stderr=subprocess.DEVNULL, check=True)
        return file.name


SECTIONS = ["analyze", "solve", "threads", "traps", "audit", "export", "score", "serve"]

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sketch", type=Path, help="the folder with the baselines' sources")
    parser.add_argument("--only", nargs="+", choices=SECTIONS, default=SECTIONS)
    parser.add_argument("--plot", type=Path, help="where to draw the solving times")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(arguments.sketch, Path(scratch))
        for section in arguments.only:
            getattr(bench, section)()
    if arguments.plot:
        from plot import draw  # last, because a child's peak memory is never below its parent's

        draw(bench.solving_costs, arguments.plot)
