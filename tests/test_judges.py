"""python-chess and python-ataxx judge our rules and our match records."""

import collections
import json
import math
import random
import re
import subprocess

import ataxx
import ataxx.pgn
import chess.pgn
import pytest


def play_match(ambidex, folder, *options):
    engines = ["--engine", f"cmd={ambidex}", 'name=a "b" \\', "nodes=400", "--engine", f"cmd={ambidex}", "depth=2"]
    files = ["--pgn", folder / "games.pgn", "--json", folder / "result.json"]
    subprocess.run([ambidex, "match", *engines, *files, "--games", "16", *options], check=True, timeout=300)
    return json.loads((folder / "result.json").read_text())


def assert_tally(result, games, first_player):
    points = [{"1-0": 2, "1/2-1/2": 1, "0-1": 0}[game.headers["Result"]] for game in games]
    points = [won if game.headers[first_player].startswith("a ") else 2 - won for game, won in zip(games, points)]
    assert [result[key] for key in ("games", "wins", "draws", "losses")] == [len(games), *map(points.count, (2, 1, 0))]


@pytest.mark.parametrize("options", [[], ["--chess960"]])
def test_python_chess_replays_a_match(ambidex, tmp_path, options):
    result = play_match(ambidex, tmp_path, *options)
    with open(tmp_path / "games.pgn") as file:
        games = list(iter(lambda: chess.pgn.read_game(file), None))
    for game in games:
        board = game.end().board()
        assert not game.errors and board.chess960 == bool(options)
        is_claimed = not board.is_checkmate() and (board.is_repetition(3) or board.is_fifty_moves())
        assert game.headers["Result"] == ("1/2-1/2" if is_claimed else board.result())
    assert_tally(result, games, "White")


def test_python_ataxx_replays_a_match(ambidex, tmp_path):
    (tmp_path / "book").write_text("x5o/7/2-1-2/7/2-1-2/7/o5x x 0 1\nx5o/x6/7/3-3/7/7/o5x o 0 1\nx5o/7/7/7/7/7/o5x\n")
    result = play_match(ambidex, tmp_path, "--game", "ataxx", "--book", tmp_path / "book")
    games = list(ataxx.pgn.GameIterator(tmp_path / "games.pgn"))
    for game in games:
        board = ataxx.Board(game.headers["FEN"])
        for node in game.main_line():
            assert not board.gameover() and board.is_legal(node.move)
            board.makemove(node.move)
        assert game.headers["Result"] == board.result()
    # Each of the three openings has two games, and the others are replays.
    assert_tally(result, games[:6], "Black")
    assert (len(games), result["replays"]) == (16, 10)


def test_the_ratings_of_a_round_robin_are_those_of_zermelos_iteration(ambidex, tmp_path):
    more = ["--engine", f"cmd={ambidex}", "name=c", "depth=3", "--engine", f"cmd={ambidex}", "name=d", "nodes=150"]
    result = play_match(ambidex, tmp_path, *more)
    points, opponents = collections.Counter(), collections.defaultdict(list)
    with open(tmp_path / "games.pgn") as file:
        for tags in iter(lambda: chess.pgn.read_headers(file), None):
            white, black = (tags[side].replace("\\", "") for side in ("White", "Black"))
            won = {"1-0": 1, "1/2-1/2": 0.5, "0-1": 0}[tags["Result"]]
            points.update({white: won, black: 1 - won})
            opponents[white].append(black)
            opponents[black].append(white)
    strength = dict.fromkeys(points, 1.0)
    for _ in range(2000):
        strength = {
            name: points[name] / sum(1 / (strength[name] + strength[other]) for other in opponents[name])
            for name in points
        }
    elo = {name: 400 * math.log10(value) for name, value in strength.items()}
    for engine in result["engines"]:
        expected = elo[engine["name"].replace("\\", "")] - sum(elo.values()) / 4
        assert engine["rating"] == pytest.approx(expected, abs=0.01) and engine["rating_margin"] > 0


def test_python_ataxx_agrees_on_the_moves_of_random_games(ambidex):
    rng, script, expected = random.Random(1), "uai\n", []
    for _ in range(8):
        cells = "".join(rng.choices("1-xo", [30, 6, 2, 2], k=49))
        start = "/".join(cells[rank : rank + 7] for rank in range(0, 49, 7)) + " x 60 1"
        board, played = ataxx.Board(start), ""
        while True:
            moves = [] if board.gameover() else board.legal_moves()
            script += f"position fen {start} moves{played}\ngo perft 1\n"
            expected.append(sorted(map(str, moves)))
            if not moves:
                break
            board.makemove(move := rng.choice(moves))
            played += f" {move}"
    output = subprocess.run([ambidex], input=script, capture_output=True, text=True, check=True, timeout=300).stdout
    answers = output.split("Nodes searched")[:-1]
    assert [sorted(re.findall(r"^(\w+): 1$", answer, re.M)) for answer in answers] == expected
