"""Every module here is held to the format by `support.vassal.Module`, as it is opened."""

# ruff: noqa: RUF001 - full-width characters are what a module should have

import base64
import io
import json
import math
import zipfile
from collections import Counter
from dataclasses import replace

import pytest
from PIL import Image, PngImagePlugin

from hexwright.api import from_data, load, save
from hexwright.editor.export.publish.options import Options
from hexwright.editor.export.vassal import commands, traits
from hexwright.editor.export.vassal.images import Image as Picture
from hexwright.editor.export.vassal.module import module_of
from hexwright.editor.window.exporting import running_exports
from support.commands import run
from support.vassal import Module, split
from support.window import wait_until

SIDES = [
    {"id": "allies", "name": "Allies", "seat": "bottom", "cards": 6, "medals": 5},
    {"id": "axis", "name": "Axis", "seat": "top", "cards": 3, "medals": 4},
]
AWKWARD = [
    "a;b/c,d & <b>é</b>",
    "'quoted'",
    "trail\\",
    "{1+1}",
    "$PlayerSide$",
    "!<i>x</i>",
    "\\tab\there &lt;",
]


def scenario(size="5x4", **keys):
    return from_data({"text": {"en": {"title": "Ford"}}, "board": {"size": size}, "sides": SIDES} | keys)


def module(made):
    return Module(module_of(made, Options()))


def unit(at, side="allies", kind="infantry", **keys):
    return {"at": at, "side": side, "type": kind, **keys}


def units(opened):
    return dict(opened.on_map("Units", "Leaders"))


def picture(colour):
    notes, content = PngImagePlugin.PngInfo(), io.BytesIO()
    notes.add_text("Author", "PRIVATE")
    Image.new("RGB", (40, 40), colour).save(content, "png", pnginfo=notes)
    return content.getvalue()


def has_colour(opened, name, colour):
    return (*colour, 255) in {each for _, each in opened.picture(name).convert("RGBA").getcolors(1 << 20)}


@pytest.fixture(scope="module")
def cards(qapp):
    return module(
        scenario(
            "standard",
            units=[
                unit("A1", "axis", "artillery"),
                unit("L8", name="2nd Rangers", figures=3),
                unit("M9", kind="armor"),
            ],
            obstacles=[{"at": "A1", "type": "sandbag"}, {"at": "C2", "type": "wire"}],
            medals=[{"at": "G5", "side": "allies", "name": "the ford"}, {"at": "G5", "side": "axis"}],
            reinforcements=[
                {"id": "relief", "side": "axis", "arrives": "roll", "units": ["armor", "infantry"]}
            ],
            text={"en": {"title": "Ford", "background": "A **hard** day."}},
        )
    )


def test_a_piece_is_written_as_vassal_writes_it():
    own = [traits.delete(commands.REMOVE), traits.mark("Units")]
    assert traits.Piece("1/7 Rifles; A", Picture("inf.png", 2, 2), own).text(7) == (
        "+/null/delete;Remove;68,130;\tmark;Level\\\tpiece;;;inf.png;1\\/7 Rifles\\; A/\tUnits\\\tnull;0;0;7;0"
    )


def test_units_are_set_up_with_their_strength(cards):
    found = {at: (piece.name, piece.layer("Strength")) for at, piece in units(cards).items()}
    assert found == {"A1": ("Artillery", (2, 2)), "L8": ("2nd Rangers", (3, 4)), "M9": ("Armor", (3, 3))}
    assert len(set(split(",", units(cards)["L8"].of("emb2")[0]["IMAGES"]))) == 4
    assert [piece.name for piece in cards.waiting] == ["Armor", "Infantry"]
    assert {"Allies: Infantry", "Axis: Artillery", "Wire"} <= set(cards.spares)


def test_obstacles_can_be_removed_and_medals_taken(cards):
    assert [(at, bool(piece.of("delete"))) for at, piece in cards.on_map("Works")] == [
        ("A1", True),
        ("C2", True),
    ]
    (_, ours), (_, theirs) = cards.on_map("Medals")
    assert (ours.name, ours.layer("Holder")) == ("the ford", (2, 3))
    assert ours.of("emb2")[0]["DY"] != theirs.of("emb2")[0]["DY"]
    assert cards.values == {"MedalsA": 0, "MedalsB": 0, "Track1A": 1}
    assert cards.all("DoActionButton")[0].get("text") == "Medals: Allies $MedalsA$ of 5 · Axis $MedalsB$ of 4"


def test_the_deck_is_dealt_into_private_hands(cards):
    deck = Counter(card.name for card in cards.piles["Deck"])
    assert (deck.total(), deck["Ambush"], cards.piles["Discards"]) == (60, 1, [])
    assert cards.dealt == {("Deck", "Allies"): 6, ("Deck", "Axis"): 3}
    assert [(hand.get("side"), hand.get("visible")) for hand in cards.hands.values()] == [
        ("Allies,Solitaire", "false"),
        ("Axis,Solitaire", "false"),
    ]


