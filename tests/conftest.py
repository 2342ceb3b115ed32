import os
from pathlib import Path

import chess.engine
import pytest


@pytest.fixture
def ambidex():
    return os.environ.get("AMBIDEX", str(Path(__file__).parent.parent / "target/debug/ambidex"))


@pytest.fixture
def engine(ambidex):
    with chess.engine.SimpleEngine.popen_uci(ambidex, timeout=60) as engine:
        yield engine
