"""python-ataxx drives the engine as a match script would."""

import queue

import ataxx
import ataxx.uai
import pytest

PATIENCE = 60


class Client(ataxx.uai.Engine):
    """Keeps the lines that python-ataxx drops."""

    def __init__(self, path):
        self.lines = queue.Queue()
        super().__init__([path])

    def recv_line(self, line):
        self.lines.put(line)
        super().recv_line(line)

    def lines_until(self, prefix):
        lines = [self.lines.get(timeout=PATIENCE)]
        while not lines[-1].startswith(prefix):
            lines.append(self.lines.get(timeout=PATIENCE))
        assert not any("error" in line for line in lines), lines
        return lines


@pytest.fixture
def client(ambidex):
    client = Client(ambidex)
    client.uai()
    client.uainewgame()
    client.isready(PATIENCE)
    yield client
    client.quit()


def play(board, text):
    move = ataxx.Move.from_san(text)
    assert board.is_legal(move), (board.get_fen(), text)
    board.makemove(move)


@pytest.mark.parametrize("limit", [{"times": (100, 100, 1, 1)}, {"movetime": 2}, {"depth": 3}, {"nodes": 500}])
def test_a_game_with_gaps_under_each_kind_of_limit(client, limit):
    client.setoption("Threads", 2)
    client.setoption("Hash", 4)
    board = ataxx.Board("x5o/7/2-1-2/7/2-1-2/7/o5x x 0 1")
    while not board.gameover():
        client.position(board.get_fen())
        play(board, client.go(**limit, maxwait=PATIENCE)[0])
        client.lines_until("bestmove")
    assert client.name.startswith("Ambidex") and board.result() != "*"


def test_a_game_with_pondering(client):
    board, clocks, hits = ataxx.Board("x5o/7/7/7/7/7/o5x x 0 1"), "btime 50 wtime 50", 0
    while not board.gameover():
        client.position(board.get_fen())
        play(board, client.go(depth=4, maxwait=PATIENCE)[0])
        expected = client.lines_until("bestmove")[-1].split()[3:]
        if not expected:
            continue
        client.position(board.get_fen(), expected[0])
        client.send_line(f"go ponder {clocks}")
        client.isready(PATIENCE)
        assert not any(line.startswith("bestmove") for line in client.lines_until("readyok"))
        play(board, expected[0])
        is_hit = board.fullmove_clock % 2 == 0 and not board.gameover()
        client.send_line("ponderhit" if is_hit else "stop")
        answer = client.lines_until("bestmove")[-1].split()[1]
        if is_hit:
            play(board, answer)
            hits += 1
    assert hits > 0


def test_analysis_gives_different_legal_lines(client):
    fen = "x5o/1xo4/7/3o3/7/7/o5x x 0 5"
    client.setoption("MultiPV", 3)
    client.position(fen)
    client.send_line("go infinite")
    client.lines_until("info depth 6")
    client.send_line("stop")
    *_, first, second, third, best = client.lines_until("bestmove")
    lines = [line.split(" pv ")[1].split() for line in (first, second, third)]
    assert len({line[0] for line in lines}) == 3 and best.split()[1] == lines[0][0]
    for line in lines:
        board = ataxx.Board(fen)
        for move in line:
            play(board, move)
