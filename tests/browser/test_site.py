"""What only the static site and its worker do."""

import gzip

import pytest
from acts import begin, expect_plies, expect_text, press, touch
from playwright.sync_api import expect

# Sends each command once a line has come that starts with the words before it, and returns all lines up to a `bestmove`.
CONVERSE = """(script) => new Promise((resolve, reject) => {
  const [worker, lines] = [new Worker("board/ambidex.js"), []];
  worker.onerror = ({ message }) => reject(new Error(message));
  worker.onmessage = ({ data }) => {
    lines.push(data);
    if (script.length > 1 && data.startsWith(script[0])) worker.postMessage(script.splice(0, 2)[1]);
    if (data.startsWith("bestmove")) resolve(lines);
  };
  worker.postMessage(script.shift());
})"""


@pytest.mark.parametrize("word", ["uci", "uai"])
def test_the_worker_speaks_lines_and_stops_without_special_headers(page, site, word):
    page.goto(site.address + "..")
    assert page.evaluate("typeof SharedArrayBuffer") == "undefined"
    fetched = []
    page.context.on("request", lambda request: fetched.append(request.url.rsplit("/", 1)[1]))
    script = [word, f"{word}ok", "go infinite", "info depth 12", "isready", "readyok", "stop"]
    lines = page.evaluate(CONVERSE, script)
    assert "readyok" in lines and not any("\n" in line or "error" in line for line in lines)
    assert "ambidex.wasm" in fetched and ("ataxx.net" in fetched) == (word == "uai")
    files = [site.folder / name for name in {"index.html", *fetched} - {"favicon.ico"}]
    assert sum(len(gzip.compress(file.read_bytes())) for file in files) < 6_000_000


def test_both_games_are_played_and_reviewed_without_the_server(page, site):
    begin(page, site.address)
    touch(page, "e2", "e4")
    expect_plies(page, 2)
    page.wait_for_function("() => navigator.serviceWorker.controller")
    site.shutdown()
    site.server_close()
    page.context.set_offline(True)
    page.reload()
    expect_plies(page, 2)
    press(page, "#tab-review")
    expect_text(page, "#limit", "250,000 nodes")
    page.goto("about:blank")
    begin(page, site.address + "#mode=setup", kind="ataxx")
    touch(page, "b6")
    expect_plies(page, 2)


def test_a_missing_file_is_named(page, site):
    (site.folder / "chess.net").unlink()
    page.goto(site.address)
    expect_text(page, "#alert", "cannot load chess.net")


def test_a_folder_that_is_opened_without_a_server_says_so(page, site):
    page.goto((site.folder / "index.html").as_uri())
    expect(page.locator("#alert")).to_contain_text("from a web server")
