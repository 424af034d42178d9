"""The pieces of squad battles in a line each, made from the rules in force."""

from collections import Counter

from hexwright.engine.base.words import counted, listed, sentence, signed, that_apply
from hexwright.engine.language.formulas.english import whether
from hexwright.engine.language.formulas.nouns import PLAIN, Context
from hexwright.engine.text import contexts
from hexwright.engine.text.describe_effects import describe_script
from hexwright.engine.text.describe_rules import as_sentence, describe_owned, own_words, with_owned
from hexwright.schema.base.records import fields_of
from hexwright.schema.catalog.rulebook import unit_type_of
from hexwright.schema.model.rules import GroundType, Rules, UnitType
from hexwright.schema.model.scenario import Medal, Scenario, Troops, troops_of
from hexwright.schema.model.squads import (
    CONCEALED,
    Abilities,
    Figure,
    OperationUse,
    StrategyCard,
    Trait,
    UnitStats,
)

_ABILITIES = {
    "specialization": "a specialization",
    "move": "{signed} MP",
    "squad_move": "{signed} MP for a squad",
    "road_hexes": "{value} road hexes for each MP",
    "firepower": "{signed} firepower",
    "vehicle_firepower": "{signed} firepower against vehicles",
    "vehicle_range": "range {value} against vehicles",
    "close_firepower": "{signed} firepower at an adjacent target",
    "close_cover": "an adjacent target loses {value} cover",
    "assault_firepower": "{signed} firepower in an assault",
    "building_range": "{signed} range against squads in buildings",
    "building_firepower": "{signed} firepower against squads in buildings",
    "crew_firepower": "{signed} firepower for a gun that it crews",
    "penetration": "its target has −{value} armor and no thick armor",
    "rerolls": "rerolls {value} failed attack dice",
    "fires_on_the_move": "full firepower on the move",
    "keeps_pace": "loses no MP by fire and movement",
    "thick_armor": "{value} failed defence die counts as a success",
    "steadiness": "{signed} cover against suppression",
    "never_routed": "never routed",
    "leads": "pinned squads that it leads may fire at half, and disrupted ones recover fully",
    "lends_steadiness": "{signed} cover against suppression for squads that it leads",
    "voice": "officers also lead squads up to {value} away",
    "lends_cover": "{signed} cover against normal attacks for squads in its hex",
    "heals_on": "may fill an empty slot in its hex on {value}+",
    "digs": "may dig: {value}",
    "ignores": "not hindered by {value}",
    "clears": "may clear {value}",
    "heavy": "not stopped by light damage, and cannot be assaulted",
    "overruns": "may drive through enemy hexes",
    "fragile": "destroyed by heavy damage",
    "equipment": "needs a fresh squad in its hex to act",
    "elusive": "cannot be attacked at long range",
    "observer": "as spotter, artillery costs {value} less and has {signed} to contact",
    "conceals": "starts concealed",
    "shifts_losses": "its losses may fall on another squad in its hex",
    "takes_over": "with heavy damage, may change to a fresh tank within {value} hexes",
    "traits": "{value}",
}


def _plain(names: tuple[str, ...]) -> str:
    return listed(name.replace("-", " ") for name in names)


def describe_abilities(abilities: Abilities) -> str:
    """What a trait, badge or card gives."""
    phrases = []
    for field in fields_of(Abilities).values():
        if value := getattr(abilities, field.name):
            words = _plain(value) if isinstance(value, tuple) else value
            amount = signed(value) if isinstance(value, int) else ""
            phrases.append(_ABILITIES[field.name].format(value=words, signed=amount))
    return "; ".join(phrases)


def _weapons(armed: Figure | UnitStats) -> list[str]:
    pairs = ((armed.v_infantry, "squads"), (armed.v_vehicles, "vehicles"))
    found = [f"range {w.range}, firepower {w.firepower} against {whom}" for w, whom in pairs if w.firepower]
    return found or ["unarmed"]


