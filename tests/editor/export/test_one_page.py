from dataclasses import replace

import pytest
from PIL import Image

from hexwright.editor.export.publish.collection import Collection, Entry
from hexwright.editor.export.publish.legend import legend
from hexwright.editor.export.publish.options import Options
from hexwright.editor.export.publish.sheet import sheet
from hexwright.editor.export.publish.subject import Subject
from hexwright.editor.export.publish.web import web_page
from hexwright.schema.opening import open_scenario, save_scenario
from support.commands import run
from support.printing import Pdf

A4 = Options("a4")


def prose(letter, length):
    """Different words, in paragraphs."""
    words = [f"{letter}ord{number:03}x" for number in range(length // 9 + 1)]
    return words, "\n\n".join(" ".join(words[at : at + 50]) for at in range(0, len(words), 50))


def letters(pdf, words):
    """The size in points, and the font's name, of the first of some words."""
    text = pdf.pages[0].get_textpage()
    shape = text.get_textobj(text.search(words).get_next()[0])
    return shape.get_font_size() * abs(shape.get_matrix().d), shape.get_font().get_base_name()


@pytest.mark.parametrize(("name", "paper"), [("sword-beach", "letter"), ("trebia", "a4")])
def test_a_standard_board_and_its_text_fit_one_page(qapp, name, paper):
    scenario, (history, background), (rules, special) = (
        open_scenario(name).scenario,
        prose("w", 2000),
        prose("l", 1000),
    )
    text = {"en": replace(scenario.briefing, background=background, special_rules=special)}
    printout = sheet(replace(scenario, text=text), Options(paper))
    pdf = Pdf(printout)
    assert (len(pdf), printout.warnings) == (1, ())
    assert [word for word in pdf.text.split() if word[1:4] == "ord" and word[-1] == "x"] == history + rules
    assert letters(pdf, history[0])[0] > 7


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({}, "Allies bottom of the map 6 cards 3 medals to win Moves first"),
        ({}, "Axis top of the map 2 cards 4 medals to win 2 cards at the start, drawing 2 after turn 1."),
        ({"variants": ["command-points"]}, "Allies bottom of the map 8 command points 3 medals to win"),
        ({"ruleset": "squad-battles", "units": []}, "Axis top of the map 5 actions a turn"),
    ],
)
def test_a_sides_box_tells_how_it_starts(skirmish, changes, expected):
    axis = {
        "id": "axis",
        "seat": "top",
        "cards": 2,
        "draws": [2],
        "medals": 4,
        "headquarters": {"actions": 5},
    }
    scenario = skirmish(sides=[{"id": "allies", "cards": 6, "medals": 3}, axis], first="allies", **changes)
    assert expected in Pdf(sheet(scenario, A4)).text


def test_what_differs_from_the_ruleset_is_told(skirmish):
    own = {"terrain": {"bog": {"name": "Peat bog", "look": "forest", "blocks_sight": True}}}
    units = [{"at": "A1", "side": "allies", "type": "infantry", "badge": "special-forces"}]
    design = {"sections": ["tiles", "sides", "special", "generated"]}
    scenario = skirmish(
        ". B", legend={"B": "bog"}, rules=own, variants=["weather"], units=units, sheet=design
    )
    text = Pdf(sheet(scenario, A4)).text
    assert text.index("Special forces. ") < text.index("Axis top") < text.index("Peat bog. Blocks sight.")
    assert "2–7: Clear" in text
    assert "The battle die" not in text


def test_tiles_are_counted_by_their_shapes(skirmish):
    # Along the top row, and then a turn of 60 degrees down to the right.
    scenario = skirmish(".", size="6x4", units=[], paths=[{"type": "road", "route": "W A1 B1 C1 C2 D3"}])
    roads = [item for item in legend(Subject(scenario, A4)) if item.name == "Road"]
    assert [item.text.split() for item in roads] == [
        ["straight", "×", "3"],
        ["curve", "×", "1"],
        ["end", "×", "1"],
    ]
    pictures = [item.icon.pixmap(40, 40).toImage() for item in roads]
    assert pictures[0] != pictures[1] != pictures[2]


@pytest.mark.parametrize("layout", ["one-page", "full"])
def test_reinforcements_are_in_order_of_arrival(skirmish, layout):
    groups = [
        {"id": "Last", "side": "allies", "arrives": "called"},
        {"id": "Fourth", "side": "allies", "turn": 10},
        {"id": "Third", "side": "axis", "turn": 3, "arrives": "roll"},
        {"id": "Second", "side": "allies", "turn": 2},
        {"id": "Earliest", "side": "axis", "arrives": "paradrop"},
    ]
    scenario = skirmish(
        reinforcements=[group | {"name": group["id"], "units": ["infantry"]} for group in groups]
    )
    words, names = (
        Pdf(sheet(scenario, Options(layout=layout))).text.split(),
        [group["id"] for group in groups],
    )
    assert [word for word in words if word in names] == names[::-1]


