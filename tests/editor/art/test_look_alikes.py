"""What plays differently looks different, in grey too."""

from dataclasses import replace
from itertools import combinations

import pytest
from PIL import Image, ImageChops
from PySide6.QtCore import QSize
from PySide6.QtGui import QImage

from hexwright.editor.art import icons
from hexwright.editor.art.sprites import Depth
from hexwright.editor.art.type_marks import mark_of
from hexwright.schema.catalog import library
from hexwright.schema.catalog.rulebook import rules_for
from hexwright.schema.model.looks import LOOKS
from hexwright.schema.model.nations import NATIONS
from hexwright.schema.model.scenario import Troops, blank_scenario
from support.maps import draft, pixels, sprites_at, stacks_of

pytestmark = pytest.mark.usefixtures("qapp")

SIDE = 72
"""About the pixels of a hex in play."""


def grey(icon):
    image = icon.pixmap(QSize(SIDE, SIDE), 1.0).toImage().convertToFormat(QImage.Format.Format_RGBA8888)
    drawn = Image.frombytes("RGBA", (SIDE, SIDE), pixels(image))
    return Image.alpha_composite(Image.new("RGBA", drawn.size, "white"), drawn).convert("L")


def alike(named_icons):
    """The pairs that plainly differ in fewer than 30 pixels."""
    greys = {name: grey(icon) for name, icon in named_icons.items()}
    return [
        (one, other)
        for one, other in combinations(greys, 2)
        if sum(ImageChops.difference(greys[one], greys[other]).histogram()[32:]) < 30
    ]


@pytest.mark.parametrize("art", ["", "map-symbols"])
@pytest.mark.parametrize("ruleset", library.bundled_files("ruleset"))
def test_no_two_types_of_a_bundled_ruleset_draw_the_same(ruleset, art):
    scenario = replace(blank_scenario(ruleset=ruleset), art=art)
    rules = rules_for(scenario)
    for table, icon in icons.GROUND_ICONS.items():
        assert {kind.look for kind in getattr(rules, table).values()} <= LOOKS[table]
        assert not alike({key: icon(rules, key) for key in getattr(rules, table)})
    assert not alike({key: icons.unit_icon(scenario, rules, Troops(type=key), "axis") for key in rules.units})
    assert not alike({key: icons.badge_icon(rules, key) for key in rules.badges})


@pytest.mark.parametrize("art", ["", "map-symbols"])
def test_every_terrain_look_differs_in_grey_without_a_mark(art):
    rules = rules_for(
        draft(ruleset="none", art=art, rules={"terrain": {n: {"look": n} for n in LOOKS["terrain"]}})
    )
    assert not alike({look: icons.terrain_icon(rules, look) for look in rules.terrain})


def test_nations_differ_in_grey():
    scenario = draft()
    countries = ["", *NATIONS, "Ruritania"]
    troops = {each: Troops(type="artillery", country=each) for each in countries}
    assert not alike(
        {n: icons.unit_icon(scenario, rules_for(scenario), t, "allies") for n, t in troops.items()}
    )


@pytest.mark.parametrize(
    ("table", "base"),
    [("terrain", "forest"), ("terrain", "open"), ("obstacles", "wire"), ("paths", "road"), ("edges", "wall")],
)
def test_a_designers_own_types_are_marked_on_the_map_and_in_the_legend(table, base):
    own = {
        key: {"name": name, "extends": base} for key, name in (("a", "Sacred grove"), ("b", "Secret garden"))
    }
    rules = rules_for(draft(rules={table: own}))
    assert [mark_of(rules, table, key) for key in (base, "a", "b")] == ["", "SG", "Se"]
    usual, one, other = (icons.GROUND_ICONS[table](rules, key) for key in (base, "a", "b"))
    assert not alike({"usual": usual, "own": one}) and grey(one) != grey(other)


def test_rivers_of_different_kinds_flow_into_each_other():
    kinds = {"ford": {"look": "fordable-stream"}, "wide": {"look": "wide-river"}}
    legend = {"R": "river", "S": "ford", "W": "wide"}
    scenario = draft(rules={"terrain": kinds}, map={"legend": legend, "rows": [".", ".", "R R S R W W W"]})
    east_and_west = 0b001001
    assert {sprites_at(scenario, f"{c}3", Depth.POND)[0].details[1] for c in "BCDEF"} == {east_and_west}


def test_the_lines_between_commands_differ_from_those_within_one():
    stacks = stacks_of(draft(board={"size": "overlord", "sections": [7, 17, 25, 33, 43]}))
    lines = {
        at.col: s
        for at, stack in stacks.items()
        if at.row == 1
        for s in stack
        if s.depth == Depth.SECTION_LINE
    }
    assert lines[17] == lines[33] != lines[7] == lines[25] == lines[43]


def test_a_pond_has_another_icon_than_its_river():
    rules = rules_for(draft())
    assert not alike({str(exits): icons.terrain_icon(rules, "river", exits=exits) for exits in (None, 0)})


def test_a_bridge_with_nothing_under_it_lies_towards_its_ends():
    def drawn(*ends):
        scenario = draft(obstacles=[{"at": "C3", "type": "bridge", "ends": list(ends)}])
        return stacks_of(scenario)

    assert drawn("e", "w") != drawn("ne", "sw")


def test_a_side_named_after_a_nation_takes_its_pictures(tmp_path):
    Image.new("RGB", (64, 64), "red").save(tmp_path / "a.png")
    (art := tmp_path / "set.yaml").write_text(
        "kind: art-set\nname: Own\npictures: [{file: a.png, of: units, type: infantry, nation: DE}]\n"
    )

    def counter(name):
        scenario = draft(art=str(art))
        scenario = replace(scenario, sides=tuple(replace(side, name=name) for side in scenario.sides))
        return grey(icons.unit_icon(scenario, rules_for(scenario), Troops(type="infantry"), "axis"))

    assert counter("Germans") != counter("Raiders") == counter("Italians")
