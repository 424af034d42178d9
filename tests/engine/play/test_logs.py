"""A log replays with nothing else, and one that has been damaged is refused in words."""

import json
import re

import pytest

from hexwright.api import Game
from hexwright.engine.bots.playing import summary
from hexwright.engine.core.referee import supply_dice
from hexwright.engine.play import logs
from hexwright.engine.play.history import History
from hexwright.engine.rules.command.cards.system import Cards
from hexwright.schema.base.problems import FileError
from support.battle import position
from support.logs import played

ARMIES = {(4, 12): "armor", (4, 8): "infantry"}, {(2, 12): "infantry", (2, 8): "armor"}


@pytest.fixture(scope="module")
def text(tmp_path_factory):
    path = tmp_path_factory.mktemp("logs") / "game.json"
    played(position(*ARMIES, targets=(2, 2)), 5, path)
    return path.read_text("utf-8")


def first(log, verb):
    return next(step for step in log["steps"] if step["do"] == verb)


def test_a_log_carries_its_own_rules(tmp_path):
    rules = {"terrain": {"copse": {"extends": "forest", "blocks_sight": False, "stops": False, "cover": {}}}}
    scenario = position(*ARMIES, {(3, 11): "copse"}, rules=rules, text={"ru": {"title": "Прохоровка"}})
    game, _ = played(scenario, 5, tmp_path / "Église.json")
    again = logs.replay(tmp_path / "Église.json").game
    assert (summary(again), again.setup.scenario.title) == (summary(game), "Прохоровка")
    assert again.setup.rules == game.setup.rules


def test_supplied_dice_and_an_unfinished_game_replay(tmp_path):
    history = History(Game(position(*ARMIES), 3))
    for action in (supply_dice("flag", "star"), history.game.legal_actions()[0]):
        history.apply(action)
    logs.GameFile(tmp_path / "game.json").save(history)
    game, again = history.game, logs.replay(tmp_path / "game.json").game
    assert (again.supplied, again.legal_actions()) == (game.supplied, game.legal_actions())


@pytest.mark.parametrize(
    ("tamper", "complaint"),
    [
        (lambda log: log.update(seed=6), "has been changed"),
        (lambda log: log.update(format=1), "has been changed"),
        (lambda log: log.update(seed="five"), "“seed” is missing or cannot be read"),
        (lambda log: log.update(format=99), "newer Hexwright"),
        (lambda log: log.pop("format"), "damaged"),
        (lambda log: log.update(kind="scenario"), "not a game log"),
        (lambda log: log.pop("steps"), "“steps” is missing"),
        (lambda log: log.pop("checksum"), "has been changed"),
        (lambda log: log.pop("round_start"), "has been changed"),
        (lambda log: log["steps"].pop(), "has been changed"),
        (lambda log: log["steps"].pop(4), "has been changed"),
        (lambda log: log["steps"].reverse(), "has been changed"),
        (lambda log: log["steps"].append(log["steps"][-1]), "has been changed"),
        (lambda log: log["steps"].insert(2, "move"), "Step 2 has been changed"),
        (lambda log: log["steps"][3].update(told="Nothing happens."), "Step 3 has been changed"),
        (lambda log: log["result"].update(winner="nobody"), "has been changed"),
        (lambda log: log["position"]["units"][0].update(figures=9), "has been changed"),
        (lambda log: log["scenario"]["rules"]["units"]["armor"].update(dice=[9, 9, 9]), "has been changed"),
        (lambda log: first(log, "move").update(hex="M9"), r"Step \d+ has been changed"),
        (lambda log: first(log, "move").update(unit=1e99), r"Step \d+ has been changed"),
        (lambda log: first(log, "battle").update(check="0"), r"Step \d+ has been changed"),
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


@pytest.mark.parametrize(
    "saved_again",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: json.dumps(json.loads(text), indent=4, sort_keys=True).encode(),
    ],
)
def test_another_layout_or_encoding_is_no_damage(text, tmp_path, saved_again):
    (tmp_path / "game.json").write_bytes(saved_again(text))
    history = logs.replay(tmp_path / "game.json")
    assert (summary(history.game), history.differs_at) == (json.loads(text)["result"], None)


def test_the_story_does_not_name_the_cards_that_are_drawn(text):
    drawn = [step["told"] for step in json.loads(text)["steps"] if " draw" in step["told"]]
    assert drawn and all(re.search(r" draws? \d+ cards?\.", told) for told in drawn)


def test_a_value_that_cannot_be_stored_is_worked_out_again(tmp_path, monkeypatch):
    class Weather:
        pass

    def start(self, game, usual=Cards.start):
        game.state["weather"] = Weather()
        usual(self, game)

    monkeypatch.setattr(Cards, "start", start)
    game, _ = played(position(*ARMIES, targets=(2, 2)), 5, tmp_path / "game.json")
    opened = logs.GameFile(tmp_path / "game.json").open()
    assert (summary(opened.game), opened.differs_at) == (summary(game), None)
    assert isinstance(opened.game.state["weather"], Weather)
    assert "Weather" not in (tmp_path / "game.json").read_text("utf-8")
