"""python-chess and python-ataxx judge the sentences of a review."""

import collections
import json
import re
import subprocess

import ataxx
import chess
import pytest

NUMBERS = {word: number for number, word in enumerate("no one two three four five six seven eight".split())}


def number(word):
    return NUMBERS.get(word, 1) if not word.isdigit() else int(word)


def review_of_weak_games(ambidex, folder, game):
    engines = [word for level in (4, 7) for word in ("--engine", f"cmd={ambidex}", f"option.Skill Level={level}")]
    match = ["match", "--game", game, *engines, "--nodes", "2000", "--games", "6", "--max-moves", "45"]
    subprocess.run([ambidex, *match, "--pgn", folder / "games.pgn"], check=True, timeout=300)
    analyse = [ambidex, "analyse", folder / "games.pgn", "--nodes", "2000", "--json", "-"]
    return json.loads(subprocess.run(analyse, check=True, capture_output=True, timeout=600).stdout)["games"]


def pieces_in(text):
    named = re.findall(r"(\w+) (queen|rook|bishop|knight|pawn)", text)
    return collections.Counter({chess.PIECE_NAMES.index(name): number(count) for count, name in named})


def balance(board, colour):
    return {role: len(board.pieces(role, colour)) - len(board.pieces(role, not colour)) for role in chess.PIECE_TYPES}


def check_chess(before, move, reason):
    board, mover = before.copy(), before.turn
    if not reason.startswith("it misses"):
        board.push_uci(move)
    if reason == "it ends the game in a draw":
        assert board.outcome(claim_draw=True).winner is None
        return
    claim, line, more = re.fullmatch(r"it (.*) \((.*?)( and so on)?\)", reason).groups()
    steps = [(board.push_san(text), board.copy()) for text in line.split()]
    if mate := re.fullmatch(r"(allows|misses) mate in (\w+)", claim):
        is_mated = board.is_checkmate() and (board.turn == mover) == (mate[1] == "allows")
        assert more or is_mated and len(steps) == 2 * number(mate[2]) - 1
    elif trade := re.fullmatch(r"(hangs|loses|allows a fork, and loses|misses winning) (.*?)(?: for (.*))?", claim):
        sign = -1 if trade[1] == "misses winning" else 1
        lost = {role: sign * (count - balance(board, mover)[role]) for role, count in balance(before, mover).items()}
        assert sum(count * [0, 1, 3, 3, 5, 9, 0][role] for role, count in lost.items()) > 0
        if trade[2] != "material":
            given, taken = pieces_in(trade[2]), pieces_in(trade[3] or "")
            assert lost == {role: given[role] - taken[role] for role in chess.PIECE_TYPES}
        if "fork" in claim:
            (fork, forked), _, (capture, _) = steps[:3]
            targets = forked.attacks(fork.to_square) & forked.occupied_co[mover]
            assert len(targets) > 1 and capture.from_square == fork.to_square and capture.to_square in targets
    else:
        check_chances(claim, ["Black", "White"][mover])


def check_chances(claim, name):
    high, low = re.fullmatch(rf"lowers {name}'s chances from (\d+)% to (\d+)%", claim).groups()
    assert int(high) > int(low)


def after(fen, *moves):
    board = ataxx.Board(fen)
    for move in map(ataxx.Move.from_san, ("0000" if text == "pass" else text for text in moves)):
        assert board.is_legal(move)
        board.makemove(move)
    return board


def check_ataxx(fen, played, reason):
    mover = fen.split()[1]
    start = fen if reason.startswith("it misses") else after(fen, played["move"]).get_fen()
    if stones := re.fullmatch(r"it (?:misses turning|lets (\w+) turn) (\w+) stones at (\w+)", reason):
        assert stones[1] in (None, {"x": "Blue", "o": "Red"}[mover])
        move = next(str(move) for move in ataxx.Board(start).legal_moves() if str(move).endswith(stones[3]))
        victim = "o" if start.split()[1] == "x" else "x"
        left = [text.split()[0].count(victim) for text in (start, after(start, move).get_fen())]
        assert left[0] - left[1] == number(stones[2])
    elif reason.startswith("it ends the game"):
        assert after(start).result() == ("1/2-1/2" if "draw" in reason else {"x": "0-1", "o": "1-0"}[mover])
    else:
        claim, line, more = re.fullmatch(r"it (.*) \((.*?)( and so on)?\)", reason).groups()
        result = after(start, *line.split()).result()
        if "forced win" in claim:
            assert more or result == ("1-0" if (mover == "x") == claim.startswith("misses") else "0-1")
        else:
            check_chances(claim, {"x": "Red", "o": "Blue"}[mover])


@pytest.mark.parametrize("kind", ["chess", "ataxx"])
def test_each_sentence_is_true_of_its_line_and_the_graph_swings_only_at_marks(ambidex, tmp_path, kind):
    checked = 0
    for game in review_of_weak_games(ambidex, tmp_path, kind):
        board, chances = (chess.Board if kind == "chess" else ataxx.Board)(game["fen"]), None
        for played in game["moves"]:
            if played["mark"]:
                checked += 1
                if kind == "chess":
                    check_chess(board, played["move"], played["reason"])
                else:
                    check_ataxx(board.get_fen(), played, played["reason"])
            elif chances is not None:
                assert abs(played["evaluation"]["chances"] - chances) < 0.16, played
            chances = played["evaluation"]["chances"]
            board.push_uci(played["move"]) if kind == "chess" else board.makemove(ataxx.Move.from_san(played["move"]))
    assert checked >= 25
