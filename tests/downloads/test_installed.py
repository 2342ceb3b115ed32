"""What `scripts/downloads` has built, installed as a user would."""

import os
import platform
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

import ataxx
import chess.engine
import pytest

TARGET = Path(os.environ.get("AMBIDEX_TARGET", "target"))


def only(pattern):
    (path,) = TARGET.glob(pattern)
    return path


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    folder = tmp_path_factory.mktemp("archive")
    with tarfile.open(only(f"downloads/*-{platform.machine()}-unknown-linux-*.tar.gz")) as packed:
        packed.extractall(folder, filter="data")
    return next(folder.iterdir())


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    subprocess.run([sys.executable, "-m", "venv", folder], check=True)
    subprocess.run([folder / "bin/pip", "install", "--no-index", "-f", TARGET / "downloads", "ambidex"], check=True)
    return folder / "bin"


@pytest.fixture(scope="module")
def npm(tmp_path_factory):
    folder = tmp_path_factory.mktemp("npm")
    subprocess.run(["npm", "install", "--prefix", folder, only("wasm/*.tgz"), "typescript@5"], check=True)
    return folder / "node_modules/.bin"


@pytest.fixture(params=["archive", "wheel", "npm"])
def installed(request, monkeypatch, tmp_path):
    folder = request.getfixturevalue(request.param)
    monkeypatch.setenv("PATH", str(folder), prepend=os.pathsep)
    monkeypatch.chdir(tmp_path)
    assert shutil.which("ambidex") == str(folder / "ambidex")


class Pipe(subprocess.Popen):
    def __init__(self, program):
        super().__init__(program, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def ask(self, lines, start):
        print(lines, file=self.stdin, flush=True)
        return next(line for line in self.stdout if line.startswith(start)).strip()


def test_a_whole_game_of_chess_with_pondering(installed):
    board = chess.Board()
    with (
        chess.engine.SimpleEngine.popen_uci("ambidex") as white,
        chess.engine.SimpleEngine.popen_uci("ambidex") as black,
    ):
        black.configure({"Skill Level": 5})
        while not board.is_game_over():
            board.push([black, white][board.turn].play(board, chess.engine.Limit(time=0.05), ponder=True).move)
    assert board.result() == "1-0"


def test_a_whole_game_of_ataxx(installed):
    board = ataxx.Board()
    with Pipe("ambidex") as engine:
        engine.ask("uai", "uaiok")
        while not board.gameover():
            answer = engine.ask(f"position fen {board.get_fen()}\ngo movetime 20", "bestmove")
            move = ataxx.Move.from_san(answer.split()[1])
            assert board.is_legal(move)
            board.makemove(move)
    assert engine.returncode == 0


def test_the_program_of_the_archive_needs_no_library(archive):
    assert ".so" not in subprocess.run(["ldd", archive / "ambidex"], capture_output=True, text=True, check=False).stdout


@pytest.mark.parametrize(
    "command, word, answer",
    [
        ("go infinite", "stop", "bestmove"),
        ("go mate 40", "stop", "bestmove"),
        ("uai\ngo mate 40", "stop", "bestmove"),
        ("go ponder depth 2", "ponderhit", "bestmove"),
        ("go perft 12", "stop", "info string error: perft was stopped"),
        ("bench 16 1 60", "stop", "info string error: bench did not finish"),
    ],
)
def test_webassembly_listens_during_each_long_task(npm, command, word, answer):
    with Pipe(npm / "ambidex") as engine:
        engine.ask(f"{command}\nisready", "readyok")
        engine.ask("isready", "readyok")
        engine.ask(word, answer)
        assert engine.ask("uci\nposition fen 7k/R7/8/8/8/8/8/1R2K3 w\ngo depth 3", "bestmove") == "bestmove b1b8"


def test_webassembly_refuses_threads_and_files_and_varies_its_weak_play(npm):
    def run(*commands):
        return subprocess.run([npm / "ambidex", *commands], capture_output=True, text=True, check=False, timeout=60)

    for name, value in [("Threads", "2"), ("EvalFile", "chess.net"), ("BookFile", "book.bin")]:
        result = run(f"setoption name {name} value {value}", "go depth 1")
        assert result.returncode == 2 and f"cannot set {name}" in result.stdout and "bestmove" in result.stdout
    games = [run("setoption name Skill Level value 0", *["go depth 1"] * 20).stdout.split("bestmove") for _ in range(2)]
    assert [text.split()[0] for text in games[0]] != [text.split()[0] for text in games[1]]


def test_the_package_has_types_and_runs_within_a_program(npm):
    folder = npm.parent.parent
    (folder / "use.mts").write_text(
        """import { start, type AmbidexWorker } from "ambidex";
        export const inBrowser = () => new Worker("ambidex.js") as AmbidexWorker;
        const engine = start((line) => (line.startsWith("bestmove") ? engine.send("quit") : console.log(line)));
        engine.send("go depth 3");
        await engine.finished;
        // @ts-expect-error
        export const wrong = () => engine.send(3);"""
    )
    subprocess.run([npm / "tsc", "--strict", "--module", "nodenext", "use.mts"], cwd=folder, check=True)
    assert "info depth 3" in subprocess.check_output(["node", "use.mjs"], cwd=folder, text=True, timeout=60)
