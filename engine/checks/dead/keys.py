"""Keys that the parts in force never read, or that the keys beside them make idle."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from hexwright.engine.base.words import counted
from hexwright.engine.checks.dead.entries import Entry, Reading
from hexwright.engine.checks.dead.needs import (
    Need,
    beside,
    either,
    honoured,
    only_in,
    only_with,
    overruled_by,
    read_by,
    unless,
)
from hexwright.engine.language.shorthand import cards
from hexwright.engine.rules.command.cards.settings import CardSettings
from hexwright.schema.base.problems import Fix, Problem
from hexwright.schema.base.records import fields_of
from hexwright.schema.model import effects, scenario, squads
from hexwright.schema.model.rules import Badge, Barrier, Card, GroundType, Rules, UnitType
from hexwright.schema.model.scripts import Effect, Terms
from hexwright.schema.model.specials import Hazard, Knack, Slope

_IN_STATS = "It is for card battles. Squads go by “stats”, or by modifiers and triggers."
_DICE = read_by("combat", "symbol-dice", _IN_STATS)
_SQUADS = read_by("combat", "firepower", "It is for squad battles. Use a modifier or a trigger instead.")
_CARDS = read_by("command", "cards", "It is for command cards.")
_ACTIONS = read_by("command", "actions", "It is for squad battles, where sides take actions in turn.")
_MEDALS = read_by("victory", "medals formula attrition", "It is for victory by medals.")
_CONTROL = read_by("victory", "objectives", "It is for victory by objectives, which are captured and kept.")
_WORTH = {
    "medals": read_by(
        "victory", "medals formula", "Give “value” for victory by attrition, or score with a trigger."
    ),
    "value": read_by("victory", "attrition", "It is for victory by attrition. For medals, give “medals”."),
}
_HAS_DIE = unless(lambda entry: entry.reading.rules.die, "in rules that have no battle “die”.")
_ON_TOP = only_in("obstacles paths", "Terrain is never removed. Change it with a trigger that lays another.")
_COSMETIC = ("name", "description", "look", "extends", "lays", "bridge", "move_bonus")


def _has_owner(entry: Entry) -> bool:
    return entry.table not in ("modifiers", "triggers")


def _owner_has_roles(entry: Entry) -> bool:
    """A marker on the whole game concerns every unit, and a plain command card only those that it orders."""
    owner = entry.parent.record if entry.parent else None
    if isinstance(owner, Card):
        lasts = owner.until or owner.when or isinstance(entry.record, effects.Trigger)
        return bool(owner.when or (lasts and not owner.deck))
    return not isinstance(owner, effects.Marker) or owner.per != "game" or entry.record.role == "placer"


_ROLE = [
    (
        "role",
        unless(_has_owner, "in a rule that no type, card or marker owns. Say whom it is for under “if”."),
    ),
    ("role", unless(_owner_has_roles, "for this owner. Say whom it is for under “if”.")),
    (
        "role",
        unless(
            lambda entry: entry.record.role != "placer" or entry.table == "markers",
            "as “placer”, since only a marker is put down by a unit. Use “unit” or “target”.",
        ),
    ),
]
_ORDERS = [
    ("bonus_close_only bonus_on_overrun", beside("bonus")),
    ("move_after ignores_terrain bonus_on_overrun", _DICE),
]


def _is_played_as_a_turn(entry: Entry) -> bool:
    return not (entry.record.deck or entry.record.when or entry.record.effect == "ambush")


def _picks_ahead(entry: Entry) -> bool:
    return str(entry.reading.rules.command.settings.get("picks_ahead", 0)) != "0"


def _takes_a_count(entry: Entry) -> bool:
    return entry.record.pick not in ("unit", "hex", "side", "section")


def _has_own_rules(entry: Entry) -> bool:
    card = entry.reading.rules.operations.get(entry.record.card)
    return card is None or bool(card.modifiers or card.triggers)


def _is_strategy(entry: Entry) -> bool:
    return bool(entry.record.cards)


NEEDS: Mapping[type, list[tuple[str, Need]]] = {
    Rules: [
        ("figures traits", _SQUADS),
        ("strategy", _ACTIONS),
        ("factions", read_by("command", "actions drawn-order", "It is for drop-in events.")),
    ],
    UnitType: [
        ("move_and_battle dice die needs_sight takes_ground overruns retreat ignore_flags", _DICE),
        ("battles_on_entry battles_on_any_entry charge must_ignore_flags confirmed_by clears joins", _DICE),
        ("battles_on_entry", overruled_by("battles_on_any_entry")),
        ("hit_by", either(_DICE, _HAS_DIE)),
        ("symbol", either(_HAS_DIE, unless(lambda entry: entry.reading.rules.dice))),
        ("clears_in_battle", honoured("attack-rolled")),
        ("stats", _SQUADS),
        *_WORTH.items(),
        (
            "overruns",
            either(
                beside("takes_ground"),
                unless(lambda entry: entry.reading.setup.modifiers.of["take-ground"]),
            ),
        ),
    ],
    Knack: [
        ("cover", honoured("cover")),
        ("wild", honoured("hits")),
        ("wild", _HAS_DIE),
        ("close against ranged_in", beside("dice cover wild indirect forbidden")),
        ("unmoved full_strength", beside("dice cover wild indirect range forbidden")),
        ("dice cover wild indirect", overruled_by("forbidden")),
    ],
    Barrier: [("only", overruled_by("impassable"))],
    GroundType: [
        (
            " ".join(key for key in fields_of(GroundType) if key not in _COSMETIC),
            unless(
                lambda entry: entry.table != "paths" or not entry.record.lays,
                "in a path that “lays” terrain, which only draws its course. Give it to that terrain.",
            ),
        ),
        ("move_bonus", only_in("paths", "To lengthen moves from this ground, give it a modifier of “move”.")),
        ("lays bridge", only_in("paths", "")),
        ("if_bare", only_in("terrain", "")),
        ("opens", only_in("obstacles paths", "To let units in, take “impassable” off the terrain.")),
        ("owned", only_in("obstacles", "To keep a side out, use “closed_to”.")),
        (
            "home_of",
            either(
                only_in("terrain paths", ""),
                beside("stops stops_classes no_battle no_battle_on_entry no_retreat"),
            ),
        ),
        ("leaves_with_unit cleared_by crushed_by", _ON_TOP),
        ("cover may_take_ground leave_limit move_limit move_bonus fixes no_retreat no_battle", _DICE),
        ("no_battle_on_entry penalty ignore_flags owned leaves_with_unit cleared_by crushed_by", _DICE),
        ("advance_unmoved flags_for cover_from_above blocks_sight_from screens keeps_away closed_to", _DICE),
        ("slope open_at_ends level_crossing carried towed", _DICE),
        ("level_crossing", only_in("paths", "")),
        ("level_crossing", beside("stops stops_classes")),
        ("carried towed", only_in("obstacles", "")),
        ("battle_within bogs", honoured("may-battle", _IN_STATS)),
        ("hazard", honoured("unit-steps", "Use a trigger for “unit-enters” instead.")),
        ("hazard", unless(lambda entry: entry.reading.rules.die, "with no “die”. Squads have “mine_dice”.")),
        ("holds_cards belongs_to", _CARDS),
        ("stats", _SQUADS),
        ("only", overruled_by("impassable")),
        ("stops_classes", overruled_by("stops")),
        ("blocks_sight_from", overruled_by("blocks_sight")),
        ("no_battle_on_entry no_battle_for bogs battle_within", overruled_by("no_battle")),
        ("may_take_ground", beside("stops stops_classes")),
        ("flags_for", beside("ignore_flags")),
        ("cover_from_above", beside("height")),
        ("cover_from_above", beside("cover")),
        ("owned", beside("cover ignore_flags hazard triggers modifiers holds_cards")),
        ("belongs_to", beside("holds_cards")),
    ],
    Slope: [
        ("only slow_up slow_down take_ground", overruled_by("impassable")),
        ("one_way", beside("impassable only")),
    ],
    Hazard: [
        ("decoy_medals", unless(lambda entry: 0 in entry.record.dice, "with no decoy. Add a 0 to “dice”."))
    ],
    Badge: [("abilities", _SQUADS)],
    Card: [
        *_ORDERS,
        ("role", unless(lambda entry: entry.record.when, "without “when”. Add that too.")),
        ("until", beside("modifiers triggers")),
        ("played_as_if", beside("played_as")),
        ("redraw_if replaced_by", _CARDS),
        ("redraw_if", unless(lambda entry: not entry.record.deck, "in a card of a further deck.")),
        ("takes", unless(lambda entry: entry.reading.rules.has_generals, "without field generals.")),
        ("at_once", unless(_picks_ahead, "unless a side picks its cards a turn ahead.")),
        (
            "played_as draw reshuffle takes at_once",
            unless(
                _is_played_as_a_turn, "in a card that is not played as a turn. Give it a script, under “do”."
            ),
        ),
    ],
    Terms: [
        *_ORDERS,
        ("supported", _SQUADS),
        ("exact", _CARDS),
        (
            "supported move move_and_battle move_after ignores_terrain digs plain exact bonus_on_overrun",
            unless(
                lambda entry: not (entry.parent and entry.parent.record.attack),
                "in an attack. It is for “order”.",
            ),
        ),
    ],
    Effect: [
        ("refresh", either(_SQUADS, _ACTIONS)),
        ("drift suppressive lays", _SQUADS),
        ("wild", _HAS_DIE),
        ("needs", _SQUADS),
        ("only within", read_by("command", "command-points", "It is for command points.")),
        ("least most including", unless(_takes_a_count, "in a pick of one thing. Pick “units” or “hexes”.")),
    ],
    CardSettings: [
        (
            "most_played most_drawn initiative",
            unless(lambda entry: entry.record.generals, "without “generals”."),
        ),
        (
            "spent_deck_wins",
            unless(lambda entry: not entry.record.reshuffle, "while the deck is reshuffled."),
        ),
    ],
    effects.Modifier: [*_ROLE, ("after_limits", beside("by"))],
    effects.Trigger: [*_ROLE, ("times", beside("once"))],
    effects.Marker: [
        ("turns", beside("until")),
        ("blocks_sight", only_with("per", "hex")),
        ("blocks_sight", _DICE),
    ],
    effects.Row: [
        ("gives", unless(lambda entry: entry.reading.rules.factions, "outside an event. Use “do”."))
    ],
    squads.Deck: [
        ("cards copies", _ACTIONS),
        ("copies", unless(_is_strategy, "without strategy “cards”. Give each card its own “count”.")),
        (
            "hand most plays side",
            unless(lambda entry: not _is_strategy(entry), "in a deck of strategy cards. Start another deck."),
        ),
    ],
    squads.GroundStats: [
        ("lifts blown_by most", _ON_TOP),
        ("gun_cover", beside("fortification")),
        ("squad_cover open_to_shells building", overruled_by("fortification")),
        ("open_to_shells", beside("cover")),
    ],
    squads.UnitStats: [
        ("armor carries against_squads against_vehicles", beside("vehicle")),
        ("figures", overruled_by("vehicle")),
    ],
    squads.StrategyCard: [
        ("effect units who may_move may_fire brings barrage", overruled_by("do")),
        ("units who", only_with("effect", "act prepare refresh")),
        ("may_move may_fire at_vehicles abilities", only_with("effect", "act")),
        ("brings", only_with("effect", "reinforce")),
        ("barrage", only_with("effect", "artillery")),
        ("at_vehicles abilities", _SQUADS),
    ],
    squads.Barrage: [("drift suppressive lays", _SQUADS), ("suppressive", beside("dice"))],
    scenario.Side: [("draws", _CARDS)],
    squads.Headquarters: [("actions points decks", _ACTIONS)],
    squads.OperationUse: [("card zone", either(_SQUADS, unless(_has_own_rules)))],
    squads.Operation: [("abilities refills", _SQUADS)],
    scenario.Troops: [*_WORTH.items()],
    squads.Fielding: [
        ("figures aboard shaken fortification", _SQUADS),
        (
            "concealed",
            read_by("combat", "firepower", "Only squad battles hide units. Use a secret marker instead."),
        ),
        ("stance", either(_SQUADS, _ACTIONS)),
    ],
    squads.Token: [
        (
            "badge",
            read_by("combat", "firepower", "Only squad battles hand out tokens. Give a unit the “badge”."),
        ),
        ("deck", _ACTIONS),
        ("cards free_plays", beside("deck")),
    ],
    scenario.Medal: [
        ("kind", either(_MEDALS, unless(lambda entry: entry.record.kind == "exit"))),
        ("hold counted shared enemy until_taken razes", _MEDALS),
        ("hold shared", only_with("kind", "temporary permanent sudden-death")),
        ("counted enemy", only_with("kind", "temporary permanent majority sudden-death")),
        ("until_taken", only_with("kind", "temporary majority")),
        ("razes", only_with("kind", "temporary permanent majority")),
    ],
    squads.Control: [
        ("role", _CONTROL),
        ("score", read_by("victory", "objectives points", "It is for victory by objectives. Use “worth”.")),
        ("owner", either(_CONTROL, _ACTIONS)),
        ("points", _ACTIONS),
    ],
    scenario.Zone: [("number", only_with("kind", "board"))],
    scenario.Group: [
        ("turn", only_with("arrives", "turn roll paradrop zone-taken")),
        ("if", only_with("arrives", "turn roll paradrop")),
        ("dice needs", only_with("arrives", "roll")),
        ("scatter", only_with("arrives", "paradrop")),
        ("scatter", read_by("combat", "symbol-dice", "Squads drift by a roll of their own.")),
        ("taken", only_with("arrives", "zone-taken")),
    ],
    squads.Staging: [("one_at_a_time", beside("roll"))],
}
"""For each record: some of its keys, and what they need. A key that is not here counts under any rules."""


def needs_of(kind: type) -> list[tuple[str, Need]]:
    return next((NEEDS[base] for base in kind.__mro__ if base in NEEDS), [])


def problems(reading: Reading) -> Iterator[Problem]:
    alike: dict[object, list[Problem]] = {}
    for entry in reading.entries:
        for key, why in _idle(entry).items():
            problem = entry.warning("dead-key", key, f"“{key}” does nothing {why}", removable=True)
            if isinstance(entry.record, squads.Token) and key == "badge":
                message, fix = f"This token does nothing {why}", Fix("Remove the token", entry.path)
                problem = replace(problem, message=message, path=entry.path, fix=fix)
            # A slip that is made for every unit on the map is told once.
            alike.setdefault(
                (type(entry.record), key, why) if entry.written is None else problem.path, []
            ).append(problem)
    for first, *others in alike.values():
        more = f" So too in {counted(len(others), 'other place')}." * bool(others)
        yield replace(first, message=first.message + more)


def _idle(entry: Entry) -> dict[str, str]:
    found = dict(_unwritten(entry)) if isinstance(entry.record, Card) else {}
    for keys, need in needs_of(type(entry.record)) if entry.given else ():
        given = [key for key in keys.split() if key in entry.given and key not in found]
        if given and (why := need(entry)):
            found |= dict.fromkeys(given, why)
    return found


def _unwritten(entry: Entry) -> Iterator[tuple[str, str]]:
    """A card's shorthand keys that leave no trace in its script."""
    card, setup = entry.record, entry.reading.setup
    sides = tuple(card.dice_for if "side" in setup.open_kinds or entry.is_bundled else setup.side_numbers)
    script = cards.write(card, (), sides).entry
    for key in (key for key in cards.SHORTHAND if key in entry.given):
        field = fields_of(Card)[key]
        if cards.write(replace(card, **{field.name: field.default}), (), sides).entry != script:
            continue
        if card.do:
            yield key, "beside “do”, which is the card's whole script. Say it there instead."
        elif key == "fallback":
            yield key, "without “classes” or “among”. Add one of those."
        elif key == "dice_for" and card.effect == "strike":
            yield key, "for sides that the scenario does not have. Use a side's short name."
        elif card.effect in ("order", "dig-in") and not (card.units or any(card.sections.values())):
            yield key, "in a card that orders no unit. Add “units” or “sections”."
        else:
            yield key, f"with “effect: {card.effect}”. Give the card a script under “do”, or a modifier."
