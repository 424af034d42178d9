import pytest

from hexwright.schema.model.scenario import read_scenario
from support.maps import SIDES


@pytest.fixture(scope="session")
def skirmish(qapp):
    """A small scenario, with any fields changed."""

    def make(*rows, title="Skirmish", size="5x4", **fields):
        units = [
            {"at": "A1", "side": "axis", "type": "infantry"},
            {"at": "C3", "side": "allies", "type": "armor"},
            {"at": "E3", "side": "allies", "type": "armor"},
        ]
        ground = {"legend": {"F": "forest", **fields.pop("legend", {})}, "rows": rows or [". F"]}
        usual = {"text": {"en": {"title": title}}, "board": {"size": size}, "sides": SIDES, "map": ground}
        return read_scenario({**usual, "units": units, **fields})

    return make


@pytest.fixture(scope="session")
def ambush(skirmish):
    """A Panther and a mortar that the Allies cannot see, and a Tiger that comes on unseen."""
    hidden = {"squad": {"concealed": True}}
    return skirmish(
        "F . F",
        text={"en": {"title": "Ambush", "notes": "The trap is at the left."}},
        ruleset="squad-battles",
        units=[
            {"at": "A1", "side": "axis", "type": "panther", "name": "Rudi", **hidden},
            {"at": "C1", "side": "axis", "type": "mortar-squad", "badge": "camouflage"},
            {"at": "E1", "side": "axis", "type": "sdkfz-251"},
            {"at": "C3", "side": "allies", "type": "matilda", **hidden},
        ],
        reinforcements=[
            {
                "id": "late",
                "side": "axis",
                "arrives": "roll",
                "turn": 2,
                "units": [{"type": "tiger", **hidden}],
            }
        ],
    )
