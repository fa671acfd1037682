"""Arrays and policies, timed within one process."""

from concurrent.futures import ThreadPoolExecutor, wait
from time import perf_counter

import numpy as np
import psutil

from inarow import Position, Rules, analyze, evaluate, rate
from inarow.game.boards import Boards, judged, masks_of

FOUR, FIVE = Rules(4, 4, 4), Rules(5, 5, 4)
POSITIONS_OF_4X4 = 9_722_011


def random_boards(rules: Rules, count: int, marks: range, seed: int = 0) -> np.ndarray:
    """Unfinished ones, with any of these numbers of marks."""
    random, kept = np.random.default_rng(seed), []
    while sum(map(len, kept)) < count:
        order = random.random((50_000, rules.squares), np.float32).argsort(axis=1).astype(np.int8)
        cells = (1 - 2 * (order % 2)) * (order < random.choice(marks, (len(order), 1)))
        is_reachable, is_over = judged(rules, "X", Boards(masks_of(cells > 0), masks_of(cells < 0)))
        kept.append(cells[is_reachable & ~is_over])
    return np.concatenate(kept)[:count]


def as_text(cells: np.ndarray) -> str:
    return "".join(".XO"[cell] for cell in cells)


def timed(work) -> float:
    began = perf_counter()
    work()
    return perf_counter() - began


def row(work: str, seconds: float, comparison: str) -> None:
    print(f"| {work} | {seconds:.2f} | {comparison} |", flush=True)


def peak_megabytes(work) -> float:
    """How far the process grows meanwhile. The system's own peak would include earlier work."""
    process = psutil.Process()
    before = peak = process.memory_info().rss
    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(work)
        while wait([running], timeout=0.005).not_done:
            peak = max(peak, process.memory_info().rss)
    return (peak - before) / 1e6


print("\n| Work | Seconds | Beside |\n|---|--:|---|")
boards = random_boards(FOUR, 1_000_000, range(16))
seconds = timed(lambda: evaluate(boards, FOUR))
some = [Position.parse(as_text(cells)) for cells in boards[:3000]]
loop = timed(lambda: [analyze(each, games=False) for each in some]) * len(boards) / len(some)
row(
    "A million boards of 4x4",
    seconds,
    f"{loop / seconds:.0f} times as fast as a loop over `analyze`",
)

many = np.tile(boards, (10, 1))
output = 10 * sum(each.nbytes for each in vars(evaluate(boards, FOUR)).values()) / 1e6
beyond = peak_megabytes(lambda: evaluate(many, FOUR)) - output
seconds = timed(lambda: evaluate(many, FOUR))
row("Ten million", seconds, f"{max(beyond, 0):.0f} MB beyond input and output")
evaluating = seconds * POSITIONS_OF_4X4 / len(many)
many = None

seconds = timed(lambda: rate(lambda boards: boards == 0, FOUR))
row(
    "`rate` on all of 4x4",
    seconds,
    f"{seconds / evaluating:.1f} times `evaluate` on as many boards",
)

boards = random_boards(FIVE, 100_000, range(6, 17))
row("100,000 boards of 5x5, k=4", timed(lambda: evaluate(boards, FIVE)), "")
