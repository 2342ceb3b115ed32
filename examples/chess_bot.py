#!/usr/bin/env python3
"""A whole bot for classroom chess, to copy and improve. docs/classroom.md says how to enter it in a tournament."""

import random
import sys

# A square is its file and rank, from 0. A board holds a letter for each piece, in upper case for White, or ".".
Square = tuple[int, int]
Board = dict[Square, str]
Move = tuple[Square, Square]

STRAIGHT = [(1, 0), (0, 1), (-1, 0), (0, -1)]
DIAGONAL = [(1, 1), (1, -1), (-1, 1), (-1, -1)]
JUMPS = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)]
DIRECTIONS = {"n": JUMPS, "b": DIAGONAL, "r": STRAIGHT, "q": STRAIGHT + DIAGONAL, "k": STRAIGHT + DIAGONAL}
VALUES = {".": 0, "p": 1, "n": 3, "b": 3, "r": 5, "q": 9, "k": 100}


def choose(board: Board, is_white: bool) -> Move:
    """Any of the moves that capture the most. Start here."""
    own = [square for square, piece in board.items() if piece != "." and piece.isupper() == is_white]
    moves = [(source, target) for source in own for target in targets(board, source)]
    random.shuffle(moves)
    return max(moves, key=lambda move: VALUES[board[move[1]].lower()])


def targets(board: Board, source: Square) -> list[Square]:
    piece, (file, rank) = board[source], source

    def ray(across: int, up: int, reach: int) -> list[Square]:
        """The empty squares in one direction, and the enemy piece that ends them."""
        squares = []
        for square in ((file + across * steps, rank + up * steps) for steps in range(1, reach + 1)):
            other = board.get(square, piece)
            if other == "." or other.isupper() != piece.isupper():
                squares.append(square)
            if other != ".":
                break
        return squares

    if piece in "Pp":
        up, home = (1, 1) if piece == "P" else (-1, 6)
        steps = [square for square in ray(0, up, 2 if rank == home else 1) if board[square] == "."]
        return steps + [square for square in ray(-1, up, 1) + ray(1, up, 1) if board[square] != "."]
    reach = 1 if piece in "NnKk" else 7
    return [square for across, up in DIRECTIONS[piece.lower()] for square in ray(across, up, reach)]


def read_position(words: list[str]) -> tuple[Board, bool]:
    """From the words after `position fen`: a FEN, and then perhaps `moves` and those that have been played."""
    rows = ["".join("." * int(cell) if cell.isdigit() else cell for cell in row) for row in words[0].split("/")]
    board = {(file, 7 - row): cell for row, cells in enumerate(rows) for file, cell in enumerate(cells)}
    is_white = words[1] == "w"
    for move in words[words.index("moves") + 1 :] if "moves" in words else []:
        source, target = (("abcdefgh".index(move[at]), int(move[at + 1]) - 1) for at in (0, 2))
        promotion = move[4:].upper() if is_white else move[4:]
        board[target], board[source] = promotion or board[source], "."
        is_white = not is_white
    return board, is_white


def write_move(board: Board, move: Move) -> str:
    promotes = board[move[0]] in "Pp" and move[1][1] in (0, 7)
    return "".join(f"{'abcdefgh'[file]}{rank + 1}" for file, rank in move) + ("q" if promotes else "")


def main() -> None:
    board: Board = {}
    is_white = True
    for line in sys.stdin:
        match line.split():
            case ["uci"]:
                print("id name Greedy\nuciok", flush=True)
            case ["isready"]:
                print("readyok", flush=True)
            case ["position", "startpos", *words]:
                board, is_white = read_position(["rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR", "w", *words])
            case ["position", "fen", *words]:
                board, is_white = read_position(words)
            case ["go", *_]:
                print("bestmove", write_move(board, choose(board, is_white)), flush=True)
            case ["quit"]:
                return


if __name__ == "__main__":
    main()
