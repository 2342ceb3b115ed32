"""Each call of PyPI's `stockfish` that plays or analyses gets its answer."""

import threading

import pytest
from stockfish import Stockfish

START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
MATE_IN_ONE = "7k/R7/8/8/8/8/8/1R2K3 w - - 0 1"


@pytest.fixture
def wrapper(ambidex):
    # It reads without a timeout, so only the engine's end turns a hang into a failure.
    engine = Stockfish.__new__(Stockfish)
    watchdog = threading.Timer(120, lambda: engine._stockfish.kill())
    watchdog.daemon = True
    watchdog.start()
    engine.__init__(ambidex, depth=6, num_nodes=5000)
    yield engine
    engine.send_quit_command()
    watchdog.cancel()


def test_positions(wrapper):
    assert wrapper.get_fen_position() == START and wrapper.is_fen_valid(MATE_IN_ONE)
    wrapper.make_moves_from_start(["e2e4", "a7a6", "e4e5", "d7d5"])
    assert wrapper.get_what_is_on_square("d5") == Stockfish.Piece.BLACK_PAWN
    assert wrapper.get_what_is_on_square("e2") is None
    assert wrapper.will_move_be_a_capture("e5d6") == Stockfish.Capture.EN_PASSANT
    assert wrapper.is_move_legal("f1a6") and not wrapper.is_move_legal("e1e3")
    assert wrapper.get_board_visual(perspective_white=False).splitlines()[1] == "| R | N | B | K | Q | B | N | R | 1"
    fen = wrapper.get_fen_position()
    with pytest.raises(ValueError):
        wrapper.make_moves_from_current_position(["e1e3"])
    assert wrapper.get_fen_position() == fen
    wrapper.flip()
    assert wrapper.get_fen_position() == "rnbqkbnr/pppp1ppp/8/8/3Pp3/P7/1PP1PPPP/RNBQKBNR b KQkq d3 0 3"


def test_searches(wrapper):
    assert wrapper.get_perft(2)[0] == 400 and sum(wrapper.get_wdl_stats()) == 1000
    assert [len(wrapper.get_top_moves(3, verbose=True, num_nodes=nodes)) for nodes in (0, 5000)] == [3, 3]
    wrapper.set_fen_position(MATE_IN_ONE)
    wrapper.send_ucinewgame_command()
    moves = [wrapper.get_best_move(), wrapper.get_best_move(1000, 1000), wrapper.get_best_move_time(50)]
    assert moves == ["b1b8"] * 3 and wrapper.get_evaluation() == {"type": "mate", "value": 1}
    assert wrapper.get_top_moves(2)[0]["Mate"] == 1 and wrapper.get_static_eval() > 1
    wrapper.make_moves_from_current_position(["b1b8"])
    assert wrapper.get_static_eval() is None and wrapper.get_top_moves() == []
    assert wrapper.get_evaluation() == {"type": "mate", "value": 0}


def test_settings(wrapper):
    for change in (wrapper.set_elo_rating, lambda: wrapper.set_skill_level(3), wrapper.resume_full_strength):
        change()
        assert wrapper.is_move_legal(wrapper.get_best_move())
    wrapper.update_engine_parameters({"Threads": 2, "Hash": 4, "UCI_Chess960": True})
    wrapper.reset_engine_parameters()
    assert int(wrapper.benchmark(Stockfish.BenchmarkParameters(limit=2)).split(":")[1]) > 0


def test_a_refused_position_hangs_no_call(wrapper):
    wrapper.set_fen_position("7k/8/8/8/8/8/8/K6R w - - 0 1")
    assert wrapper.get_fen_position() == START and not wrapper.is_move_legal("h1h2")
    assert wrapper.get_best_move() == "0000"
    with pytest.raises(RuntimeError):
        wrapper.get_static_eval()
