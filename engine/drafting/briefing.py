"""The first draft of a briefing, from the facts of the map and the forces."""

from collections.abc import Iterator, Mapping

from hexwright.engine.analysis.naming import the
from hexwright.engine.base.words import counted, does, listed, plural, sentence
from hexwright.engine.drafting.deployment import formations_in
from hexwright.engine.drafting.field import Field
from hexwright.engine.drafting.objectives import EXIT, compass
from hexwright.engine.drafting.terms import ALL, ANY, BRIEFLY, Terms, Values
from hexwright.schema.base.data import freeze
from hexwright.schema.base.records import changed
from hexwright.schema.model.features import has_objectives
from hexwright.schema.model.scenario import Group, Scenario, Side
from hexwright.schema.model.underlays import plane_point

_MOST_NAMED = 6


def briefed(
    field: Field, terms: Terms, values: Values, forces: Mapping[str, list[str]], scale: str
) -> Scenario:
    """`forces` lists each side's formations in words, and `scale` says what a unit stands for."""
    scenario = terms.applied(values)
    site, old = scenario.site, scenario.briefing
    title = terms.objectives[0].name if scenario.title == "Untitled" else scenario.title
    credit = f"{site.credit.rstrip('.')}." if site and site.credit else ""
    hexes = f"A hex is {site.hex_size:,.0f} m across." if site else ""
    briefing = changed(
        old,
        title=title[:1].upper() + title[1:],
        subtitle=old.subtitle or f"{field.attacker.title} against {field.defender.title}{_when(scenario)}",
        background=" ".join(_background(field, terms, forces)),
        setup=" ".join(_set_up(field, scenario)),
        victory=" ".join(_victory(field, terms, values)),
        notes=" ".join(filter(None, (hexes, scale, credit))),
    )
    return changed(scenario, text=freeze({**scenario.text, scenario.language: briefing}))


def _when(scenario: Scenario) -> str:
    return f", {scenario.about.date}" if scenario.about.date else ""


def _some(names: list[str]) -> str:
    more = len(names) - _MOST_NAMED
    return listed([*names[:_MOST_NAMED], f"{more} more formations"] if more > 1 else names)


def _says(side: Side, verb: str, rest: str) -> str:
    return sentence(f"{does(the(side.title), verb)} {rest}")


def _background(field: Field, terms: Terms, forces: Mapping[str, list[str]]) -> Iterator[str]:
    attacker, defender = field.attacker, field.defender
    held = [it.name for it in terms.objectives if it.kind != EXIT] or ["the way through"]
    yield _says(defender, "hold", f"{listed(held)}, with {_some(forces[defender.id])}")
    start, aim = (
        sum(map(plane_point, hexes)) / len(hexes)
        for hexes in (field.start_line, [it.at for it in terms.objectives])
    )
    way = start - aim if field.given_places(attacker.id) else 1j if attacker.seat == "bottom" else -1j
    yield _says(
        attacker, "attack", f"from the {compass(field.scenario.site, way)}, with {_some(forces[attacker.id])}"
    )


def _set_up(field: Field, scenario: Scenario) -> Iterator[str]:
    if first := scenario.side(scenario.first):
        yield _says(first, "move", "first")
    for group in scenario.reinforcements:
        if (side := scenario.side(group.side)) and group.arrives != "deploy":
            yield _says(side, "receive", _arrival(field, scenario, group))


def _arrival(field: Field, scenario: Scenario, group: Group) -> str:
    who = _some(names) if (names := formations_in(group)) else counted(len(group.units), "unit")
    turn = f"{field.setup.command.round_name} {group.turn}"
    when = {"roll": f"on a roll of {group.needs}+ from {turn}", "paradrop": f"by parachute on {turn}"}
    return f"{who} {when.get(group.arrives, f'on {turn}')}"


def _victory(field: Field, terms: Terms, values: Values) -> Iterator[str]:
    attacker, defender, unit = field.attacker, field.defender, field.setup.victory.unit
    medals = terms.applied(values).medals
    held = [medal.name for medal in medals if medal.kind != "exit"]
    end = f"{field.setup.command.round_name} {values.get('rounds')}"
    if has_objectives(field.setup.rules):
        most = (
            f"{len(held) // 2 + 1} of {listed(held)}"
            if len(held) % 2
            else f"the greater worth of {listed(held)}"
        )
        most = max(medals, key=lambda it: it.worth).name if len(held) < 3 else most
        needed = {ANY: listed(held, "or"), ALL: listed(held)}.get(values.get("needed", ANY), most)
        if values.get("needed") == BRIEFLY:
            raided, kept = (
                [it.name for it in medals if bool(it.control.score) == each] for each in (True, False)
            )
            needed = f"{listed(raided, 'or')} at the end of any round, or {kept[0]}"
        yield _says(attacker, "win", f"by controlling {needed} after {end}")
        yield f"Otherwise {does(the(defender.title), 'win')}."
        return
    if held:
        first = next(medal for medal in medals if medal.kind != "exit")
        holder = f"{the(attacker.title)}, while held" if first.side else "whichever side has a unit there"
        yield sentence(
            f"{listed(held)} {'are each' if held[1:] else 'is'} worth {counted(first.worth, unit)} to {holder}"
        )
    for medal in medals:
        if medal.kind == "exit":
            yield _says(
                attacker, "gain", f"{counted(medal.worth, unit)} for each unit that leaves by {medal.name}"
            )
    yield f"Units that are eliminated score {plural(unit)} too."
    if "rounds" in values:
        yield f"If neither side has won after {end}, {does(the(defender.title), 'win')}."
