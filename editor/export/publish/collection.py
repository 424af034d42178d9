"""Scenarios that are published together, as a booklet or a web page."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from hexwright.engine.analysis.trials import DEFAULT_SEED, Bots
from hexwright.engine.base.words import counted
from hexwright.engine.core.setup import Setup
from hexwright.schema.base.problems import FileError, HexwrightError
from hexwright.schema.catalog.library import is_pack
from hexwright.schema.edits.keyed import set_at
from hexwright.schema.model.scenario import Scenario

# What plays games is slow to load, and a plain sheet needs none of it.
if TYPE_CHECKING:
    from hexwright.engine.analysis.batches import Score
    from hexwright.engine.analysis.pool import Workers
    from hexwright.engine.analysis.study import Progress, Study
    from hexwright.engine.play.campaigns.plans import Plan
    from hexwright.schema.model.manifest import Manifest
    from hexwright.schema.packs.opening import OpenedPack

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
    campaigns: "tuple[Plan, ...]" = ()
    """Their battles are among the entries."""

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


def retitled(scenario: Scenario, title: str) -> Scenario:
    """A battle's sheet has the name that its campaign gives it."""
    return (
        scenario if title == scenario.title else set_at(scenario, ("text", scenario.language, "title"), title)
    )


def _planned(name: str | Path) -> "Plan":
    from hexwright.engine.checks import Unplayable
    from hexwright.engine.play.campaigns.checks import prepare
    from hexwright.schema.campaign_files import open_campaign

    opened = open_campaign(name)
    try:
        return prepare(opened.campaign, opened.source)[0]
    except Unplayable as error:
        raise FileError(name, str(error)) from None


class Contents(NamedTuple):
    """What a campaign or a pack brings to a collection."""

    scenarios: Sequence[Scenario]
    words: dict[str, Any]
    campaigns: "tuple[Plan, ...]" = ()

    @classmethod
    def of_file(cls, name: str | Path) -> "Contents | None":
        """None if it is neither a pack nor a campaign. Raises `HexwrightError`."""
        from hexwright.schema.campaign_files import is_campaign

        if is_pack(name):
            from hexwright.schema.packs.opening import open_pack

            return cls.of_pack(open_pack(name))
        return cls.of_campaign(_planned(name)) if is_campaign(name) else None

    @classmethod
    def of_campaign(cls, plan: "Plan") -> "Contents":
        """Each battle has the campaign's rules in it."""
        from hexwright.editor.export.publish.campaigns import battle_sheets

        campaign, about = plan.campaign, plan.campaign.about
        words = {
            "title": campaign.title,
            "authors": (about.author,) * bool(about.author),
            "licence": about.licence,
        }
        scenarios = list(map(retitled, battle_sheets(plan), map(plan.title, plan.fixtures)))
        return cls(scenarios, words | {"description": campaign.description, "version": ""}, (plan,))

    @classmethod
    def of_pack(cls, pack: "OpenedPack") -> "Contents":
        """Raises `HexwrightError` if one of its campaigns has errors."""
        plans = tuple(_planned(pack.folder / file) for file in pack.manifest.files("campaign"))
        battles = [scenario for plan in plans for scenario in cls.of_campaign(plan).scenarios]
        others = [it for it in pack.scenarios if not any(it in plan.scenarios.values() for plan in plans)]
        return cls([*battles, *others], words_of(pack.manifest), plans)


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
