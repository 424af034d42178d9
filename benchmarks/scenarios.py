"""The rows of the balance table in docs/scenarios.md: `python benchmarks/scenarios.py [SHARE] [SCENARIO...]`.

A SHARE under 1, such as 0.25, plays fewer games.
"""

import sys

from hexwright.engine.analysis import stats
from hexwright.engine.analysis.pool import Workers, cores
from hexwright.engine.analysis.study import Study
from hexwright.engine.checks import prepare
from hexwright.schema.catalog import library
from hexwright.schema.opening import open_scenario

USUAL_GAMES = 1000
SLOW = {
    "aldermill-ridge": 500,
    "cynoscephalae": 200,
    "gela": 200,
    "tebaga-gap": 200,
    "trebia": 200,
    "outpost-snipe": 400,
    "villers-bocage": 200,
    "sainte-mere-eglise-event": 100,
}


def row(name: str, games: int, workers: Workers) -> str:
    study = Study(prepare(open_scenario(name).scenario))
    for _ in study.run(workers, games):
        pass
    score = study.batch.score
    rates = (
        f"{side.title} {stats.percent(rate.value)} ({stats.span(rate)})"
        for side, rate in zip(study.setup.sides, map(score.win_rate, (0, 1)), strict=True)
    )
    drawn = stats.percent(score.draws / score.finished)
    cells = (
        f"`{name}`",
        *rates,
        drawn,
        f"{study.batch.mean_rounds:.0f} {study.setup.command.round_name}s",
        f"{score.finished:,}",
    )
    return f"| {' | '.join(cells)} |"


def main(share: str = "1", *names: str) -> None:
    with Workers(cores()) as workers:
        for name in names or sorted(library.bundled_files("scenario")):
            games = max(1, round(float(share) * SLOW.get(name, USUAL_GAMES)))
            print(row(name, games, workers), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
