"""python-chess drives the engine as a GUI would."""

import chess
from chess.engine import Limit, Mate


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
