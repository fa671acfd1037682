"""Fits the networks that order the gravity search's moves, and writes them into the package.

It walks down the proofs of random Connect Four positions. Wherever the mover can reach beta, it
searches after each move from an empty table, and notes the nodes. A network then learns to pick the
move whose proof is the cheapest. The weights change the time that a search takes, and no answer.
"""

import argparse
import math
from concurrent.futures import ProcessPoolExecutor
from random import Random
from struct import Struct
from time import process_time
from typing import NamedTuple

import numpy as np

from inarow import Rules
from inarow.engine.solvers.gravity.in_c import GravityProver, GravityPruning, networks_path
from inarow.engine.solvers.gravity.tables import GravityTables
from inarow.game.masks import squares_in

ALL_FEATURES, ALL_UNITS = 84, 64
"""As in c/search.h."""
WALKS = {"late": (range(6, 20), 20_000, 8), "early": (range(3, 13), 200_000, 400)}
"""The marks on a first board, its most nodes, and the least nodes of a board to learn from."""
REPLIES_TO_FOLLOW = 3.2
IMPORTANCE_POWER = 0.4
"""Costly boards are rare among the samples, so each counts for more."""
WEIGHT_SCALE = 128
EPOCHS, BATCH, LEARNING_RATE = 15, 256, 0.012


class Shape(NamedTuple):
    features: int
    units: int
    open_squares: range
    """Of the boards that it learns from."""


QUICK = Shape(45, 16, range(10, 26))
THOROUGH = Shape(ALL_FEATURES, ALL_UNITS, range(17, 65))


class Sample(NamedTuple):
    features: np.ndarray
    """[move, feature]"""
    nodes: list[float]
    """[move] -> about what the board takes if that move is tried first"""
    open_count: int


SAFE_MOVES = Struct(f"{26 * ALL_FEATURES * 2}s27p")
"""As in c/binding.c."""


class Sampler:
    def __init__(self, rules: Rules, seed: int, walk: str) -> None:
        self.marks, self.most_nodes, self.least_nodes = WALKS[walk]
        self.rules = rules
        self.random = Random(seed)
        self.prover = GravityProver(rules, GravityTables(1 << 16), off=GravityPruning.HISTORY)
        self.samples: list[Sample] = []

    def search(self, own: int, other: int, beta: int, budget: float) -> tuple[bool | None, int]:
        """Whether the mover reaches beta, and the nodes. A new salt empties the table."""
        self.prover.game = self.prover.game[:-8] + self.random.randbytes(8)
        bound, _, nodes, _ = self.prover.null_window(own, other, beta, int(budget), bytearray(1))
        return None if bound is None else bound >= beta, nodes + 1

    def safe_moves(self, own: int, other: int, beta: int) -> tuple[list[int], np.ndarray]:
        asked = bytearray(1), own, other, beta, 0
        features, squares = self.prover.call("gravity_features", SAFE_MOVES, *asked)
        moves = [1 << square for square in squares]
        return moves, np.frombuffer(features, np.int16).reshape(-1, ALL_FEATURES)[: len(moves)]

    def walk_a_proof(self) -> None:
        """Of an outcome, or of an exact value, on a random board."""
        own = other = 0
        for _ in range(self.random.choice(self.marks)):
            if not (moves := self.safe_moves(own, other, 0)[0]):
                return
            centrality = [min(place + 2, len(moves) - place + 1) for place in range(len(moves))]
            own, other = other, own | self.random.choices(moves, centrality)[0]
        legal = squares_in(self.rules.legal(own | other))
        if any(self.rules.ending(own, other, square) == 1 for square in legal):
            return
        score = 0
        if self.random.random() < 0.7:
            score = self.prover.score(own, other, self.most_nodes, bytearray(1))
        if score is not None:
            beta = score + self.random.randrange(2)
            reaches, nodes = self.search(own, other, beta, self.most_nodes)
            if reaches is not None:
                (self.succeed if reaches else self.fail)(own, other, beta, nodes)

    def succeed(self, own: int, other: int, beta: int, nodes: int) -> None:
        """Takes a sample of a board on which the mover reaches beta, and goes on."""
        moves, features = self.safe_moves(own, other, beta)
        if nodes < self.least_nodes or not moves:
            return
        found: dict[int, tuple[bool | None, int]] = dict.fromkeys(moves, (None, 0))
        for patience in 1 / 3, 3:  # a short look at each move first, which may lower the budget
            for move in moves:
                if found[move][0] is None:
                    found[move] = self.search(other, own | move, 1 - beta, patience * nodes + 4)
                    if found[move][0] is False:
                        nodes = min(nodes, found[move][1])
        if not (good := [move for move in moves if found[move][0] is False]):
            return
        best = min(good, key=lambda move: found[move][1])
        if len(moves) > 1:
            costs = [_cost_if_first(*found[move], found[best][1]) for move in moves]
            open_count = self.rules.squares - (own | other).bit_count()
            self.samples.append(Sample(features, costs, open_count))
        move = self.random.choice(good) if self.random.random() < 0.25 else best
        self.fail(other, own | move, 1 - beta, found[move][1])

    def fail(self, own: int, other: int, beta: int, nodes: int) -> None:
        """Follows a few of the moves from a board on which all fail, the costly ones more often."""
        moves, _ = self.safe_moves(own, other, beta)
        for move in moves if nodes > self.least_nodes else ():
            if self.random.random() * len(moves) < REPLIES_TO_FOLLOW:
                reaches, taken = self.search(other, own | move, 1 - beta, 2 * nodes)
                if reaches and self.random.random() < math.sqrt(taken * len(moves) / nodes):
                    self.succeed(other, own | move, 1 - beta, taken)


