"""The board, from `ambidex web` and as a static site alike."""

import json
import re
from pathlib import Path

import pytest
from acts import SCRIPT, begin, choose, drag, expect_board, expect_plies, expect_text, paste, press, touch, type_move
from playwright.sync_api import expect


def test_friends_play_by_click_drag_and_keys_and_then_retry_their_mistakes(page, board):
    begin(page, board, opponent="none")
    touch(page, "f2", "f3")
    expect_plies(page, 1)
    drag(page, "e7", "e5")
    expect_plies(page, 2)
    type_move(page, "a1a5")
    expect_text(page, "#alert", "The rook on a1 is blocked at a2.")
    type_move(page, "g4")
    expect_plies(page, 3)
    touch(page, "d8", "h4")
    expect_text(page, "#status", "Black wins: checkmate.")

    press(page, "#to-review")
    expect(page.locator("#retry-0")).to_be_visible()
    press(page, "#previous-mark")
    expect_text(page, "#verdict", "It allows mate in one (Qh4#).")
    press(page, "#retry-0")
    while page.locator("#retry-next").is_visible():
        press(page, "#retry-next")
    expect_text(page, "#task", "g4?? was played here")
    touch(page, "g2", "g4")
    expect_text(page, "#task", "Try again")
    touch(page, "b1", "c3")
    expect_text(page, "#task", "Nc3 is good")


@pytest.mark.parametrize("kind, rules", [("chess960", "standard"), ("chess", "classroom"), ("ataxx", "classroom")])
def test_a_whole_game_against_the_engine(page, board, kind, rules):
    begin(page, board, kind=kind, rules=rules, level="10", minutes="10", opponent="0")
    page.wait_for_function("() => lastPlace().parent")
    while True:
        page.wait_for_function(
            "() => !isGoingOn() || (legalMoves()[0]?.to && view.place.step.board === play.position.fen.split(' ')[0])"
        )
        if not page.evaluate("isGoingOn()"):
            break
        plies, move = page.evaluate("[lineTo(view.place).length, legalMoves()[0].squares]")
        type_move(page, move) if len(move) > 4 else touch(page, *re.findall("..", move))
        page.wait_for_function(f"() => lineTo(view.place).length > {plies}")
    expect_text(page, "#status", re.compile("(White|Red) wins|Draw"))
    press(page, "#tab-analyse")
    press(page, "#first")
    expect(page.locator("#lines button")).to_have_count(3)


def test_ataxx_has_blocks_hints_undo_and_a_review(page, board):
    page.goto(board)
    choose(page, kind="ataxx", level="0")
    for square, placement in [
        ("d4", "x5o/7/7/3-3/7/7/o5x"),
        ("d4", "x5o/7/7/7/7/7/o5x"),
        ("c3", "x5o/7/2-1-2/7/2-1-2/7/o5x"),
    ]:
        touch(page, square)
        expect_board(page, placement)
    press(page, "#begin")
    press(page, "#hint")
    expect(page.locator("#board .arrow")).to_have_count(1)
    drag(page, "a7", "a5")
    expect_plies(page, 2)
    press(page, "#undo")
    expect_board(page, "x5o/7/2-1-2/7/2-1-2/7/o5x")
    expect_text(page, "#status", "Red to move")
    touch(page, "b6")
    expect_plies(page, 2)
    expect_text(page, "#players", "3 stones")
    press(page, "#resign")
    expect_text(page, "#status", "Blue wins: Red resigns.")
    press(page, "#to-review")
    expect_text(page, "#limit", "250,000 nodes")


def test_flags_fall_and_draws_are_offered(page, board):
    begin(page, board, opponent="none", minutes="0.005")
    touch(page, "e2", "e4")
    expect_text(page, "#status", "White wins: Black has run out of time.")
    press(page, "#new")
    choose(page, minutes="0")
    press(page, "#begin")
    press(page, "#offer")
    press(page, "#accept")
    expect_text(page, "#status", "Draw: by agreement.")
    press(page, "#new")
    choose(page, opponent="1")
    press(page, "#begin")
    press(page, "#offer")
    expect_text(page, "#status", "The engine plays on.")