def test_text_that_does_not_fit_says_so_and_runs_on(skirmish):
    words, background = prose("w", 8900)
    printout = sheet(skirmish(text={"en": {"title": "Mill", "background": background}}), A4)
    pdf = Pdf(printout)
    assert [word for word in pdf.text.split() if word[1:4] == "ord" and word[-1] == "x"] == words
    assert "Moves first" in pdf.texts[0]
    assert "Continued on the next page" in pdf.texts[0]
    assert printout.warnings[0].startswith("Mill does not fit one page")
    assert letters(pdf, words[0])[0] > 7.5


def test_a_sides_own_page_keeps_the_secrets(ambush):
    text = Pdf(sheet(ambush, Options(side="allies"))).text
    assert "Matilda" in text
    assert [word for word in ("Panther", "Rudi", "Mortar", "Tiger", "The trap") if word in text] == []


def test_the_designers_choices_are_saved_and_followed(skirmish, tmp_path):
    camera = Image.Exif()
    camera[0x010F], camera[0x0112] = "SecretCam", 6
    Image.new("RGB", (90, 60), "red").save(tmp_path / "ridge.jpg", exif=camera, comment="SecretCam")
    Image.new("RGBA", (20, 20), "#0000ff80").save(tmp_path / "club.png")
    photo = {"picture": "ridge.jpg", "caption": "The <ridge>", "credit": "Ann"}
    design = {"sections": ["victory", "map", "photo", "background"], "photo": photo, "logo": "club.png"}
    words = {"background": "It **rained**.", "victory": "Hold.", "notes": "Hidden."}
    pdfs = []
    for size in (100, 50):
        save_scenario(
            skirmish(text={"en": words}, sheet=design | {"map_size": size}), file := tmp_path / f"{size}.yaml"
        )
        run("render", file, "-o", tmp_path / "a.pdf", "--paper", "a4")
        pdfs.append(pdf := Pdf(tmp_path / "a.pdf"))
    large, small = (each.place_of("C2", 0)[0] - each.place_of("B2", 0)[0] for each in pdfs)
    assert small / large == pytest.approx(0.5, abs=0.01)
    places = [pdf.text.index(each) for each in ("Hold.", "B2", "The <ridge> Ann", "It rained.")]
    assert places == sorted(places)
    assert "Bold" in letters(pdf, "rained")[1]
    _, (left, top, right, bottom) = pdf.pictures(0)
    assert (right - left) / (bottom - top) == pytest.approx(60 / 90, abs=0.01)
    assert b"SecretCam" not in (tmp_path / "a.pdf").read_bytes()
    html = web_page(Collection((Entry(open_scenario(file).scenario),)), Options())
    places = [
        html.index(each)
        for each in ("class=logo", "Hold.", "The &lt;ridge&gt;", "It <strong>rained</strong>.")
    ]
    assert places == sorted(places)
    assert "Hidden." not in pdf.text + html
    run("render", file, "-o", tmp_path / "a.pdf", "--layout", "full")
    assert "Hidden." in Pdf(tmp_path / "a.pdf").text


def test_warnings_go_to_standard_error(qapp, tmp_path):
    run("new", file := tmp_path / "a.yaml")
    file.write_text(file.read_text("utf-8") + "sheet: {logo: gone.png}\n", "utf-8")
    result = run("render", file, "-o", tmp_path / "a.pdf")
    assert ("gone.png" in result.stdout, "gone.png" in result.stderr) == (False, True)


def test_a_slip_in_the_choices_is_named(skirmish):
    (warning,) = sheet(skirmish(sheet={"sections": ["map", "backgrond"]}), A4).warnings
    assert "Did you mean “background”?" in warning


def test_a_bad_picture_is_named_and_left_out(skirmish, tmp_path):
    Image.effect_noise((200, 200), 60).save(tmp_path / "cut.jpg")
    (tmp_path / "cut.jpg").write_bytes((tmp_path / "cut.jpg").read_bytes()[:3000])
    scenario = replace(skirmish(sheet={"photo": "cut.jpg", "logo": "gone.png"}), folder=str(tmp_path))
    printout = sheet(scenario, A4)
    damaged, missing = printout.warnings
    assert ("cut.jpg" in damaged, "damaged" in damaged, "gone.png" in missing) == (True, True, True)
    assert not Pdf(printout).pictures(0)
