"""How long importing takes, start-up included: `python benchmarks/imports.py GEOJSON [LAT,LON]`.

The larger extracts are copies of the given one: side by side, and then shrunk so that all lie on the board.
Peak memory is not measured on Windows. On a busy machine, go by the CPU time.
"""

import json
import math
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from commands import compile_packages

RUNS = 3
GOAL, COPIES, TIMES_GOAL, MEMORY_GOAL = 3.0, 10, 12, 500

# The command runs in a process that reports on itself as it ends.
_CHILD = """
import atexit, sys, time
def report():
    try:
        import resource
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    except ImportError:
        peak = "nan"
    print(time.process_time(), peak)
atexit.register(report)
from hexwright.cli import main
main()
"""


def measure(title: str, *arguments: str | Path) -> float:
    results = []
    for _ in range(RUNS):
        start = time.perf_counter()
        result = subprocess.run([sys.executable, "-c", _CHILD, *arguments], capture_output=True, check=False)
        if result.returncode:
            sys.exit(result.stderr.decode(errors="replace"))
        results.append((time.perf_counter() - start, *map(float, result.stdout.split()[-2:])))
    wall, cpu, memory = map(statistics.median, zip(*results, strict=True))
    print(f"{title:46} {wall:5.2f} s   CPU {cpu:5.2f} s   {memory:4.0f} MB")
    return cpu


def moved(coordinates: Any, move: Callable[[float, float], list[float]]) -> Any:
    if isinstance(coordinates[0], list):
        return [moved(part, move) for part in coordinates]
    return [round(angle, 6) for angle in move(*coordinates[:2])]


def copies(sample: Path, out: Path, centre: str, scale: float) -> Path:
    latitude, longitude = map(float, centre.split(","))
    features = []
    for copy in range(COPIES):
        east, north = 0.06 * (copy % 4 - 1), 0.03 * (copy // 4 - 1)

        def move(x: float, y: float, east: float = east, north: float = north) -> list[float]:
            return [longitude + (x - longitude + east) * scale, latitude + (y - latitude + north) * scale]

        for feature in json.loads(sample.read_bytes())["features"]:
            feature["geometry"]["coordinates"] = moved(feature["geometry"]["coordinates"], move)
            features.append(feature)
    out.write_text(json.dumps({"type": "FeatureCollection", "features": features}))
    return out


def main(sample: str, centre: str = "50.015,11.52") -> None:
    compile_packages()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)

        def import_map(title: str, data: str | Path, *options: str) -> float:
            where = ("--center", centre, "--hex-size", "250", "-o", folder / "map.yaml")
            return measure(title, "import-map", data, *where, *options)

        once = import_map(f"import-map, standard board (goal {GOAL:g} s)", sample)
        for title, scale in (("side by side", 1), ("all on the board", 0.8 / math.sqrt(COPIES))):
            data = copies(Path(sample), folder / f"{title}.geojson", centre, scale)
            longer = import_map(f"{COPIES} times the data, {title}", data) / once
            print(f"  {longer:.1f} times as long (goals: {TIMES_GOAL} times, {MEMORY_GOAL} MB)")
        import_map(f"{COPIES} times the data, 200x200 board", data, "--board", "200x200", "--hex-size", "20")
        rows = (
            f"{('US', 'German')[n % 2]},Company {n},rifle infantry,150,turn {n % 9 + 1}" for n in range(1000)
        )
        (folder / "forces.csv").write_text("\n".join(["side,formation,type,strength,arrival", *rows]))
        measure(
            "import-forces, 1,000 rows",
            "import-forces",
            folder / "forces.csv",
            "sword-beach",
            "-o",
            folder / "out.yaml",
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
