import os
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from hexwright.editor.art.sprites import Layer
from hexwright.editor.export import pictures
from hexwright.schema.base.problems import FileError
from hexwright.schema.catalog.rulebook import rules_for
from hexwright.schema.opening import open_scenario
from support.maps import draft

pytestmark = pytest.mark.usefixtures("qapp")
SVG = "{http://www.w3.org/2000/svg}"


def save(scenario, path, *args, **options):
    pictures.save_picture(scenario, rules_for(scenario), path, *args, **options)
    return path


def texts(path):
    return {element.text for element in ElementTree.parse(path).iter(f"{SVG}text")}


def test_png_and_svg_show_the_same_map(tmp_path):
    scenario = open_scenario("sword-beach").scenario
    png = QImage(save(scenario, tmp_path / "Прохоровка.PNG", 900))
    assert png.width() == 900
    svg = QImage(png.size(), png.format())
    with QPainter(svg) as painter:
        QSvgRenderer(str(save(scenario, tmp_path / "map.svg", 900))).render(painter)
    spots = [(x, y) for x in range(5, 900, 13) for y in range(5, png.height(), 13)]
    pairs = [(png.pixelColor(*spot).lightness(), svg.pixelColor(*spot).lightness()) for spot in spots]
    assert len({one for one, _ in pairs}) > 100
    assert sum(abs(one - other) < 25 for one, other in pairs) > 0.95 * len(pairs)
    assert not list(ElementTree.parse(tmp_path / "map.svg").iter(f"{SVG}image"))


def test_nothing_that_hangs_over_the_edge_is_cropped(tmp_path):
    scenario = draft(
        labels=[{"at": at, "text": "WWWWWWWWWWWWWWWW\nWW\nWW\nWW\nWW"} for at in ("A1", "G5")],
        units=[{"at": "A5", "side": "axis", "type": "armor", "name": "W" * 30}],
        zones=[{"id": "z", "name": "W" * 30, "hexes": "G1"}],
    )
    image, bare = QImage(save(scenario, tmp_path / "a.png")), QImage(save(draft(), tmp_path / "b.png"))
    width, height = image.width(), image.height()
    rim = [(x, y) for x in range(width) for y in (0, height - 1)]
    rim += [(x, y) for y in range(height) for x in (0, width - 1)]
    assert len({image.pixel(*spot) for spot in rim}) == 1
    assert width > bare.width() + 200


def test_users_text_stays_text_in_svg(tmp_path):
    scenario = draft(
        text={"en": {"title": "</title><script>\x01"}},
        labels=[{"at": "C3", "text": '<b a="1">&é\x02x</g>'}],
        units=[{"at": "A1", "side": "axis", "type": "armor", "name": "<i>"}],
    )
    path = save(scenario, tmp_path / "map.svg")
    assert {'<b a="1">&é x</g>', "<i>"} <= texts(path)
    assert ElementTree.parse(path).find(f"{SVG}title").text == "</title><script>"


def test_hidden_layers_are_left_out(tmp_path):
    scenario = draft(labels=[{"at": "C3", "text": "Bénouville"}])
    assert texts(save(scenario, tmp_path / "a.svg", hidden=[Layer.HEX_LABELS])) == {"Bénouville"}
    assert len(texts(save(scenario, tmp_path / "b.svg", hidden=[Layer.PLACE_NAMES]))) == 7 * 3 + 6 * 2


def test_a_big_board_is_drawn_smaller_to_stay_within_the_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(pictures, "MAX_PIXELS", 200_000)
    image = QImage(save(draft(size="30x30"), tmp_path / "map.png"))
    assert 190_000 < image.width() * image.height() <= 200_000


@pytest.mark.parametrize(
    ("name", "width", "cause"),
    [
        ("map.gif", None, r"must end in \.png or \.svg"),
        ("map.png", 99_999, "pixels wide, not 99999"),
        ("map.svg", 0, "pixels wide, not 0"),
        ("missing/map.png", None, "cannot be saved"),
    ],
)
def test_a_failure_says_why_and_leaves_no_file(tmp_path, name, width, cause):
    with pytest.raises(FileError, match=cause):
        save(draft(), tmp_path / name, width)
    assert not list(tmp_path.iterdir())


def test_no_display_is_needed(tmp_path):
    script = (
        "import sys; from hexwright.editor.export.pictures import save_picture;"
        "from hexwright.schema.model.scenario import Scenario; from hexwright.schema.model.rules import Rules;"
        "save_picture(Scenario(), Rules(), sys.argv[1], 300)"
    )
    bare = {k: v for k, v in os.environ.items() if k not in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")}
    subprocess.run([sys.executable, "-c", script, tmp_path / "map.png"], env=bare, check=True)
    assert QImage(tmp_path / "map.png").width() == 300


@pytest.mark.parametrize(("ruleset", "lined"), [("card-battles", True), ("horse-and-musket", False)])
def test_section_lines_are_drawn_only_where_the_rules_use_them(tmp_path, ruleset, lined):
    assert ("#c22f25" in save(draft(ruleset=ruleset), tmp_path / "map.svg").read_text("utf-8")) == lined
