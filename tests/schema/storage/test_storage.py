"""Reading files as people really save them, and saving without risk."""

import errno
import os
import stat
from pathlib import Path

import pytest

from hexwright.engine.checks import validate
from hexwright.schema import opening
from hexwright.schema.base.problems import FileError
from hexwright.schema.catalog import library
from hexwright.schema.model.scenario import blank_scenario
from hexwright.schema.opening import open_scenario, save_scenario
from hexwright.schema.storage import source
from hexwright.schema.storage.files import read_text, text_of
from hexwright.schema.storage.saving import write_atomically
from hexwright.schema.storage.source import parse_yaml
from hexwright.schema.storage.writing import to_yaml

TEXT = "kind: scenario\ntext:\n  en:\n    title: Sainte-Mère-Église – “drop”\n"
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs links and file modes")


def opened(tmp_path, content):
    path = tmp_path / "draft.yaml"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return open_scenario(path)


@pytest.mark.parametrize(
    "content",
    [
        *(TEXT.encode(code) for code in ("utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252")),
        TEXT.replace("\n", "\r").encode(),
        f"\ufeff\ufeff---\n{TEXT}...\n\x1a".encode(),
    ],
    ids=range(7),
)
def test_encodings_and_line_endings(tmp_path, content):
    assert opened(tmp_path, content).scenario.title == "Sainte-Mère-Église – “drop”"


@pytest.mark.parametrize(
    ("encoding", "title"),
    [
        ("cp1250", "Obrona Łomży"),
        ("cp1250", "Obrona Łomży, Piątnica"),
        ("cp1250", "Obrana Těšína a Přerova"),
        ("cp1251", "Прохоровка"),
        ("cp1254", "Kırşehir Alayı"),  # noqa: RUF001
    ],
)
def test_a_windows_code_page_is_read_and_saved_as_utf8(tmp_path, encoding, title):
    first = opened(tmp_path, f"kind: scenario\ntext:\n  en:\n    title: {title}\n".encode(encoding))
    save_scenario(first.scenario, first.path, first.source)
    assert f"title: {title}\n" in first.path.read_text("utf-8")


@pytest.mark.parametrize(
    "text",
    [
        "é",
        "Ł",
        "ß\n",
        "東",
        "a: +ZeVnLIqe- b",
        "+/v8 a",
        "~{<:Ky2;S{#,NpJ)l6HK!#~}",
        "# coding: latin-1\né",
        "MZ,é",
    ],
)
def test_utf8_is_never_taken_for_anything_else(tmp_path, text):
    assert text_of(text.encode(), tmp_path) == text


def test_one_letter_at_the_end_of_a_long_file_is_not_missed(tmp_path):
    text = "a: b\n" * 100_000 + "c: Łomża"
    assert text_of(text.encode(), tmp_path) == text


def test_plain_words_stay_words_through_a_save(tmp_path):
    text = """\
kind: scenario
about: {date: 1944-06-06, author: 1.10}
sides:
  - country: NO
    name: on
    id: 0107
    colour: #5a7040  # olive
"""
    scenario = opened(tmp_path, text).scenario
    (side,) = scenario.sides
    assert (side.country, side.name, side.id, side.colour) == ("NO", "on", "0107", "#5a7040")
    assert (scenario.about.date, scenario.about.author) == ("1944-06-06", "1.10")
    save_scenario(scenario, tmp_path / "again.yaml")
    assert open_scenario(tmp_path / "again.yaml").scenario == scenario


@pytest.mark.parametrize(
    "word",
    [
        "1e3",
        "1E+3",
        "-1.5e3",
        ".5",
        "+.5",
        "1.",
        "0o17",
        "0x1F",
        "0b11",
        "089",
        "1_000",
        "12:30",
        "1:30.5",
        ".inf",
        "-.Inf",
        ".NaN",
        "2024-1-5",
        "2024-01-05",
        "y",
        "N",
        "on",
        "No",
        "~",
        "Null",
    ],
)
def test_text_that_any_yaml_reader_would_take_for_something_else_is_quoted(word):
    assert to_yaml({"name": word}) == f"name: '{word}'\n"
    assert to_yaml([word], inline=True) == f"['{word}']"


