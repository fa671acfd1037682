"""A program that takes the first open square."""

lines = open(0).read().splitlines()[1:]  # noqa: SIM115
row = next(number for number, line in enumerate(lines) if "_" in line)
print(row, lines[row].find("_"))
