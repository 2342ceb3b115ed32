"""What the board does only with `ambidex web` behind it."""

from acts import begin, expect_board, expect_plies, expect_text, press, touch, type_move
from playwright.sync_api import expect

FOOLS_MATE = "rnb1kbnr/pppp1ppp/8/4p3/6Pq/5P2/PPPPP2P/RNBQKBNR"


def test_no_game_is_lost_by_reload_back_or_a_new_server(page, serve):
    begin(page, serve(), opponent="none", minutes="5")
    for plies, move in enumerate(["f3", "e5", "g4"], 1):
        expect_text(page, "#status", ["Black", "White"][plies % 2] + " to move")
        type_move(page, move)
        expect_plies(page, plies)
    page.reload()
    expect_plies(page, 3)
    press(page, "#new")
    expect(page.locator("#panel-setup")).to_be_visible()
    page.go_back()
    expect_text(page, "#status", "Black to move")
    address = serve()
    expect_text(page, "#alert", "Your games are kept")
    page.goto(address)
    expect_text(page, "#status", "Black to move")
    touch(page, "d8", "h4")
    expect_board(page, FOOLS_MATE)


def test_the_file_of_the_command_line_is_reviewed_and_never_written(page, serve, tmp_path):
    text = '[White "Zoë"] 1. f3 e5 2. g4 Qh4# 0-1\n[White "Zoë"] [Variant "Ataxx"] 1. b6 f6 *\n'.encode("latin-1")
    (tmp_path / "games.pgn").write_bytes(text)
    page.goto(serve(tmp_path / "games.pgn"))
    expect_text(page, "#players", "1 blunder")
    press(page, "#review-all")
    expect_text(page, "#totals", "Zoë, in 2 games")
    press(page, "#tab-analyse")
    page.set_input_files("#upload", tmp_path / "games.pgn")
    expect(page.locator("#games option")).to_have_count(4)
    expect_text(page, "#title", "Zoë")
    assert (tmp_path / "games.pgn").read_bytes() == text


def test_no_flag_falls_once_the_server_is_gone(page, serve):
    page.clock.install()
    begin(page, serve(), opponent="none", minutes="5")
    touch(page, "e2", "e4")
    expect_text(page, "#status", "Black to move")
    address = serve()
    expect_text(page, "#alert", "Your games are kept")
    page.clock.fast_forward("10:00")
    page.goto(address)
    expect_text(page, "#status", "Black to move")


def test_a_review_of_all_goes_on_while_one_is_looked_at(page, serve, tmp_path):
    (tmp_path / "games.pgn").write_text('1. e4 *\n\n[FEN "nonsense"] *\n\n' + '[White "A"] 1. d4 d5 2. c4 *\n\n' * 3)
    page.goto(serve(tmp_path / "games.pgn"))
    expect(page.locator("#games option")).to_contain_text(["1.", "3.", "4.", "5."])
    press(page, "#review-all")
    page.select_option("#games", index=1)
    expect_text(page, "#totals", "A, in 3 games")