def _cost_if_first(reply_succeeds: bool | None, nodes: int, cheapest: int) -> float:
    if reply_succeeds is None:  # the search was cut off, so this is a guess
        return 2 * nodes + cheapest
    return nodes + 1.3 * cheapest if reply_succeeds else nodes


def gather(rules: Rules, seed: int, walk: str, seconds: float) -> list[Sample]:
    sampler = Sampler(rules, seed, walk)
    end = process_time() + seconds
    while process_time() < end:
        sampler.walk_a_proof()
    return sampler.samples


class Adam:
    """Kingma and Ba's optimizer. It changes the weights in place. Its averages start at 0, so the
    caller's rate should start low."""

    def __init__(
        self,
        weights: list[np.ndarray],
        beta2: float = 0.99,
        epsilon: float = 1e-5,
        weight_decay: float = 0,
    ) -> None:
        self.weights = weights
        self.beta1, self.beta2, self.epsilon, self.weight_decay = 0.9, beta2, epsilon, weight_decay
        self.means = [np.zeros_like(part) for part in weights]
        self.squares = [np.zeros_like(part) for part in weights]

    def step(self, slopes: list[np.ndarray], rate: float) -> None:
        for part, slope, mean, square in zip(
            self.weights, slopes, self.means, self.squares, strict=True
        ):
            mean += (1 - self.beta1) * (slope - mean)
            square += (1 - self.beta2) * (slope**2 - square)
            part -= rate * (mean / (np.sqrt(square) + self.epsilon) + self.weight_decay * part)


def fit(samples: list[Sample], shape: Shape) -> bytes:
    """A `Network` of c/search.h. Adam lowers the expected logarithm of the nodes, plus a little
    cross-entropy with the cheap moves, without which it would settle too early."""
    samples = [each for each in samples if each.open_count in shape.open_squares]
    width = max(len(each.nodes) for each in samples)
    features = np.zeros((len(samples), width, shape.features), np.int8)  # [sample, move, feature]
    nodes = np.full((len(samples), width), np.inf, np.float32)  # [sample, move]
    for row, each in enumerate(samples):
        features[row, : len(each.nodes)] = each.features[:, : shape.features]
        nodes[row, : len(each.nodes)] = each.nodes
    is_a_move = nodes < np.inf
    cheapest = nodes.min(axis=1, keepdims=True)
    regret = np.where(is_a_move, np.log((nodes + 2) / (cheapest + 2)), 0)
    target = _softmax(-3 * regret, is_a_move)
    importance = cheapest**IMPORTANCE_POWER / np.mean(cheapest**IMPORTANCE_POWER)

    random = np.random.default_rng(0)
    hidden_weights = random.normal(0, 0.05, (shape.features, shape.units)).astype(np.float32)
    output_weights = random.normal(0, 0.1, shape.units).astype(np.float32)
    adam = Adam([hidden_weights, output_weights], beta2=0.995, epsilon=1e-8, weight_decay=0.02)
    steps = EPOCHS * len(samples) // BATCH
    for step in range(steps):
        batch = random.integers(len(samples), size=BATCH)
        inputs = features[batch].reshape(-1, shape.features).astype(np.float32)
        hidden = np.maximum(inputs @ hidden_weights, 0)
        chances = _softmax((hidden @ output_weights).reshape(BATCH, -1), is_a_move[batch])
        excess = regret[batch] - (chances * regret[batch]).sum(axis=1, keepdims=True)
        slope = ((chances * excess + 0.3 * (chances - target[batch])) * importance[batch]).ravel()
        rate = LEARNING_RATE * min(10 * step / steps, 1 - step / steps)
        blame = np.outer(slope, output_weights) * (hidden > 0)
        adam.step([inputs.T @ blame, slope @ hidden], rate)

    network = np.zeros((ALL_FEATURES + 1, ALL_UNITS))
    network[: shape.features, : shape.units] = WEIGHT_SCALE * hidden_weights
    network[-1, : shape.units] = 255 * output_weights / abs(output_weights).max()
    return network.round().astype("<i2").tobytes()


def _softmax(scores: np.ndarray, is_a_move: np.ndarray) -> np.ndarray:
    scores = np.where(is_a_move, scores, -np.inf)
    powers = np.exp(scores - scores.max(axis=1, keepdims=True))
    return powers / powers.sum(axis=1, keepdims=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seconds", type=float, help="for each of four walks")
    parser.add_argument("--misere", action="store_true")
    arguments = parser.parse_args()
    rules = Rules(misere=arguments.misere, gravity=True)
    with ProcessPoolExecutor() as pool:
        parts = [
            pool.submit(gather, rules, seed, walk, arguments.seconds)
            for walk in WALKS
            for seed in (0, 1)
        ]
        samples = [sample for part in parts for sample in part.result()]
    print(f"Fitting to {len(samples):,} boards.")
    networks_path(rules.misere).write_bytes(fit(samples, QUICK) + fit(samples, THOROUGH))
