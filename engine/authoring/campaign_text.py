"""A campaign's rules in sentences, for the editor, the booklet and the commands."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace

from frozendict import frozendict

from hexwright.engine.authoring.rules_text import Line, describe_entry, rules_in_force
from hexwright.engine.base.words import counted, does, listed, signed, that_apply
from hexwright.engine.language.formulas.english import plainly, whether
from hexwright.engine.language.formulas.nouns import Context
from hexwright.engine.language.formulas.phrases import NOUNS
from hexwright.engine.language.formulas.values import NUMBER, SIDE, UNIT
from hexwright.engine.play.campaigns import words
from hexwright.engine.play.campaigns.battles import titled
from hexwright.engine.play.campaigns.plans import Plan
from hexwright.engine.text.describe_effects import describe_script
from hexwright.engine.text.describe_rules import as_sentence, own_words
from hexwright.schema.base.data import KeyPath, value_at
from hexwright.schema.model.campaigns import DRAW, EACH, END, Battle, CampaignTrigger, Link
from hexwright.schema.model.effects import Counter, Trigger
from hexwright.schema.model.rules import Seam
from hexwright.schema.model.scenario import Scenario
from hexwright.schema.model.scripts import Effect

_WHEN = {
    "campaign-starts": "when the campaign starts",
    "before-battle": "before {}",
    "after-battle": "after {}",
    "campaign-ends": "when the campaign ends",
}
_SEATS = ("first", "second", "top", "bottom")
_REWORDED = (
    (
        r"(?:the times fought of ([^.,:]+?)|'s? times fought) is (?:not 0|at least 1|more than 0)",
        r"\1 has been fought",
    ),
    (r"(?:the times fought of ([^.,:]+?)|'s? times fought) is 0", r"\1 has not been fought"),
    (r"\b(wins?|loses?) the game\b", r"\1 the campaign"),
    (r"\bthe game is drawn\b", "the campaign is drawn"),
    (r"\bdraws? (\d+) card", r"starts with \1 more card"),
    (r"\bdiscards? (\d+) card(s?) at random", r"starts with \1 card\2 fewer"),
    (r"leaves the game, and nobody scores for it", "is taken out"),
    (r" in a game\b", " in the campaign"),
    (r"the number of battles fought is (not 0|more than 0|at least 1)", "this is not the first battle"),
)
"""Where a battle's words would mislead."""


def context_of(plan: Plan, *, generated: bool = False) -> Context:
    """The words for all that a campaign's rules can name. `generated` passes over the author's own words."""
    campaign = plan.campaign
    setups = [plan.camp.setup, *(fixture.setup for fixture in reversed(plan.fixtures.values()))]
    types = {
        table: frozendict(
            {id_: kind for setup in setups for id_, kind in getattr(setup.rules, table).items()}
        )
        for table in ("terrain", "obstacles", "markers", "faces", "counters")
    }
    ours = {**words.OF_A_SIDE, **words.OF_A_BATTLE}
    counters = {name: Counter(name=word.meaning, per="side") for name, word in ours.items()}
    scripts = [trigger.do for trigger in campaign.triggers.values()] + [
        link.do for *_, link in campaign.all_links()
    ]
    scripts += [effects for battle in campaign.battles for effects in (battle.before, battle.after)]
    rules = replace(
        plan.camp.scripts.rules,
        **types | {"counters": frozendict({**types["counters"], **titled(campaign.counters), **counters})},  # type: ignore[arg-type]
        # A table knows the names that its caller has given.
        triggers=frozendict({str(n): Trigger(when="game-starts", do=each) for n, each in enumerate(scripts)}),
        victory=Seam(use="formula"),
    )
    scenario = replace(
        plan.camp.setup.scenario,
        zones=tuple(zone for setup in setups for zone in setup.scenario.zones),
        reinforcements=tuple(group for setup in setups for group in setup.scenario.reinforcements),
    )
    context = Context(rules, scenario, generated=generated)
    context = context.naming(side="that side", enemy="the other side", **{n: NOUNS[n] for n in _SEATS})
    for battle in campaign.battles:
        context = context.giving(battle.id, words.BATTLE, plan.title(battle.id))
    for unit in campaign.units:
        context = context.giving(unit.id, UNIT, unit.title)
    for name, word in words.NAMES.items():
        context = context.giving(name, word.kind, word.meaning)
    return context


def sentence(text: str) -> str:
    """Some of a battle's words for a rule, as a campaign means them."""
    for pattern, instead in _REWORDED:
        text = re.sub(pattern, instead, text)
    return as_sentence(text)


def describe_effects(effects: tuple[Effect, ...], context: Context) -> str:
    return sentence(describe_script(effects, context))


