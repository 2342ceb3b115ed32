"""The example bots play whole tournaments without a fault."""

import json
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.parametrize("game, options", [("chess", []), ("ataxx", ["--blocks", "3"])])
def test_a_class_plays_a_round_robin(ambidex, game, options):
    bot = Path(__file__).parent.parent / f"examples/{game}_bot.py"
    command = [ambidex, "match", "--game", game, "--rules", "classroom", "--depth", "2", "--games", "6", "--json", "-"]
    for name in ("Ann", "Bo"):
        command += ["--engine", f"cmd={sys.executable}", f"arg={bot}", f"name={name}"]
    finished = subprocess.run([*command, "--engine", f"cmd={ambidex}", *options], capture_output=True, timeout=300)
    result = json.loads(finished.stdout)
    assert finished.returncode == 0 and result["finished"] and finished.stderr.count(b"has no option Rules") == 2
    assert [(engine["games"], sum(engine["faults"].values())) for engine in result["engines"]] == [(12, 0)] * 3
