"""Slips in an event's tables, factions and boards are named before anyone sits down."""

import pytest

from hexwright.engine.bots.playing import play
from hexwright.engine.checks import prepare, validate
from hexwright.schema.edits.keyed import set_at
from hexwright.schema.edits.variants import embed
from support.events import bundled, field


def said(scenario, severity="error"):
    return [problem.message for problem in validate(scenario) if problem.severity == severity]


def test_the_bundled_event_has_its_boards_spawn_hexes_and_objectives():
    scenario = bundled().scenario
    boards = [zone for zone in scenario.zones if zone.kind == "board"]
    assert sorted(zone.number for zone in boards) == sorted([*range(1, 13)] * 2)
    assert sorted(at for zone in boards for at in zone.hexes) == sorted(scenario.board.hexes())
    assert [(zone.side, len(zone.hexes)) for zone in scenario.zones if zone.kind == "entry"] == [
        ("axis", 1)
    ] * 4
    assert (len(scenario.medals), validate(scenario)) == (5, [])


def test_the_german_table_with_a_d6_names_the_rows_that_cannot_be_rolled():
    rows = [
        "7 (Officer)",
        "8 (Mortar)",
        "9 (Machine gun)",
        "10 (Double mortar)",
        "11 (Specialization)",
        "12 (Vehicle)",
    ]
    die = ("variants", 0, "embedded", "rules", "tables", "german-squad", "die")
    assert said(set_at(embed(field(), 0), die, 6)) == [
        f"German squad: no roll reaches the row for {row}: a roll of d6 gives 1 to 6." for row in rows
    ]


def table(*gives):
    rows = [{"roll": str(n), "gives": each} for n, each in enumerate(gives, 1)]
    return {"tables": {"american-squad": {"die": len(rows), "rows": rows}}}


def americans(**values):
    return {"factions": {"americans": values}}


@pytest.mark.parametrize(
    ("rules", "complaint"),
    [
        (americans(board_die=3), "drop by a d3, and no board has the number 3"),
        (americans(table="american-sqad"), "Did you mean “american-squad”"),
        (americans(limits={"oficer": 1}), "Did you mean “officer”"),
        (americans(unit="tiger"), "Tiger I is not a squad"),
        (americans(side="axis"), "Germans has no side of its own"),
        (table({"figures": ["elit"]}, {"figures": ["elite"]}), "Did you mean “elite”"),
        (table({"badge": "medic"}, {}), "can leave a squad with no figures"),
        (table({"table": "american-squad"}, {"figures": ["elite"]}), "goes round in a circle"),
        ({"combat": {"use": "symbol-dice"}}, "need squad firepower"),
    ],
)
def test_an_error_is_named(rules, complaint):
    assert any(complaint in message for message in said(field(rules=rules)))


def test_a_board_that_no_roll_reaches_is_an_error():
    assert any(
        "No roll reaches the board “east”" in each
        for each in said(set_at(field(), ("zones", 1, "number"), 3))
    )


def test_an_odd_event_is_warned_of_and_still_plays():
    rules = table({"figures": ["mortar"] * 3}, {"figures": ["elite"] * 3}, {})
    scenario = field({"turns": 4}, {**rules, "command": {"with": {"rally_zone": ""}}}, zones=[])
    warnings = " ".join(said(scenario, "warning"))
    for words in (
        "may have 2 mortar crews",
        "gives nothing",
        "there are no boards",
        "there is no entry zone",
    ):
        assert words in warnings
    game = play(prepare(scenario), 1)
    assert game.outcome().finished and {piece.full for piece in game.pieces if piece.side == 0} == {3}
