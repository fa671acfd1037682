"""What a move is worth against an imperfect opponent, in two styles of play."""

from dataclasses import dataclass
from typing import Literal

Style = Literal["safe", "gamble"]
STYLES: tuple[Style, ...] = ("safe", "gamble")


@dataclass(frozen=True)
class Chance:
    """The probabilities of a win and of a loss. The rest is drawn."""

    win: float
    loss: float

    @property
    def appeal(self) -> tuple[float, float]:
        """A key that sorts from worst to best: by the win, then by the smaller loss."""
        return self.win, -self.loss


@dataclass(frozen=True)
class Chances:
    safe: Chance
    """If no later move gives up the perfect-play outcome."""
    gamble: Chance
    """If later moves risk a loss wherever that makes a win likelier."""

    def of(self, style: Style) -> Chance:
        return self.safe if style == "safe" else self.gamble
