"""Modifiers, triggers, markers and the other parts of house rules, in words."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from hexwright.engine.base.words import counted, listed, sentence, that_apply, with_article
from hexwright.engine.language.effects.modifiers import QUANTITIES
from hexwright.engine.language.formulas.english import (
    plainly,
    so_many,
    whether,
    which,
    without_minus,
)
from hexwright.engine.language.formulas.nouns import Context, spelt
from hexwright.engine.language.formulas.values import NUMBER, SIDE, UNIT
from hexwright.engine.text import contexts
from hexwright.engine.text.contexts import NOBODY, Owner
from hexwright.engine.text.describe_effects import describe_script, in_words, more_or_fewer
from hexwright.schema.model import effects
from hexwright.schema.model.effects import MOST, Choice, Counter, Die, Marker, Modifier, Script, Trigger
from hexwright.schema.model.features import has_squads
from hexwright.schema.model.rules import Card
from hexwright.schema.model.squads import Deck


class _Change(NamedTuple):
    words: str
    """With `{n}` for an amount. A yes or no has none."""
    noun: str
    """What the amount is of. Nothing for a bare number."""
    none: str
    """That it is 0."""


CHANGES = {
    "dice": _Change("{unit} rolls {n}", "die", "{unit} cannot attack"),
    "cover": _Change("cover takes {n} from {unit}", "die", "{unit} loses no dice for cover"),
    "hits": _Change("{die} costs {target} {n}", "figure", "{die} does not hit {target}"),
    "pushes": _Change("{die} counts as {n} against {target}", "flag", "no die makes {target} retreat"),
    "range": _Change("the range of {unit} is {n}", "", "{unit} cannot attack"),
    "sight": _Change("{unit} sees {n}", "hex", "{unit} cannot see {target}"),
    "move": _Change("{unit} may move {n}", "hex", "{unit} cannot move"),
    "battle-move": _Change(
        "{unit} may move {n} and still battle", "hex", "{unit} cannot both move and battle"
    ),
    "charge": _Change("{unit} may move {n} and still attack at range 1", "hex", "{unit} cannot charge"),
    "may-enter": _Change("{unit} may enter {hex}", "", "{unit} may not enter {hex}"),
    "may-pass": _Change("{unit} may pass through {hex}", "", "{unit} must stop in {hex}"),
    "may-battle": _Change(
        "{unit} may battle after moving to {hex}", "", "{unit} may not battle after moving to {hex}"
    ),
    "must-battle": _Change("{unit} must attack if it can", "", "{unit} need not attack"),
    "flags": _Change("{unit} may ignore {n}", "flag", "{unit} may ignore no flags"),
    "must-ignore": _Change("{unit} must ignore {n}", "flag", "{unit} need ignore no flags"),
    "retreat": _Change("{unit} may retreat {n} for each flag", "hex", "{unit} cannot retreat"),
    "must-retreat": _Change("{unit} must retreat {n} for each flag", "hex", "{unit} need not retreat"),
    "reply": _Change("{unit} hits back with {n} after a close assault", "die", "{unit} does not hit back"),
    "take-ground": _Change("{unit} may take ground", "", "{unit} may not take ground"),
    "overrun": _Change(
        "{unit} may battle again after taking ground", "", "{unit} may not battle again after taking ground"
    ),
    "overrun-move": _Change(
        "{unit} may move {n} between taking ground and its overrun",
        "hex",
        "{unit} may not move before its overrun",
    ),
    "weapon-range": _Change(
        "the normal range of {unit} against {target} is {n}", "", "{unit} has no range against {target}"
    ),
    "needs": _Change("the number that each die of {unit} must show is {n}", "", ""),
    "armor": _Change("the armor of {target} is {n}", "", "{target} has no armor"),
    "saves-on": _Change("the number that each defence die of {target} must show is {n}", "", ""),
    "sure-saves": _Change(
        "{target} counts {n} as a success",
        "failed defence die",
        "{target} counts no failed defence die as a success",
    ),
    "toll": _Change(
        "{unit} pays {n} to enter {hex}", "movement point", "{unit} pays nothing extra to enter {hex}"
    ),
    "may-act": _Change("{unit} may take the action", "", "{unit} may not take the action"),
    "orders": _Change("a command card orders {n}", "unit", "a command card orders no extra units"),
    "may-be-struck": _Change(
        "cards such as Barrage may strike {unit}", "", "no card such as Barrage can strike {unit}"
    ),
    "may-heal": _Change("{unit} may regain figures", "", "{unit} never regains a figure"),
    "may-be-ordered": _Change("{unit} may be ordered", "", "{unit} cannot be ordered"),
    "may-exit": _Change("{unit} may leave the board at an exit", "", "{unit} may not leave the board"),
    "may-strike": _Change(
        "a card such as Barrage may strike",
        "",
        "a card such as Barrage does not strike, and orders any one unit",
    ),
}
"""Each quantity in words. A test fails for a quantity that has none."""

UNTIL = {
    "attack-ends": "the attack is over",
    "turn-ends": "the turn ends",
    "next-turn-starts": "{whose} next turn starts",
    "next-turn-ends": "{whose} next turn ends",
    "round-ends": "the round ends",
    "game-ends": "the game ends",
}
ONCE = {
    "per-game": "in the game",
    "per-side": "in the game for each side",
    "per-unit": "in the game for each unit",
    "per-turn": "in a turn",
    "per-round": "in a round",
    "per-unit-turn": "in a turn for each unit",
    "per-unit-round": "in a round for each unit",
    "per-target": "in the game for each target",
    "per-target-turn": "in a turn for each target",
    "per-target-round": "in a round for each target",
}


def as_sentence(text: str) -> str:
    return sentence(text).removesuffix(".") + "." * (not re.search(r"[.?!]”?$", text))


def authors_words(text: str, context: Context) -> str:
    """An author's text, with words for the names and formulas that a variant's parameters left in brackets."""

    def filled(match: re.Match[str]) -> str:
        if match[1].startswith("("):
            return plainly(match[1], context)
        kind, _, name = match[1].rpartition(": ")
        if kind == SIDE or (not kind and context.kind_of(spelt(name)) == SIDE):
            return plainly(spelt(name), context, SIDE)
        return (
            context.title(kind.replace(UNIT, "unit type"), name)
            if kind in ("zone", "group", "badge", UNIT)
            else match[0]
        )

    return " ".join(re.sub(r"\{([^{}]+)\}", filled, text).split())


def own_words(entry: object, context: Context) -> str:
    """An entry's `description`, unless generated sentences are asked for."""
    text = "" if context.generated else authors_words(getattr(entry, "description", ""), context)
    return as_sentence(text) if text else ""


