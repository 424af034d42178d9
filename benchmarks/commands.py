"""How long commands take, start-up included: `python benchmarks/commands.py [FOLDER_OF_M44_FILES]`.

Each figure is the median of several runs. On a busy machine, go by the CPU time.
"""

import compileall
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
RUNS = 7
VALIDATE_GOAL = 0.5


def measure(title: str, *arguments: str | Path, runs: int = RUNS) -> None:
    command = [sys.executable, "-m", "hexwright.cli", *arguments]
    walls, cpus = [], []
    for _ in range(runs):
        before, start = os.times(), time.perf_counter()
        result = subprocess.run(command, capture_output=True, check=False)
        walls.append(time.perf_counter() - start)
        after = os.times()
        cpus.append(
            after.children_user + after.children_system - before.children_user - before.children_system
        )
        # A scenario with errors is still a finished job. A message on standard error is not.
        if result.stderr:
            sys.exit(result.stderr.decode(errors="replace"))
    print(f"{title:44} {statistics.median(walls):5.2f} s   CPU {statistics.median(cpus):5.2f} s")


def compile_packages() -> None:
    """As an installation has them, even where PYTHONDONTWRITEBYTECODE is set."""
    for package in ("cli", "editor", "engine", "schema"):
        compileall.compile_dir(ROOT / package, quiet=1)


def main(samples: str = "") -> None:
    compile_packages()
    with tempfile.TemporaryDirectory() as folder:
        huge = Path(folder, "huge.yaml")
        measure(f"validate sword-beach (goal {VALIDATE_GOAL} s)", "validate", "sword-beach")
        # Unlike a bundled file, this one has its encoding detected.
        own = shutil.copy(ROOT / "scenarios/battles/sword-beach.yaml", Path(folder, "own.yaml"))
        measure(f"validate a user's copy of it (goal {VALIDATE_GOAL} s)", "validate", own)
        measure("info sword-beach", "info", "sword-beach")
        measure("play sword-beach", "play", "sword-beach", "--seed", "1")
        measure("render sword-beach", "render", "sword-beach", "-o", Path(folder, "map.png"), runs=3)
        measure("new, 200x200", "new", huge, "--board", "200x200", "--force", runs=3)
        measure("validate, 200x200 and empty", "validate", huge, runs=3)
    if samples:
        files = sorted(Path(samples).rglob("*.m44"))
        measure(f"validate {len(files)} .m44 files", "validate", *files, runs=3)


if __name__ == "__main__":
    main(*sys.argv[1:])
