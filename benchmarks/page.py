"""How fast the playable page is in Chromium, with a local runtime: `python benchmarks/page.py [SCENARIO...]`.

With `--show FOLDER` it plays each to its end at a desktop's size and at a phone's, and keeps screenshots there.
It needs Chromium, and `npm ci`.
"""

import argparse
import itertools
import statistics
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from hexwright.editor.export.playable.page import INDEX, save_playable
from hexwright.editor.export.publish.collection import Collection, Entry
from hexwright.editor.export.publish.options import Options
from hexwright.schema.opening import open_scenario
from support import browser

_TIMING = """() => {
  globalThis.times = { click: [], turn: [] };
  let clicked = 0, answered = 0;
  addEventListener("click", () => { clicked = performance.now(); answered = 0; }, true);
  const shown = show;
  show = (reply) => {
    shown(reply);
    if (!clicked || unanswered) return;
    const now = performance.now();
    if (!answered) times.click.push(now - clicked);
    else if (reply.frame.wait === null) times.turn.push(now - answered);
    answered ||= now;
    if (reply.frame.wait === null) clicked = 0;
  };
}"""


def _spread(times: list[float]) -> str:
    high = statistics.quantiles(times, n=20, method="inclusive")[-1]
    return f"median {statistics.median(times):.0f} ms, 95% within {high:.0f} ms, of {len(times)}"


def measure(player: browser.Player, page: Path, shots: Path | None) -> None:
    start = time.perf_counter()
    player.open(page)
    player.page.dispatch_event("#play", "click")
    player.page.wait_for_selector("#question b")
    print(f"  playable after {time.perf_counter() - start:.1f} s (goal 6)")
    player.set_pace("Instant")
    player.page.evaluate(_TIMING)
    clicks = itertools.count()

    def photograph() -> None:
        if shots and not (number := next(clicks)) % 10:
            player.page.screenshot(path=f"{shots}-{number:03}.png")

    player.play(photograph)
    if shots:
        player.page.screenshot(path=f"{shots}-end.png")
    times = player.page.evaluate("times")
    print(
        f"  a click: {_spread(times['click'])} (goal 100)\n  a bot's turn: {_spread(times['turn'])} (goal 1000)"
    )
    print(f"  {player.text('#verdict')}", *player.errors)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenarios", nargs="*", default=["sword-beach", "mill-lane", "trebia"])
    parser.add_argument("--show", type=Path, metavar="FOLDER")
    given = parser.parse_args()
    if lack := browser.missing():
        sys.exit(lack)
    with tempfile.TemporaryDirectory() as folder, browser.launched() as chromium:
        for name in given.scenarios:
            collection = Collection((Entry(open_scenario(name).scenario),))
            save_playable(collection, Options(), Path(folder), browser.PYODIDE)
            page = Path(folder, INDEX)
            for size in (browser.DESKTOP, browser.PHONE) if given.show else (browser.DESKTOP,):
                print(f"{name} at {size[0]}×{size[1]}: {page.stat().st_size / 1e6:.1f} MB (goal 3)")
                player = browser.Player(chromium, size)
                measure(player, page, given.show and given.show / f"{Path(name).stem}-{size[0]}")
                player.profile.close()


if __name__ == "__main__":
    main()