def _changes(modifier: Modifier, context: Context) -> Iterator[str]:
    measure = QUANTITIES[modifier.changes]
    change = CHANGES.get(modifier.changes) or _Change(measure.words + " is {n}", "", measure.words + " is 0")
    if modifier.changes == "cover" and has_squads(context.rules):
        change = _Change("the cover of {target} is {n}", "", "{target} has no cover")
    to, by, least, most = (
        text.strip() for text in (modifier.to, modifier.by, modifier.at_least, modifier.at_most)
    )
    if floor := re.fullmatch(r"max\(\s*usual\s*,([^(),]+)\)", to):
        to, least = "", least or floor[1].strip()
    if modifier.sees_through:
        yield "nothing blocks the sight of {unit}"
    is_none = most == "0" or (to == "0" and not (by or least))
    if change.none and (is_none or (measure.highest == 1 and without_minus(by).isdecimal())):
        yield change.none
    elif measure.highest == 1:
        for formula, is_limit in ((to, False), (by, False), (least, False), (most, True)):
            test = (
                ""
                if formula.isdecimal()
                else f" {'only if' if is_limit or formula == to else 'if'} {whether(formula, context)}"
            )
            yield from [change.words + _literal(test)] * bool(formula)
    else:

        def amount(formula: str) -> str:
            return (
                so_many(formula, change.noun, context) if change.noun else plainly(formula, context, NUMBER)
            )

        loss, is_allowed = without_minus(by), change.words.endswith("may move {n}") and not (to or by)
        added = (
            more_or_fewer(by, change.noun, context)
            if change.noun
            else f"{'lowered' if loss else 'raised'} by {amount(loss or by)}"
        )
        amounts = that_apply(
            (to, amount(to)),
            (
                by,
                added.replace(" more ", " " if modifier.changes == "reply" else " more ")
                + " after any limit" * modifier.after_limits,
            ),
            (
                least,
                f"{amount(least)}, or more if it could already"
                if is_allowed
                else f"at least {amount(least)}",
            ),
            (most, f"at most {amount(most)}"),
        )
        yield from [change.words.replace("{n}", _literal(", but ".join(amounts)))] * bool(amounts)