def link_label(plan: Plan, link: Link, context: Context) -> str:
    """When a link is taken, in a few words for a graph. Nothing, if it always is."""
    winner = next((side.title for side in plan.campaign.sides if side.id == link.winner), "")
    result = that_apply(
        (winner, does(winner, "win")),
        (link.winner == DRAW, "it is drawn"),
        (link.margin and not link.winner, "it is won"),
    )
    parts = [each + f" by {link.margin} or more" * bool(link.margin) for each in result]
    parts += that_apply((link.condition, whether(link.condition, context)))
    text = ", and ".join(parts)
    if link.chosen_by:
        text += ", and " * bool(text) + context.says(plainly(link.chosen_by, context, SIDE), "chooses it")
    return text and sentence(text).removesuffix(".")


def describe_link(plan: Plan, battle: Battle, number: int, context: Context) -> str:
    link = battle.links[number]
    whose = plainly(link.chosen_by or link.winner.replace(DRAW, "") or "winner", context, SIDE)
    context = context.naming(side=whose)
    when = link_label(plan, link, context)
    if when and not any(when.startswith(side.title) for side in plan.campaign.sides):
        when = when[:1].lower() + when[1:]
    then = "the campaign ends" if link.to == END else f"the next battle is {plan.title(link.to)}"
    text = f"if {when}, {then}" if when else f"otherwise, {then}" if number else then
    effects = f" As {'it ends' if link.to == END else 'that is set up'}: {describe_script(link.do, context)}"
    return sentence(f"{text}.{effects}" if link.do else text)


def describe_trigger(plan: Plan, trigger: CampaignTrigger, context: Context) -> str:
    if own := own_words(trigger, context):
        return own
    when = _WHEN[trigger.when].format(listed(map(plan.title, trigger.battles), "or") or "each battle")
    if trigger.side.strip().lower() == EACH:
        when += ", for each side" + " (first the one that moves first)" * (trigger.when == "before-battle")
    elif trigger.side:
        context = context.naming(side=plainly(trigger.side, context, SIDE))
    test = f", if {whether(trigger.condition, context)}" * bool(trigger.condition)
    return sentence(f"{when}{test}: {describe_script(trigger.do, context)}")


def rules_of(plan: Plan, *, generated: bool = False) -> list[Line]:
    """Every rule under its heading, with its place in the campaign. Any draft will do."""
    context = context_of(plan, generated=generated)
    return [
        line for part in (_battles, _lasting, _between, _in_battles, _victory) for line in part(plan, context)
    ]


def _battles(plan: Plan, context: Context) -> Iterator[Line]:
    campaign, names = plan.campaign, {unit.id: unit.title for unit in plan.campaign.units}
    yield Line("The campaign", f"It starts with {plan.title(campaign.first)}.", ("start",))
    for number, battle in enumerate(campaign.battles):
        title, path = plan.title(battle.id), ("battles", number)
        pairs = zip(
            campaign.sides,
            plan.fixtures[battle.id].scenario.sides if battle.id in plan.fixtures else (),
            strict=False,
        )
        if roles := [
            f"{does(ours.title, 'play')} {its.title}" for ours, its in pairs if ours.title != its.title
        ]:
            yield Line(title, as_sentence(f"here {listed(roles)}"), (*path, "sides"))
        for position, each in enumerate(battle.units):
            if not (each.unit in names or each.side):
                continue
            who = names.get(each.unit) or context.owned(context.title(SIDE, each.side), "other named units")
            where = f"at {each.at}" if each.at else "on their own edge"
            yield Line(title, as_sentence(f"set up {who} {where}"), (*path, "units", position))
        for key, effects in (("before", battle.before), ("after", battle.after)):
            if effects:
                yield Line(title, sentence(f"{key} it: {describe_script(effects, context)}"), (*path, key))
        for position in range(len(battle.links)):
            yield Line(title, describe_link(plan, battle, position, context), (*path, "next", position))
        if not battle.links:
            yield Line(title, "The campaign ends with it.", path)


def battle_notes(plan: Plan) -> dict[str, str]:
    """By a battle's id: what the campaign adds to it and what follows it, for its own sheet."""
    lines = list(_battles(plan, context_of(plan)))
    return {
        battle.id: " ".join(
            ["In the campaign:", *(it.text for it in lines if it.path[:2] == ("battles", number))]
        )
        for number, battle in enumerate(plan.campaign.battles)
    }


