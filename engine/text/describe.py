"""Rules in a line each, made from the rules in force, so that they cannot disagree with play."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from hexwright.engine.base.words import counted, in_a_sentence, listed, signed, that_apply, with_article
from hexwright.engine.language.formulas.english import whether, which
from hexwright.engine.language.formulas.nouns import PLAIN, Context
from hexwright.engine.language.formulas.values import UNIT
from hexwright.engine.text import contexts, describe_specials, describe_squads
from hexwright.engine.text.describe_effects import describe_script, movement
from hexwright.engine.text.describe_rules import (
    UNTIL,
    as_sentence,
    describe_owned,
    is_scripted,
    own_words,
    with_owned,
)
from hexwright.engine.text.paragraphs import referring
from hexwright.schema.base.data import merged
from hexwright.schema.base.hexes import Hex
from hexwright.schema.base.records import read_record, write_record
from hexwright.schema.base.words import attributive
from hexwright.schema.catalog.rulebook import rules_for, unit_type_of
from hexwright.schema.model.board import PARTS, VOID
from hexwright.schema.model.features import has_headquarters
from hexwright.schema.model.rules import ALL, ANY_TERRAIN, Badge, Barrier, Card, GroundType, Rules, UnitType
from hexwright.schema.model.scenario import Group, Medal, Scenario, Troops
from hexwright.schema.model.squads import Control


def _by_class(amounts: Mapping[str, int]) -> str:
    return ", ".join(f"{unit_class} {signed(-amount)}" for unit_class, amount in amounts.items() if amount)


def describe_ground(kind: Barrier, context: Context = PLAIN) -> str:
    """What a terrain, obstacle, path or edge does: `stops movement, blocks sight, infantry −1, armor −2`."""
    high = isinstance(kind, GroundType) and kind.height > 0 and not kind.cover_from_above
    phrases = that_apply(
        (kind.impassable, "impassable"),
        (kind.only, f"{listed(kind.only)} only"),
        (kind.stops, "stops movement"),
        (kind.blocks_sight, "blocks sight"),
        (_by_class(kind.cover), _by_class(kind.cover) + " from below" * high),
    )
    if isinstance(kind, GroundType):
        phrases += describe_squads.ground_phrases(kind)
        phrases += that_apply(
            (kind.height and not kind.blocks_sight, "blocks sight from below"),
            (kind.opens, "lets units cross"),
            (kind.stops_classes, f"stops {listed(kind.stops_classes)}"),
            (kind.may_take_ground, "does not prevent taking ground"),
            (kind.first_step_only, "entered only as a first step"),
            (kind.leave_limit is not None, f"a move out of it is at most {kind.leave_limit}"),
            (kind.move_limit is not None, f"a move into it is at most {kind.move_limit}"),
            (kind.move_bonus, f"+{counted(kind.move_bonus, 'hex')} for a move wholly along it"),
            (kind.no_battle, "no battle from it"),
            (kind.no_battle_on_entry, "no battle on entering"),
            (_by_class(kind.penalty), f"battling from it: {_by_class(kind.penalty)}"),
            (kind.no_retreat, "no retreat into it"),
            (kind.ignore_flags, describe_specials.flags(kind)),
            (kind.owned, "protects only its owner"),
            (kind.fixes, f"{listed(kind.fixes)} in it cannot move"),
            (kind.leaves_with_unit, "lost when its unit leaves"),
            (kind.cleared_by, f"{listed(kind.cleared_by)} may clear it"),
            (kind.crushed_by, f"{listed(kind.crushed_by)} crushes it"),
            *((True, phrase) for phrase in describe_specials.ground_phrases(kind)),
            (kind.lays, f"lays {kind.lays} terrain"),
        )
    owners = [kind] if isinstance(kind, GroundType) else []
    return with_owned(", ".join(phrases), "terrain", context, *owners) or "no effect"


def _unit_phrases(kind: UnitType) -> list[str]:
    if kind.stats:
        return describe_squads.unit_phrases(kind, kind.stats)
    entered = ["any terrain" if name == ANY_TERRAIN else name.replace("-", " ") for name in kind.exempt]
    return that_apply(
        (True, counted(kind.figures, "figure")),
        (True, movement(kind.move, kind.move_and_battle).removesuffix(" or battles" * (not kind.dice))),
        (True, f"dice {'/'.join(map(str, kind.dice))}" if kind.dice else "cannot battle"),
        (not kind.needs_sight, "needs no sight"),
        (kind.takes_ground, "takes ground"),
        (kind.overruns, "overruns"),
        (kind.retreat > 1, f"retreats up to {kind.retreat} hexes a flag"),
        (kind.ignore_flags, f"may ignore {counted(kind.ignore_flags, 'flag')}"),
        (entered, f"may battle on entering {listed(entered, 'or')}"),
        *((True, phrase) for phrase in describe_specials.unit_phrases(kind)),
        (
            kind.name and kind.unit_class not in kind.name.lower(),
            f"counts as {kind.unit_class.replace('-', ' ')}",
        ),
        (kind.joins, "may share a friendly unit's hex, and then goes with it"),
        (kind.die, f"attacks with the {kind.die.replace('-', ' ').removesuffix(' die')} die"),
        (kind.medals != 1, f"worth {counted(kind.medals, 'medal')}"),
        (True, f"hit by {listed(kind.hit_by, 'or') or 'nothing'}"),
    )


def describe_unit(kind: UnitType, context: Context = PLAIN) -> str:
    return with_owned("; ".join(_unit_phrases(kind)), "units", context, kind)


def describe_badge(rules: Rules, badge: Badge, context: Context | None = None) -> str:
    """What a badge changes in the first unit type that it is meant for, and its own rules."""
    context = context or Context(rules)
    kinds = (kind for kind in rules.units.values() if not badge.classes or kind.unit_class in badge.classes)
    words = describe_squads.describe_abilities(badge.abilities)
    if not words and badge.changes and (plain := next(kinds, None)):
        worn = read_record(UnitType, merged(write_record(plain), badge.changes))
        words = "; ".join(
            phrase
            for phrase in _unit_phrases(replace(worn, name=plain.name))
            if phrase not in _unit_phrases(plain)
        )
        if plain.takes_ground and not worn.takes_ground:
            words = f"{words}; does not take ground".removeprefix("; ")
    words = with_owned(words, "badges", context, badge, read_record(UnitType, badge.changes))
    if not words:
        return "changes nothing" if badge.changes else "an insignia, with no rules"
    wearers = listed(badge.classes, "or") * bool(badge.changes)
    return f"for {wearers}: {words[:1].lower()}{words[1:]}" if wearers else words


def unit_title(rules: Rules, troops: Troops) -> str:
    """`Infantry (Special forces)`, unless the badge gives the unit another name."""
    name, badge = rules.name_of("units", troops.type), rules.badges.get(troops.badge)
    if badge and "name" in badge.changes:
        return unit_type_of(rules, troops).name
    return f"{name} ({badge.name})" if badge else name


def _how_many(count: int, card: Card) -> str:
    what = f"{listed(card.classes, 'and' if count == ALL else 'or')} unit".strip()
    return f"all {what}s" if count == ALL else counted(count, what)


def _who(card: Card, mirrored: bool, has_generals: bool) -> str:
    names = dict(zip(PARTS, PARTS[::-1] if mirrored else PARTS, strict=True))
    places = {"left": "on the left", "centre": "in the centre", "right": "on the right"}
    counts = {names[name]: count for name, count in card.sections.items() if count and name in names}
    groups = [f"{_how_many(counts[name], card)} {places[name]}" for name in PARTS if name in counts]
    if len(counts) > 1 and len(set(counts.values())) == 1 and counts.keys() >= {"left", "right"}:
        groups = [
            f"{_how_many(counts['left'], card)} {'in each section' if len(counts) == 3 else 'on each flank'}"
        ]
        if has_generals:
            within = "each section of one command" if len(counts) == 3 else "one section of either flank"
            groups = [f"{_how_many(counts['left'], card)} in {within}"]
    elif has_generals and len(counts) == 1:
        groups = [f"{_how_many(count, card)} in one {name} section" for name, count in counts.items()]
    if card.units:
        free = card.units != ALL and not card.classes and card.where == "anywhere" and not card.one_section
        groups.append("any " * free + _how_many(card.units, card) + " in one section" * card.one_section)
    where = {"anywhere": "", "next-to-enemy": " next to an enemy", "away-from-enemy": " not next to an enemy"}
    is_confined = has_generals and card.units and not card.one_section
    return (listed(groups) or "no units") + " in one command" * bool(is_confined) + where[card.where]


def _card_sentences(card: Card, mirrored: bool, context: Context) -> Iterator[str]:
    wild, units = listed(card.wild, "or"), _who(card, mirrored, context.rules.has_generals)
    dice = counted(card.dice, "die") if card.dice else "a die for each card you hold"
    if card.effect == "strike":
        chain = "any enemy unit" if card.units == 1 else f"each of up to {card.units} enemy units in a chain"
        others = "".join(
            f" ({side.capitalize()}: {n})" for side, n in card.dice_for.items() if n != card.dice
        )
        yield f"roll {counted(card.dice, 'die')}{others} at {chain}"
        yield f"{f'a {wild} hits too; ' * bool(wild)}no cover, and flags cannot be ignored"
        if card.including:
            yield f"one target must be {with_article(which(card.including, UNIT, context))}"
    else:
        yield {
            "order": f"order {units}",
            "dig-in": f"{units} dig in, and neither move nor battle",
            "heal": f"pick a damaged unit and roll {dice}. "
            f"Each {wild + ' or ' * bool(wild)}symbol of its own restores a figure. "
            "If any returns, the healed unit is ordered",
            "roll-orders": ("each general rolls" if card.takes == "turn" else "roll")
            + f" {dice}. Each unit symbol orders a unit of that kind"
            + f", and each {wild} any unit" * bool(wild),
            "copy": "copy the enemy's last card, on the same part of the board",
            "ambush": "play in reply to a close assault: your unit battles first",
        }[card.effect]
    if card.among:
        yield f"it is only for {which(card.among, UNIT, context, many=True)}"
    who = "it" if card.units == 1 and not card.sections else "each"
    bonus = f"{'−' if card.bonus < 0 else '+'}{counted(abs(card.bonus), 'die')} in battle"
    bonus += " at range 1" * card.bonus_close_only + ", but not in an overrun" * (not card.bonus_on_overrun)
    if card.move == 0:
        yield "no movement"
    elif card.move is not None:
        fighting = card.move if card.move_and_battle is None else card.move_and_battle
        yield f"{who} {movement(card.move, fighting)}" + " twice" * (card.battles == 2)
    yield from that_apply(
        (card.battles > 2 or (card.battles == 2 and not card.move), f"{who} may battle {card.battles} times"),
        (card.bonus, bonus),
        (card.move_after, f"then {who} may move {card.move_after} more"),
        (card.ignores_terrain, "terrain neither stops nor slows a move"),
        (card.fallback, f"if you have no {listed(card.classes, 'or') or 'such unit'}, order any one unit"),
        (card.on_the_move, f"{card.on_the_move} more, anywhere, may move but not battle"),
    )


def _is_a_turn(card: Card) -> bool:
    return bool(card.count) and not (card.deck or card.when or card.played_as)


def _played(card: Card, context: Context) -> Iterator[str]:
    """When and by whom a card may be played."""
    test = whether(card.condition, context)
    if card.when and card.effect != "ambush":
        yield f"play when {contexts.opening(context, card)}" + f", if {test}" * bool(test)
    elif test:
        yield f"play only if {test}" + ", or else discard it as your turn" * _is_a_turn(card)


def _afterwards(card: Card, context: Context) -> list[str]:
    other, only = context.title("card", card.played_as), whether(card.played_as_if, context)
    has_generals = context.rules.has_generals
    draw = counted(card.draw - 1, "more card") if has_generals else f"{card.draw} cards and keep one"
    return that_apply(
        (card.draw > 1, f"then draw {draw}"),
        (card.played_as, f"if {only}, " * (only not in ("", "always")) + f"it may be played as {other}"),
        (card.reshuffle, "then the deck is reshuffled"),
        (has_generals and card.takes == "turn", "it must be the turn's only card"),
        (card.redraw_if, f"if {whether(card.redraw_if, context)}, discard it as you draw it, and draw again"),
        (card.leaves, "it then leaves the game"),
    )


def describe_card(card: Card, context: Context = PLAIN, *, mirrored: bool = False) -> str:
    """What a card does. `mirrored` swaps left and right, as a counter-attack does."""
    if is_scripted(card) and (words := own_words(card, context)):
        return words
    inner, owner = contexts.for_card(context, card), contexts.owner_of("cards", card)
    owned = describe_owned(card, context, owner)
    if owned and card.until and not owned[0].startswith("See “"):
        rules = "; ".join(text[:1].lower() + text[1:].removesuffix(".") for text in owned)
        owned = [f"until {UNTIL[card.until].format(whose='your')}: {rules}"]
    if not is_scripted(card):
        deeds = list(_card_sentences(card, mirrored, inner))
    else:
        deeds = [describe_script(card.do, inner)] if card.do or not owned else []
    return " ".join(map(as_sentence, [*_played(card, inner), *deeds, *owned, *_afterwards(card, inner)]))


def card_text(card: Card, context: Context = PLAIN) -> str:
    """What a card does, with any line about it."""
    return " ".join(dict.fromkeys(filter(None, (describe_card(card, context), own_words(card, context)))))


def describe_medal(scenario: Scenario, medal: Medal) -> str:
    if medal.control != Control() or rules_for(scenario).victory.use == "objectives":
        return describe_squads.describe_objective(scenario, medal)
    worth = counted(medal.worth, "medal")
    places = listed(place.label for place in medal.at)
    hexes = "it" if len(medal.at) == 1 else f"{medal.hold} of {places}"
    rule = {
        "temporary": f"{worth} while holding {hexes}",
        "permanent": f"{worth} for good on reaching {hexes}",
        "majority": f"{worth} for having more units than the enemy on {places}",
        "exit": f"{worth} for each unit that leaves the board here",
        "sudden-death": f"victory for holding {hexes}",
    }[medal.kind]
    moment = {
        "at-once": "",
        "turn-start": ", counted as the side's turn starts",
        "turn-end": ", counted as the side's turn ends",
    }
    rule += {"any": "", "fewer": " with more units there than the enemy", "none": " with no enemy there"}[
        medal.enemy
    ]
    if medal.until_taken:
        rule += ", kept until the enemy takes it"
    if medal.razes and medal.at:
        rule += f", whereupon {medal.at[0].label} is open ground"
    if medal.shared:
        rule += f" ({scenario.side_title(medal.shared)} alone, while both do)"
    who = scenario.side_title(medal.side) or "either side"
    return f"{who[:1].upper()}{who[1:]}: {rule}{moment[medal.counted] * (medal.kind != 'exit')}"


def describe_group(scenario: Scenario, group: Group) -> str:
    zone, taken = scenario.zone(group.zone), scenario.zone(group.taken)
    where = f"at {zone.title}" if zone else "at its own edge"
    # Where a turn is a few actions, groups come once a round, at its end.
    turn, on = ("round", "at the end of") if has_headquarters(rules_for(scenario)) else ("turn", "on")
    dice = counted(group.dice, "die") if group.dice else f"as many dice as the {turn}'s number"
    staging = group.staging
    shared = f"; it shares the roll for {staging.roll}" + ", which brings one group" * staging.one_at_a_time
    notes = (
        shared * bool(staging.roll and group.arrives == "roll") + "; it moves on at once" * staging.moves_on
    )
    if group.condition and group.arrives in ("turn", "roll", "paradrop"):
        on = "from"
        notes += f"; it waits until {whether(group.condition, Context(rules_for(scenario), scenario))}"
    return {
        "turn": f"Arrives {on} {turn} {group.turn} {where}",
        "roll": f"From {turn} {group.turn}, rolls {dice} each {turn} and arrives {where} "
        f"on any {group.needs}+",
        "paradrop": f"Drops {f'over {zone.title}' if zone else 'anywhere'} "
        f"{'before' if group.drops_before_play else on} {turn} {group.turn}"
        + f", drifting up to {counted(group.scatter, 'hex')}"
        * (group.scatter > 0),
        "zone-taken": f"Arrives {where} once its side has {taken.title if taken else 'a zone'} to itself",
        "deploy": f"Is placed freely {f'in {zone.title}' if zone else where} before the first turn",
        "called": f"Arrives {where} when a rule brings it on",
    }[group.arrives] + notes


def describe_hex(scenario: Scenario, rules: Rules, place: Hex) -> str:
    """All that is on a hex, for the status bar."""
    terrain = scenario.terrain_at(place)
    if terrain == VOID:
        return f"{place.label} · Not part of the board" if place in scenario.board else ""
    paths = dict.fromkeys(path.type for path in scenario.paths if place in path.route)
    edges = dict.fromkeys(edge.type for edge in scenario.edges if place in edge.between)
    layers = [
        ("terrain", terrain),
        *(("paths", name) for name in paths if not (name in rules.paths and rules.paths[name].lays)),
        *(("obstacles", obstacle.type) for obstacle in scenario.obstacles if obstacle.at == place),
        *(("edges", name) for name in edges),
    ]
    parts, context = [place.label], Context(rules, scenario)
    for unit in (unit for unit in scenario.units if unit.at == place):
        kind, badge = unit_type_of(rules, unit), rules.badges.get(unit.badge)
        phrases = [counted(unit.figures or kind.figures, "figure"), *_unit_phrases(kind)[1:3]]
        if squad := describe_squads.describe_troops(rules, unit):
            phrases = [squad]
        owners = [referring(context, "units", unit.type, kind)]
        owners += [referring(context, "badges", unit.badge, badge)] if badge else []
        side = attributive(scenario.side_title(unit.side) or "either side")
        name = in_a_sentence(kind)
        if badge and not squad and "name" not in badge.changes and unit.type in rules.units:
            name = f"{in_a_sentence(rules.units[unit.type])} ({badge.name})"
        parts.append(
            f"{side} {unit.name or name}: {with_owned('; '.join(phrases), 'units', context, *owners)}"
        )
    for table, name in layers:
        ground = getattr(rules, table).get(name)
        rule = describe_ground(referring(context, table, name, ground), context) if ground else "unknown"
        parts.append(rules.name_of(table, name) + f" · {rule}" * (rule != "no effect"))
    parts += [describe_medal(scenario, medal) for medal in scenario.medals if place in medal.at]
    parts += [f"Zone: {zone.title}" for zone in scenario.zones if place in zone.hexes]
    return " · ".join(parts)
