from statistics import mode

import pytest

from hexwright.editor.export.publish import content, maps, pages
from hexwright.editor.export.publish.options import Options
from hexwright.editor.export.publish.sheet import sheet
from hexwright.editor.export.publish.subject import Subject
from hexwright.schema.base.problems import HexwrightError
from hexwright.schema.catalog import library
from hexwright.schema.model.scenario import Scenario
from hexwright.schema.opening import open_scenario
from support.printing import Pdf, ink_in

A4 = Options(paper="a4", layout="full")


def assert_within_margins(pdf):
    for number in range(len(pdf)):
        width, height = pdf.size(number)
        lefts, tops, rights, bottoms = zip(*pdf.words(number), strict=True)
        assert min(min(lefts), min(tops), width - max(rights), height - max(bottoms)) > 8


def test_a_sheet_tells_all_in_vectors(skirmish):
    words = {"title": "Mill", "background": "It was\nraining.", "victory": "Hold on.", "notes": "Short."}
    scenario = skirmish(
        ". F F",
        text={"en": words},
        about={"author": "Ann", "licence": "CC0", "date": "1944-06-06"},
        labels=[{"at": "B3", "text": "Oakwood"}],
        obstacles=[{"at": "D1", "type": "wire"}],
        medals=[{"at": "B1", "side": "allies", "name": "the wood"}],
        reinforcements=[{"id": "Guns", "side": "axis", "turn": 3, "units": ["artillery"]}],
    )
    pdf = Pdf(sheet(scenario, A4))
    for expected in (
        "6 JUNE 1944",
        "It was raining.",
        "2 × Armor C3, E3",
        "Arrives on turn 3",
        "The wood (B1)",
        "Tiles: Forest × 2.",
        "Obstacles: Wire × 1.",
        "Figures, Allies: Armor × 6.",
        "Figures, Axis: Infantry × 4, Artillery × 2.",
        "Design: Ann · Licence: CC0",
    ):
        assert expected in pdf.text
    assert pdf.text.count("Oakwood") == 1
    assert pdf.document.get_metadata_dict()["Title"] == "Mill"
    assert not any(pdf.pictures(number) for number in range(len(pdf)))


def test_the_rules_are_those_in_force_and_in_use(skirmish):
    changes = {"units": {"armor": {"move": 5, "move_and_battle": 5}}, "cards": {"barrage": {"dice": 7}}}
    text = Pdf(sheet(skirmish(rules=changes, variants=["weather"]), A4)).text
    assert "moves 5 and battles" in text
    assert "Roll 7 dice at any enemy unit" in text
    # Two dice make 2 to 7 in 21 ways of 36.
    assert "2–7 Clear. Set Weather to clear. 58%" in text
    assert "The command deck has 60 cards" in text
    assert not [
        unused for unused in ("Hedgerow", "needs no sight", "Bunker", "Order 2 units") if unused in text
    ]


@pytest.mark.parametrize(("paper", "size"), [("a4", (210, 297)), ("letter", (216, 279))])
def test_long_text_flows_on_and_none_is_lost_or_cropped(skirmish, paper, size):
    numbers = [f"w{number}x" for number in range(1500)]
    words = {
        "title": "Long title " * 40,
        "subtitle": "W" * 300,
        "background": " ".join(numbers),
        "setup": "M" * 400,
    }
    pdf = Pdf(
        sheet(
            skirmish(text={"en": words}, labels=[{"at": "A1", "text": "W" * 20}]),
            Options(paper, layout="full"),
        )
    )
    assert len(pdf) > 2
    assert pdf.size() == size
    assert [word for word in pdf.text.split() if word[0] == "w" and word[-1] == "x"] == numbers
    assert pdf.texts[-1].endswith(f"{len(pdf)} / {len(pdf)}")
    assert_within_margins(pdf)


def test_endless_text_is_refused(skirmish, monkeypatch):
    monkeypatch.setattr(pages, "MAX_PAGES", 2)
    with pytest.raises(HexwrightError, match="limit of 2 pages"):
        sheet(skirmish(text={"en": {"background": "word " * 5000}}), A4)


