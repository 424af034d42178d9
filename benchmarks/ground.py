"""Maps from real ground: `python benchmarks/ground.py M44_FOLDER GEOJSON [LAT,LON]`.

It measures the shares of terrain in published scenarios, and how soon the preview follows a slider.
"""

import statistics
import sys
from collections import Counter
from pathlib import Path

from hexwright.schema.catalog.rulebook import rules_for
from hexwright.schema.model.paths import networks
from hexwright.schema.opening import open_scenario

# By how a terrain is drawn, since scenarios have their own kinds of wood, hill and town.
LOOKS = {
    "wood": ("forest", "jungle", "wooded"),
    "town": ("town", "church", "ruins", "factory", "fortress"),
    "hill": ("hill", "mountain", "ridge", "escarpment"),
    "open": ("open",),
    "water": ("river", "stream", "lake", "pond", "ocean", "beach"),
}


def published(folder: Path) -> None:
    shares: dict[str, list[float]] = {kind: [] for kind in ("open", "wood", "town", "hill", "road")}
    for path in sorted(folder.glob("*.m44")):
        scenario = open_scenario(path).scenario
        if scenario.board.face not in ("countryside", "winter") or not scenario.units:
            continue
        types, hexes = rules_for(scenario).terrain, Counter[str]()
        for name in map(scenario.terrain_at, scenario.board.hexes()):
            look = f"{name} {types[name].look}"
            hexes.update(kind for kind, words in LOOKS.items() if any(word in look for word in words))
        hexes["road"] = len(networks(scenario.paths).get("road", ()))
        land = len(list(scenario.board.hexes())) - hexes["water"]
        for kind, found in shares.items():
            found.append(100 * hexes[kind] / land)
    print(
        f"Percent of the land in {len(shares['open'])} scenarios: least, 10th percentile, median, 90th, most"
    )
    for kind, found in shares.items():
        low, *_, high = statistics.quantiles(found, n=10)
        figures = (min(found), low, statistics.median(found), high, max(found))
        print(f"{kind:6}", *(f"{figure:4.0f}" for figure in figures))


if __name__ == "__main__":
    published(Path(sys.argv[1]))