def test_analysis_has_lines_a_threat_variations_and_pgn(page, board):
    page.goto(board)
    paste(page, f'[White "{SCRIPT}"] 1. e4 {{{SCRIPT}}} e5 2. Bc4 Nc6 3. Qh5 *')
    expect_text(page, "#title", SCRIPT)
    press(page, "#last")
    page.check("#shows-threat")
    expect_text(page, "#threat", "Qxf7#")
    expect(page.locator("#board .arrow")).to_have_count(4)
    press(page, "#first")
    press(page, "#next")
    expect_text(page, "#verdict", SCRIPT)
    touch(page, "c7", "c5")
    expect(page.locator("#fen")).to_have_value(re.compile("^rnbqkbnr/pp1ppppp/8/2p5/4P3"))
    page.reload()
    expect_text(page, ".headline", "in a variation on")
    page.locator("#exchange").evaluate("(node) => node.open = true")
    press(page, "#export")
    expect(page.locator("#text")).to_have_value(re.compile(r"e5\s\(\s1\.\.\. c5\s\)"))
    press(page, "#prune")
    expect(page.locator(".variation")).to_have_count(0)


def test_the_editor_sets_up_what_the_rules_allow_and_pawns_promote(page, board):
    page.goto(board)
    paste(page, "4k3/8/8/8/8/8/8/8 w")
    expect_text(page, "#alert", "White has 0 kings")
    press(page, "#edit")
    press(page, "#edit-clear")
    for name, square in [("White pawn", "a7"), ("White king", "e1"), ("Black king", "h6")]:
        press(page, "#edit-done")
        expect_text(page, "#alert", "0 kings")
        press(page, f"#palette [aria-label='{name}']")
        touch(page, square)
    press(page, "#edit-done")
    expect_text(page, "#lines", "a8=Q")
    touch(page, "a7", "a8")
    press(page, "#promotion [aria-label=Rook]")
    expect_board(page, "R7/8/7k/8/8/8/8/4K3")
    press(page, "#play-on")
    press(page, "#begin")
    expect_plies(page, 1)


def test_a_tab_that_is_left_behind_overwrites_nothing(page, board):
    begin(page, board, opponent="none", minutes="5")
    touch(page, "e2", "e4")
    expect_plies(page, 1)
    other = page.context.new_page()
    other.has_touch = page.has_touch
    other.goto(board)
    expect_text(page, "#alert", "Another tab")
    expect_text(other, "#status", "Black to move")
    touch(other, "e7", "e5")
    expect_plies(page, 2)
    page.goto("about:blank")
    other.reload()
    expect_plies(other, 2)


def test_analysis_makes_no_first_move_in_a_game(page, board):
    begin(page, board, opponent="none")
    press(page, "#tab-analyse")
    touch(page, "e2", "e4")
    expect_plies(page, 1)
    page.select_option("#games", index=0)
    expect_plies(page, 0)


def test_analysis_goes_on_where_the_threat_would_be_stalemate(page, board):
    page.goto(board)
    paste(page, "7k/5Q2/6K1/8/8/8/8/8 w - - 0 1")
    page.check("#shows-threat")
    expect_text(page, "#threat", "No threat")
    expect_text(page, "#lines", "#")


def test_an_import_tells_of_skipped_games_and_of_a_full_store(page, board):
    page.goto(board)
    paste(page, '[FEN "nonsense"] *\n\n[White "B"] 1. e4 *')
    expect_text(page, "#alert", "skipped")
    page.evaluate("localStorage.filler = 'x'.repeat(5_200_000)")
    paste(page, f"1. d4 {{{'long ' * 20_000}}} *")
    expect_text(page, "#alert", "no room")


def test_games_that_an_earlier_release_stored_open_whole(page, board):
    stored = json.loads((Path(__file__).parent.parent / "samples/v2/browser.json").read_text())
    page.add_init_script(f"Object.assign(localStorage, {json.dumps(stored)})")
    page.goto(board)
    expect_board(page, "x5o/1x5/2-1-2/7/2-1-2/1o5/o5x")
    expect_text(page, "#status", "Red to move")
    expect_text(page, "#players", "4:59")
    press(page, "#tab-analyse")
    page.select_option("#games", index=0)
    page.locator("#exchange").evaluate("(node) => node.open = true")
    press(page, "#export")
    moves = r"e4\s\{The main line.\}\s(1\.\.\. )?e5\s\(\s1\.\.\. c5 2\. Nf3\s\)\s2\. Bc4"
    expect(page.locator("#text")).to_have_value(re.compile(moves))