def test_letters_and_markup_stay_as_typed(skirmish):
    title, prose = "Sainte-Mère-Église <b>Прохоровка</b>", "Größe &amp; <img src=x> officiel, Łódź"
    text = Pdf(sheet(skirmish(text={"en": {"title": title, "background": f"{prose}\x00\x1b"}}), A4)).text
    assert title in text
    assert prose in text


def test_another_language_falls_back_only_where_it_must(skirmish):
    english = {"title": "The Mill", "background": "Rain.", "special_rules": "No tanks."}
    scenario = skirmish(text={"en": english, "fr": {"title": "Le Moulin", "background": "Pluie."}})
    text = Pdf(sheet(scenario, Options(language="FR-ca"))).text
    assert "CONTEXTE HISTORIQUE Pluie." in text
    assert "RÈGLES SPÉCIALES No tanks." in text
    assert "Rain." not in text
    assert "The Mill" not in text


def test_saving_ink_halves_it_and_tells_like_sides_apart_in_grey(skirmish):
    sides = [{"id": "allies", "colour": "#2f4f8f"}, {"id": "axis", "seat": "top", "colour": "#9c2f2a"}]
    usual, sparing = (Pdf(sheet(skirmish(sides=sides), Options("a4", save_ink=on))) for on in (False, True))
    assert ink_in(sparing.grey()) < 0.55 * ink_in(usual.grey())
    image = sparing.grey(pixels_per_mm=3)

    def counter(label):
        """The commonest shade at a hex's middle, which is 9.3 mm below its label here."""
        x, y = sparing.place_of(label, 0)
        middle = image.copy(round(3 * (x - 5.5)), round(3 * (y + 3.8)), 33, 33)
        return mode(middle.pixelColor(x, y).lightness() for x in range(33) for y in range(33))

    assert counter("A1") - counter("C3") > 100


def test_a_wide_board_turns_the_paper_and_a_fine_one_is_given_again_larger(skirmish):
    assert {page.paper.wide for page in sheet(skirmish(size="24x2"), A4).pages} == {True}
    printout = sheet(skirmish(size="36x3"), A4)
    pdf = Pdf(printout._replace(pages=printout.pages[-2:]))
    assert pdf.place_of("B2", 0)[0] - pdf.place_of("A2", 0)[0] == pytest.approx(10.5, abs=0.1)
    assert pdf.place_of("AJ1", 1)
    assert all(page.paper.wide for page in sheet(skirmish(size="36x3", units=[]), A4).pages)


def test_a_huge_map_is_one_picture(skirmish, monkeypatch):
    monkeypatch.setattr(maps, "MOST_VECTOR_HEXES", 10)
    monkeypatch.setattr(maps, "_PICTURE_WIDTH", 300)
    assert len(Pdf(sheet(skirmish(), A4)).pictures(0)) == 1


def test_a_side_sees_only_what_it_knows(ambush):
    secrets = ["Panther", "Rudi", "Mortar", "Tiger", "The trap"]
    everyone, allies, axis = (
        Pdf(sheet(ambush, Options(side=side, layout="full"))).text for side in ("", "Allies", "axis")
    )
    assert [word for word in secrets if word in everyone] == secrets
    assert [word for word in secrets if word in allies] == []
    for known in (
        "2 × Concealed unit A1, C1",
        "1 × Concealed unit",
        "SdKfz 251",
        "Matilda",
        "one side only: Allies",
    ):
        assert known in allies
    assert "Panther" in axis
    assert "Matilda" not in axis
    with pytest.raises(HexwrightError, match=r"no side called “red”\. Its sides are allies and axis"):
        sheet(ambush, Options(side="red"))


