"""A skirmish that bots finish in a few milliseconds, and workers that need no processes."""

from concurrent.futures import Executor, Future

from hexwright.engine.analysis.batches import Batch
from hexwright.engine.analysis.figures import figures_of
from hexwright.engine.analysis.pool import Workers
from hexwright.engine.analysis.study import Study
from hexwright.engine.analysis.trials import Trial
from hexwright.engine.checks import prepare
from hexwright.schema.model.scenario import read_scenario
from hexwright.schema.opening import save_scenario

BROKEN = {
    "triggers": {
        "slip": {"when": "turn-starts", "if": "roll(1) > 4", "do": [{"score": "1 / (round - round)"}]}
    }
}
GIFT = {"triggers": {"gift": {"when": "turn-starts", "do": [{"score": 2, "for": "axis"}]}}}
"""It wins the skirmish for the Axis at once."""


def infantry(side, labels, **fields):
    return [
        {"at": label, "side": side, "type": "infantry", "figures": 2, **fields} for label in labels.split()
    ]


def skirmish(allies="B4 C4 D4 E4", axis="B2 C2 D2 E2", needs=(2, 2), **fields):
    """As it comes, it looks the same from either side."""
    sides = [
        {"id": "allies", "name": "Allies", "seat": "bottom", "cards": 3, "medals": needs[0]},
        {"id": "axis", "name": "Axis", "seat": "top", "cards": 3, "medals": needs[1]},
    ]
    units = infantry("allies", allies) + infantry("axis", axis)
    data = {
        "text": {"en": {"title": "Skirmish"}},
        "board": {"size": "7x5"},
        "sides": sides,
        "first": "allies",
    }
    return read_scenario({**data, "units": units, **fields})


def saved(folder, scenario, name="skirmish.yaml"):
    save_scenario(scenario, folder / name)
    return folder / name


class AtOnce(Executor):
    def submit(self, job, /, *arguments):
        future = Future()
        future.set_result(job(*arguments))
        return future


def here(jobs=1):
    return Workers(jobs, AtOnce())


def in_this_process(monkeypatch):
    """Have all workers play where they are asked."""
    monkeypatch.setattr(Workers, "start", lambda _: AtOnce())


def played(scenario, games, workers=None, **trial):
    batch = Batch(Trial(scenario, **trial))
    list((workers or here()).fill({batch: games}))
    return batch


def studied(scenario, games, swapped=0, **options):
    study = Study(prepare(scenario), **options)
    list(study.run(here(), games, swapped))
    return figures_of(study)
