"""Many bot games over every bundled scenario, alone and under each variant that suits it:
python benchmarks/soak.py [GAMES] [JOBS]

Each pairing plays greedy against greedy, and random against greedy from each seat. All get a few games, and the
rest are shared by the square of each one's pace, since the slowest take a hundred times as long as the quickest.
A game that raises, or a batch that stalls, fails the run.
"""

import math
import os
import sys
import tempfile
import time
from collections.abc import Iterator

from hexwright import api
from hexwright.engine.analysis.batches import Batch
from hexwright.engine.analysis.pool import Workers
from hexwright.engine.analysis.trials import Trial
from hexwright.schema.catalog import library

SEATINGS = (("greedy", "greedy"), ("random", "greedy"), ("greedy", "random"))
FIRST_GAMES = 3
STALL_SECONDS = 600


def pairings() -> Iterator[tuple[str, api.Scenario]]:
    for name in library.files_of("scenario"):
        plain = api.load(name)
        yield name, plain
        for variant in library.files_of("variant"):
            scenario = api.with_variant(plain, variant)
            if scenario != plain and all(each.severity != "error" for each in api.validate(scenario)):
                yield f"{name} + {variant}", scenario


def fill(workers: Workers, name: str, batch: Batch, games: int) -> None:
    expected = batch.seconds / max(1, len(batch)) * games
    list(workers.fill({batch: games}, time.monotonic() + STALL_SECONDS + 10 * expected))
    if len(batch) < games:
        sys.exit(f"{name}, {batch.trial.bots}: stalled at seed {batch.trial.seed_of(len(batch))}")


def main(games: str = "100000", jobs: str = "0") -> int:
    started, found = time.monotonic(), dict(pairings())
    batches = [(name, Batch(Trial(scenario, bots))) for name, scenario in found.items() for bots in SEATINGS]
    with Workers(int(jobs)) as workers:
        for name, batch in batches:
            fill(workers, name, batch, FIRST_GAMES)
        shares = [(len(batch) / batch.seconds) ** 2 for _, batch in batches]
        left = max(0, int(games) - FIRST_GAMES * len(batches))
        for (name, batch), share in zip(batches, shares, strict=True):
            fill(workers, name, batch, FIRST_GAMES + math.ceil(left * share / sum(shares)))
            score = batch.score
            print(f"{sum(len(each) for _, each in batches):,} games", end="\r", file=sys.stderr)
            if score.failed or score.unfinished:
                causes = {failure.cause: failure.seed for failure in batch.failures}
                print(f"{name}, {batch.trial.bots}: {score} {causes or ''}", flush=True)
    scores = [batch.score for _, batch in batches]
    for scenario in library.files_of("scenario"):
        print(f"{scenario}: {sum(len(batch) for name, batch in batches if name.split()[0] == scenario):,}")
    variants = {name.split()[-1] for name in found if "+" in name}
    failed = sum(score.failed for score in scores)
    print(
        f"{sum(score.games for score in scores):,} games of {len(found)} pairings, with {len(variants)} variants, in "
        f"{(time.monotonic() - started) / 60:.0f} minutes: {failed} broke down, "
        f"{sum(score.unfinished for score in scores)} stopped at the turn limit."
    )
    print("Suited to no scenario:", *sorted(library.files_of("variant").keys() - variants) or ["none"])
    return failed > 0


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["HEXWRIGHT_HOME"] = home
        sys.exit(main(*sys.argv[1:]))
