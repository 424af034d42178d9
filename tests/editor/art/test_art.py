import base64
from dataclasses import replace
from itertools import product
from typing import get_args

import pytest
from frozendict import frozendict
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import QBuffer, QPointF, QRect, QSize
from PySide6.QtGui import QColor, QImage, QPalette

from hexwright.editor.art import counters, geometry, icons, markers, photos
from hexwright.editor.art.geometry import polar
from hexwright.editor.art.sheet import Sheet
from hexwright.editor.art.sprites import Depth
from hexwright.editor.art.stamps import Scale, StampCache
from hexwright.schema.base.hexes import Direction, Hex
from hexwright.schema.catalog.rulebook import rules_for
from hexwright.schema.model.board import Board
from hexwright.schema.model.scenario import Troops, ZoneKind
from support.maps import draft, is_water, picture_of, pixels, sprites_at, stacks_of

pytestmark = pytest.mark.usefixtures("qapp")


def colour_at(image, point):
    return image.pixelColor(image.rect().center() + point.toPoint())


def inked(image):
    """The rectangle that is drawn on, about the image's middle."""
    alpha = image.convertToFormat(QImage.Format.Format_Alpha8)
    rows = [bytes(alpha.constScanLine(y))[: image.width()] for y in range(image.height())]
    drawn = QRect()
    for y, row in enumerate(rows):
        drawn |= (
            QRect(len(row) - len(row.lstrip(b"\0")), y, len(row.strip(b"\0")), 1) if any(row) else QRect()
        )
    return drawn.translated(-image.width() // 2, -image.height() // 2)


def wet_sides(scenario, label):
    image = picture_of(stacks_of(scenario)[scenario.board.parse(label)])
    return {side.name for side in Direction if is_water(colour_at(image, polar(60 * side + 6, 40)))}


def png_look(side=8, colour="magenta"):
    image, buffer = QImage(side, side, QImage.Format.Format_RGB32), QBuffer()
    image.fill(colour)
    image.save(buffer, "png")
    return "data:image/png;base64," + base64.b64encode(buffer.data().data()).decode()


def showing(kind, look, face="countryside"):
    """The sprites of C3 when it holds a piece of a type called `it`, which has this look."""
    pieces = {
        "terrain": {"map": {"legend": {"i": "it"}, "rows": [".", ".", ". . i"]}},
        "obstacles": {"obstacles": [{"at": "C3", "type": "it"}]},
        "paths": {"paths": [{"type": "it", "route": "B3 C3 C4"}]},
        "edges": {"edges": [{"type": "it", "between": "C3 C4"}]},
        "units": {"units": [{"at": "C3", "side": "axis", "type": "it", "name": "W" * 40}]},
        "badges": {"units": [{"at": "C3", "side": "axis", "type": "armor", "badge": "it"}]},
    }
    scenario = draft(face=face, rules={kind: {"it": {"name": "It"}}}, **pieces[kind])
    rules = rules_for(scenario)
    # With no other type of its kind, it needs no mark.
    types = {key: each for key, each in getattr(rules, kind).items() if key == "open" != look}
    rules = replace(rules, **{kind: frozendict(types, it=replace(getattr(rules, kind)["it"], look=look))})
    return stacks_of(scenario, rules)[Hex(2, 4)]


@given(st.integers(-3, 12), st.integers(-3, 14), st.sampled_from(["long", "short"]), st.integers(0, 5))
def test_points_just_inside_a_hex_belong_to_it(row, index, first_row, side):
    board = Board(first_row=first_row)
    place = Hex(row, 2 * index + board.is_short(row))
    middle = geometry.centre(place)
    assert geometry.hex_at(middle + (geometry.corners(place)[side] - middle) * 0.98, board) == place
    near_side = middle + (geometry.centre(place.step(side)) - middle) * 0.49
    assert (geometry.hex_at(near_side, board), geometry.nearest_side(near_side, place)) == (place, side)
    assert geometry.hex_at(middle + (near_side - middle) * 1.05, board) == place.step(side)


def test_bounds_of_the_standard_board():
    bounds = geometry.board_bounds(Board())
    assert (bounds.width(), bounds.height()) == pytest.approx((13 * 86.6025, 100 + 8 * 75), abs=0.01)
    assert len(list(geometry.hexes_in(bounds, Board()))) == 113


@pytest.mark.parametrize("kind", icons.LOOKS)
def test_every_look_is_distinct_and_so_is_an_unknown_one(kind):
    # An unknown path, edge, unit or badge borrows the plainest art of its kind.
    looks = icons.LOOKS[kind]
    assert len({pixels(picture_of(showing(kind, look))) for look in looks}) == len(looks)
    bare = pixels(picture_of(stacks_of(draft())[Hex(2, 4)]))
    assert pixels(picture_of(showing(kind, "no-such-look"))) != bare


@pytest.mark.parametrize("face", ["countryside", "winter", "desert"])
def test_art_stays_within_the_box_that_is_cached_for_it(face):
    sprites = {s for kind, looks in icons.LOOKS.items() for look in looks for s in showing(kind, look, face)}
    for sprite in sprites:
        box = sprite.box.about(QPointF()).toAlignedRect()
        assert box.contains(inked(picture_of([sprite]))), (sprite.art, sprite.details)


def test_art_goes_by_look_and_not_by_id():
    real = stacks_of(draft(".", ".", ". . F"))[Hex(2, 4)]
    assert pixels(picture_of(showing("terrain", "forest"))) == pixels(picture_of(real))


def test_painted_river_joins_its_neighbours_and_runs_off_the_board():
    scenario = draft(". . R", ". . R", ". . . R R R R")
    assert wet_sides(scenario, "C1") == {"NW", "SE"}
    assert wet_sides(scenario, "D3") == {"NW", "E"}
    assert wet_sides(scenario, "G3") == {"W", "E"}


def test_a_path_decides_where_a_river_runs():
    paths = [{"type": "river", "route": "W A2 B2 C2 D2 E2 F2 E"}, {"type": "river", "route": "W A3 B3 C3 SE"}]
    assert wet_sides(draft(".", "R R R R R R", "R R R", paths=paths), "B2") == {"W", "E"}


@pytest.mark.parametrize("paths", [[], [{"type": "river", "route": "NW C3 D3 C2 NE"}]])
def test_a_clump_of_river_is_a_pond(paths):
    scenario = draft(".", ". . R", ". . R R", paths=paths)
    image = picture_of(stacks_of(scenario)[Hex(2, 4)])
    # The corner that the three hexes share would be an island between three rivers.
    assert is_water(colour_at(image, polar(30, 46)))
    assert not is_water(colour_at(image, polar(210, 48)))


@pytest.mark.parametrize(
    ("rows", "paths", "lies_across"),
    [
        ((".", ".", "R R R R R R R"), [], False),
        ((". R", ". R", ". . R", ". . R"), [{"type": "road", "route": "B3 C3 D3"}], True),
    ],
)
def test_a_bridge_crosses_the_river_or_carries_the_road(rows, paths, lies_across):
    scenario = draft(*rows, paths=paths, obstacles=[{"at": "C3", "type": "bridge"}])
    drawn = inked(picture_of(sprites_at(scenario, "C3", Depth.OBSTACLE)))
    assert (drawn.width() > drawn.height()) == lies_across


@pytest.mark.parametrize(
    ("owner", "occupant", "faces_up"),
    [
        ("allies", "", True),
        ("axis", "", False),
        ("", "allies", True),
        ("", "axis", False),
        ("axis", "allies", False),
    ],
)
def test_sandbags_face_the_enemy(owner, occupant, faces_up):
    units = [{"at": "C3", "side": occupant, "type": "infantry"}] if occupant else []
    scenario = draft(obstacles=[{"at": "C3", "type": "sandbag", "side": owner}], units=units)
    assert (inked(picture_of(sprites_at(scenario, "C3", Depth.OBSTACLE))).center().y() < 0) == faces_up


def counter(**unit):
    scenario = draft(units=[{"at": "C3", "side": "allies", "type": "infantry", **unit}])
    return picture_of(sprites_at(scenario, "C3", Depth.UNIT))


def test_sides_differ_in_shape_and_lightness():
    allies, axis = counter(), counter(side="axis")
    assert colour_at(allies, QPointF(-22, -23)).alpha() < 100 < colour_at(axis, QPointF(-22, -23)).alpha()
    assert colour_at(allies, QPointF(-20, 0)).lightness() + 60 < colour_at(axis, QPointF(-20, 0)).lightness()


def test_every_strength_looks_different():
    assert len({pixels(counter(figures=figures)) for figures in range(1, 12)}) == 11


def test_a_side_may_choose_its_colour():
    scenario = draft(
        sides=[{"id": "a", "colour": "Dark Red"}, {"id": "b", "seat": "top", "colour": "blurple"}]
    )
    assert icons.side_colour(scenario, "a") == QColor("darkred")
    assert icons.side_colour(scenario, "b") == icons.side_colour(draft(), "axis")


def test_no_stacked_or_stray_unit_is_hidden():
    places = ["C3"] * 3 + ["H2", "ZZ900", "nowhere", "nowhere"]
    scenario = draft(units=[{"at": at, "side": "nobody", "type": "nothing"} for at in places])
    sheet = Sheet()
    stacks = sheet.stacks(sheet.update(scenario, rules_for(scenario)))
    counters = [(place, s) for place, stack in stacks.items() for s in stack if s.depth == Depth.UNIT]
    assert len(counters) == 7
    assert all(sheet.extent().contains(geometry.bounds([place])) for place, _ in counters)
    assert sheet.extent().height() < 1000
    middles = [inked(picture_of([s])).center() for place, s in counters if place == Hex(2, 4)]
    assert min((a - b).manhattanLength() for a, b in product(middles, middles) if a is not b) > 35


@pytest.mark.parametrize("kind", ["terrain", "obstacles", "units", "badges"])
def test_a_designers_picture_is_drawn(kind):
    spot = QPointF(-25, -19) if kind == "badges" else QPointF(3, -3)
    assert colour_at(picture_of(showing(kind, png_look())), spot) == QColor("magenta")


def test_a_bad_or_huge_picture_falls_back():
    fallback = pixels(picture_of(showing("obstacles", "no-such-look")))
    for look in (
        png_look()[:60],
        "data:image/png;base64,é!",
        png_look(2049),
        "data:image/svg+xml;base64,AAAA",
    ):
        assert photos.from_look(look) is None
        assert pixels(picture_of(showing("obstacles", look))) == fallback


def test_the_cache_of_sprites_is_bounded():
    cache, (sprite,) = StampCache(limit=500_000), sprites_at(draft("F"), "A1", Depth.FEATURES)
    made = sum(cache.get(sprite, Scale(column, 2 * column)).size for column in range(20, 60))
    assert 0 < cache.size <= 500_000 < made


def test_every_icon_shows_something_of_its_own():
    scenario = draft()
    rules = rules_for(scenario)
    groups = [
        [icons.terrain_icon(rules, name) for name in (*rules.terrain, "void", "unheard-of")],
        [icons.obstacle_icon(rules, name) for name in rules.obstacles],
        [icons.path_icon(rules, name) for name in rules.paths],
        [icons.edge_icon(rules, name) for name in rules.edges],
        [icons.badge_icon(rules, name) for name in rules.badges],
        [
            icons.unit_icon(scenario, rules, Troops(type=t), s)
            for t in rules.units
            for s in ("allies", "axis")
        ],
        [icons.medal_icon(kind) for kind in ("temporary", "permanent", "majority", "exit", "sudden-death")],
        [icons.die_icon(face) for face in (*set(rules.die), *"1234567", "sabre", "blank")],
        [icons.tool_icon(name) for name in icons.TOOL_ICONS],
        [icons.zone_icon("drop"), icons.zone_icon("exit"), icons.label_icon(), icons.app_icon()],
    ]
    for group in groups:
        images = [icon.pixmap(QSize(32, 32), 2.0).toImage() for icon in group]
        assert all(image.rect() == QRect(0, 0, 64, 64) and inked(image).isValid() for image in images)
        assert len({pixels(image) for image in images}) == len(group)


def test_tool_icons_follow_the_theme(qapp):
    icon, before = icons.tool_icon("stop"), qapp.palette()
    try:
        for text in ("white", "black"):
            palette = QPalette(before)
            palette.setColor(QPalette.ColorRole.WindowText, text)
            qapp.setPalette(palette)
            assert icon.pixmap(24, 24).toImage().pixelColor(12, 12) == QColor(text)
    finally:
        qapp.setPalette(before)


def test_types_that_share_a_look_are_told_apart():
    types = {"rifles": {"extends": "infantry", "name": "Light infantry"}, "tank": {"extends": "armor"}}
    scenario = draft(rules={"units": types})
    rules = rules_for(scenario)
    found = {kind: counters.counter_of(scenario, rules, Troops(type=kind), "axis") for kind in rules.units}
    assert [found[kind].kind for kind in ("infantry", "armor", "artillery", "rifles")] == [
        "",
        "",
        "",
        "Light",
    ]
    assert len({pixels(picture_of(counters.stack([counter]))) for counter in found.values()}) == len(found)


def test_each_kind_of_zone_has_its_own_look():
    kinds = get_args(ZoneKind)
    assert len({pixels(picture_of([markers.zone_sprite(kind, 0)])) for kind in kinds}) == len(kinds)


def test_a_place_name_lies_in_its_hex_or_points_to_it():
    def picture(**pieces):
        scenario = draft(labels=[{"at": "C3", "text": "Caen"}], **pieces)
        return picture_of(sprites_at(scenario, "C3", Depth.PLACE_NAME))

    def inked_across(image, y):
        return sum(colour_at(image, QPointF(x, y)).alpha() > 100 for x in range(-60, 60))

    free, pushed = picture(), picture(units=[{"at": "C3", "side": "axis", "type": "armor"}])
    assert inked_across(free, 8) > 30 and not any(inked_across(free, y) for y in range(25, 70))
    assert not any(inked_across(pushed, y) for y in range(20))
    assert 0 < inked_across(pushed, 28) < 12 and inked_across(pushed, 40) > 40
