"""Input past each limit, and ten times the input below it: `python benchmarks/limits.py [WORD…]`.

With words, only the cases whose names hold one are run. Each case runs in a process of its own, on a file that
was made beforehand. Times are CPU time, and memory needs Linux or macOS.

A refusal is timed as a command, from Python's start, and its memory is the peak. Growth leaves out what is the
same for any input: the job is first done on a tiny one, and only the time and memory after that count.
"""

import gc
import json
import math
import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

Maker = Callable[[Path, int], Path]

SECONDS, MEGABYTES = 2, 300
TRIES = 3
"""A case that misses is run again, and the best counts."""
GROWTH = 15
"""“About ten times”, with room for the noise of a shared machine."""
LEAST_TIME, LEAST_MEMORY = 0.02, 4
"""Less than this cannot be measured, and counts as this."""


def peak() -> float:
    status = Path("/proc/self/status")
    # Linux's other figure starts from that of the parent process.
    if status.exists():
        return int(status.read_text().partition("VmHWM:")[2].split()[0]) / 1000
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6


def run_job(job: str, path: Path) -> Iterator[str]:
    """Yields the name of each stage when it is done."""
    import limit_jobs

    return getattr(limit_jobs, job)(path)


def refuse(job: str, path: Path) -> dict[str, object]:
    from hexwright.schema.base.problems import HexwrightError

    try:
        said = f"NOT REFUSED by {', '.join(run_job(job, path))}"
    except HexwrightError as error:
        said = getattr(error, "cause", str(error))
    return {"seconds": time.process_time(), "megabytes": peak(), "said": " ".join(said.split())}


def measure(job: str, tiny: Path, path: Path) -> dict[str, float]:
    list(run_job(job, tiny))
    gc.freeze()
    figures, before, clock = {}, peak(), time.process_time()
    for stage in run_job(job, path):
        figures[stage], clock = time.process_time() - clock, time.process_time()
    return {**figures, "memory": peak() - before}


def apart(folder: Path, *arguments: object) -> dict:
    environment = os.environ | {"HEXWRIGHT_HOME": str(folder), "QT_QPA_PLATFORM": "offscreen"}
    command = [sys.executable, __file__, "--child", *map(str, arguments)]
    return json.loads(subprocess.run(command, env=environment, stdout=subprocess.PIPE, check=True).stdout)


def made(folder: Path, make: Maker, size: int) -> Path:
    (folder / str(size)).mkdir()
    return make(folder / str(size), size)


def try_refusal(name: str, job: str, make: Maker, size: int) -> bool:
    with tempfile.TemporaryDirectory() as scratch:
        path, seconds = made(Path(scratch), make, size), math.inf
        for _ in range(TRIES):
            got = apart(Path(scratch), job, path)
            if (seconds := min(seconds, got["seconds"])) <= SECONDS:
                break
    ok = seconds <= SECONDS and got["megabytes"] <= MEGABYTES and "NOT REFUSED" not in got["said"]
    figures = f"{seconds:4.1f} s {got['megabytes']:4.0f} MB"
    print(f"  {name:<32}{'ok  ' if ok else 'MISS'} {figures}  {got['said'][-80:]}", flush=True)
    return ok


def try_growth(name: str, job: str, make: Maker, size: int) -> bool:
    best: list[dict[str, float]] = [{}, {}]
    small, large = best
    with tempfile.TemporaryDirectory() as scratch:
        tiny, *paths = (made(Path(scratch), make, each) for each in (max(4, size // 500), size // 10, size))
        for _ in range(TRIES):
            for figures, path in zip(best, paths, strict=True):
                with tempfile.TemporaryDirectory() as home:
                    for stage, cost in apart(Path(home), job, tiny, path).items():
                        figures[stage] = min(cost, figures.get(stage, cost))
            least = dict.fromkeys(large, LEAST_TIME) | {"memory": LEAST_MEMORY}
            times = {stage: large[stage] / max(small[stage], least[stage]) for stage in large}
            if ok := max(times.values()) <= GROWTH:
                break
    told = ", ".join(f"{stage} {large[stage]:.1f} ×{times[stage]:.0f}" for stage in large)
    print(f"  {f'{size:,} {name}':<32}{'ok  ' if ok else 'MISS'} {told}", flush=True)
    return ok


def main(words: list[str]) -> int:
    from limit_inputs import GROWING, PAST

    results = []
    for heading, attempt, cases in (
        (f"Past a limit (goal: {SECONDS} s and {MEGABYTES} MB)", try_refusal, PAST),
        (
            "Ten times the size: the larger's seconds or MB, and how many times the smaller's",
            try_growth,
            GROWING,
        ),
    ):
        print(heading)
        results += [attempt(*case) for case in cases if not words or any(word in case[0] for word in words)]
    print(f"{sum(results)} of {len(results)} met their goal")
    return 0 if all(results) else 1


if __name__ == "__main__":
    if sys.argv[1:2] == ["--child"]:
        files = [Path(each) for each in sys.argv[3:]]
        print(json.dumps((refuse if len(files) == 1 else measure)(sys.argv[2], *files)))
    else:
        sys.exit(main(sys.argv[1:]))