def test_other_text_and_numbers_are_not_quoted():
    assert (
        to_yaml(["1st", "E3", "1/5", "1.2.3", 1000, 0.5], inline=True) == "[1st, E3, 1/5, 1.2.3, 1000, 0.5]"
    )


def laughs():
    levels = [f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]" for n in range(1, 12)]
    return "\n".join(["a0: &a0 [x]", *levels])


@pytest.mark.parametrize(
    ("content", "line", "cause"),
    [
        (" \n", None, "The file is empty"),
        ("# soon\n", None, "nothing but comments"),
        (b"\x89PNG\r\n\x1a\n\0\0", None, "not a text file"),
        ("Dear diary", None, "not a Hexwright file"),
        ('{"game_info": {}, "board": {}, "text": {}}', None, "ends in .m44"),
        ("id: x\nkind: ruleset\n", 2, "This is a ruleset, not a scenario"),
        ("kind: senario\n", 1, "Did you mean “scenario”?"),
        ("kind: future\nformat: 2\n", 2, "newer Hexwright"),
        (TEXT + "\tsubtitle: x\n", 5, "indented with a tab"),
        (TEXT + "\xa0\xa0\xa0\xa0subtitle: x\n", 5, "special space"),
        (TEXT + "   subtitle: x\n", 5, "not indented like its neighbours"),
        (TEXT + "    subtitle: Caen: the canal\n", 5, "text that holds a colon"),
        (TEXT + '    subtitle: "Ham" and jam\n', 5, "put the whole text in quotation marks"),
        (TEXT + "    subtitle: !Attack now\n", 5, "put the whole text in quotation marks"),
        (TEXT + "    subtitle: 'open\n\n", 5, "never closed"),
        (TEXT + '    notes: "C:\\Users"\n', 5, "backslash"),
        (TEXT + "units: [{at: A1\nfirst: x\n", 5, "is not closed"),
        (TEXT + "units: [{name: Bunker #2, at: A1}]\nfirst: x\n", 5, "a # starts a comment"),
        (TEXT + "kind: scenario\n", 5, "“kind” is given twice"),
        (TEXT + "---\n" + TEXT, 6, "A second document"),
        (TEXT + "first: *us\n", 5, "refers to nothing"),
        (TEXT + "first: \x07\n", 5, "control character"),
        (TEXT + "x: !!python/object/apply:os.getcwd []\n", 5, "not valid YAML"),
        (TEXT + "x: " + "[" * 100_000, 5, "nested"),
        (TEXT + "x: " + "[" * 41 + "]" * 41, 5, "nested more than 40 deep"),
        (TEXT + "first:\xa0axis\nruleset: x\n", 5, "no-break space"),
        (f"```yaml\n{TEXT}```", 1, "remove them"),
        (TEXT + "x: &x [*x]", 5, "refers to nothing"),
        (laughs(), 7, "limit of 400,000 values"),
        (TEXT + "#" * 8_000_000, None, "limit of 8 MB"),
    ],
    ids=lambda value: str(value)[-24:],
)
def test_an_unreadable_file_is_refused_with_its_line_and_cause(tmp_path, content, line, cause):
    with pytest.raises(FileError) as refusal:
        opened(tmp_path, content)
    assert (refusal.value.file, refusal.value.line) == (str(tmp_path / "draft.yaml"), line)
    assert cause in refusal.value.cause


@pytest.mark.parametrize(
    ("name", "cause"),
    [("gone.yaml", "no such file"), (".", "a folder"), ("sword-beech", "Did you mean “sword-beach”?")],
)
def test_what_is_not_a_file(tmp_path, monkeypatch, name, cause):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(FileError) as refusal:
        open_scenario(name)
    assert cause in str(refusal.value)


