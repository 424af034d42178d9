"""What a campaign's runs come to, and what that means in plain words."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

from hexwright.engine.analysis import naming
from hexwright.engine.analysis.batches import Failure, Score
from hexwright.engine.analysis.campaigns import Run, Simulation
from hexwright.engine.analysis.caveats import Caveat
from hexwright.engine.analysis.faults import unapplied
from hexwright.engine.analysis.naming import the
from hexwright.engine.analysis.report_tables import Cell, ReportTable, Row
from hexwright.engine.analysis.stats import Estimate, percent, rate, with_span
from hexwright.engine.analysis.tally import UNFINISHED
from hexwright.engine.analysis.verdicts import Finding, verdict
from hexwright.engine.base.words import does, listed
from hexwright.engine.play.campaigns.checks import problems_in
from hexwright.engine.play.campaigns.interludes import UNCOVERED
from hexwright.schema.base.problems import quoted
from hexwright.schema.model.campaigns import END

ENOUGH = 30
"""With fewer runs than this, findings would be noise."""
RARE, RUNAWAY, SNOWBALL, LOPSIDED = 0.05, 0.6, 0.15, 0.8
_FEWEST = 10


class BattleFigures(NamedTuple):
    id: str
    title: str
    reached: int
    """The runs that came to it. In a loop, one may play it several times."""
    score: Score
    """As it was really entered."""
    wipe_outs: int


class Branch(NamedTuple):
    battle: str
    number: int
    """Its place among the battle's links."""
    to: str
    title: str
    taken: int
    """In how many runs."""


class FirstBattle(NamedTuple):
    """How much the first battle decides."""

    after: tuple[Score, Score]
    """How campaigns ended, by the side that won it."""
    later: tuple[Score, Score]
    """How the battles after it ended, by the same."""

    @property
    def kept(self) -> Estimate:
        """How often its winner wins the campaign."""
        return rate(self.after[0].wins[0] + self.after[1].wins[1], sum(each.finished for each in self.after))

    @property
    def swing(self) -> float | None:
        """What winning it adds to a side's chance of the campaign. None if a side seldom wins it."""
        return _swing(*self.after)


def _swing(won: Score, lost: Score) -> float | None:
    return won.share(0).value - lost.share(0).value if min(won.finished, lost.finished) >= _FEWEST else None


@dataclass(frozen=True)
class CampaignFigures:
    title: str
    names: tuple[str, str]
    score: Score
    mean_points: tuple[float, float]
    mean_battles: float
    battles: list[BattleFigures]
    branches: list[Branch]
    first: FirstBattle
    uncovered: Counter[str]
    """By battle: the runs that ended there because no link applied."""
    failures: list[Failure]
    caveats: list[Caveat]

    @property
    def verdict(self) -> str:
        return verdict(self.score, self.names).replace("game", "run")


def _score(winners: Iterable[int]) -> Score:
    return Score.of(Counter(winners))


def figures_of(simulation: Simulation) -> CampaignFigures:
    plan, runs = simulation.plan, list(simulation.runs)
    campaign, fought = plan.campaign, [each for run in runs for each in run.battles]
    reached = Counter(id_ for run in runs for id_ in {each.battle for each in run.battles})
    taken = Counter(
        step
        for run in runs
        for step in {(it.battle, it.link) for it in run.battles if it.winner > UNFINISHED}
    )
    battles = [
        BattleFigures(
            battle.id,
            plan.title(battle.id),
            reached[battle.id],
            _score(each.winner for each in fought if each.battle == battle.id),
            sum(each.wipe_out for each in fought if each.battle == battle.id),
        )
        for battle in campaign.battles
    ]
    branches = [
        Branch(id_, number, way.link.to, _branch(simulation, id_, number), taken[id_, number])
        for id_, ways in plan.ways.items()
        for number, way in enumerate(ways)
    ]
    done = [run for run in runs if run.winner > UNFINISHED]
    led: list[list[Run]] = [
        [run for run in done if run.battles and run.battles[0].winner == n] for n in (0, 1)
    ]
    after = [_score(run.winner for run in each) for each in led]
    later = [_score(battle.winner for run in each for battle in run.battles[1:]) for each in led]
    return CampaignFigures(
        campaign.title,
        (campaign.sides[0].title, campaign.sides[1].title),
        _score(run.winner for run in runs),
        (fmean([run.points[0] for run in done] or [0]), fmean([run.points[1] for run in done] or [0])),
        simulation.mean_rounds,
        battles,
        branches,
        FirstBattle((after[0], after[1]), (later[0], later[1])),
        Counter({id_: count for (id_, link), count in taken.items() if link == UNCOVERED}),
        simulation.failures,
        list(_caveats(simulation, battles)),
    )


def _branch(simulation: Simulation, battle_id: str, number: int) -> str:
    plan = simulation.plan
    link, sides = plan.ways[battle_id][number].link, {side.id: side.title for side in plan.campaign.sides}
    terms = [
        does(sides[link.winner], "win") if link.winner in sides else "drawn" * bool(link.winner),
        f"by {link.margin} or more" * bool(link.margin),
        "on a condition" * bool(link.condition),
        "by choice" * bool(link.chosen_by),
    ]
    to = "the end" if link.to == END else plan.title(link.to)
    return f"{plan.title(battle_id)} to {to}" + f" ({' '.join(filter(None, terms))})" * any(terms)


