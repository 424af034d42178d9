"""Names for the features of real ground."""

from types import SimpleNamespace

from hexwright.schema.base.hexes import parse_label
from hexwright.schema.formats.geo.landmarks import Landmark
from hexwright.schema.formats.geo.naming import Namer
from hexwright.schema.model.board import Board


def test_with_no_place_near_each_feature_goes_by_its_hex():
    namer = Namer(Board(), [])
    for label in ("A1", "C3"):
        namer.add(Landmark("wood", "", (parse_label(label),)))
    assert [each.name for each in namer.found] == ["Wood at A1", "Wood at C3"]


def test_nothing_is_called_after_a_place_much_further_than_the_nearest():
    places = [SimpleNamespace(name="Near", point=4), SimpleNamespace(name="Far", point=5.5)]
    namer = Namer(Board(), places)
    for label in ("A1", "A1"):
        namer.add(Landmark("wood", "", (parse_label(label),)))
    assert [each.name for each in namer.found] == ["Near wood", "Near wood at A1"]
