"""The pages, in the Chromium that is on the PATH."""

import functools
import http.server
import os
import shutil
import subprocess
import threading

import pytest
from playwright.sync_api import expect, sync_playwright

# It is only there to turn a hang into a failure.
expect.set_options(timeout=60_000)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
SCREENS = {
    "desktop": {"viewport": {"width": 1280, "height": 800}},
    "phone": {"viewport": {"width": 390, "height": 760}, "has_touch": True, "is_mobile": True},
}


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)


@pytest.fixture(params=SCREENS)
def page(request, browser):
    """Fails the test if a script throws, or opens a dialog."""
    with browser.new_context(**SCREENS[request.param]) as context:
        page, surprises = context.new_page(), []
        page.on("pageerror", lambda error: surprises.append(error))
        page.on("dialog", lambda dialog: (surprises.append(dialog.message), dialog.dismiss()))
        page.has_touch = request.param == "phone"
        yield page
        assert not surprises


@pytest.fixture
def serve(ambidex):
    """Starts `ambidex web` in place of the one before, on the same port, and returns its address."""
    running, port = [], "0"

    def stop():
        for server in running:
            server.kill()
            server.wait()

    def start(*arguments):
        nonlocal port
        stop()
        command = [ambidex, "web", "--no-open", "--port", port, *arguments]
        running[:] = [subprocess.Popen(command, stdout=subprocess.PIPE, text=True)]
        address = running[0].stdout.readline().strip()
        port = address.split(":")[2].split("/")[0]
        return address

    yield start
    stop()


class Files(http.server.SimpleHTTPRequestHandler):
    """Like many hosts, it redirects index.html to its folder."""

    def do_GET(self):
        if not self.path.endswith("/index.html"):
            return super().do_GET()
        self.send_response(301)
        self.send_header("Location", "./")
        self.end_headers()


@pytest.fixture
def site(tmp_path):
    """A plain file server, with a copy of the static site in its folder `board`."""
    shutil.copytree(os.environ["AMBIDEX_SITE"], tmp_path / "www/board")
    handler = functools.partial(Files, directory=tmp_path / "www")
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        server.address, server.folder = f"http://127.0.0.1:{server.server_port}/board/", tmp_path / "www/board"
        yield server
        server.shutdown()


@pytest.fixture
def board(request):
    """The address of the static site if AMBIDEX_SITE names its folder, and else that of `ambidex web`."""
    if "AMBIDEX_SITE" in os.environ:
        return request.getfixturevalue("site").address
    return request.getfixturevalue("serve")()
