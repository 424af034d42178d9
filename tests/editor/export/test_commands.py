import shutil
from pathlib import Path

import pytest

from hexwright.schema.opening import save_scenario
from support.commands import run, run_apart
from support.printing import Pdf


@pytest.fixture(scope="module")
def originals(tmp_path_factory, skirmish, ambush):
    folder = tmp_path_factory.mktemp("originals")
    text = {"en": {"title": "../../Mill"}, "fr": {"title": "Moulin"}}
    scenarios = {"mill": skirmish(text=text), "ambush": ambush, "broken": skirmish(first="nobody")}
    for name, scenario in scenarios.items():
        save_scenario(scenario, folder / f"{name}.yaml")
    return folder


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch, originals):
    shutil.copytree(originals, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    return sorted(tmp_path.iterdir())


def test_render_a_sheet_and_a_sides_picture():
    run("render", "mill.yaml", "-o", "a.PDF", "--paper", "Letter", "--language", "fr", "--variant", "night")
    pdf = Pdf(Path("a.PDF"))
    assert pdf.size() == (216, 279)
    assert "NIGHT" in pdf.text
    assert "Moulin" in pdf.text
    for side, seen in (("axis", True), ("allies", False)):
        run("render", "ambush.yaml", "-o", "a.svg", "--side", side)
        assert ("Rudi" in Path("a.svg").read_text("utf-8")) == seen


def test_a_kit():
    run("kit", "mill.yaml", "-o", "kit.pdf", "--only", "Tally, map", "--hex-size", "1in")
    pdf = Pdf(Path("kit.pdf"))
    assert len(pdf) == 3
    assert "Hexes 25.4 mm" in pdf.text


def test_a_booklet_says_which_scenarios_lack_the_language():
    result = run("booklet", "mill.yaml", "ambush.yaml", "-o", "b.pdf", "--language", "fr", "--author", "Ann")
    assert result.stderr == "Ambush has no text in fr, and is in en.\n"
    assert "Scénarios Moulin · Ambush Ann" in Pdf(Path("b.pdf")).texts[0]


def test_a_pack_gives_its_order_and_words_unless_a_flag_does():
    words = "--title", "Two Raids", "--author", "Ann", "--licence", "CC0", "--description", "For the club."
    run(
        "pack",
        "build",
        "ambush.yaml",
        "mill.yaml",
        "-o",
        "two.hexpack",
        "--id",
        "two",
        "--version",
        "1.2",
        *words,
    )
    run("booklet", "two.hexpack", "-o", "b.pdf", "--author", "Bo")
    cover, contents = Pdf(Path("b.pdf")).texts[:2]
    assert "Two Raids Ambush · ../../Mill Bo v1.2 · CC0" in cover
    assert "For the club. 1 Ambush 3" in contents
    run("pack", "install", "two.hexpack")
    run("web", "two", "-o", "w.html", "--variant", "night")
    html = Path("w.html").read_text("utf-8")
    assert (
        html.index("<h1>Two Raids") < html.index(">Ann ") < html.index("<h2>Ambush") < html.index("<h2>../")
    )
    assert html.count("+ Night attack") == 2
    Path("cut.hexpack").write_bytes(Path("two.hexpack").read_bytes()[:-40])
    assert "cut.hexpack" in run("booklet", "cut.hexpack", "-o", "c.pdf", status=1).stderr


def test_a_web_page_with_balance_and_no_display_in_an_ascii_locale(files, tmp_path):
    bare = dict.fromkeys(["DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"]) | {
        "LC_ALL": "C",
        "PYTHONUTF8": "0",
    }
    result = run_apart("web", "mill.yaml", "-o", "é.html", "--balance", 1, "--seed", 3, **bare)
    assert result.returncode == 0, result.stderr
    assert sorted(tmp_path.iterdir()) == [*files, tmp_path / "é.html"]
    assert "played 1 game from seed 3" in Path("é.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("line", "status", "words"),
    [
        ("render mill.yaml -o a.doc", 1, "must end in .png, .svg, .pdf"),
        ("render mill.yaml -o a.pdf --width 300", 2, "--width is for a .png or .svg file"),
        ("render mill.yaml -o a.png --save-ink", 2, "--save-ink is for a .pdf file, not .png"),
        ("render mill.yaml -o a.pdf --language de", 1, "only in en and fr"),
        ("render mill.yaml -o a.pdf --side red", 1, "allies and axis"),
        ("render mill.yaml -o gone/a.pdf", 1, "no such file or folder"),
        ("kit mill.yaml -o mill.yaml", 1, "must end in .pdf"),
        ("kit mill.yaml -o a.pdf --only conters", 2, "Did you mean “counters”?"),
        ("kit mill.yaml -o a.pdf --hex-size 2", 2, "from 15 to 150 mm"),
        ("kit mill.yaml -o a.pdf --only tables", 1, "has no dice tables"),
        ("booklet mill.yaml gone.yaml -o a.pdf", 1, "gone.yaml"),
        ("booklet mill.yaml broken.yaml -o a.pdf --balance 9", 1, "balance of Skirmish cannot be measured"),
        ("web mill.yaml -o a.pdf", 1, "must end in .html or .htm"),
    ],
)
def test_a_mistake_gets_a_message_and_writes_nothing(files, tmp_path, line, status, words):
    assert words in run(*line.split(), status=status).stderr
    assert sorted(tmp_path.iterdir()) == files
