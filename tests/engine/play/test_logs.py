"""A log replays with nothing else, and one that does not add up is refused in words."""

import json

import pytest

from hexwright.api import Game
from hexwright.engine.bots.playing import play, summary
from hexwright.engine.core.referee import supply_dice
from hexwright.engine.play import logs
from hexwright.schema.base.problems import FileError
from support.battle import position

ARMIES = {(4, 12): "armor", (4, 8): "infantry"}, {(2, 12): "infantry", (2, 8): "armor"}


def saved(scenario, path):
    recorder = logs.Recorder()
    game = play(scenario, 5, None, recorder)
    recorder.save(game, path)
    return game


@pytest.fixture(scope="module")
def text(tmp_path_factory):
    path = tmp_path_factory.mktemp("logs") / "game.json"
    saved(position(*ARMIES, targets=(2, 2)), path)
    return path.read_text("utf-8")


def first(log, verb):
    return next(step for step in log["steps"] if step["do"] == verb)


def test_a_log_carries_its_own_rules(tmp_path):
    rules = {"terrain": {"copse": {"extends": "forest", "blocks_sight": False, "stops": False, "cover": {}}}}
    scenario = position(*ARMIES, {(3, 11): "copse"}, rules=rules, text={"ru": {"title": "Прохоровка"}})
    game = saved(scenario, tmp_path / "Église.json")
    again = logs.replay(tmp_path / "Église.json")
    assert (summary(again), again.setup.scenario.title) == (summary(game), "Прохоровка")
    assert again.setup.rules == game.setup.rules


def test_supplied_dice_and_an_unfinished_game_replay(tmp_path):
    game, recorder = Game(position(*ARMIES), 3), logs.Recorder()
    recorder(game, None, game.events)
    for action in (supply_dice("flag", "star"), game.legal_actions()[0]):
        recorder(game, action, game.apply(action))
    recorder.save(game, tmp_path / "game.json")
    again = logs.replay(tmp_path / "game.json")
    assert (again.supplied, again.legal_actions()) == (game.supplied, game.legal_actions())


@pytest.mark.parametrize(
    ("tamper", "complaint"),
    [
        (lambda log: log.update(seed=6), "Step 0 does not turn out"),
        (lambda log: log.update(seed="five"), "“seed” is missing or cannot be read"),
        (lambda log: log.update(format=99), "newer Hexwright"),
        (lambda log: log.pop("format"), "damaged"),
        (lambda log: log.update(kind="scenario"), "not a game log"),
        (lambda log: log.pop("steps"), "“steps” is missing"),
        (lambda log: log["steps"].pop(), "do not lead to the result"),
        (lambda log: log["steps"].append(log["steps"][-1]), "The game is over"),
        (lambda log: log["steps"].insert(2, "move"), "step 2 cannot be read"),
        (lambda log: log["result"].update(winner="nobody"), "do not lead to the result"),
        (lambda log: log["scenario"].update(units=[]), "no units"),
        (lambda log: log["scenario"]["rules"]["units"]["armor"].update(dice=[9, 9, 9]), "does not turn out"),
        (lambda log: first(log, "move").update(hex="M9"), r"Step \d+ breaks the rules: .*hexes away"),
        (lambda log: first(log, "move").update(hex=7), "cannot be read"),
        (lambda log: first(log, "move").update(unit=1e99), "no such unit"),
        (lambda log: first(log, "battle").update(check="0"), "does not turn out"),
    ],
)
def test_a_tampered_log_is_refused(text, tmp_path, tamper, complaint):
    log = json.loads(text)
    tamper(log)
    (tmp_path / "game.json").write_text(json.dumps(log))
    with pytest.raises(FileError, match=f"(?s)game.json: .*{complaint}"):
        logs.replay(tmp_path / "game.json")


@pytest.mark.parametrize(
    "damage", [lambda t: t[: len(t) // 2], lambda t: "", lambda t: "[]", lambda t: "[" * 9999]
)
def test_a_damaged_log_is_refused(text, tmp_path, damage):
    (tmp_path / "game.json").write_text(damage(text), "utf-8")
    with pytest.raises(FileError, match=r"game\.json.*(not a game log|empty)"):
        logs.replay(tmp_path / "game.json")


def test_a_log_replays_as_windows_saves_it(text, tmp_path):
    (tmp_path / "game.json").write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    assert summary(logs.replay(tmp_path / "game.json")) == json.loads(text)["result"]
