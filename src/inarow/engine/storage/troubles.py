"""What can be wrong with a table."""

from inarow.errors import InarowError


class DamagedError(InarowError):
    """The bytes are not a sound table for the rules. The message says why."""


class UnusableError(InarowError):
    """The file may be sound, and so is left alone: a later release wrote it, or it won't open."""
