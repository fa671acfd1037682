"""The sweep: retrograde analysis of every board of a subgame, from the full board back.

Boards are stored in matrices, called blocks. A "row" or a "column" in this package is always a
block's, never the board's. Start at `layout.py`, or at the 3x3 example in docs/architecture.md.
"""