def _literal(text: str) -> str:
    return text.replace("{", "{{").replace("}", "}}")


def _involved(rule: Modifier | Trigger, owner: Owner, context: Context) -> str:
    """The condition that an owner with the role `either` puts on a rule."""
    names = contexts.names_at(context.moment)
    if rule.role != "either" or contexts.slot_of(rule, owner) or {"target", "attacker"}.isdisjoint(names):
        return ""
    both = f"{context.noun('unit')} or {context.noun('target' if 'target' in names else 'attacker')}"
    return f"{both} is in this hex" if owner.is_place else f"{owner.unit} is {both}" * owner.is_unit


def _if(*tests: str) -> str:
    parts = [test for test in tests if test not in ("", "always")]
    return " and ".join(
        f"({test})" if parts[1:] and " or " in test and test != parts[0] else test for test in parts
    )


def describe_modifier(modifier: Modifier, context: Context, owner: Owner = NOBODY) -> str:
    if words := own_words(modifier, context):
        return words
    context = contexts.for_rule(context, modifier, owner)
    is_tested = re.search(r"\bface\b", modifier.condition)
    context = context.naming(face="a die's face")
    hex_ = "this hex" if owner.is_place else "a hex"
    if owner.is_place and modifier.changes == "may-battle" and modifier.role != "unit":
        hex_ = "or from this hex" if modifier.role == "either" else "another hex from this one"
    context = context if owner.is_place else context.naming(here="a hex")
    test = _if(_involved(modifier, owner, context), whether(modifier.condition, context))
    hex_ = (
        hex_
        if owner.is_place
        else "that hex"
        if "a hex" in test
        else "any hex" + " that it enters" * (modifier.changes == "may-pass")
    )
    nouns = {name: context.noun(name) for name in ("unit", "target")}
    words = listed(_changes(modifier, context)).format(
        **nouns, die="that die" if is_tested else "each die", hex=hex_
    )
    text = f"if {test}, " * bool(test) + (words or "nothing changes")
    slot = contexts.slot_of(modifier, owner)
    if slot and context.noun(slot) not in text:
        is_attack = "target" in contexts.names_at(modifier.changes)
        text = f"{'against' if slot == 'target' and is_attack else 'in an attack by'} {context.noun(slot)}, {text}"
    elif owner.per == "side" and modifier.role != "either":
        whose = "your" if owner.table == "cards" else "its side's"
        text = f"{'against' if modifier.role == 'target' else 'for'} {whose} units, {text}"
    text += " for each such figure" * (owner.table == "figures" and bool(modifier.by))
    text = with_pronouns(text, context)
    if re.fullmatch("the (moving|flagged|retreating|firing|acting) unit", unit := context.noun("unit")):
        text = text.replace(unit, "a unit", 1).replace(unit, "that unit")
    return sentence(text)


