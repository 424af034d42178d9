import base64
import hashlib
import json
import re
import zlib
from dataclasses import replace

import pytest

from hexwright import api
from hexwright.editor.export.playable import bundle
from hexwright.editor.window.exporting import running_exports
from hexwright.engine.core import plugins
from hexwright.schema.edits import versions
from hexwright.schema.opening import save_scenario
from support.battle import position
from support.browser import PYODIDE
from support.commands import run
from support.page import Page, packed, walk
from support.window import wait_until

MARKUP = "</script><img src=x onerror=alert(1)>"


def skirmish(**more):
    allies, axis = {(4, 10): "infantry", (6, 12): "armor"}, {(4, 12): "infantry 1", (2, 12): "infantry 1"}
    return position(allies, axis, {(4, 12): "forest"}, targets=(1, 1), **more)


@pytest.fixture(scope="module")
def held(qapp):
    return packed(api.load("pegasus-bridge"))


def unpacked(page, kind):
    blocks = re.findall(rf'<script type="text/plain" class="{kind}">([^<]*)', page)
    return [zlib.decompress(base64.b64decode(block)).decode() for block in blocks]


def test_the_file_menu_makes_a_page_with_nothing_private_and_no_markup_of_the_users(open_window, tmp_path):
    text = {"en": {"title": MARKUP, "background": MARKUP, "notes": "PRIVATE"}}
    scenario = skirmish(
        text=text, tracing={"picture": "PRIVATE.png"}, sheet={"logo": "PRIVATE.png"}, memo="PRIVATE"
    )
    save_scenario(
        versions.keep(replace(scenario, extra={}), "PRIVATE", "PRIVATE"), source := tmp_path / "ford.yaml"
    )
    editor = open_window(source)
    with editor.answering(out := tmp_path / "ford.html"):
        editor.run("export-playable")
    wait_until(lambda: not running_exports(editor.window))
    page = out.read_text("utf-8")
    whole = page + "".join(unpacked(page, "scenario") + unpacked(page, "python"))
    assert "PRIVATE" not in whole and tmp_path.name not in whole and str(PYODIDE.parents[1]) not in whole
    assert "<img src=x" not in page and page.count("<script") == page.count("</script>") == 5
    policy = re.search('Content-Security-Policy" content="([^"]*)', page)[1]
    assert policy.startswith("default-src 'none'") and re.findall(r"http\S*", policy) == [*bundle.SOURCES]
    assert len(page) < 3_000_000


def test_the_sheet_shows_no_concealed_unit_and_an_event_is_only_to_be_read(tmp_path):
    out = tmp_path / "page.html"
    said = run("web", "outpost-snipe", "sainte-mere-eglise-event", "--playable", "-o", out).stderr
    page = out.read_text("utf-8")
    first = re.search("<article.*?</article>", page, re.DOTALL)[0]
    assert "Concealed unit" in first and "× 6-pounder" not in first.lower()
    assert "Sainte-Mère-Église is an event" in said and len(unpacked(page, "scenario")) == 1


def test_what_a_page_cannot_play_is_refused_by_name(tmp_path, monkeypatch):
    def refusal(*arguments, out="page.html", status=1):
        return run("web", *arguments, "-o", tmp_path / out, status=status).stderr

    assert "is an event" in refusal("sainte-mere-eglise-event", "--playable")
    save_scenario(skirmish(rules={"victory": {"use": "king-of-the-hill"}}), source := tmp_path / "hill.yaml")
    assert "no victory rule called “king-of-the-hill”" in refusal(source, "--playable")
    assert "has no pyodide.asm.wasm" in refusal("trebia", "--playable", "--runtime", tmp_path, out="site")
    assert "is a folder" in refusal("trebia", "--playable", "--runtime", tmp_path)
    assert "Add --playable" in refusal("trebia", "--runtime", tmp_path, status=2)
    monkeypatch.setattr(
        plugins, "package_of", lambda group, name: "hills" if group == "victory" else "hexwright"
    )
    assert "plug-in victory rule “king-of-the-hill”, from hills" in refusal(source, "--playable")
    assert list(tmp_path.iterdir()) == [source]


