"""The plain search with a few rules about needs, for where there is no compiler."""

from inarow.engine.solvers.plain import PlainProver, Verdict
from inarow.game.masks import squares_in
from inarow.game.needs import needs_of, promise_of, threats_among


class NormalProver(PlainProver):
    def moves_to_try(
        self, attacker: int, defender: int, attacker_moves: bool, plies: int
    ) -> list[int] | Verdict:
        attackers_needs = needs_of(self.rules, attacker, defender)
        defenders_needs = needs_of(self.rules, defender, attacker)
        own, others = attackers_needs, defenders_needs
        if not attacker_moves:
            own, others = others, own
        if wins := threats_among(own):
            return Verdict(attacker_moves, wins & -wins)
        attackers_moves = (plies + 1) // 2
        if not any(need.bit_count() <= attackers_moves for need in attackers_needs):
            return Verdict(False)
        if must_block := threats_among(others):
            return squares_in(must_block)[:1]
        # A mark never hurts, so a square in no need is never better than another.
        promise = promise_of(attackers_needs + defenders_needs)
        return sorted(promise, key=promise.__getitem__, reverse=True)


class MisereProver(PlainProver):
    def moves_to_try(
        self, attacker: int, defender: int, attacker_moves: bool, plies: int
    ) -> list[int] | Verdict:
        open_squares = self.rules.legal(attacker | defender)
        defenders_needs = needs_of(self.rules, defender, attacker)
        harmless = open_squares  # the defender could take them all, and make no line
        for need in defenders_needs:
            if need & harmless == need:
                harmless ^= 1 << squares_in(need)[-1]
        if harmless.bit_count() >= plies:
            return Verdict(False, 0 if attacker_moves else harmless & -harmless)
        attackers_safe = open_squares & ~threats_among(needs_of(self.rules, attacker, defender))
        defenders_safe = open_squares & ~threats_among(defenders_needs)
        safe = attackers_safe if attacker_moves else defenders_safe
        contested = attackers_safe & defenders_safe
        return squares_in(contested) + squares_in(safe & ~contested)
