"""How long a VASSAL module takes, start-up included, and how large it is: `python benchmarks/vassal.py`."""

import tempfile
from dataclasses import replace
from pathlib import Path

from commands import compile_packages, measure

from hexwright.schema.catalog import library
from hexwright.schema.model.board import Board, Size
from hexwright.schema.model.scenario import Unit, blank_scenario
from hexwright.schema.opening import save_scenario

GOAL = 5


def main() -> None:
    compile_packages()
    with tempfile.TemporaryDirectory() as folder:
        out, huge = Path(folder, "a.vmod"), Path(folder, "huge.yaml")
        blank = blank_scenario(Board(size=Size(200, 200)))
        places = [*blank.board.hexes()][:5000]
        units = (Unit(at=at, side=blank.sides[n % 2].id, type="infantry") for n, at in enumerate(places))
        save_scenario(replace(blank, units=tuple(units)), huge)
        for title, source, runs in (
            *((f"{name} (goal {GOAL} s)", name, 3) for name in sorted(library.bundled_files("scenario"))),
            ("200x200 with 5,000 units", huge, 1),
        ):
            measure(title, "convert", source, out, runs=runs)
            print(f"{'':44} {out.stat().st_size / 1e6:5.2f} MB")


if __name__ == "__main__":
    main()
