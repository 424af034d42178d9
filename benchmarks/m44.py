"""A folder of .m44 files: how fast they validate, what each leaves unenforced, and whether they survive and play.

python benchmarks/m44.py FOLDER [GAMES]

GAMES is how many games of each to play: none if it is left out.
"""

import json
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from hexwright.engine.authoring.m44 import export_m44
from hexwright.engine.bots.playing import play
from hexwright.engine.checks import validate
from hexwright.schema.base.problems import errors_in
from hexwright.schema.formats.m44.draft import IN_WORDS, Draft
from hexwright.schema.formats.m44.ground import board_of, read_hexagons
from hexwright.schema.formats.m44.importing import import_m44
from hexwright.schema.formats.m44.reading import Part, read_m44
from hexwright.schema.model.scenario import NOTE, Scenario
from hexwright.schema.opening import open_scenario, save_scenario

TARGET_SECONDS = 10
_TIMED = """
import sys, time
from hexwright.cli import hexwright
hexwright(["validate", *sys.argv[1:]], standalone_mode=False)
print(time.process_time())
"""


def _hexes(root: Part) -> dict[object, object]:
    found, strays = read_hexagons(root["board"]["hexagons"], Draft(board_of(root)))
    pieces: dict[object, object] = {
        each.at: ({name: tile.data for name, tile in each.layers.items()}, [tag.data for tag in each.tags])
        for each in found
        if each.layers or each.tags
    }
    return pieces | {"off the board": [each for each in strays if len(each) > 2]}


def _survives(path: Path, scenario: Scenario) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        save_scenario(scenario, saved := Path(folder, "saved.yaml"))
        content, lost = export_m44(open_scenario(saved).scenario)
    return not lost and _hexes(Part.of(json.loads(content))) == _hexes(read_m44(path))


def main(folder: str, games: str = "0") -> None:
    paths, tally, start = sorted(Path(folder).rglob("*.m44")), Counter[str](), time.perf_counter()
    run = subprocess.run([sys.executable, "-c", _TIMED, *paths], capture_output=True, text=True, check=True)
    print(
        f"validate on {len(paths)} files: {time.perf_counter() - start:.1f} s, "
        f"{float(run.stdout.split()[-1]):.1f} of CPU (target {TARGET_SECONDS} s for 55)"
    )
    for path in paths:
        scenario = import_m44(path)
        missing = [line for line in scenario.unenforced if not line.startswith((IN_WORDS, NOTE))]
        results = {
            "have nothing unenforced but what is in words only": not missing,
            "go to YAML and back with every hex as it was": _survives(path, scenario),
        }
        if int(games):
            outcomes = (play(scenario, seed).outcome() for seed in range(int(games)))
            results[f"play {games} games to the end"] = not errors_in(validate(scenario)) and all(
                outcome and outcome.finished for outcome in outcomes
            )
        tally.update({what: int(passed) for what, passed in results.items()})
        if failed := [what for what, passed in results.items() if not passed]:
            print(f"{path.name} is not among those that: {'; '.join(failed)}")
        for line in scenario.unenforced:
            print(f"  {path.name}: {line}")
    for what, count in tally.items():
        print(f"{count} of {len(paths)} {what}")


if __name__ == "__main__":
    main(*sys.argv[1:])