def _caveats(simulation: Simulation, battles: list[BattleFigures]) -> Iterator[Caveat]:
    for battle in (battle for battle in battles if battle.reached):
        if (wins := sum(battle.score.wins)) >= _FEWEST and 2 * battle.wipe_outs > wins:
            share = percent(battle.wipe_outs / wins)
            text = f"{share} of the wins come from wiping the enemy out, and not from the victory conditions."
            yield Caveat("wipe-outs", f"In {quoted(battle.title)}, {text}")
        # The scenario's own, since a rule for every battle need not have something to do in each.
        for problem in unapplied(problems_in(simulation.plan.scenarios[battle.id])):
            yield Caveat(problem.code, f"Not applied in {quoted(battle.title)}: {problem.message}")


def findings(figures: CampaignFigures) -> list[Finding]:
    """Faults first, and then what a designer may want to change."""
    found = list(_faults(figures))
    if figures.score.finished >= ENOUGH:
        found += [*_branches(figures), *_leads(figures), *_lopsided(figures)]
    found = [each._replace(text=each.text[:1].upper() + each.text[1:]) for each in found]
    return sorted(found, key=lambda finding: ("fault", "concern", "note").index(finding.weight))


def _runs(count: int) -> str:
    return naming.games(count, "run")


def _faults(figures: CampaignFigures) -> Iterator[Finding]:
    score, titles = figures.score, {battle.id: quoted(battle.title) for battle in figures.battles}
    if figures.failures:
        yield Finding("broke-down", f"{_runs(score.failed)} broke down: {figures.failures[0].cause}", "fault")
    if score.unfinished:
        stuck = listed(titles[battle.id] for battle in figures.battles if battle.score.unfinished)
        why = f"nobody could win {stuck}" if stuck else "the links went round and round"
        yield Finding("unfinished", f"{_runs(score.unfinished)} did not finish: {why}.", "fault")
    for id_, count in figures.uncovered.items():
        yield Finding(
            "result-uncovered", f"{_runs(count)} ended after {titles[id_]}, as no link applied.", "fault"
        )


def _branches(figures: CampaignFigures) -> Iterator[Finding]:
    runs, reached = figures.score.games, {battle.id: battle.reached for battle in figures.battles}
    for battle in figures.battles:
        if not battle.reached:
            yield Finding(
                "dead-branch", f"{quoted(battle.title)} was never reached in {_runs(runs)}.", "concern"
            )
        elif battle.reached < RARE * runs:
            share = percent(battle.reached / runs)
            yield Finding(
                "rare-branch", f"{quoted(battle.title)} is reached in only {share} of runs.", "concern"
            )
    for branch in figures.branches:
        if not branch.taken and reached[branch.battle] >= ENOUGH and reached.get(branch.to, 1):
            yield Finding("dead-branch", f"The link from {branch.title} was never taken.", "concern")


def _leads(figures: CampaignFigures) -> Iterator[Finding]:
    first, names = figures.first, figures.names
    if first.swing is None or figures.mean_battles <= 1:
        return
    won, lost = (percent(each.win_rate(0).value) for each in first.after)
    chances = f"{does(the(names[0]), 'win')} {won} of campaigns after winning it, and {lost} after losing it."
    if first.swing >= RUNAWAY:
        text = f"The first battle all but decides the campaign: {chances} Give its loser a way back."
        yield Finding("runaway-lead", text, "concern")
    else:
        yield Finding("first-battle", f"How much the first battle decides: {chances}")
    ahead, behind = first.later
    if (_swing(ahead, behind) or 0) >= SNOWBALL and ahead.share(0).low > behind.share(0).high:
        text = (
            f"A lead grows: {does(the(names[0]), 'win')} {percent(ahead.win_rate(0).value)} of the later battles "
            f"after winning the first, and {percent(behind.win_rate(0).value)} after losing it."
        )
        yield Finding("runaway-lead", text, "concern")


def _lopsided(figures: CampaignFigures) -> Iterator[Finding]:
    for battle in (battle for battle in figures.battles if battle.score.finished >= ENOUGH):
        for side, name in enumerate(figures.names):
            if (share := battle.score.win_rate(side)).value >= LOPSIDED:
                wins = f"{does(the(name), 'win')} {quoted(battle.title)}"
                text = f"As it is entered, {wins} {with_span(share)} of the time."
                yield Finding("lopsided-battle", text)


def tables(figures: CampaignFigures) -> list[ReportTable]:
    def share(count: int, of: int) -> Cell:
        return Cell(percent(count / of), count / of, count / of) if of else Cell("–", -1)

    def wins(score: Score) -> list[Cell]:
        rates = (score.win_rate(side) for side in (0, 1))
        return [Cell(with_span(it), it.value, it.value) if score.finished else Cell("–", -1) for it in rates]

    runs, sides = figures.score.games, tuple(does(name, "win") for name in figures.names)
    battles = [Row(-1, (Cell(it.title), share(it.reached, runs), *wins(it.score))) for it in figures.battles]
    branches = [Row(-1, (Cell(it.title), share(it.taken, runs))) for it in figures.branches]
    first = [
        Row(side, (Cell(sides[side]), share(score.finished, figures.score.finished), *wins(score)))
        for side, score in enumerate(figures.first.after)
    ]
    return [
        ReportTable("Battles", "Each as it is really entered.", ("Battle", "Reached", *sides), battles),
        ReportTable("Branches", "The share of all runs that took each link.", ("Link", "Taken"), branches),
        ReportTable(
            "What the first battle decides",
            "Who then wins the campaign.",
            ("First battle", "Runs", *sides),
            first,
        ),
    ]
