"""Checks on the links: that every result leads somewhere, every battle can be reached, and there is always an end."""

from collections.abc import Collection, Iterator
from contextlib import suppress

from frozendict import frozendict

from hexwright.engine.base.chance import Stream
from hexwright.engine.base.words import listed
from hexwright.engine.core.actions import BrokenRule
from hexwright.engine.language.formulas.values import Scope
from hexwright.engine.play.campaigns.forces import in_camp
from hexwright.engine.play.campaigns.plans import Plan
from hexwright.engine.play.campaigns.standing import Result, Standing
from hexwright.schema.base.data import KeyPath
from hexwright.schema.base.problems import Fix, Problem, quoted
from hexwright.schema.base.records import changed, write_record
from hexwright.schema.model.campaigns import DRAW, END, Battle, Link

_SAMPLES = 16
_HIGHEST = 12


def can_be_drawn(plan: Plan, battle_id: str) -> bool:
    if battle_id not in plan.fixtures:
        return False
    setup = plan.fixtures[battle_id].setup
    is_timed = setup.victory.last_round() and not setup.time_limit.settings.tie
    return bool(is_timed) or "'end': 'draw'" in repr([layer.rules for layer in setup.layers])


def _is_shadowed(link: Link, earlier: tuple[Link, ...], results: list[str]) -> bool:
    sure = [each for each in earlier if not (each.condition or each.chosen_by) and each.margin <= link.margin]
    # A choice is among all the links that have a chooser, wherever they are in the list.
    if link.chosen_by and any(each.chosen_by for each in earlier):
        return False
    return all(
        any(each.winner in ("", won) for each in sure) for won in ([link.winner] if link.winner else results)
    )


def problems(plan: Plan, faulty: Collection[KeyPath]) -> Iterator[Problem]:
    """Nothing is said that could follow from a mistake at one of the `faulty` places."""
    campaign, onward = plan.campaign, dict[str, set[str]]()
    for number, battle in enumerate(campaign.battles):
        path, leads = (
            ("battles", number, "next"),
            onward.setdefault(battle.id, set() if battle.links else {END}),
        )
        results = [*(side.id for side in campaign.sides), *[DRAW] * can_be_drawn(plan, battle.id)]
        for position, link in enumerate(battle.links):
            if _is_shadowed(link, battle.links[:position], results):
                message = f"After {quoted(plan.title(battle.id))}, this link is never taken: an earlier one always is."
                yield Problem("warning", "link-unused", message, (*path, position))
            else:
                leads.add(link.to)
        if battle.links and not any(
            each[:3] == path or each[:1] in (("counters",), ("units",)) for each in faulty
        ):
            yield from _uncovered(plan, battle, results, path)
    if campaign.first in onward and not any(
        each[:1] == ("battles",) and each[-1] in ("to", "id") for each in faulty
    ):
        yield from _dead_ends(plan, onward)


def _reached(onward: dict[str, set[str]], start: str) -> list[str]:
    found = [start]
    for each in found:  # It grows as it is read.
        found += sorted(onward.get(each, set()).difference(found))
    return found


def _dead_ends(plan: Plan, onward: dict[str, set[str]]) -> Iterator[Problem]:
    campaign = plan.campaign
    reach = {id_: _reached(onward, id_) for id_ in onward}
    for id_ in (id_ for id_ in onward if id_ not in reach[campaign.first]):
        message = f"{quoted(plan.title(id_))} cannot be reached: no link leads to it from the first battle."
        yield Problem("error", "unreachable", message, ("battles", campaign.number_of(id_)))
    if "end" in {
        verb
        for stage in (plan.camp, *(b.stage for b in plan.all_boards().values()))
        for verb in stage.scripts.verbs
    }:
        return
    for id_, ahead in reach.items():
        is_loop = END not in ahead and all(id_ in reach.get(each, ()) for each in ahead)
        if is_loop and id_ == min(ahead, key=campaign.number_of):
            titles = listed(quoted(plan.title(each)) for each in ahead)
            what = "lead only to each other" if ahead[1:] else "leads only to itself"
            message = f"This is a loop with no way out: {titles} {what}. Add a link to “{END}” or to another battle."
            yield Problem("error", "endless", message, ("battles", campaign.number_of(id_), "next"))


def _uncovered(plan: Plan, battle: Battle, results: list[str], path: KeyPath) -> Iterator[Problem]:
    for won in results:
        winner = plan.campaign.side_number(won)
        links = [link for link in battle.links if link.winner in ("", won)]
        is_sure = (not (link.condition or link.margin or (link.chosen_by and winner < 0)) for link in links)
        if any(is_sure):
            continue
        for result in _results(plan, battle.id, winner):
            gaps = [not _ways(plan, standing) for standing in _standings(plan, result)]
            if any(gaps):
                what = "a draw" if winner < 0 else f"a win for {plan.campaign.sides[winner].title}"
                what += f" by {result.margin}" * bool(winner >= 0 and links and all(gaps))
                how = (
                    f"no link covers {what}"
                    if all(gaps)
                    else f"it may be that no link's “if” is true after {what}"
                )
                message = f"After {quoted(plan.title(battle.id))}, {how}. Add a link that says what follows."
                link = write_record(Link(winner=won))
                fix = Fix("End the campaign there", path, [*map(write_record, battle.links), link])
                yield Problem("error" if all(gaps) else "warning", "result-uncovered", message, path, fix=fix)
                break


def _results(plan: Plan, battle_id: str, winner: int) -> Iterator[Result]:
    """A result for each score that the loser could have."""
    setup = plan.fixtures[battle_id].setup if battle_id in plan.fixtures else None
    targets = [(setup and setup.victory.target(side)) or _HIGHEST for side in (0, 1)]
    if winner < 0:
        yield Result(battle=battle_id, medals=(1, 1))
    for score in range(min(targets[1 - winner], 50) if winner >= 0 else 0)[::-1]:
        medals = (score, targets[1]) if winner else (targets[0], score)
        yield Result(battle=battle_id, winner=winner, medals=medals, losses=medals[::-1])


def _standings(plan: Plan, result: Result) -> Iterator[Standing]:
    """Some ways that a campaign could stand after a result, since a condition may speak of anything."""
    start, stream, campaign = plan.start, Stream(1), plan.campaign
    ids = [battle.id for battle in campaign.battles]

    def pair(most: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(stream.below(each + 1) for each in most)

    for sample in range(_SAMPLES):
        earlier = (
            Result(
                battle=stream.choice(ids),
                winner=stream.below(2),
                medals=pair((6, 6)),
                objectives=pair((2, 2)),
            )
            for _ in range(0 if len(ids) < 2 else sample % 4)
        )
        counters = {
            name: tuple(
                min(counter.highest, max(counter.lowest, 0) + stream.below(1 + sample)) for _ in values
            )
            for name, values in start.counters.items()
            for counter in [campaign.counters[name]]
        }
        last = changed(result, objectives=pair(result.medals), rounds=1 + stream.below(2 * _HIGHEST))
        units = tuple(changed(unit, left=stream.below(unit.full + 1), fought=True) for unit in start.units)
        yield changed(start, results=(*earlier, last), counters=frozendict(counters), units=units)


def _ways(plan: Plan, standing: Standing) -> list[int]:
    with suppress(BrokenRule):
        return plan.ways_on(Scope(in_camp(plan, standing, 0), max(0, standing.last.winner)), standing.last)
    return []
