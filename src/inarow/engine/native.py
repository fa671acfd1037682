"""Finds the C extension, and which of its instruction sets to use."""

import os
from functools import cache

from inarow.errors import InputError, quoted
from inarow.game.rules import Rules

LARGEST_64_BIT_PRIME = 2**64 - 59


@cache
def instruction_sets() -> list[str]:
    """Those that run on this machine, the fastest first. None, if the extension was not built."""
    try:
        from inarow.engine._native import instruction_sets as supported
    except ImportError:
        return []
    return supported()


def instructions_in_use() -> str | None:
    """The fastest, or those that INAROW_KERNEL names. None stands for no C at all."""
    return _named(os.environ.get("INAROW_KERNEL", "").lower())


@cache
def _named(wanted: str) -> str | None:
    kernels = {**{f"c-{each}": each for each in instruction_sets()}, "numpy": None}
    for name, instructions in kernels.items():
        if name.startswith(wanted):
            return instructions
    raise InputError(f"INAROW_KERNEL is {quoted(wanted)}, but the kernels are {', '.join(kernels)}")


def kernel_in_words() -> str:
    instructions = instructions_in_use()
    return f"C kernel, {instructions}" if instructions else "NumPy kernel"


def salt_of(rules: Rules) -> int:
    """The rules' key as 64 bits, for the hashes of a transposition table."""
    return int.from_bytes(rules.key.encode()) % LARGEST_64_BIT_PRIME