def with_pronouns(text: str, context: Context) -> str:
    """A unit that was the last one named in its sentence is "it"."""
    nouns = sorted({context.noun(name) for name in ("unit", "target", "attacker")}, key=len, reverse=True)
    # After "where", "it" is the unit or hex that is being looked for.
    others = r"“[^”]*”|\bwhere [^.:]*"
    others += r"|\b(?:units?|squads?|side|opponent|enemy|this marker|the range is|the number)\b|\. "
    last = ""

    def said(match: re.Match[str]) -> str:
        nonlocal last
        noun = (match[1] or "").lower()
        is_repeated, last = noun == last != "" and not text[: match.start()].endswith(" is "), noun
        return ("its" if match[2] else "it") if is_repeated else match[0]

    text = re.sub(rf"(?i)({'|'.join(map(re.escape, nouns))})\b(?!'s side)('s)?|{others}", said, text)
    return re.sub(r"\bthe (range|armor|cover|normal range|sight) of it\b", r"its \1", text)


def describe_trigger(trigger: Trigger, context: Context, owner: Owner = NOBODY) -> str:
    if words := own_words(trigger, context):
        return words
    context = contexts.for_rule(context, trigger, owner)
    zone = f"{context.noun('unit')} is in the zone {context.title('zone', trigger.zone)}" * bool(trigger.zone)
    test = _if(_involved(trigger, owner, context), zone, whether(trigger.condition, context))
    times = {1: "once", 2: "twice"}.get(trigger.times, f"{trigger.times} times")
    limit = ONCE.get(trigger.once or "", "").replace(
        " for each side", "" if trigger.side else " for each side"
    )
    if "target" in contexts.names_at(trigger.when) and not owner.table:
        limit = limit.replace("each unit", "each attacker")
    when = f"when {contexts.opening(context, trigger, owner)}"
    if trigger.when.startswith("instead-of"):
        when = when.removeprefix("when ").replace("gives up", "may give up").replace(" for it", " for this")
    when += f", if {test}" * bool(test) + f" (at most {times} {limit})" * bool(limit)
    return as_sentence(with_pronouns(f"{when}: {describe_script(trigger.do, context)}", context))


def describe_owned(entry: effects.Owner, context: Context, owner: Owner) -> list[str]:
    """The sentences of the rules that a type, card or marker has as its own."""
    said = [describe_modifier(rule, context, owner) for rule in entry.modifiers.values() if rule.enabled]
    said += [describe_trigger(rule, context, owner) for rule in entry.triggers.values() if rule.enabled]
    return list(dict.fromkeys(said))


def with_owned(phrases: str, table: str, context: Context, *owners: effects.Owner) -> str:
    """A type's phrases, and then the sentences of its own rules, but for the last full stop."""
    said = (text for owner in owners for text in describe_owned(owner, context, Owner(table)))
    return " ".join([f"{phrases}."] * bool(phrases) + list(dict.fromkeys(said))).removesuffix(".")


def describe_marker(marker: Marker, context: Context, name: str = "") -> str:
    """`name` is its id."""
    if words := own_words(marker, context):
        return words
    lasts = UNTIL[marker.until].format(whose="its side's")
    if marker.turns > 1:
        start, _, verb = lasts.replace(" next", "").replace("is over", "ends").rpartition(" ")
        lasts = f"{start} has {verb.removesuffix('s')}ed {'twice' if marker.turns == 2 else f'{marker.turns} times'}"
    disguise = f"the other side sees it as {with_article(context.title('marker', marker.disguise))} marker"
    is_summed = marker.stacks and any(rule.by and rule.enabled for rule in marker.modifiers.values())
    what = "a marker for the game" if marker.per == "game" else f"a marker on a {marker.per}"
    parts = that_apply(
        (
            True,
            what
            + ", kept secret by the side that put it down"
            * (marker.seen_by == "owner" and not marker.disguise),
        ),
        (marker.disguise, disguise),
        (marker.blocks_sight, "it blocks sight through its hex"),
        (marker.until != "game-ends", f"it stays until {lasts}"),
        (is_summed, "several in one place add up"),
        (not marker.stacks and marker.until != "game-ends", "a new one replaces the old"),
        (marker.most, f"a unit can have put down only {marker.most}: the oldest then goes"),
    )
    rules = describe_owned(
        marker, context.naming(**{contexts.OWN_MARKER: name}), Owner("markers", marker.per)
    )
    return " ".join([*map(sentence, parts), *rules])


