"""Scenarios that are published together, as a booklet or a web page."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, NamedTuple

from hexwright.engine.analysis.trials import DEFAULT_SEED, Bots
from hexwright.engine.base.words import counted
from hexwright.engine.core.setup import Setup
from hexwright.schema.base.problems import HexwrightError
from hexwright.schema.model.scenario import Scenario

# What plays games is slow to load, and a plain sheet needs none of it.
if TYPE_CHECKING:
    from hexwright.engine.analysis.batches import Score
    from hexwright.engine.analysis.pool import Workers
    from hexwright.engine.analysis.study import Progress, Study
    from hexwright.schema.model.manifest import Manifest

MAX_SCENARIOS = 100


class Balance(NamedTuple):
    """What games between bots showed, and all that is needed to repeat them."""

    score: "Score"
    length: str
    """Of an average game, in words."""
    bots: Bots
    seed: int
    alternate: bool = False
    caveats: tuple[str, ...] = ()

    @classmethod
    def of(cls, study: "Study") -> "Balance":
        from hexwright.engine.analysis.caveats import caveats
        from hexwright.engine.analysis.figures import figures_of

        trial, texts = study.trial, tuple(each.text for each in caveats(figures_of(study)))
        length = counted(round(study.batch.mean_rounds), study.setup.command.round_name)
        return cls(study.batch.score, length, trial.bots, trial.seed, trial.alternate, texts)


class Entry(NamedTuple):
    scenario: Scenario
    balance: Balance | None = None


@dataclass(frozen=True)
class Collection:
    entries: tuple[Entry, ...]
    title: str = ""
    """Left out, that of its only scenario, or else `Scenarios`."""
    authors: tuple[str, ...] = ()
    """Left out, those of its scenarios."""
    licence: str = ""
    """Left out, the one that all its scenarios share, if they do."""
    description: str = ""
    version: str = ""

    def __post_init__(self) -> None:
        if not 1 <= len(self.entries) <= MAX_SCENARIOS:
            raise HexwrightError(f"Give from 1 to {MAX_SCENARIOS} scenarios, not {len(self.entries)}.")

    @property
    def scenarios(self) -> list[Scenario]:
        return [entry.scenario for entry in self.entries]

    @property
    def credit(self) -> str:
        authors = self.authors or (scenario.about.author for scenario in self.scenarios)
        return ", ".join(dict.fromkeys(filter(None, map(str.strip, authors))))

    @property
    def terms(self) -> str:
        licences = {scenario.about.licence for scenario in self.scenarios}
        return self.licence or (licences.pop() if len(licences) == 1 else "")

    @property
    def edition(self) -> str:
        return f"v{self.version}" * bool(self.version)


def words_of(manifest: "Manifest") -> dict[str, Any]:
    """What a pack says of itself, as the fields of a `Collection`."""
    return {key: getattr(manifest, key) for key in ("title", "authors", "licence", "description", "version")}


class Measurement:
    """Plays games of each scenario in a collection, for its balance figures."""

    def __init__(self, collection: Collection, games: int, seed: int = DEFAULT_SEED) -> None:
        """Raises `HexwrightError`, before any game is played, if a scenario has errors."""
        from hexwright.engine.analysis.study import Study

        self._collection, self._games = collection, games
        self._studies = [Study(_prepared(scenario), seed=seed) for scenario in collection.scenarios]
        self.total = games * len(self._studies)

    def run(self, workers: "Workers") -> Iterator["Progress"]:
        """Gives how many games are done, a few times a second."""
        for number, study in enumerate(self._studies):
            for progress in study.run(workers, self._games):
                yield progress._replace(done=number * self._games + progress.done, total=self.total)

    @property
    def collection(self) -> Collection:
        pairs = zip(self._collection.scenarios, self._studies, strict=True)
        return replace(self._collection, entries=tuple(Entry(one, Balance.of(study)) for one, study in pairs))


def _prepared(scenario: Scenario) -> Setup:
    from hexwright.engine.checks import prepare

    try:
        return prepare(scenario)
    except HexwrightError as error:
        raise HexwrightError(f"The balance of {scenario.title} cannot be measured. {error}") from None
