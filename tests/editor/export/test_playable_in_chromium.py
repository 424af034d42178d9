"""The page as a playtester has it. `tools/page_check.py` tries the offline folder, links and a phone."""

import itertools
import json
import os

import pytest

from hexwright.editor.export.playable.bundle import CDN, RUNTIME_FILES
from hexwright.engine.play.codes import Code
from hexwright.schema.opening import save_scenario
from support import browser
from support.commands import answer, run

MARKUP = "<img src=https://mock.invalid/x onerror=alert(1)>"

pytestmark = pytest.mark.skipif(
    bool(browser.missing()) and not os.environ.get("CI"), reason=browser.missing()
)


def test_a_whole_game_by_clicks_from_a_file_on_disk(tmp_path):
    save_scenario(browser.front_line(2, MARKUP), source := tmp_path / "ford.yaml")
    run("web", source, "--playable", "--variant", "fortune", "-o", out := tmp_path / "ford.html")
    with browser.launched() as chromium:
        player = browser.Player(chromium)
        player.open(out)
        assert player.page.is_visible("article .map img")
        player.start("Allies", "greedy")
        player.play()
        verdict = player.text("#verdict")
        assert MARKUP in player.text("#scores")

        player.open(f"{out.as_uri()}#turn=abc")
        assert "cut short" in player.page.locator("#message[open]").inner_text()
        player.press("OK")
        player.press("Send the result to the designer…")
        player.page.fill("#comments", MARKUP)
        player.saved("Save the result file").save_as(result := tmp_path / "result.json")
        assert player.errors == []
        assert sorted(player.requests) == sorted(f"GET {CDN}{name}" for name in RUNTIME_FILES)
        assert (
            player.page.evaluate("fetch('https://mock.invalid/').then(() => 'sent', () => 'refused')")
            == "refused"
        )
        assert len(player.requests) == len(RUNTIME_FILES)

        player.press("Close")
        tries = itertools.count()
        while not player.page.evaluate("withCompiled((table) => table.count())"):
            assert next(tries) < 300
            player.page.wait_for_timeout(100)
        player.press("New game")
        player.page.reload()
        player.start("Allies", "link")
        player.play()
        message = player.send()
        assert message.startswith("A turn of ") and "/" not in message and Code.read(message).side == 1

        altered = browser.Player(chromium)
        headers = {"Access-Control-Allow-Origin": "*"}
        altered.page.route("**/pyodide.mjs", lambda route: route.fulfill(body="// Other", headers=headers))
        altered.open(out)
        assert "has been altered" in altered.page.locator("#loading.failed").inner_text()
    replayed = answer("replay", result)
    assert (replayed["differs_at"], replayed["finished"]) == (None, True)
    assert verdict == f"Victory: {'Allies' if replayed['winner'] == 'allies' else MARKUP}"
    assert json.loads(result.read_bytes())["playtest"]["comments"] == MARKUP