def is_scripted(card: Card) -> bool:
    """Whether its script and rules say what it does, and not `effect` and the keys that go with that."""
    return bool(card.do or (card.deck and card.effect == "order" and not (card.units or card.sections)))


def describe_counter(counter: Counter, context: Context) -> str:
    if words := own_words(counter, context):
        return words
    labels = dict(enumerate(counter.labels, counter.lowest))
    each = f" for each {counter.per}" * (counter.per != "game")
    parts = that_apply(
        (
            True,
            f"a track{each} ({', '.join(counter.labels)})" if labels else f"a number to keep track of{each}",
        ),
        (True, f"starting at {labels.get(counter.start, counter.start)}"),
        (counter.highest < MOST and not labels, f"from {counter.lowest} to {counter.highest}"),
        (counter.reset != "never", f"starting again each {counter.reset}"),
        (counter.seen_by == "owner", "kept secret by its side"),
        (counter.seen_by == "nobody", "seen by neither side"),
    )
    return sentence(", ".join(parts))


def describe_die(die: Die, context: Context) -> str:
    faces = ", ".join(context.title("face", face) for face in die.faces) or "none"
    generated = (
        f"A bag of tokens, each drawn once before any is drawn again: {faces}."
        if die.bag
        else f"A die with the faces: {faces}."
    )
    return own_words(die, context) or generated


def describe_deck(deck: Deck, context: Context, name: str = "") -> str:
    """`name` is its id, which is how cards name it."""
    rules = context.rules
    counts = {card.name: card.count for card in rules.cards_of(name).values() if card.count and name}
    counts |= {rules.name_of("strategy", card): deck.copies * deck.cards.count(card) for card in deck.cards}
    who = plainly(deck.side, context, SIDE) or "each side"
    parts = that_apply(
        (
            True,
            f"a deck of {counted(sum(counts.values()), 'card')}" + f": {in_the_deck(counts)}" * bool(counts),
        ),
        (deck.hand, context.says(who, f"is dealt {deck.hand}, kept secret")),
        (deck.side and not deck.hand, f"only {context.says(who, 'draws from it')}"),
        (deck.most is not None, f"a side may hold at most {deck.most}, and discards the rest face down"),
        (
            deck.plays is not None,
            f"a side may play at most {deck.plays} in each turn, its own or the enemy's",
        ),
    )
    return " ".join(filter(None, [*map(sentence, parts), own_words(deck, context)]))


def in_the_deck(counts: dict[str, int]) -> str:
    return ", ".join(f"{name}\u00a0×\u00a0{count}" for name, count in counts.items())


def describe_named_script(script: Script, context: Context) -> str:
    return own_words(script, context) or as_sentence(describe_script(script.do, context))


def describe_choice(choice: Choice, context: Context) -> str:
    options = []
    for option in choice.options:
        unit = f" (any one {which(option.each, UNIT, context)})" * bool(option.each)
        inner = context.naming(other="the chosen unit") if option.each else context
        test = f" (if {whether(option.condition, inner)})" * bool(option.condition)
        result = own_words(option, inner) or as_sentence(describe_script(option.do, inner))
        result = result if option.description else result[:1].lower() + result[1:]
        options.append(f"“{in_words(option.name, inner)}”{unit}{test}: {result}")
    return own_words(choice, context) or " ".join(["The player picks one.", *options])