def test_a_broken_draft_still_has_a_sheet(skirmish):
    units = [
        {"at": "Z99", "side": "nobody", "type": "dragon", "badge": "x"},
        {"at": "A1", "side": "axis", "type": "?"},
    ]
    broken = skirmish(
        "Q X",
        legend={"Q": "quagmire", "X": "void"},
        ruleset="gone",
        units=units,
        medals=[{"side": "x"}],
        paths=[{"type": "x", "route": "A1 B1"}],
    )
    assert "Skirmish" in Pdf(sheet(broken, Options(side="allies"))).text
    factions = {"americans": {"table": "gone", "unit": "dragon", "supply": "loop"}}
    rows = [{"roll": "1-6", "gives": {"table": "loop", "figures": ["x"], "unit": "y", "badge": "z"}}]
    event = {"command": "drawn-order", "factions": factions, "tables": {"loop": {"rows": rows}}}
    assert "Roll on the table Loop" in Pdf(sheet(skirmish(ruleset="squad-battles", rules=event), A4)).text
    assert "Untitled" in Pdf(sheet(Scenario(), A4)).text


@pytest.mark.parametrize("name", library.files_of("scenario"))
def test_every_bundled_scenario_has_its_rules_told(qapp, name):
    subject = Subject(open_scenario(name).scenario, A4)
    told = " ".join(str(part) for block in content.sections(subject) for part in block)
    for part in (subject.setup.command, subject.setup.combat, subject.setup.victory):
        # Command points' events are told in a table.
        assert [words for words in part.sentences() if words not in told and words[:6] != "Event "] == []


def test_the_tiles_of_a_river_are_counted_and_house_rules_use_names(skirmish):
    trigger = {"when": "turn-ends", "side": "axis", "do": [{"say": "axis"}, {"bring_on": "late-guns"}]}
    scenario = skirmish(
        "R R",
        legend={"R": "river"},
        paths=[{"type": "river", "route": "A1 B1"}],
        sides=[{"id": "allies"}, {"id": "axis", "name": "Finns", "seat": "top"}],
        reinforcements=[{"id": "late-guns", "name": "3rd Battery", "side": "axis", "arrives": "called"}],
        rules={"triggers": {"call": trigger}},
    )
    told = {
        block.lead: block.text for block in content.sections(Subject(scenario, A4)) if hasattr(block, "lead")
    }
    assert told["Tiles:"].split() == ["River", "×", "2."]
    assert told["Call."] == "When Finns' turn ends: announce: “axis”. Then the group 3rd Battery arrives."


def test_the_sheet_names_a_badges_wearer_and_spells_out_the_events(skirmish):
    units = [{"at": "A1", "side": "allies", "type": "armor", "badge": "elite-armor"}]
    text = Pdf(sheet(skirmish(units=units, variants=["command-points"]), A4)).text
    assert "Armor (Elite armor)" in text
    # 12 base widths, at 2 to a hex.
    assert "Give 2 groups within 6 hexes of the general an order to march or rally, at no cost." in text


def test_a_real_file_in_german(qapp, shared_data):
    scenario = open_scenario(shared_data / "m44-editor-saved" / "pegasus-bridge.m44").scenario
    pdf = Pdf(sheet(scenario, Options("a4", "de")))
    assert "6. JUNI 1944 Pegasusbrücke" in pdf.text
    assert_within_margins(pdf)


def test_names_grow_on_a_fine_map(skirmish):
    def height(size):
        """Of a name's first letter, in hexes."""
        pdf = Pdf(sheet(skirmish(".", size=size, labels=[{"at": "C1", "text": "Étang"}]), A4))
        text = pdf.pages[0].get_textpage()
        _, bottom, _, top = text.get_charbox(text.search("É", match_case=True).get_next()[0])
        return (top - bottom) / (pdf.place_of("F2", 0)[0] - pdf.place_of("E2", 0)[0])

    assert height("30x2") / height("8x2") == pytest.approx(1.5, abs=0.1)


def test_the_numbered_units_of_a_formation_share_an_entry(skirmish):
    names = {
        "C3": "1/Buffs",
        "A3": "2/Buffs",
        "B3": "3/Buffs",
        "A4": "1/Rifles",
        "B4": "3/Rifles",
        "C4": "2/Guards",
    }
    units = [{"at": at, "side": "allies", "type": "infantry", "name": name} for at, name in names.items()]
    text = Pdf(sheet(skirmish(units=units), A4)).text.replace("/ ", "/")
    for entry in ("3 × Infantry “1–3/Buffs” C3, A3, B3", "“1, 3/Rifles” A4, B4", "“2/Guards” C4"):
        assert entry in text
