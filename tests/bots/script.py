"""Style flat. It prints, scribbles on its board, never takes square 7, and plays on import."""


def computer(board):
    wanted = [square for square in map(int, "40268135") if board[square] == " "]
    print("I am choosing among", wanted)
    board[:] = "#" * 9
    return wanted[0] if wanted else None


game = list(" " * 9)
while " " in game:
    game[int(input("Where? "))] = "X"
    game[computer(game.copy())] = "O"