def test_the_pinned_pyodide_is_the_one_that_is_tested():
    for name, (_, digest) in bundle.RUNTIME_FILES.items() if PYODIDE.is_dir() else ():
        assert base64.b64decode(digest) == hashlib.sha256((PYODIDE / name).read_bytes()).digest()
    assert (
        json.loads((PYODIDE.parents[1] / "package.json").read_text())["devDependencies"]["pyodide"]
        == bundle.PYODIDE
    )


@pytest.mark.parametrize(("name", "opponent"), [("mill-lane", "greedy"), ("gela", "greedy"), ("trebia", "")])
def test_clicks_play_on_with_a_picture_for_all_and_a_reload_loses_nothing(qapp, name, opponent):
    page = Page(held := packed(api.load(name)))
    page.do("start", 0, 0, opponent)
    for _ in range(25):
        page.click_any()
        shown = [
            each
            for each in walk(n for nodes in page.regions.values() for n in nodes)
            if isinstance(each, list)
        ]
        assert not [each for each in shown if each[1].get("class", "").startswith(("unpictured", "count"))]
    assert len(page.regions["units"]) == sum(map(len, page.play.game.army))
    again = Page(held)
    again.do("resume", page.turn)
    assert [step.check for step in again.play.history.steps] == [
        step.check for step in page.play.history.steps
    ]
    assert again.regions["scores"] == page.regions["scores"] and len(page.play.history) > 15


def test_a_finger_sees_a_card_and_the_odds_before_it_acts_and_a_refusal_names_the_rule(qapp, monkeypatch):
    monkeypatch.setattr("hexwright.editor.export.playable.worker.session.new_seed", lambda: 1)
    scenario = skirmish()
    cards = {name: {"count": 9 * (name == "direct-from-hq")} for name in api.Game(scenario).setup.rules.cards}
    page = Page(packed(skirmish(rules={"cards": cards})))
    page.by_touch = True
    page.do("start", 0, 0, "greedy")
    page.do("card", 0)
    assert len(page.play.history) == 1 and len(page.regions["pointed-under"]) == 2
    assert "1" not in page.text("hand")
    serial = page.do("card", 0)["frame"]["serial"]
    assert page.ask("answer", 0, serial=serial - 1)["frame"]["serial"] == serial
    assert "Infantry can move 2" in page.do("hex", 8, 0)["frame"]["refusal"]
    page.do("press", "Enter")
    page.do("hex", 4, 12)
    # Each of 2 dice hits infantry on 3 faces of 6.
    assert "3 − 1 forest = 2 dice · 75% to hit" in page.text("look") and "attacks" not in page.text("log")
    page.do("hex", 4, 12)
    assert "attacks" in page.text("log")


def test_a_link_asks_who_is_there_and_a_bad_one_keeps_the_game_in_hand(held):
    ann, bob = Page(held), Page(held)
    ann.do("start", 0, 0, "link")
    while ann.click_any():
        pass
    link = ann.do("send")["turn"]["link"]
    assert "You sent it yourself" in ann.do("receive", link, ann.kept, False)["confirm"]["words"]
    assert "frame" not in bob.do("receive", link, {}, False)
    bob.do("receive", link, {}, True)
    hand = [bob.play.setup.rules.cards[card].name for card in bob.play.facts.hands[1]]
    assert all(name in bob.text("hand") for name in hand)
    # The deal is random, and a Recon card draws two.
    assert any(f"British draw {count} card" in bob.text("log") for count in (1, 2))
    bob.click_any()
    play, steps = bob.play, len(bob.play.history)
    assert "cut short" in bob.ask("receive", link[:-9], bob.kept, True)["problem"] and bob.play is play
    assert "You have had this turn" in bob.do("receive", link, bob.kept, False)["notice"]
    assert len(bob.play.history) == steps
    assert "another version" in Page((["0"], held[1])).ask("receive", link, {}, True)["problem"]
