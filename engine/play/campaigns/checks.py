"""What can be wrong with a campaign."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import lru_cache

from hexwright.engine import checks
from hexwright.engine.base.words import listed
from hexwright.engine.checks.rules import table_problems
from hexwright.engine.language.formulas import vocabulary
from hexwright.engine.language.formulas.context import identifier
from hexwright.engine.language.references import repeated, unknown
from hexwright.engine.play.campaigns import routes, words
from hexwright.engine.play.campaigns.battles import their_sides, titled
from hexwright.engine.play.campaigns.plans import Plan
from hexwright.engine.play.campaigns.standing import plain_name
from hexwright.schema.base.data import KeyPath
from hexwright.schema.base.problems import FileError, Problem, errors_in, quoted
from hexwright.schema.base.records import Record, write_record
from hexwright.schema.campaign_files import Scenarios, scenarios_of
from hexwright.schema.catalog.comments import cut_texts
from hexwright.schema.catalog.rulebook import rules_for
from hexwright.schema.catalog.structure import record_problems
from hexwright.schema.model.campaigns import DRAW, END, MAX_BATTLES, MAX_NAMED_UNITS, Battle, Campaign
from hexwright.schema.model.scenario import Scenario
from hexwright.schema.storage.source import Source

_MOST_TOLD = 3


class UnplayableCampaign(checks.Unplayable):
    def __str__(self) -> str:
        return super().__str__().replace("The scenario", "The campaign", 1)


def validate(
    campaign: Campaign, source: Source | None = None, scenarios: Scenarios | None = None
) -> list[Problem]:
    """Every problem, errors first. Give the YAML that it was read from to have line numbers."""
    return examined(campaign, source, scenarios)[1]


def prepare(
    campaign: Campaign, source: Source | None = None, scenarios: Scenarios | None = None
) -> tuple[Plan, list[Problem]]:
    """Compile a campaign for play, with its warnings. Raises `Unplayable` with all that stops it."""
    plan, problems = examined(campaign, source, scenarios)
    if plan is None or errors_in(problems):
        raise UnplayableCampaign(errors_in(problems))
    return plan, [problem for problem in problems if problem.severity == "warning"]


def examined(
    campaign: Campaign, source: Source | None = None, scenarios: Scenarios | None = None
) -> tuple[Plan | None, list[Problem]]:
    """As much of a draft as can be compiled, with its problems. Without `scenarios`, they are read from their files."""
    for key, most in (("battles", MAX_BATTLES), ("units", MAX_NAMED_UNITS)):
        if (count := len(getattr(campaign, key))) > most:
            too_many = _error("too-many", f"There are {count:,} {key}. The limit is {most}.", key)
            return None, checks.in_order([too_many], source)
    shape = record_problems(write_record(campaign), Campaign)
    if not (campaign.battles or campaign.extra):
        # A new campaign lacks only its first battle, which brings the sides.
        shape = [problem for problem in shape if problem.path not in (("sides",), ("battles",))]
    found, plan = [*_lists(campaign), *_names(campaign), *_counters(campaign)], None
    if len({side.id for side in campaign.sides} - {""}) == len(campaign.sides) == 2:
        scenarios, sound = scenarios_of(campaign) if scenarios is None else scenarios, dict[str, Scenario]()
        for number, battle in enumerate(campaign.battles):
            scenario = scenarios.get(battle.scenario)
            found += (unfit := list(_unfit(campaign, battle, scenario, ("battles", number))))
            if isinstance(scenario, Scenario) and not unfit and campaign.number_of(battle.id) == number:
                sound[battle.id] = scenario
        plan = Plan(campaign, sound)
        found += [*_in_battles(plan), *_in_rules(plan), *_units(plan)]
        found += routes.problems(plan, faulty=[problem.path for problem in errors_in([*shape, *found])])
    # A value that could not be read has been reported once; what follows from its absence is only noise.
    misshapen = {problem.path for problem in errors_in(shape)}
    found = [each for each in found if misshapen.isdisjoint(each.path[:n] for n in range(len(each.path) + 1))]
    once = {(each.path, each.message): each for each in (*shape, *found, *cut_texts(source))}
    return plan, checks.in_order(once.values(), source)


def _error(code: str, message: str, *path: str | int) -> Problem:
    return Problem("error", code, message, path)


def _lists(campaign: Campaign) -> Iterator[Problem]:
    if len(campaign.sides) != 2 and (campaign.sides or campaign.battles):
        yield _error(
            "two-sides", f"A campaign has two sides, and this one has {len(campaign.sides)}.", "sides"
        )
    if not campaign.battles:
        yield _error("no-battles", "There are no battles yet. Add one.", "battles")
    for key, noun, ours in (
        ("sides", "side", DRAW),
        ("battles", "battle", END),
        ("units", "named unit", END),
    ):
        ids = [each.id for each in getattr(campaign, key)]
        yield from repeated(ids, noun, key)
        if ours in ids:
            message = f"A {noun} cannot be called “{ours}”: links use that word already."
            yield _error("reserved-name", message, key, ids.index(ours), "id")
    for id_, table in titled(campaign.tables).items():
        yield from table_problems(table, ("tables", id_))


def _names(campaign: Campaign) -> Iterator[Problem]:
    sides, battles, units = (
        [each.id for each in part] for part in (campaign.sides, campaign.battles, campaign.units)
    )
    named: list[tuple[str, str, list[str], KeyPath]] = [(campaign.start, "battle", battles, ("start",))]
    named += [
        (side, "side", sides, ("keeps_survivors", n)) for n, side in enumerate(campaign.keeps_survivors)
    ]
    named += [(unit.side, "side", sides, ("units", n, "side")) for n, unit in enumerate(campaign.units)]
    for id_, trigger in campaign.triggers.items():
        named += [
            (each, "battle", battles, ("triggers", id_, "battles", n))
            for n, each in enumerate(trigger.battles)
        ]
    for path, _, link in campaign.all_links():
        named += [(link.to, "battle", [*battles, END], (*path, "to"))]
        named += [(link.winner, "side", [*sides, DRAW], (*path, "winner"))]
    for number, battle in enumerate(campaign.battles):
        named += [(side, "side", sides, ("battles", number, "sides", side)) for side in battle.sides]
        for position, each in enumerate(battle.units):
            path = ("battles", number, "units", position)
            named += [
                (each.unit, "named unit", units, (*path, "unit")),
                (each.side, "side", sides, (*path, "side")),
            ]
            if not (each.unit or each.side):
                yield _error("missing-key", "Say which “unit” is brought, or which “side”.", *path)
    yield from (
        unknown(name, noun, known, path) for name, noun, known, path in named if name and name not in known
    )


def _counters(campaign: Campaign) -> Iterator[Problem]:
    counters = titled(campaign.counters)
    starts: list[tuple[str, int, KeyPath]] = []
    for name, counter in counters.items():
        starts.append((name, counter.start, ("counters", name, "start")))
        ours = {"game": {**words.NAMES, **vocabulary.ALWAYS}, "side": words.OF_A_SIDE}.get(counter.per, {})
        if identifier(name) in ours:
            message = f"A counter cannot be called {quoted(name)}: formulas use that word already."
            yield _error("reserved-name", message, "counters", name)
        if counter.per == "hex":
            message = f"{counter.name}: hexes do not last from one battle to the next. Put it under “rules”."
            yield _error("bad-counter", message, "counters", name, "per")
    for per, key in (("side", "sides"), ("unit", "units")):
        known = [name for name, counter in counters.items() if counter.per == per]
        for number, owner in enumerate(getattr(campaign, key)):
            for name, value in owner.counters.items():
                path = (key, number, "counters", name)
                starts += [(name, value, path)] * (name in known)
                yield from [unknown(name, f"counter for each {per}", known, path)] * (name not in known)
    for name, value, at in starts:
        if not (counter := counters[name]).lowest <= value <= counter.highest:
            message = f"{counter.name} starts at {value}, outside its {counter.lowest} to {counter.highest}."
            yield _error("bad-counter", message, *at)


@lru_cache(maxsize=2 * MAX_BATTLES)
def _validated(scenario: Scenario, _files: object) -> list[Problem]:
    """A campaign is checked after every edit, and its battles seldom change."""
    return checks.validate(scenario)


def problems_in(scenario: Scenario) -> list[Problem]:
    return _validated(scenario, (scenario.folder, rules_for(scenario)))


def _unfit(
    campaign: Campaign, battle: Battle, scenario: Scenario | FileError | None, path: KeyPath
) -> Iterator[Problem]:
    if isinstance(scenario, FileError):
        yield _error("no-scenario", str(scenario), *path, "scenario")
    elif scenario is None:
        yield _error("no-scenario", f"Say which scenario {quoted(battle.id)} is.", *path, "scenario")
    elif sorted(theirs := [side.id for side in scenario.sides]) != sorted(
        ours := their_sides(campaign, battle)
    ):
        example = ", ".join(
            f"{side.id}: {other}" for side, other in zip(campaign.sides, theirs, strict=False)
        )
        message = (
            f"The sides do not match: {quoted(scenario.title)} has {listed(map(quoted, theirs)) or 'none'}, and not "
            f"{listed(map(quoted, ours))}. Say which is which, as in: sides: {{{example}}}"
        )
        yield _error("sides-differ", message, *path, "sides" if battle.sides else "scenario")


def _in_battles(plan: Plan) -> Iterator[Problem]:
    """A problem of the campaign's own rules is put where that is written, and a scenario's errors at its name."""
    found: dict[Problem, list[str]] = {}
    for id_, fixture in plan.fixtures.items():
        own = []
        for problem in problems_in(fixture.scenario):
            base = (
                fixture.variants.get(int(problem.path[1]))
                if problem.path[:3:2] == ("variants", "embedded")
                else None
            )
            if base is None:
                own += errors_in([problem])
            elif problem.path[3:5] != ("rules", "counters") or problem.path[5] not in fixture.counters:
                found.setdefault(replace(problem, path=(*base, *problem.path[3:]), fix=None), []).append(id_)
        for problem in own[:_MOST_TOLD]:
            message = f"In {quoted(fixture.battle.scenario)}: {problem.message}"
            yield _error(problem.code, message, "battles", plan.campaign.number_of(id_), "scenario")
    # A rule for every battle need not have something to do in each.
    for problem, ids in found.items():
        is_general = len(ids) == len(plan.fixtures) or problem.path[0] == "battles"
        if is_general or problem.severity == "error":
            yield problem if is_general else _at(plan, problem, ids)


def _at(plan: Plan, problem: Problem, ids: list[str]) -> Problem:
    titles = listed(quoted(plan.title(each)) for each in ids[:_MOST_TOLD])
    return replace(problem, message=f"For {titles}: {problem.message}")


def _in_rules(plan: Plan) -> Iterator[Problem]:
    yield from plan.camp.problems
    found: dict[Problem, list[str]] = {}
    for id_, board in plan.all_boards().items():
        for problem in board.stage.problems:
            found.setdefault(problem, []).append(id_)
    for problem, ids in found.items():
        is_general = len(ids) == len(plan.fixtures) or problem.path[0] == "battles"
        yield problem if is_general else _at(plan, problem, ids)
    written = repr(write_record(plan.campaign))
    for key, verb in (("tables", "roll_on"), ("choices", "offer"), ("scripts", "run")):
        entries: Mapping[str, Record] = getattr(plan.campaign, key)
        for id_ in (id_ for id_ in entries if f"'{verb}': {id_!r}" not in written):
            yield Problem(
                "warning", "unused", f"No rule uses {quoted(id_)}. Call on it with “{verb}”.", (key, id_)
            )


def _units(plan: Plan) -> Iterator[Problem]:
    campaign, rules, seen = plan.campaign, plan.camp.setup.rules, set[tuple[str, str]]()
    is_whole = len(plan.fixtures) == len(campaign.battles)
    for number, unit in enumerate(campaign.units):
        name, is_placed = plain_name(unit.title).lower(), False
        if (unit.side, name) in seen:
            message = f"Two named units are called {quoted(unit.title)}. Give each its own name."
            yield _error("repeated-name", message, "units", number, "name")
        seen.add((unit.side, name))
        for id_, fixture in plan.fixtures.items():
            setup, namesakes = fixture.setup, fixture.namesakes(unit)
            if namesakes[1:]:
                message = f"{quoted(fixture.title)} has {len(namesakes)} units called {quoted(unit.title)}."
                yield _error("repeated-name", message, "battles", campaign.number_of(id_), "scenario")
            if namesakes or any(
                it.unit == unit.id or (it.side == unit.side and not it.unit) for it in fixture.battle.units
            ):
                is_placed = True
                for key, known in (("type", setup.rules.units), ("badge", setup.rules.badges)):
                    if (value := getattr(unit, key)) and value not in known:
                        problem = unknown(value, key.replace("type", "unit"), known, ("units", number, key))
                        is_anywhere = value in rules.units or value in rules.badges
                        yield _at(plan, problem, [id_]) if is_anywhere else problem
        if is_whole and not is_placed:
            message = (
                f"{unit.title} is in no battle. Bring it to one, or give its name to a unit in a scenario."
            )
            yield Problem("warning", "unit-unused", message, ("units", number))
