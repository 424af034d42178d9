from hypothesis import given
from hypothesis import strategies as st

from hexwright.schema.base.hexes import Direction, Hex, disc
from hexwright.schema.base.records import read_record, write_record
from hexwright.schema.model.paths import exits_of, networks, stretches
from hexwright.schema.model.scenario import Path


def path(route, kind="road"):
    return read_record(Path, {"type": kind, "route": route})


def named(exits):
    return {place.label: {side.name for side in sides} for place, sides in exits.items()}


def test_a_route_leaves_by_the_sides_that_it_crosses():
    assert named(exits_of([path("w a1, b1; b2 SE")])) == {
        "A1": {"W", "E"},
        "B1": {"W", "SE"},
        "B2": {"NW", "SE"},
    }


def test_a_jump_joins_nothing():
    assert named(exits_of([path("A1 C1")])) == {"A1": set(), "C1": set()}


def test_only_stretches_of_one_type_join():
    found = networks([path("A1 B1"), path("B1 C1"), path("B1 B2", "river")])
    assert (named(found["road"])["B1"], named(found["river"])["B1"]) == ({"E", "W"}, {"SE"})


def test_an_unbranched_road_is_one_stretch():
    (stretch,) = stretches("road", exits_of([path("B1 C1"), path("A1 B1"), path("C1 C2 SE")]))
    assert write_record(stretch)["route"] in ("A1 B1 C1 C2 SE", "SE C2 C1 B1 A1")


@given(st.dictionaries(st.sampled_from(list(disc(Hex(4, 8), 2))), st.frozensets(st.sampled_from(Direction))))
def test_stretches_give_back_any_network(exits):
    assert exits_of(stretches("road", exits)) == exits