def describe_trait(trait: Trait, context: Context = PLAIN) -> str:
    return with_owned(describe_abilities(trait), "traits", context, trait) or "no effect"


def describe_figure(figure: Figure, context: Context = PLAIN) -> str:
    phrases = that_apply(
        (figure.slots > 1, counted(figure.slots, "slot")),
        *((True, weapon) for weapon in _weapons(figure)),
        (figure.suppressive is not None, f"firepower {figure.suppressive} to suppress"),
        (figure.steadiness, f"{signed(figure.steadiness)} cover against suppression"),
        (figure.heavy_weapon, "a heavy weapon"),
        (figure.sustained, "its op fire alone does not fatigue"),
        (figure.area, "area attack, and no op fire"),
        (figure.min_range, f"no nearer than {figure.min_range}"),
        (figure.traits, _plain(figure.traits)),
    )
    return with_owned("; ".join(phrases), "figures", context, figure)


def _figures(figures: tuple[str, ...]) -> str:
    return listed(f"{count} × {name.replace('-', ' ')}" for name, count in Counter(figures).items())


def unit_phrases(kind: UnitType, stats: UnitStats) -> list[str]:
    if stats.vehicle:
        carries = [f"carries {counted(stats.carries, 'squad')}"] * bool(stats.carries)
        phrases = [f"armor {stats.armor}", f"{kind.move} MP", *_weapons(stats), *carries]
    else:
        phrases = [_figures(stats.figures) or "no figures", f"{kind.move} MP", counted(kind.figures, "slot")]
    return phrases + [_plain(stats.traits)] * bool(stats.traits)


def describe_troops(rules: Rules, troops: Troops) -> str:
    """One unit as it is made up, and the state that it is in."""
    kind, squad = unit_type_of(rules, troops), troops.squad
    if troops.type == CONCEALED or kind.stats is None:
        return "only area attacks can hit it" if squad.concealed else ""
    stats = kind.stats
    shaken = ("", "light damage", "heavy damage") if stats.vehicle else ("", "pinned", "disrupted")
    inside = rules.obstacles.get(squad.fortification)
    phrases = [
        "; ".join(unit_phrases(kind, stats)) if stats.vehicle else _figures(squad.figures or stats.figures),
        *(rules.badges[name].name for name in (troops.badge, *squad.tokens) if name in rules.badges),
        shaken[squad.shaken],
        {"fresh": "", "op-fire": "in op-fire mode"}.get(squad.stance, squad.stance),
        "concealed" * squad.concealed,
        "riding" * squad.aboard,
        f"in the {inside.name.lower()}" if inside else "",
    ]
    return "; ".join(filter(None, phrases))


def ground_phrases(kind: GroundType) -> list[str]:
    stats = kind.stats
    costs = f"{stats.squad_cost} MP"
    if stats.vehicle_cost != stats.squad_cost and not kind.only:
        costs = f"{stats.squad_cost} MP for squads and {stats.vehicle_cost} for vehicles"
    return that_apply(
        (max(stats.squad_cost, stats.vehicle_cost) > 1 and not kind.impassable, costs),
        (kind.height and not kind.cover, f"level {kind.height}"),
        (stats.cover, f"cover {stats.cover}{' for one squad that gets into it' * stats.fortification}"),
        (stats.squad_cover, f"cover {stats.squad_cover} for squads"),
        (stats.gun_cover, f"cover {stats.gun_cover} for a gun"),
        (stats.open_to_shells, "no cover against area attacks"),
        (stats.building, "open to concussive fire"),
        (stats.most > 1, f"up to {stats.most} in a hex"),
        (stats.entangles, "stops squads and light vehicles, halves a squad's firepower"),
        (stats.traps_vehicles, "a vehicle must start next to it, and stops in it"),
        (stats.mine_dice, f"stops and fatigues a unit, with {counted(stats.mine_dice, 'die')} rolled at it"),
        (stats.blown_by, f"removed by {stats.blown_by} successes in one area attack"),
        (stats.lifts, "gone at the end of the round"),
    )