def _lasting(plan: Plan, context: Context) -> Iterator[Line]:
    campaign, heading, rules = plan.campaign, "What lasts", context.rules
    for id_, counter in titled(campaign.counters).items():
        text = describe_entry(rules, "counters", counter, context, ("counters", id_))
        if counter.per == "side" and any(id_ in side.counters for side in campaign.sides):
            labels, values = dict(enumerate(counter.labels, counter.lowest)), plan.start.counters[id_]
            starts = listed(
                f"{labels.get(n, n)} for {it.title}" for n, it in zip(values, campaign.sides, strict=True)
            )
            text = f"{re.sub(r', starting at [^,.]*', '', text)} It starts at {starts}."
        if counter.seen_by != "nobody":
            yield Line(heading, f"{counter.name}: {text}", ("counters", id_))
    if campaign.units or campaign.keeps_survivors:
        text = (
            "A named unit starts each battle with the figures, badge and counters that it had after its last."
        )
        yield Line(heading, text, ("units",))
    for number, unit in enumerate(campaign.units):
        parts = that_apply(
            (True, context.owned(context.title(SIDE, unit.side), context.title("unit type", unit.type))),
            (unit.badge, f"with the {context.title('badge', unit.badge)} badge"),
            (unit.figures, counted(unit.figures or 0, "figure")),
            *((True, f"{context.title('counter', name)} {value}") for name, value in unit.counters.items()),
        )
        back = f" If it is eliminated, it starts afresh with {counted(unit.rebuilt, 'figure')}." * bool(
            unit.rebuilt
        )
        yield Line(
            heading, f"{unit.title}: {', '.join(parts).removeprefix('the ')}.{back}", ("units", number)
        )
    for side in campaign.keeps_survivors:
        text = f"all {context.owned(context.title(SIDE, side), 'units')} that live through a battle become named units"
        yield Line(heading, as_sentence(text), ("keeps_survivors",))


def _between(plan: Plan, context: Context) -> Iterator[Line]:
    campaign, heading = plan.campaign, "Between battles"
    for id_, trigger in titled(campaign.triggers).items():
        if trigger.enabled:
            yield Line(
                heading, f"{trigger.name}: {describe_trigger(plan, trigger, context)}", ("triggers", id_)
            )
    for table in ("dice", "tables", "choices", "scripts"):
        for id_, entry in titled(getattr(campaign, table)).items():
            text = describe_entry(context.rules, table, entry, context, (table, id_))
            yield Line(heading, f"{entry.name}: {sentence(text)}", (table, id_))


def _in_battles(plan: Plan, context: Context) -> Iterator[Line]:
    """What the campaign changes of the battles' own rules."""
    campaign, told = plan.campaign, set[str]()
    for id_, fixture in (
        plan.fixtures.items() if campaign.rules or any(b.rules for b in campaign.battles) else ()
    ):
        for line in rules_in_force(fixture.setup, generated=context.generated):
            own: KeyPath = ("battles", campaign.number_of(id_), "rules")
            if line.changed_by and value_at(fixture.battle.rules, line.path[:2]) is not None:
                yield Line(f"In {fixture.title}", line.text, (*own, *line.path))
            elif (
                line.changed_by
                and value_at(campaign.rules, line.path[:2]) is not None
                and line.text not in told
            ):
                told.add(line.text)
                yield Line("In every battle", line.text, ("rules", *line.path))


def _victory(plan: Plan, context: Context) -> Iterator[Line]:
    victory, sides, heading = plan.campaign.victory, plan.campaign.sides, "Winning the campaign"
    context, stages = (
        context.naming(side="it"),
        [plan.camp, *(board.stage for board in plan.all_boards().values())],
    )
    scores = any("score" in stage.scripts.verbs for stage in stages)
    score = victory.score if scores else re.sub(r"\s*\+\s*side\.score\s*$", "", victory.score)
    bonus = ", plus the bonus from its track" * any(side.track for side in sides)
    text = f"at the end, each side scores {plainly(score, context, NUMBER)}{bonus}. Most points wins"
    yield Line(heading, sentence(text), ("victory", "score"))
    for number, side in enumerate(sides):
        if side.track:
            steps = ", ".join(
                f"{signed(bonus) if bonus else 0} for {n}" for n, bonus in enumerate(side.track)
            )
            by = plainly(victory.track_by, context.naming(side=side.title), NUMBER)
            yield Line(
                heading, sentence(f"the bonus for {by} is {steps} or more"), ("sides", number, "track")
            )
    tie = f"go to {plainly(victory.tie, context, SIDE)}" if victory.tie else "are a draw"
    yield Line(heading, f"Equal points {tie}.", ("victory", "tie"))
    for number, grade in enumerate(victory.grades):
        text = f"{grade.name}: a lead of {counted(grade.margin, 'point')} or more."
        yield Line(heading, text, ("victory", "grades", number))


def differences(before: Plan, after: Plan, in_battle: Callable[[Scenario, Scenario], list[str]]) -> list[str]:
    """A line for each change. `in_battle` gives those between two scenarios."""
    was, now = (
        {f"{line.heading}: {line.text}": line for line in rules_of(it, generated=True)}
        for it in (before, after)
    )
    lines = [f"No longer: {text}" for text in was if text not in now]
    lines += [f"Now: {text}" for text in now if text not in was]
    for id_ in (id_ for id_ in before.scenarios if id_ in after.scenarios):
        lines += [
            f"{after.title(id_)}: {line}" for line in in_battle(before.scenarios[id_], after.scenarios[id_])
        ]
    return lines
