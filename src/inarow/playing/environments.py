"""Plays in other libraries' environments. It reads their objects, and imports none of them."""

from collections.abc import Mapping
from typing import Any

from inarow.errors import InputError, quoted
from inarow.game.masks import mask_of
from inarow.game.position import Position, legal_squares
from inarow.game.rules import Rules
from inarow.game.tensors import as_array
from inarow.playing.games import choose


def action_for(
    state: Any,
    player: str | int = "perfect",
    *,
    against: str | int = "novice",
    seed: int | None = None,
    seconds: float | None = None,
    mistakes: float = 0,
) -> int | None:
    """A player's move, as in `choose`, but as an environment's action. None once the game is over.

    It takes an observation of PettingZoo's tictactoe_v3, or OpenSpiel's tic_tac_toe or mnk state.
    """
    position = _from_openspiel(state) if hasattr(state, "get_game") else _from_pettingzoo(state)
    if position.result:
        return None
    choice = choose(
        position, player, against=against, seed=seed, seconds=seconds, mistakes=mistakes
    )
    return position.rules.read_square(choice.square)


def _from_pettingzoo(observation: Any) -> Position:
    """Its planes are the observer's marks and the other's. An action is a place in a plane, laid
    flat. PettingZoo draws that as columns, which no value depends on."""
    parts = observation if isinstance(observation, Mapping) else {"observation": observation}
    planes = as_array(parts.get("observation"), "the observation")
    if planes.shape != (3, 3, 2):
        raise InputError(
            f"{quoted(observation)} is neither an observation of PettingZoo's tictactoe_v3, "
            "nor an OpenSpiel state"
        )
    own, others = (mask_of(planes[..., plane].ravel().nonzero()[0].tolist()) for plane in (0, 1))
    lead = own.bit_count() - others.bit_count()
    is_second = lead < 0 or (lead == 0 and bool(Rules().lines_held(own)))
    position = Position(Rules(), "O" if is_second else "X", x=own, o=others)
    has_no_move = not as_array(parts.get("action_mask", 1), "the action mask").any()
    if not position.result and (lead > 0 or has_no_move):
        raise InputError("this observation is not of the agent whose turn it is")
    return position


def _from_openspiel(state: Any) -> Position:
    game = state.get_game()
    name = game.get_type().short_name
    parameters = game.get_parameters()
    if misere := name == "misere":
        parameters = parameters["game"]
        name = parameters["name"]
    if name not in ("tic_tac_toe", "mnk"):
        raise InputError(f"OpenSpiel's {name} is another game: use tic_tac_toe or mnk")
    k = 3 if name == "tic_tac_toe" else parameters.get("k", 5)
    position = Position.parse(
        [list(row) for row in str(state).split()], k=k, misere=misere, first="X"
    )
    if state.legal_actions() != ([] if position.result else legal_squares(position)):
        raise InputError(
            f"OpenSpiel's legal actions on {position.board} are not those of these rules"
        )
    return position
