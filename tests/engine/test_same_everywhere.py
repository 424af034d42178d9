"""What differs between Pythons must not reach a game or a figure."""

import builtins
import subprocess
import sys

import pytest

from hexwright import api
from hexwright.schema.edits.variants import switch_on
from hexwright.schema.opening import open_scenario


@pytest.mark.parametrize("name", ["pegasus-bridge", "aldermill-ridge", "mill-lane", "outpost-snipe"])
def test_floats_are_never_added_by_the_built_in_sum(name, monkeypatch):
    """Python 3.12 changed how it rounds them. `math.fsum` is the same everywhere."""
    callers, plain = set(), sum

    def watched(*arguments):
        total, caller = plain(*arguments), sys._getframe(1)
        if isinstance(total, float) and caller.f_globals["__name__"].startswith("hexwright"):
            callers.add(f"{caller.f_code.co_filename}:{caller.f_lineno}")
        return total

    def look_at_odds(game):
        for action in game.legal_actions():
            game.decision.odds(game, action)

    scenario = open_scenario(name).scenario
    monkeypatch.setattr(builtins, "sum", watched)
    assert api.balance(scenario, 4).failures == {}
    api.play(scenario, 1, "search" if name == "mill-lane" else "greedy")
    game = api.Game(switch_on(scenario, "command-points"), 1)
    for _ in range(100):
        look_at_odds(game)
        if game.to_act:
            game.apply(game.dice.choice(game.legal_actions()))
    assert callers == set()


AS_IN_A_BROWSER = """
import sys, threading

def refuse(*_):
    raise RuntimeError("can't start new thread")

threading.Thread.start = refuse
sys.modules["_multiprocessing"] = None
from hexwright import api

scenario = api.load("pegasus-bridge")
print(api.balance(scenario, 5, jobs=1).games, len(api.compare(scenario, scenario, 2).first))
api.tune(scenario, games=2, seconds=0.1)
"""


def test_one_job_starts_no_thread_or_process():
    result = subprocess.run(
        [sys.executable, "-c", AS_IN_A_BROWSER], capture_output=True, text=True, check=False
    )
    assert (result.stderr, result.stdout.split()) == ("", ["5", "2"])
