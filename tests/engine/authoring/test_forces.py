from hexwright.engine.authoring.forces import Inventory, forces, needs
from hexwright.schema.catalog.rulebook import rules_for
from hexwright.schema.edits.keyed import set_at
from hexwright.schema.model.scenario import read_scenario

SCENARIO = read_scenario(
    {
        "board": {"size": "standard", "face": "beach"},
        "sides": [{"id": "allies"}, {"id": "axis", "seat": "top"}],
        "map": {
            "legend": {"F": "forest", "X": "void", "B": "beach"},
            "rows": ["F F X B", ".", ".", ".", "B F"],
        },
        "paths": [{"type": "road", "route": "W A1 A2 B2"}],
        "obstacles": [{"at": "A3", "type": name} for name in ("bunker", "wire", "sandbag")],
        "units": [
            {"at": "A1", "side": "allies", "type": "armor"},
            {"at": "A2", "side": "allies", "type": "infantry"},
            {"at": "A3", "side": "allies", "type": "infantry", "figures": 2},
            {"at": "A4", "side": "allies", "type": "infantry", "badge": "resistance"},
            {"at": "A5", "side": "axis", "type": "armor", "badge": "star"},
        ],
        "medals": [{"at": "A1", "worth": 2}, {"at": "B1", "kind": "exit"}],
        "reinforcements": [
            {"id": "a", "side": "allies", "units": ["infantry"]},
            {"id": "b", "side": "axis", "units": [{"type": "armor", "badge": "elite-armor"}]},
        ],
    }
)
RULES = rules_for(SCENARIO)


def test_units_and_figures_by_side_with_reinforcements():
    allies, axis = forces(SCENARIO, RULES)
    assert [(part.name, part.set_up, part.to_come, part.figures) for part in allies.totals] == [
        ("Infantry", 2, 1, 4 + 2 + 4),
        ("Resistance", 1, 0, 3),
        ("Armor", 1, 0, 3),
    ]
    assert [part.name for part in axis.totals] == ["Elite armor", "Armor (Star insignia)"]
    assert [(force.units, force.figures) for force in (allies, axis)] == [(5, 16), (2, 7)]


def test_pieces_against_one_base_box():
    assert {need.piece: (need.needed, need.owned) for need in needs(SCENARIO, RULES, Inventory())} == {
        "Allies: infantry figures": (13, 42),
        "Allies: armor figures": (3, 24),
        "Axis: armor figures": (7, 24),
        # Three forests, sand on grass, and two hexes of road. Void, and sand on sand, take none.
        "Terrain tiles": (6, 44),
        "Obstacles": (2, 36),
        "Fixed obstacles": (1, 4),
        "Medals": (2, 10),
        "Badges": (3, 14),
    }


def test_shortages():
    small = set_at(set_at(Inventory(), ("figures", "armor"), 5), ("limits", "forest"), 1)
    short = {need.piece: need.short for need in needs(SCENARIO, RULES, small) if need.short}
    assert short == {"Axis: armor figures": 2, "Forest": 2}


def test_a_broken_draft_can_be_counted():
    draft = read_scenario(
        {"sides": [{"id": "a"}], "units": [{"side": "a", "type": "ogre"}, {"side": "b"}, 7]}
    )
    assert [(force.side.id, force.units) for force in forces(draft, RULES)] == [("a", 1)]
