"""A folder of .m44 files: how many have their rules enforced, survive export and play to an end.

python benchmarks/m44.py FOLDER [GAMES]
"""

import sys
import tempfile
import time
from collections import Counter
from dataclasses import replace
from pathlib import Path

from hexwright.engine.bots.playing import play
from hexwright.engine.checks import validate
from hexwright.schema.base.problems import errors_in
from hexwright.schema.formats.m44.draft import APPROXIMATED, KEPT, NO_RULE
from hexwright.schema.formats.m44.exporting import export_m44
from hexwright.schema.formats.m44.importing import import_m44
from hexwright.schema.model.scenario import Scenario


def _survives(scenario: Scenario) -> bool:
    content, lost = export_m44(scenario)
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "out.m44")).write_bytes(content)
        again = import_m44(path)
    return not lost and replace(again, m44=scenario.m44, unenforced=scenario.unenforced) == scenario


def main(folder: str, games: str = "1") -> None:
    start, tally = time.process_time(), Counter[str]()
    scenarios = {path.name: import_m44(path) for path in sorted(Path(folder).rglob("*.m44"))}
    playable = {name for name, scenario in scenarios.items() if not errors_in(validate(scenario))}
    print(f"{len(scenarios)} files opened and validated in {time.process_time() - start:.1f} CPU-seconds")
    for name, scenario in scenarios.items():
        missing = [line for line in scenario.unenforced if line.startswith((APPROXIMATED, KEPT))]
        unknown = [line for line in scenario.unenforced if line.startswith(NO_RULE)]
        outcomes = [play(scenario, seed).outcome() for seed in range(int(games) * (name in playable))]
        results = {
            "have every option, behavior and medal term enforced": not missing,
            "also have no piece without a known rule": not (missing or unknown),
            "survive export and import": _survives(scenario),
            "play to an end": bool(outcomes) and all(outcome and outcome.finished for outcome in outcomes),
        }
        tally.update(what for what, passed in results.items() if passed)
        if not all(results.values()):
            print(f"  {name} is not among those that: {'; '.join(w for w, ok in results.items() if not ok)}")
    for what, count in tally.items():
        print(f"{count} of {len(scenarios)} {what}")


if __name__ == "__main__":
    main(*sys.argv[1:])
