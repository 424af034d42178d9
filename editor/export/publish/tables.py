"""What is rolled on: the house rules' tables with their chances, and drift."""

from collections.abc import Container, Iterator
from dataclasses import replace

from hexwright.editor.export.publish import usage
from hexwright.editor.export.publish.blocks import Block, Grid, Paragraph, Subheading
from hexwright.editor.export.publish.subject import Subject, variant_of
from hexwright.engine.analysis.stats import percent
from hexwright.engine.base.words import counted
from hexwright.engine.language.effects.house_rules import house_rules_of
from hexwright.engine.language.formulas.english import plainly, whether
from hexwright.engine.language.formulas.nouns import YOU, Context
from hexwright.engine.rules.command.points.events import events_of
from hexwright.engine.rules.command.points.system import CommandPoints
from hexwright.engine.rules.hosted.squads import gives_in_words
from hexwright.engine.text.describe_effects import describe_script
from hexwright.engine.text.describe_rules import as_sentence, describe_named_script, own_words
from hexwright.engine.text.paths import context_at
from hexwright.schema.base.hexes import Direction
from hexwright.schema.model.effects import Row, Table
from hexwright.schema.model.factions import Faction
from hexwright.schema.model.scripts import verbs_of
from hexwright.schema.model.squads import slots_filled
from hexwright.schema.model.tables import chances


def _gift(subject: Subject, row: Row, faction: Faction | None) -> list[str]:
    """What a row gives a squad where its name does not say, and what would have it rolled again."""
    rules, figures = subject.rules, row.gives.figures
    words = gives_in_words(rules, row.gives)
    slots = slots_filled(figures, rules.figures)
    limits = [faction.limits[name] for name in figures if faction and name in faction.limits]
    terms = [
        f"fills {counted(slots, 'slot')}" * (slots > 1),
        *(f"at most {most} in a squad" for most in limits[:1]),
    ]
    return [words * (words.lower() != row.name.lower()), "; ".join(filter(None, terms))]


def _result(subject: Subject, row: Row, faction: Faction | None, context: Context) -> str:
    gift, terms = _gift(subject, row, faction)
    # “Tiger I, in place of the squad” has no need of “Tiger I” before it.
    name = row.name * (not gift.lower().startswith(row.name.lower()))
    parts = [
        name,
        gift,
        terms,
        own_words(row, context) or describe_script(row.do, context) * (bool(row.do) or not (name or gift)),
        f"roll again instead unless {whether(row.condition, context)}" * bool(row.condition),
        f"at most {row.limit} in a game" * (row.limit is not None),
        "then roll again" * row.reroll,
    ]
    return " ".join(map(as_sentence, filter(None, parts)))


def table(subject: Subject, table: Table, note: str = "", faction: Faction | None = None) -> Iterator[Block]:
    key = next((key for key, each in subject.rules.tables.items() if each == table), "")
    context = context_at(subject.context, ("tables", key))
    plus = f" + {plainly(table.plus, context)}" * (table.plus not in ("", "0"))
    yield Subheading(f"{table.name}: roll {table.dice}d{table.die}{plus}", note)
    if about := own_words(table, context):
        yield Paragraph(about, quiet=True, introduces=True)
    rolls = (row.roll.replace("-", "–") if row.roll[:1] != "-" else row.roll for row in table.rows)
    results = (_result(subject, row, faction, context) for row in table.rows)
    shares = (percent(float(chance)) for chance in chances(table))
    yield Grid(("Roll", "Result", "Chance"), tuple(zip(rolls, results, shares, strict=True)), (1.3, 6, 1.6))


def house_tables(subject: Subject, only: Container[object] | None = None) -> Iterator[Block]:
    """An event's own are told with the side that rolls on them."""
    rules = subject.rules
    told = {
        name for _, faction in usage.factions_of(subject.truth) for name in usage.tables_of(rules, faction)
    }
    for line in subject.lines("tables"):
        if line.path[1] not in told and (only is None or line.path[1] in only):
            yield from table(subject, rules.tables[str(line.path[1])], variant_of(line))


def point_events(subject: Subject) -> Iterator[Block]:
    """Nothing unless the game is played with command points."""
    if not isinstance(subject.truth.command, CommandPoints):
        return
    written = house_rules_of(subject.truth).written
    context = replace(subject.context, rules=written).naming(side=YOU, enemy="your opponent")
    rows = []
    for face, name, title in events_of(subject.truth).values():
        script = written.scripts[name]
        script = replace(script, do=tuple(effect for effect in script.do if not effect.say))
        is_plain = not script.description and all(
            effect.draw or effect.set or not verbs_of(effect) for effect in script.do
        )
        rows.append(
            (face, f"{as_sentence(title)} {describe_named_script(script, context) * (not is_plain)}".strip())
        )
    yield Subheading("Events: a roll with several rows gives a choice")
    yield Grid(("Roll", "Event"), tuple(rows), (1.3, 7.6))


def drift(subject: Subject) -> Iterator[Block]:
    """Nothing unless shells or parachutes drift in this scenario."""
    rules, first = subject.rules, getattr(subject.truth.combat.settings, "drift_from", "")
    cards = (rules.strategy[str(line.path[1])] for line in subject.lines("strategy"))
    shells = any(card.effect == "artillery" and card.barrage.drift != "none" for card in cards)
    drops = any(faction.arrives == "drop" for _, faction in usage.factions_of(subject.truth)) or any(
        group.arrives == "paradrop" for group in subject.scenario.reinforcements
    )
    if not first or not (shells or drops):
        return
    words = [
        "The first die gives the direction, with north at the top of the map.",
        "High drift goes as many hexes as the higher of the other two, less 1.",
        "Low drift takes the lower." * shells,
        "A squad that cannot land there comes down on the last hex of the way where it can." * drops,
    ]
    yield Subheading("Drift: roll 3d6")
    yield Paragraph(" ".join(filter(None, words)), quiet=True, introduces=True)
    ways = (Direction[first.upper()].turned(-step).name for step in range(6))
    yield Grid(("Roll", *"123456"), (("Goes", *ways),), (1.3, *[1] * 6))
