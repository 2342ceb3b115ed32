#!/usr/bin/env python3
"""A whole Ataxx bot, to copy and improve. docs/classroom.md says how to enter it in a tournament."""

import random
import sys

# A square is its file and rank, from 0. A board holds "x", "o", "-" for a block, or "." for each.
Square = tuple[int, int]
Board = dict[Square, str]
# An extend has no source.
Move = tuple[Square | None, Square]


def choose(board: Board, side: str) -> Move | None:
    """Any of the moves that gain the most pieces, or None to pass. Start here."""

    def gain(move: Move) -> int:
        source, target = move
        turned = sum(board[square] not in (side, "-", ".") for square in around(board, target, 1))
        return 2 * turned + (source is None)

    moves = legal_moves(board, side)
    random.shuffle(moves)
    return max(moves, key=gain, default=None)


def around(board: Board, centre: Square, distance: int) -> list[Square]:
    return [square for square in board if max(abs(square[0] - centre[0]), abs(square[1] - centre[1])) == distance]


def legal_moves(board: Board, side: str) -> list[Move]:
    moves: list[Move] = []
    for target in (square for square in board if board[square] == "."):
        if any(board[square] == side for square in around(board, target, 1)):
            moves.append((None, target))
        moves += [(source, target) for source in around(board, target, 2) if board[source] == side]
    return moves


def read_board(placement: str) -> Board:
    rows = ["".join("." * int(cell) if cell.isdigit() else cell for cell in row) for row in placement.split("/")]
    return {(file, 6 - row): cell for row, cells in enumerate(rows) for file, cell in enumerate(cells)}


def write_move(move: Move | None) -> str:
    return "".join(f"{'abcdefg'[square[0]]}{square[1] + 1}" for square in move if square) if move else "0000"


def main() -> None:
    board: Board = {}
    side = "x"
    for line in sys.stdin:
        match line.split():
            case ["uai"]:
                print("id name Greedy\nuaiok", flush=True)
            case ["isready"]:
                print("readyok", flush=True)
            # The runner sends the whole position for each move.
            case ["position", "fen", placement, mover, *_]:
                board, side = read_board(placement), mover
            case ["go", *_]:
                print("bestmove", write_move(choose(board, side)), flush=True)
            case ["quit"]:
                return


if __name__ == "__main__":
    main()