def test_pyyaml_without_its_c_parser_finds_the_same_places(monkeypatch):
    text = "a: 🙂 é  # one\nb:\n  - {c: [1, 2]}\n  -\nd: |\n  text\n"
    fast = parse_yaml(text)
    monkeypatch.setattr(source, "_Loader", source.yaml.SafeLoader)
    assert parse_yaml(text) == fast


@pytest.mark.parametrize("step", ["fsync", "replace"])
def test_a_save_that_fails_half_way_leaves_the_old_file_whole(tmp_path, monkeypatch, step):
    draft = opened(tmp_path, TEXT)

    def fail(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, step, fail)
    with pytest.raises(FileError, match="the disk is full"):
        save_scenario(blank_scenario(), draft.path, draft.source)
    assert (read_text(draft.path), list(tmp_path.iterdir())) == (TEXT, [draft.path])


def test_a_read_only_file_is_not_replaced(tmp_path, monkeypatch):
    draft = opened(tmp_path, TEXT)
    monkeypatch.setattr(os, "access", lambda *_: False)  # Root may write anything.
    with pytest.raises(FileError, match="permission"):
        write_atomically(draft.path, "other")
    assert read_text(draft.path) == TEXT


@posix_only
def test_saving_keeps_a_link_and_the_files_mode(tmp_path):
    real, link = opened(tmp_path, TEXT).path, tmp_path / "link.yaml"
    real.chmod(0o640)
    link.symlink_to(real)
    write_atomically(link, "other")
    assert (link.is_symlink(), real.read_text(), stat.S_IMODE(real.stat().st_mode)) == (True, "other", 0o640)


def test_what_could_not_be_opened_again_is_not_saved(tmp_path, monkeypatch):
    draft = opened(tmp_path, TEXT)
    monkeypatch.setattr(opening, "MAX_FILE_BYTES", 1000)
    with pytest.raises(FileError, match="larger than the limit"):
        save_scenario(blank_scenario(title="я" * 500), draft.path)
    assert read_text(draft.path) == TEXT


def test_names_in_any_alphabet_survive(tmp_path):
    path = tmp_path / "Прохоровка" / "Sainte-Mère-Église.yaml"
    path.parent.mkdir()
    save_scenario(blank_scenario(title="Прохоровка \ud83d"), path)
    assert "title: Прохоровка \ufffd" in path.read_text("utf-8")


def test_a_broken_draft_has_the_same_problems_after_a_save(tmp_path):
    draft = opened(
        tmp_path,
        TEXT
        + "map:\n  legend: {F: forrest}\n  rows: [F]\nunits:\n  - {at: Z99, side: x, figures: 0}\n  - 7\n",
    )
    before = validate(draft.scenario, draft.source)
    assert any(problem.line == 6 and "“forest”" in problem.message for problem in before)
    save_scenario(draft.scenario, tmp_path / "again.yaml")
    assert {p.message for p in validate(open_scenario(tmp_path / "again.yaml").scenario)} == {
        p.message for p in before
    }


def test_the_users_own_files_are_found_by_name_and_never_hide_a_bundled_one():
    folder = library.own_folder("scenario")
    folder.mkdir()
    for name, text in {"My Raid.YAML": TEXT, "sword-beach.yaml": TEXT, "torn.yml": "[", "a.txt": ""}.items():
        (folder / name).write_text(text, "utf-8")
    names = {listing.id: listing.name for listing in library.listings("scenario")}
    assert (names["my-raid"], names["torn"]) == ("Sainte-Mère-Église – “drop”", "torn")
    assert "a" not in names
    assert open_scenario("my-raid").saves_in_place
    assert not open_scenario("Sword-Beach").saves_in_place


@pytest.mark.parametrize("added", ["", ", Piątnica"])
def test_a_whole_polish_scenario_keeps_its_title(tmp_path, added):
    text = (Path(__file__).parent / "samples" / "polish-cp1250.yaml").read_text("cp1250")
    content = text.replace("Łomży", f"Łomży{added}").encode("cp1250")
    assert opened(tmp_path, content).scenario.title == f"Obrona Łomży{added}"
