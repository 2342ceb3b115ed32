"""python-chess drives the engine as a GUI would. The tablebase tests need tables of four pieces in SYZYGY_PATH."""

import math
import os
import random

import chess
import chess.syzygy
import pytest
from chess.engine import Limit, Mate

SYZYGY_PATH = os.environ.get("SYZYGY_PATH")
needs_tables = pytest.mark.skipif(not SYZYGY_PATH, reason="SYZYGY_PATH names no Syzygy tables of four pieces")


def test_a_game_with_pondering(engine):
    engine.configure({"Threads": 2, "Hash": 4, "Move Overhead": 0})
    board = chess.Board.from_chess960_pos(100)
    while not board.is_game_over(claim_draw=True):
        board.push(engine.play(board, Limit(white_clock=0.1, black_clock=0.1), ponder=True).move)
    assert board.is_valid() and board.ply() > 4


def test_analysis_of_several_lines_among_some_moves(engine):
    engine.configure({"UCI_ShowWDL": True})
    allowed = [chess.Move.from_uci(move) for move in ("a2a3", "e2e4", "g2g4", "d2d4")]
    lines = engine.analyse(chess.Board(), Limit(depth=7), multipv=3, root_moves=allowed)
    assert len({line["pv"][0] for line in lines} & set(allowed)) == 3
    scores = [line["score"].white() for line in lines]
    assert scores == sorted(scores, reverse=True)
    assert all(line["wdl"].white().total() == 1000 for line in lines)


def test_a_mate_comes_with_its_line(engine):
    board = chess.Board("5Kbk/6pp/6P1/8/8/8/8/7R w")
    line = engine.analyse(board, Limit(mate=3))
    assert line["score"].white() == Mate(2)
    assert board.variation_san(line["pv"]).endswith("#")


def random_ending(rng, symbols):
    while True:
        board = chess.Board(None)
        for symbol, square in zip(symbols, rng.sample(chess.SQUARES, len(symbols))):
            board.set_piece_at(square, chess.Piece.from_symbol(symbol))
        if board.is_valid() and not board.is_game_over():
            return board


@needs_tables
@pytest.mark.parametrize("symbols", ["KkBN", "KkQr", "KkPp", "KkRn", "KkP"])
def test_endings_end_as_the_tables_say_even_on_the_last_possible_move(engine, symbols):
    engine.configure({"SyzygyPath": SYZYGY_PATH})
    rng = random.Random(1)
    with chess.syzygy.open_tablebase(SYZYGY_PATH) as tables:
        for is_hurried in (False, True, True):
            board = random_ending(rng, symbols)
            expected = {2: "1-0", 0: "1/2-1/2", -2: "0-1"}[tables.probe_wdl(board)]
            board.halfmove_clock = 98 - abs(tables.probe_dtz(board)) if is_hurried else 0
            while not (board.is_game_over() or board.is_fifty_moves() or board.is_repetition()):
                board.push(engine.play(board, Limit(depth=3)).move)
            assert board.result(claim_draw=True) == expected, board.root().fen()


def longest_defence(board, tables):
    def plies_left(move):
        after = board.copy(stack=False)
        after.push(move)
        return tables.probe_dtz(after) or math.inf

    return max(board.legal_moves, key=plies_left)


@needs_tables
@pytest.mark.parametrize("symbols", ["KkQ", "KkR", "KkBB", "KkBN"])
def test_without_tables_it_mates_a_perfect_defender(engine, symbols):
    rng = random.Random(1)
    with chess.syzygy.open_tablebase(SYZYGY_PATH) as tables:
        wins = sorted((random_ending(rng, symbols) for _ in range(40)), key=tables.probe_dtz)
        for board in wins[-5:]:
            while not (board.is_game_over() or board.is_fifty_moves() or board.is_repetition()):
                # About what the increment of 2+0.02 buys.
                board.push(engine.play(board, Limit(nodes=40_000), game=board.root().fen()).move)
                if not board.is_game_over():
                    board.push(longest_defence(board, tables))
            assert board.is_checkmate(), board.root().fen()


@needs_tables
def test_the_search_probes_after_a_capture(engine):
    engine.configure({"SyzygyPath": SYZYGY_PATH})
    line = engine.analyse(chess.Board("4k3/8/8/8/3r4/8/8/1N2K1B1 w"), Limit(depth=6))
    assert line["tbhits"] > 0 and line["score"].white().score() > 19000
