"""Syzygy tables of four pieces, in SYZYGY_PATH, judge the engine with and without them."""

import math
import os
import random
import shutil
import subprocess
from pathlib import Path

import chess
import chess.syzygy
import pytest
from chess.engine import Limit, Mate

SYZYGY_PATH = os.environ.get("SYZYGY_PATH")
pytestmark = pytest.mark.skipif(not SYZYGY_PATH, reason="SYZYGY_PATH names no Syzygy tables of four pieces")


def random_ending(rng, symbols):
    while True:
        board = chess.Board(None)
        for symbol, square in zip(symbols, rng.sample(chess.SQUARES, len(symbols))):
            board.set_piece_at(square, chess.Piece.from_symbol(symbol))
        if board.is_valid() and not board.is_game_over():
            return board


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


@pytest.mark.parametrize("symbols", ["KkQ", "KkR", "KkBB", "KkBN", "KkQr", "KkRn"])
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


def test_the_search_probes_after_a_capture(engine):
    engine.configure({"SyzygyPath": SYZYGY_PATH})
    line = engine.analyse(chess.Board("4k3/8/8/8/3r4/8/8/1N2K1B1 w"), Limit(depth=6))
    assert line["tbhits"] > 0 and line["score"].white().score() > 19000


def materials():
    names = sorted(path.stem for path in Path(SYZYGY_PATH).glob("*.rtbw") if len(path.stem) <= 5)
    return [white + black.lower() for white, black in (name.split("v") for name in names)]


def test_without_tables_it_knows_every_ending_of_four_pieces(engine):
    rng = random.Random(1)
    with chess.syzygy.open_tablebase(SYZYGY_PATH) as tables:
        for symbols in materials() * 40:
            if symbols in ("KBk", "KNk"):
                continue
            board = random_ending(rng, symbols)
            board = rng.choice([board, board.mirror()])
            board.turn = board.turn if board.is_check() else rng.choice(chess.COLORS)
            if board.is_game_over():
                continue
            truth, line = tables.probe_wdl(board), engine.analyse(board, Limit(depth=2))
            score = line["score"].relative.score(mate_score=30_000)
            assert (score > 500, score == 0, score < -500) == (truth > 0, truth == 0, truth < 0), board.fen()
            board.push(line["pv"][0])
            assert tables.probe_wdl(board) == -truth, board.root().fen()


def test_results_alone_rule_the_root(engine, tmp_path):
    for path in Path(SYZYGY_PATH).glob("*.rtbw"):
        shutil.copy(path, tmp_path)
    engine.configure({"SyzygyPath": str(tmp_path)})
    line = engine.analyse(chess.Board("1k6/8/8/8/7R/8/6n1/K7 w"), Limit(depth=1))
    assert line["pv"][0].uci() == "h4e4" and line["tbhits"] > 0
    board = chess.Board("8/8/8/3k4/3n4/8/8/K5Q1 w")
    assert engine.analyse(board, Limit(depth=1))["score"].white().score(mate_score=30_000) > 19_000
    while not (board.is_game_over() or board.is_fifty_moves() or board.is_repetition()):
        board.push(engine.play(board, Limit(nodes=20_000)).move)
    assert board.is_checkmate()


def test_a_mate_on_the_last_of_the_fifty_moves_is_shown(engine):
    engine.configure({"SyzygyPath": SYZYGY_PATH})
    assert engine.analyse(chess.Board("7k/8/5K2/8/8/8/8/R7 w - - 97 90"), Limit(depth=6))["score"].white() == Mate(2)


@pytest.mark.parametrize(
    "options, probes",
    [({}, True), ({"SyzygyProbeLimit": 0}, False), ({"SyzygyProbeDepth": 100}, False), ({"SyzygyPath": "typo"}, True)],
)
def test_options_limit_the_probes_and_a_mistyped_path_does_not(engine, options, probes):
    engine.configure({"SyzygyPath": SYZYGY_PATH})
    engine.configure(options)
    line = engine.analyse(chess.Board("4k3/8/8/8/3r4/8/8/1N2K1B1 w"), Limit(depth=3))
    assert (line["tbhits"] > 0) == probes


def test_a_win_that_comes_too_late_counts_only_without_the_fifty_move_rule(engine):
    board = chess.Board("8/8/8/3k4/8/8/8/1NB1K3 w - - 70 90")
    for heeds, expected in [(True, 0), (False, 19_999)]:
        engine.configure({"SyzygyPath": SYZYGY_PATH, "Syzygy50MoveRule": heeds})
        assert engine.analyse(board, Limit(depth=3))["score"].white().score() == expected


def test_tables_keep_no_file_open(ambidex):
    resource = pytest.importorskip("resource")
    rng = random.Random(1)
    boards = [random_ending(rng, symbols) for symbols in materials() if len(symbols) == 4]
    script = f"setoption name SyzygyPath value {SYZYGY_PATH}\n"
    script += "".join(f"position fen {board.fen()}\ngo depth 1\n" for board in boards)

    def limit():
        resource.setrlimit(resource.RLIMIT_NOFILE, (16, 16))

    output = subprocess.run([ambidex], input=script, capture_output=True, text=True, timeout=300, preexec_fn=limit)
    assert output.stdout.count("bestmove") == len(boards)
    assert "error" not in output.stdout and "tbhits 0 " not in output.stdout


def test_a_review_takes_tables(ambidex, tmp_path):
    (tmp_path / "game.pgn").write_text('[FEN "4k3/8/8/8/3n4/8/8/Q3K3 w - - 0 1"]\n\n1. Qa7 *\n')

    def review(*options):
        command = [ambidex, "analyse", tmp_path / "game.pgn", "--depth", "2", "--pgn", "-", *options]
        return subprocess.run(command, capture_output=True, text=True, timeout=300)

    assert "[%eval 199." in review("--syzygy", SYZYGY_PATH).stdout and "[%eval 199." not in review().stdout
    refused = review("--syzygy", tmp_path)
    assert refused.returncode == 2 and "holds no Syzygy table" in refused.stderr