def _bought(rules: Rules, troops: Troops) -> str:
    kind = unit_type_of(rules, troops)
    is_squad = kind.stats and not kind.stats.vehicle
    return f"{kind.name} ({describe_troops(rules, troops)})" if is_squad else kind.name


def describe_strategy(rules: Rules, card: StrategyCard, context: Context | None = None) -> str:
    context = context or Context(rules)
    if card.do and (words := own_words(card, context)):
        return words
    inner = contexts.for_card(context, card)
    terms = that_apply(
        (card.do and card.is_bought, "buy it in the command phase"),
        (card.condition, f"play only if {whether(card.condition, inner)}"),
        (card.do and card.spotter, "an observer may spot for it, which lowers its price"),
        (card.do, describe_script(card.do, inner)),
        (card.do and card.plus, "draw again"),
    )
    usual = [] if card.do else [_strategy(rules, card)]
    return " ".join(
        [*map(as_sentence, terms), *usual, *describe_owned(card, context, contexts.Owner("strategy"))]
    )


def _strategy(rules: Rules, card: StrategyCard) -> str:
    if card.effect == "reinforce":
        units = listed(_bought(rules, troops_of(each)) for each in card.brings)
        return sentence(f"buy it in the command phase. It brings: {units}") + " Draw again." * card.plus
    if card.effect == "artillery":
        barrage = card.barrage
        area = "one hex" if not barrage.radius else f"all within {barrage.radius} of a hex"
        manner = "suppressive" if barrage.suppressive else "normal"
        effects = [f"{counted(barrage.dice, 'die')} of {manner} fire"] * bool(barrage.dice) + [barrage.lays]
        drift = "no" if barrage.drift == "none" else barrage.drift
        return f"Contact on {barrage.contact}+, {drift} drift: {listed(filter(None, effects))} on {area}."
    who = f" ({listed((name.replace('-', ' ') for name in card.who), 'or')})" * bool(card.who)
    how_many, noun = ("One", "unit") if card.units == 1 else (f"Each of {card.units}", "units")
    if card.effect == "refresh":
        return f"{how_many} fatigued {noun}{who} becomes fresh."
    verb = {(True, True): "acts", (True, False): "advances", (False, True): "fires without moving"}.get(
        (card.may_move, card.may_fire), "does nothing"
    )
    verb = "prepares op fire" if card.effect == "prepare" else verb + ", at a vehicle" * card.at_vehicles
    extra = describe_abilities(card.abilities)
    return f"{how_many} fresh {noun}{who} {verb}{f': {extra}' * bool(extra)}."


def describe_operation(scenario: Scenario, rules: Rules, use: OperationUse) -> str:
    card, zone, bearer = rules.operations[use.card], scenario.zone(use.zone), rules.badges.get(use.bearer)
    phrases = [describe_abilities(card.abilities)]
    if card.refills:
        where = f"in {zone.title}" if zone else "in its zone"
        phrases.append(
            f"each round, every friendly squad {where} fills {counted(card.refills, 'empty slot')}"
        )
    whom = f"for {bearer.name}: " if bearer else ""
    words = with_owned("; ".join(filter(None, phrases)), "operations", Context(rules, scenario), card)
    return as_sentence(whom + (words or "no effect"))


def describe_objective(scenario: Scenario, medal: Medal) -> str:
    """An objective that is captured and kept."""
    control, owner, side = medal.control, scenario.side(medal.control.owner), scenario.side(medal.side)
    phrases = [
        f"{control.role.capitalize()} objective{f' for {side.title}' if side else ''}",
        counted(medal.worth, "victory point") * (control.role == "victory"),
        f"{control.points} CP a round" * bool(control.points),
        f"{counted(control.score, 'victory point')} a round" * bool(control.score),
        f"controlled by {owner.title}" if owner else "controlled by nobody",
    ]
    return ", ".join(filter(None, phrases))
