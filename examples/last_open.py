"""A bot as a program. It reads its mark and the rows, and prints the last open square."""

import sys

_mark, *rows = sys.stdin.read().split()
print(*divmod("".join(rows).rindex("_"), len(rows[0])))
