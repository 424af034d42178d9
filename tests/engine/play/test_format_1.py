"""A file of format 1 has no checksum, so it is known to be damaged only where it contradicts itself."""

import json

import pytest

from hexwright.engine.play import logs
from hexwright.schema.base.problems import FileError
from support.logs import RELEASED, unpacked


def first(log, verb):
    return next(step for step in log["steps"] if step["do"] == verb)


def doubled(log, verb):
    log["steps"].insert(log["steps"].index(first(log, verb)), first(log, verb))


@pytest.mark.parametrize(
    ("name", "tamper"),
    [
        ("card-battle", lambda log: log.update(seed=log["seed"] + 1)),
        ("card-battle", lambda log: log["steps"].pop()),
        ("card-battle", lambda log: log["steps"].append(log["steps"][-1])),
        ("card-battle", lambda log: log["steps"].insert(2, "move")),
        ("card-battle", lambda log: log["steps"].pop(0)),
        ("card-battle", lambda log: doubled(log, "move")),
        ("card-battle", lambda log: log["result"].update(winner="nobody")),
        ("card-battle", lambda log: log["result"].update(turns=1)),
        ("card-battle", lambda log: log["result"]["scores"].update(allies=77)),
        ("card-battle", lambda log: log["scenario"].update(units=[])),
        ("card-battle", lambda log: first(log, "move").update(hex="A1")),
        ("card-battle", lambda log: first(log, "move").update(hex="ZZ99")),
        ("card-battle", lambda log: first(log, "move").update(unit=1e99)),
        ("card-battle", lambda log: first(log, "play").update(option="no-such-card")),
        ("card-battle", lambda log: first(log, "battle").update(check="0")),
        ("table-event", lambda log: first(log, "sign-up").update(option="Somebody else")),
        ("table-event", lambda log: first(log, "correct-score").update(amount=9)),
    ],
)
def test_an_altered_file_is_refused(name, tamper, tmp_path):
    log = json.loads((RELEASED / "1" / f"{name}.json").read_bytes())
    tamper(log)
    (tmp_path / "game.json").write_text(json.dumps(log))
    with pytest.raises(FileError, match=r"game.json: (The file is damaged|The scenario cannot be played)"):
        logs.replay(tmp_path / "game.json")


@pytest.mark.parametrize("name", ["card-battle", "actions", "table-event"])
def test_it_is_saved_again_with_the_same_steps_and_result(name, tmp_path):
    file = logs.GameFile(unpacked(RELEASED / "1" / f"{name}.json", tmp_path))
    old = json.loads(file.path.read_bytes())
    file.save(file.open())
    new = json.loads(file.path.read_bytes())
    keys = ("do", "unit", "hex", "target", "option", "amount", "by_hand")
    assert (new["format"], new["result"]) == (2, old["result"])
    assert [[*map(step.get, keys)] for step in new["steps"]] == [
        [*map(step.get, keys)] for step in old["steps"]
    ]