def test_the_dice_are_those_that_the_rules_roll(cards):
    assert sorted(cards.dice["Battle dice ×3"][2]) == [
        "armor",
        "flag",
        "grenade",
        "infantry",
        "infantry",
        "star",
    ]
    assert cards.dice["d6 ×1"] == [[*"123456"]]


def test_the_briefing_has_the_story_the_rules_and_the_cards(cards):
    text = cards.pages["briefing.html"].text
    assert all(
        words in text for words in ("A hard day.", "2nd Rangers", "Wire", "Ambush", "6 cards at the start")
    )


@pytest.mark.parametrize(
    ("columns", "rows", "first_row", "voids"),
    [(13, 9, "long", ()), (3, 4, "short", ()), (28, 2, "long", ()), (2, 3, "long", ("B1",))],
)
def test_each_hex_snaps_to_its_own_name_and_place(qapp, columns, rows, first_row, voids):
    """Every other hex of the picture is painted as a lake, so the grid is held to the picture too."""
    letters = [*"ABCDEFGHIJKLMNOPQRSTUVWXYZ", "AA", "AB"]
    short = [(row + (first_row == "short")) % 2 for row in range(rows)]
    places = {
        f"{letters[n]}{row + 1}": (2 * n + short[row], row)
        for row in range(rows)
        for n in range(columns - short[row])
    }
    ground = {name: "v" if name in voids else "x."[(x // 2 + y) % 2] for name, (x, y) in places.items()}
    lines = [" ".join(ground[name] for name in places if places[name][1] == row) for row in range(rows)]
    red = f"data:image/png;base64,{base64.b64encode(picture('red')).decode()}"
    names = [name for name in places if name not in voids]
    opened = module(
        scenario(
            board={"size": f"{columns}x{rows}", "first_row": first_row},
            map={"legend": {"x": "red", "v": "void"}, "rows": lines},
            units=[unit(name, name=name) for name in (*names[:2], *names[-2:])],
            rules={"command": "command-points", "terrain": {"red": {"look": red}}},
        )
    )
    assert list(opened.points) == names
    assert all(opened.location(piece.at)[0] == piece.name for piece in units(opened).values())
    assert len(units(opened)) == 4
    board, (left, top) = opened.board.convert("RGB"), opened.points["A1"]
    for name in names:
        x, y = left + (places[name][0] - short[0]) * 60.19, top + places[name][1] * 104.25
        assert math.dist(opened.points[name], (x, y)) < 2
        for turn in range(6):
            near = round(x + 52 * math.cos(turn * math.pi / 3)), round(y + 52 * math.sin(turn * math.pi / 3))
            assert opened.location(near)[0] == name
            r, g, _ = board.getpixel(near)
            assert (r > 2 * g) == (ground[name] == "x"), name


def test_a_designers_own_cards_decks_dice_counters_and_markers(qapp):
    blue = f"data:image/png;base64,{base64.b64encode(picture('blue')).decode()}"
    rules = {
        "cards": {
            "rally": {"count": 3, "units": 2},
            "spy": {"deck": "tricks", "count": 5, "when": "turn-starts"},
        },
        "decks": {"tricks": {"hand": 2, "side": "axis"}},
        "dice": {"luck": {"faces": ["good", "bad", "bad"]}, "chits": {"faces": [1, 1, 2], "bag": True}},
        "faces": {"good": {"look": blue}},
        "counters": {
            "fuel": {"per": "side", "start": 7},
            "plan": {"per": "side", "seen_by": "owner", "max": 3},
        },
        "tables": {"omens": {"dice": 2, "die": 10, "rows": [{"roll": "2+"}]}},
    }
    variants = ["hidden-mines", "event-deck", "bidding", {"use": "teams", "with": {"bottom": 2, "top": 1}}]
    opened = module(scenario(rules=rules, variants=variants))
    ours = "Allies – left and centre"
    assert opened.sides == [ours, "Allies – right", "Axis", "Solitaire"]
    assert opened.hands["Hand 1"].get("side") == f"{ours},Allies – right,Solitaire"
    assert opened.dealt == {("Deck", ours): 6, ("Deck", "Axis"): 3, ("Deck 2", "Axis"): 2}
    assert [len(opened.piles[name]) for name in ("Deck", "Deck 2", "Deck 3", "Deck 4")] == [63, 5, 8, 3]
    assert opened.dice["Luck ×1"] == [["Good", "bad", "bad"]] and len(opened.dice["d10 ×2"][1]) == 10
    assert has_colour(
        opened,
        next(f.get("icon") for f in opened.all("SpecialDieFace") if f.get("text") == "Good"),
        (0, 0, 255),
    )
    assert [*opened.values.values()].count(7) == 2
    assert [(piece.name, piece.masked_by) for piece in opened.waiting] == [("Plan", ours), ("Plan", "Axis")]
    live, dummy = (opened.spares[f"{kind} mines (Axis)"] for kind in ("Live", "Dummy"))
    assert live.drawn_for(ours) == dummy.drawn_for(ours) and live.drawn_for("Axis") != dummy.drawn_for("Axis")


def test_concealed_units_start_masked_and_nothing_tells_what_they_are(qapp):
    hidden = {"squad": {"concealed": True}}
    opened = module(
        scenario(
            ruleset="squad-battles",
            units=[
                unit("A1", "axis", "tiger", name="Ambusher", **hidden),
                unit("B1", "axis", "squad", squad={"concealed": True, "figures": ["officer", "mortar"]}),
                unit("C3", kind="squad", squad={"shaken": 1}),
            ],
            reinforcements=[
                {"id": "late", "side": "allies", "units": [{"type": "squad", "name": "Scouts", **hidden}]}
            ],
        )
    )
    tank, squad, seen = (units(opened)[at] for at in ("A1", "B1", "C3"))
    assert [each.masked_by for each in (tank, squad, seen, *opened.waiting)] == [
        "Axis",
        "Axis",
        None,
        "Allies",
    ]
    assert tank.drawn_for("Allies") == squad.drawn_for("Allies") and tank.drawn_for(
        "Axis"
    ) != squad.drawn_for("Axis")
    assert (squad.layer("Strength"), seen.layer("Suppression"), tank.layer("Damage")) == (
        (3, 4),
        (2, 3),
        (1, 3),
    )
    assert "pieceName" not in opened.map.get("moveWithinFormat") + opened.map.get("createFormat")
    assert not any(name in opened.pages["briefing.html"].text for name in ("Ambusher", "Scouts"))
    assert "Battle dice ×1" not in opened.dice and len(opened.dice["d6 ×10"]) == 10


def test_command_points_have_generals_and_pools_and_no_cards(qapp):
    opened = module(load("aldermill-ridge"))
    assert not opened.piles and not opened.hands
    assert [piece.name for _, piece in opened.on_map("Markers")] == ["General", "General"]
    assert sorted(opened.values[name] for name in ("Track2A", "Track2B")) == [5, 8]


def test_an_event_has_seats_lots_and_squads_to_roll(qapp):
    opened = module(
        scenario("8x6", ruleset="squad-battles", variants=[{"use": "round-robin", "with": {"seats": 3}}])
    )
    seats = ["Seat 1", "Seat 2", "Seat 3"]
    assert opened.sides == ["Allies", "Axis", *seats, "Solitaire"]
    assert [lot.name for lot in opened.piles["Deck"]] == [piece.name for piece in opened.waiting] == seats
    assert {"Allies: Seat 3", "Officer"} <= set(opened.spares) and "d12 ×1" in opened.dice


def test_a_designers_text_stays_text(qapp):
    """The reader fails on anything that VASSAL would run, look up or take for HTML."""
    words = " ".join(AWKWARD[::-1])
    named = {"name": "{$x$<html>\\}"}
    opened = module(
        scenario(
            text={"en": {"title": words, "subtitle": words, "background": f'{words} <img src="map.png">'}},
            sides=[side | {"name": "!<b>, $x$\\"} for side in SIDES],
            units=[unit(f"{'ABCD'[n % 4]}{n // 4 + 1}", name=name) for n, name in enumerate(AWKWARD)],
            medals=[{"at": "C3", **named}],
            obstacles=[{"at": "C3", "type": "wire"}],
            rules={
                "cards": {"ambush": named, "spy": {"deck": "tricks", **named}},
                "counters": {
                    "fuel": {"labels": AWKWARD, **named},
                    "wear": {"per": "unit", "max": 6, "labels": AWKWARD},
                },
                **{
                    table: {key: named}
                    for table, key in (("decks", "tricks"), ("faces", "flag"), ("obstacles", "wire"))
                },
                "dice": {"luck": {"faces": ["flag"], **named}},
                "markers": {"fog": named},
            },
        )
    )
    assert [piece.name for piece in units(opened).values()] == [
        *(
            "a;b/c,d & ＜b＞é＜/b＞",
            "'quoted'",
            "trail＼",
            "｛1+1｝",
            "＄PlayerSide＄",
            "！＜i＞x＜/i＞",
            "＼tab here ＆lt;",
        )
    ]
    assert opened.sides[1] == f"{opened.sides[0]} 2"
    assert (
        "$PlayerSide$ {1+1} trail\\ 'quoted' a;b/c,d & <b>é</b> <img src=\"map.png\">"
        in opened.pages["briefing.html"].text
    )


def test_a_leader_lies_beside_his_unit(qapp):
    both = [unit("B2", kind="auxilia"), unit("B2", kind="leader")]
    opened = module(scenario(ruleset="ancients", units=both, rules={"command": "command-points"}))
    (_, troops), (at, leader) = opened.on_map("Units", "Leaders")
    assert (at, troops.level, leader.level) == ("B2", "Units", "Leaders")
    assert max(leader.drawn_for(None)[-1][1:]) < -30
    assert "swords" in [face.lower() for face in opened.dice["Battle dice ×1"][0]]


def test_overlord_has_a_hand_for_each_player(qapp):
    opened = module(scenario(board={"size": "26x2", "sections": [7, 17, 25, 33, 43]}, ruleset="overlord"))
    assert [hand.get("side") for hand in opened.hands.values()] == [
        f"{seat},{seat.split()[0]},Solitaire" for seat in opened.sides[:8]
    ]
    assert sorted(opened.dealt.values()) == [3, 6] and len(opened.piles["Deck"][0].of("sendto")) == 9


def test_an_art_set_is_used_and_a_bad_picture_in_it_is_named(tmp_path):
    (tmp_path / "blue.png").write_bytes(picture("blue"))
    (tmp_path / "torn.png").write_bytes(picture("red")[:60])
    shown = [
        ("units", "infantry"),
        ("cards", "ambush"),
        ("cards", "back"),
        ("faces", "flag"),
        ("obstacles", "wire"),
    ]
    pictures = [{"file": "blue.png", "of": table, "type": kind} for table, kind in shown]
    pictures.append({"file": "torn.png", "of": "units", "type": "armor"})
    (tmp_path / "art.yaml").write_text(json.dumps({"kind": "art-set", "name": "Mine", "pictures": pictures}))
    made = scenario(
        units=[unit("A1"), unit("B1", kind="armor")], obstacles=[{"at": "C1", "type": "wire"}], art="art.yaml"
    )
    save(replace(made, folder=str(tmp_path)), source := tmp_path / "ford.yaml")
    result = run("convert", source, out := tmp_path / "ford.vmod")
    assert "torn.png" in result.stderr
    opened = Module(out.read_bytes())
    ambush = next(card for card in opened.piles["Deck"] if card.name == "Ambush")
    flag = next(face for face in opened.all("SpecialDieFace") if face.get("text") == "flag")
    names = [
        ambush.image,
        ambush.of("obs")[0]["BACKIMAGE"],
        flag.get("icon"),
        *(each.image for each in opened.placed),
    ]
    assert [has_colour(opened, name, (0, 0, 255)) for name in names] == [True] * 5 + [False]


def test_a_broken_draft_loses_no_unit(qapp):
    broken = [unit("A1", kind="dragon"), unit("B1", "nobody"), unit("Z40"), unit("A2", figures=9)]
    opened = module(
        scenario(units=broken, sides=SIDES[:1], obstacles=[{"at": "Z9", "type": "moat"}], ruleset="none")
    )
    assert (list(units(opened)), len(opened.waiting)) == (["A1", "B1", "A2"], 1)


def test_the_command_and_the_file_menu_give_the_same_bytes_and_nothing_private(open_window, tmp_path):
    (tmp_path / "PRIVATE.png").write_bytes(picture("green"))
    look = f"data:image/png;base64,{base64.b64encode(picture('blue')).decode()}"
    made = scenario(
        units=[unit("A1")], rules={"units": {"infantry": {"look": look}}}, tracing={"picture": "PRIVATE.png"}
    )
    save(replace(made, folder=str(tmp_path)), source := tmp_path / "ford.yaml")
    run("convert", source, first := tmp_path / "one.vmod")
    editor = open_window(source)
    with editor.answering(second := tmp_path / "two.vmod"):
        editor.run("export-vassal")
    wait_until(lambda: not running_exports(editor.window))
    assert first.read_bytes() == second.read_bytes()
    opened = Module(first.read_bytes())
    assert has_colour(opened, units(opened)["A1"].image, (0, 0, 255))
    assert not any(
        secret in data for data in opened.files.values() for secret in (b"PRIVATE", tmp_path.name.encode())
    )


def test_too_many_pieces_are_refused(tmp_path):
    save(
        scenario(rules={"cards": {f"card-{n}": {"count": 99} for n in range(202)}}),
        source := tmp_path / "a.yaml",
    )
    assert "has 20,058 units, obstacles" in run("convert", source, tmp_path / "a.vmod", status=(1, 2)).output


def test_another_kind_of_zip_is_not_written_over(tmp_path):
    with zipfile.ZipFile(path := tmp_path / "photos.vmod", "w") as archive:
        archive.writestr("holiday.txt", "")
    assert "a VASSAL module is not written over it" in run("convert", "trebia", path, status=(1, 2)).output
