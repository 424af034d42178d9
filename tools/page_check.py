"""The playable page in Chromium, beyond what the tests try: `python tools/page_check.py [FOLDER]`.

A desktop and a phone finish a game by links alone, from the offline folder. It also tries a reload, the keys, a turn
file and a runtime that will not load. Screenshots and the result are kept in FOLDER. It needs `npm ci`.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from hexwright.engine.play.codes import MARK
from hexwright.schema.opening import save_scenario
from support.browser import DESKTOP, PHONE, PYODIDE, Player, front_line, launched, missing


def hexwright(*arguments: object) -> None:
    subprocess.run([sys.executable, "-m", "hexwright.cli", *map(str, arguments)], check=True)


def photograph(player: Player, folder: Path, name: str) -> None:
    player.page.screenshot(path=folder / f"{name}-{'phone' if player.by_touch else 'desktop'}.png")


def check_keys(player: Player) -> None:
    before = player.text("#log")
    for key in ("1", "ArrowRight", "Enter"):
        player.page.keyboard.press(key)
        player.settle()
    assert "play" in player.text("#log")
    while player.page.is_enabled("#take-back"):
        player.page.keyboard.press("Control+z")
        player.settle()
    assert player.text("#log") == before


def check_reload(player: Player) -> None:
    before = player.text("#log"), player.text("#question")
    player.page.reload()
    player.page.wait_for_selector("#question b")
    assert (player.text("#log"), player.text("#question")) == before


def play_by_links(mover: Player, other: Player, folder: Path) -> None:
    mover.open(page := (folder / "site" / "index.html").as_uri())
    mover.start("Allies", "link")
    mover.play()
    mover.press("Send your turn…")
    photograph(mover, folder, "send")
    mover.saved("Save as a file").save_as(turn := folder / "first.hexturn")
    link = mover.page.input_value("#link")
    mover.press("Close")
    other.open(page + link[link.index(MARK) :].strip())
    other.page.wait_for_selector("#message[open]")
    photograph(other, folder, "confirm")
    other.page.click("#agree")
    other.page.wait_for_selector("#question b")
    photograph(other, folder, "watch")
    other.set_pace("Instant")
    for links in range(1, 40):
        print(f"Link {links}", flush=True)
        mover, other = other, mover
        if links == 2:
            mover.settle()
            check_keys(mover)
        mover.play()
        if "result" in mover.text("#question .primary"):
            break
        link = mover.send()
        if links == 1:
            check_reload(mover)
            photograph(mover, folder, "waiting")
            mover.press("Open their turn…")
            mover.page.set_input_files("#picked", turn)
            assert "You have had this turn" in mover.page.locator("#message[open]").inner_text()
            mover.press("OK")
        other.press("Open their turn…")
        other.page.fill("#pasted", link)
        other.press("Open")
        other.settle()
    assert mover.text("#verdict") == other.text("#verdict") != ""
    print(
        f"{mover.text('#verdict')}, after {links} links. The last has {len(link.partition('#')[2])} letters."
    )
    other.press("Send the result to the designer…")
    other.page.fill("#comments", "Close to the end.")
    photograph(other, folder, "result")
    other.saved("Save the result file").save_as(folder / "result.json")
    hexwright("replay", folder / "result.json")
    mover.press("New game")
    photograph(mover, folder, "kept")
    assert mover.errors + other.errors + mover.requests + other.requests == []


def check_failure(player: Player, page: Path, words: str) -> None:
    player.open(page)
    assert words in player.page.locator("#loading.failed").inner_text()
    assert player.page.is_visible("article .map img") and player.page.is_disabled("#play")
    photograph(player, page.parent, "failed")


def main(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    save_scenario(front_line(medals=3), source := folder / "short.yaml")
    hexwright("web", source, "--playable", "--runtime", PYODIDE, "-o", folder / "site")
    hexwright("web", source, "--playable", "-o", folder / "one.html")
    (folder / "alone.html").write_bytes((folder / "site" / "index.html").read_bytes())
    with launched() as chromium:
        check_failure(Player(chromium, PHONE, has_cdn=False), folder / "one.html", "Check the connection")
        check_failure(Player(chromium), folder / "alone.html", "Keep the whole folder together")
        play_by_links(Player(chromium, DESKTOP), Player(chromium, PHONE), folder)


if __name__ == "__main__":
    if lack := missing():
        sys.exit(lack)
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1] if sys.argv[1:] else scratch).resolve())
