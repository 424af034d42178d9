"""Effects and scripts in words."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from hexwright.engine.base.words import listed, that_apply, with_article
from hexwright.engine.language.formulas import vocabulary
from hexwright.engine.language.formulas.english import (
    kind_of,
    plainly,
    so_many,
    whether,
    which,
    without_minus,
)
from hexwright.engine.language.formulas.nouns import YOU, Context, for_many, spelt
from hexwright.engine.language.formulas.values import DICE, HEX, HEXES, NUMBER, SIDE, TRUTH, UNIT, UNITS
from hexwright.engine.text.contexts import OWN_MARKER
from hexwright.schema.model.rules import ALL
from hexwright.schema.model.scripts import Effect, verbs_of

CALLED = {"roll_on": "tables", "offer": "choices", "run": "scripts"}
_LONG_SENTENCE = 160
_PICKED = {
    "unit": (UNIT, "the picked unit"),
    "units": (UNITS, "the picked units"),
    "hex": (HEX, "the picked hex"),
    "hexes": (HEXES, "the picked hexes"),
    "dice": (DICE, "the picked dice"),
    "number": (NUMBER, "the picked number"),
    "side": (SIDE, "the picked side"),
    "section": ("section", "the picked section"),
}
CANCELLED = {
    "before-orders": "the card orders no units",
    "unit-steps": "{unit} stops there",
    "unit-attacks": "the attack is not made",
    "dice-rolled": "none of the dice count",
    "unit-would-lose": "{unit} loses nothing",
    "flags-rolled": "the flags do not count",
    "defence-rolled": "none of the defence dice count",
    "unit-would-be-suppressed": "the suppressive hits do not count",
    "attack-resolved": "{unit} may not take ground",
}
"""What `cancel` means at each moment."""


def in_words(text: str, context: Context) -> str:
    """A question or an announcement, with words for the formulas in its curly brackets."""
    words = re.sub(r"\{([^{}]*)\}", lambda match: plainly(match[1], context), text)
    return words[:1].upper() + words[1:] if text.startswith("{") else words


def movement(move: int | str, move_and_battle: int | str) -> str:
    if move in (0, "0"):
        return "does not move"
    is_free = move_and_battle == move or (
        isinstance(move, int) and isinstance(move_and_battle, int) and move_and_battle > move
    )
    if is_free:
        return f"moves {move} and battles"
    if move_and_battle not in (0, "0"):
        return f"moves {move_and_battle} and battles, or moves {move}"
    return f"moves {move} or battles"


def more_or_fewer(formula: str, noun: str, context: Context) -> str:
    """`1 more die`, `2 fewer hexes`."""
    loss = without_minus(formula)
    return so_many(loss or formula, f"{'fewer' if loss else 'more'} {noun}", context)


class _Site(NamedTuple):
    """One effect, with the words for whom and where it falls on."""

    effect: Effect
    value: str
    """What follows its verb."""
    context: Context
    label: str = ""
    """What later effects call its result, where that has to be said."""

    def plainly(self, formula: str, kind: str = "") -> str:
        return plainly(formula, self.context, kind)

    def so_many(self, noun: str) -> str:
        return so_many(self.value, noun, self.context)

    def title(self, kind: str) -> str:
        return self.context.title(kind, self.value)

    @property
    def side(self) -> str:
        return self.plainly(self.effect.side or "side", SIDE)

    @property
    def unit(self) -> str:
        is_each = self.effect.each and "other" in self.context.nouns
        return self.plainly(self.effect.unit or ("other" if is_each else "unit"), UNIT)

    def does(self, predicate: str, may: bool = False) -> str:
        """The side does it. A card's player is told to."""
        if may:
            return f"{self.side} may {for_many(predicate)}"
        return for_many(predicate) if self.side == YOU else self.context.says(self.side, predicate)

    @property
    def place(self) -> str:
        effect, nouns = self.effect, self.context.nouns
        own = "" if effect.unit else next((name for name in ("hex", "here") if name in nouns), "")
        own = own or "here" * (self.context.moment == "unit-steps" and not effect.unit)
        place = self.plainly(effect.at or own, HEXES) or self.context.owned(self.unit, "hex")
        if effect.around and not place.startswith("the zone"):
            place = f"each hex within {effect.around} of {place if effect.at or own else self.unit}"
        terms = that_apply(
            (effect.where, f"there is {self.context.title('ground', effect.where)}"),
            (effect.empty, "there is no unit"),
        )
        return place + f" where {listed(terms)}" * bool(terms)

    @property
    def has_area(self) -> bool:
        return bool(self.effect.at or self.effect.around or self.effect.where or self.effect.empty)

    def bearer(self, per: str) -> str:
        """What a counter or a marker is on."""
        if per == "unit":
            return f"each unit in {self.place}" if self.has_area else self.unit
        return {"hex": self.place, "side": self.side}.get(per, "")

    def terms(self, who: str) -> str:
        terms = self.effect.terms
        move, fighting = self.plainly(terms.move), self.plainly(terms.move_and_battle)
        moves = movement(move, fighting or move) if terms.battles != "0" or move == "0" else f"moves {move}"
        bonus = (
            f"rolls {more_or_fewer(terms.bonus, 'die', self.context)}"
            + " at range 1" * terms.bonus_close_only
        )
        times = {"0": "does not battle", "2": "may battle twice"}.get(terms.battles)
        phrases = that_apply(
            (terms.digs, f"digs in with {self.context.title('ground', terms.digs)}"),
            (move, moves.replace("moves", "moves up to", 1)),
            (fighting and not move, f"may move {fighting} and still battle"),
            (terms.battles not in ("", "1"), times or f"may battle {self.plainly(terms.battles)} times"),
            (terms.bonus, bonus + " (not in an overrun)" * (not terms.bonus_on_overrun)),
            (terms.supported, "may be joined in its fire by fresh units with no orders"),
            (terms.ignores_terrain, "is neither stopped nor slowed by terrain"),
            (
                terms.move_after,
                f"may move {so_many(terms.move_after, 'more hex', self.context)} after battling",
            ),
        )
        without = that_apply((terms.plain, "no bonus"), (terms.exact, "no extra orders"))
        return f"; {who} {listed(phrases)}" * bool(phrases) + f", with {listed(without)}" * bool(without)


def _pick(site: _Site) -> str:
    effect = site.effect
    context = replace(site.context, friend="enemy") if effect.side.strip() == "enemy" else site.context
    kind = _PICKED[site.value][0]
    least, most = site.plainly(effect.least, NUMBER), site.plainly(effect.most, NUMBER)
    alias = {spelt(effect.name): "it"} if effect.name else {}
    if kind in (UNIT, HEX):
        inner = context.giving(effect.name, kind, "it") if alias else context
        what = with_article(which(effect.among, kind, inner))
    elif kind in (UNITS, HEXES, DICE):
        inner = context.giving(effect.name or "picked", kind, "those already picked")
        each = {UNITS: UNIT, HEXES: HEX}.get(kind, DICE)
        span = (
            f"{least} to {most}" if least not in ("", "0", "1") else "1" if most == "1" else f"up to {most}"
        )
        count = (
            most
            if most and least == most
            else span
            if most
            else f"at least {least}"
            if least not in ("", "0", "1")
            else "any"
        )
        what = f"{count} {which(effect.among, each, inner, many=most != '1')}"
        what = f"all {what.removeprefix(count + ' ')}, in any order" if least == str(ALL) else what
        if effect.including:
            what += f", including {with_article(which(effect.including, each, inner))}"
    else:
        what = f"a number from {least or 0} to {most}" if kind == NUMBER else f"a {site.value}"
    return site.does(f"picks {what}{' in secret' * effect.secret}{site.label}", effect.optional)


def _let(site: _Site) -> str:
    to, name = site.effect.to, f"“{site.value.replace('_', ' ').replace('-', ' ')}”"
    if kind_of(to, site.context) == TRUTH:
        return f"note, as {name}, whether {whether(to, site.context)}"
    return f"let {name} be {site.plainly(to, _kind_of_value(to, site.context))}"


def _kind_of_value(formula: str, context: Context) -> str:
    """A face stands for the dice that show it."""
    kind, first = kind_of(formula, context), re.match(r"[\s(]*(\w*)", formula)
    is_face = first and spelt(first[1]) in map(spelt, context.rules.die)
    return HEXES if kind == "zone" else kind or DICE * bool(is_face)


def _roll(site: _Site) -> str:
    effect = site.effect
    die = site.context.entry("die", effect.die)
    if die and die.bag:
        return f"draw {site.so_many('token')} from the bag “{die.name}”{' in secret' * effect.secret}{site.label}"
    dice = site.so_many(f"{site.context.title('die', effect.die).removesuffix(' die')} die".strip())
    words = f"rolls {dice}{' in secret' * effect.secret}{site.label}"
    return site.does(words) if effect.side or effect.secret else for_many(words)


def _order(site: _Site) -> str:
    effect, context = site.effect, site.context
    kind, is_one = kind_of(effect.among, context), site.value == "1"
    if (kind == UNIT and site.value.isdecimal()) or (kind == UNITS and site.value == str(ALL)):
        units, is_one = site.plainly(effect.among), kind == UNIT
    elif site.value.isdecimal():
        count = (
            "all"
            if site.value == str(ALL)
            else f"{'any ' * (not (effect.among or effect.section))}{site.value}"
        )
        units = f"{count} {which(effect.among, UNIT, context, many=not is_one)}"
    else:
        number = site.plainly(site.value, NUMBER)
        units = f"as many {which(effect.among, UNIT, context, many=True)} as {number}"
    section = f" in {site.plainly(effect.section, 'section')}" * bool(effect.section)
    return site.does(f"orders {units}{section}") + site.terms("it" if is_one else "each")


def _move_to(site: _Site, verb: str = "moves") -> str:
    effect, context = site.effect, site.context
    inner = context if "hexes" in site.value else context.naming(**{spelt(effect.unit or "unit"): "it"})
    place = plainly(site.value, inner, HEXES)
    if back := re.fullmatch(r"the hexes ([^()]+ back) from it (\([^()]*\))", place):
        place = f"{back[1]} {back[2]}"
    else:
        place = f"to {'one of ' * (kind_of(site.value, context) not in (HEX, UNIT, ''))}{place}"
    picker = f", picked by {site.side}" * bool(effect.side)
    return f"{site.unit} {f'may {for_many(verb)}' if effect.optional else verb} {place}{picker}"


def _recruit(site: _Site) -> str:
    badge = f" with the {site.context.title('badge', site.effect.badge)} badge" * bool(site.effect.badge)
    order = ", which takes one of the card's orders" * (site.context.moment == "before-orders")
    words = f"gets a new {site.title('unit type')} unit{badge} in {site.place}{order}"
    return site.does(words, site.effect.optional)


def _shoot(site: _Site) -> str:
    effect = site.effect
    terms = ", ".join(
        that_apply(
            (effect.by, f"from {site.plainly(effect.by, UNIT)}"),
            (effect.needs, f"hitting on {site.plainly(effect.needs, NUMBER)} or more"),
        )
    )
    return f"roll {_fire(site)}{f' ({terms})' * bool(terms)} at {site.unit}, which defends as usual"


def _shell(site: _Site) -> str:
    effect = site.effect
    falls = that_apply(
        (site.value != "0", _fire(site)), (effect.lays, site.context.title("ground", effect.lays))
    )
    where = f"on {site.place}, with {effect.drift or 'no'} drift"
    return site.does(f"calls down artillery {where}: {listed(falls) or 'no effect'}")


def _fire(site: _Site) -> str:
    return f"{site.so_many('die')} of {'suppressive' if site.effect.suppressive else 'normal'} fire"


def _reinforce(site: _Site) -> str:
    title, units = site.context.title, []
    for each in site.effect.reinforce:
        figures = (f"{n} × {title('figure', name)}" for name, n in Counter(each.figures).items())
        notes = ", ".join(
            filter(None, [*figures, each.badge and title("badge", each.badge), "riding" * each.aboard])
        )
        units.append(with_article(title("unit type", each.type)) + f" ({notes})" * bool(notes))
    return site.does(f"gets {listed(units)} in the next status phase")


def _order_groups(site: _Site) -> str:
    effect = site.effect
    near = f" within {so_many(effect.within, 'hex', site.context)} of the general" * bool(effect.within)
    orders = f"an order to {listed(effect.only, 'or')}" if effect.only else "any order"
    return site.does(f"gives {site.so_many('group')}{near} {orders}, at no cost")


def _attack(site: _Site) -> str:
    by, victim = site.plainly(site.effect.by or "unit", UNIT), site.plainly(site.value, UNIT)
    how = "with no chance to react" if site.effect.surprise else "as a normal attack"
    is_back = (site.effect.by.strip(), site.value.strip()) == ("target", "unit")
    first = " first" * (is_back and site.context.moment == "unit-attacks")
    return f"{by} attacks {victim}{first}, {how}" + site.terms("it")


def _damage(site: _Site) -> str:
    if _kind_of_value(site.value, site.context) == DICE:
        return f"{site.unit} loses 1 figure for each of {site.plainly(site.value, DICE)} that hits it{_wild(site)}"
    return f"{site.unit} loses {site.so_many('figure')}{_wild(site)}"


def _wild(site: _Site) -> str:
    wild = listed((site.context.face(face) for face in site.effect.wild), "or")
    return f" ({wild} hits too)" * bool(wild)


def _strike(site: _Site) -> str:
    return f"roll {site.so_many('die')} at {site.unit}, with no cover{_wild(site)}"


def _adjust(site: _Site) -> str:
    taken = {
        "flags-rolled": "flag",
        "unit-would-be-suppressed": "suppressive hit",
        "defence-rolled": "hit",
    }.get(site.context.moment)
    verb, noun = ("takes", taken) if taken else ("loses", "figure")
    kept = re.fullmatch(r"(.+)-\s*amount\s*", site.value)
    amount = (
        f"only {so_many(kept[1], noun, site.context)}"
        if kept
        else more_or_fewer(site.value, noun, site.context)
    )
    return f"{site.plainly('unit')} {verb} {amount}"


def _count(site: _Site) -> str:
    effect, counter = site.effect, site.context.entry("counter", site.value)
    bearer = site.bearer(counter.per if counter else "game")
    name = site.context.owned(bearer, site.title("counter")) if bearer else site.title("counter")
    if effect.set:
        labels = (
            {str(number): label for number, label in enumerate(counter.labels, counter.lowest)}
            if counter
            else {}
        )
        return f"set {name} to {labels.get(effect.to) or site.plainly(effect.to, NUMBER) or '…'}"
    loss = without_minus(effect.by)
    amount = site.plainly(loss or effect.by or "1", NUMBER)
    return f"take {amount} from {name}" if loss else f"add {amount} to {name}"


def _mark(site: _Site) -> str:
    marker = site.context.entry("marker", site.value)
    per = marker.per if marker else "unit"
    noun = f"{site.title('marker')} marker"
    what = (
        so_many(site.effect.by, noun, site.context)
        if kind_of(site.effect.by, site.context) == NUMBER
        else with_article(noun)
    )
    if per == "side":
        return site.does(f"gets {what}")
    bearer = site.bearer(per)
    is_several = (
        per == "hex" and kind_of(site.effect.at, site.context) == HEXES and not bearer.startswith("each")
    )
    if " for each of " in what and bearer:
        return f"put on {bearer} {what}"
    return f"put {what} on {'each of ' * is_several}{bearer}" if bearer else f"put {what} into play"


def _handled(site: _Site) -> str:
    """The markers that `unmark` or `reveal` falls on."""
    effect, context = site.effect, site.context
    is_placed, is_counted = site.has_area or effect.unit or effect.each, kind_of(effect.by, context) == NUMBER
    if not (is_placed or effect.by or effect.side) and context.nouns.get(OWN_MARKER) == site.value:
        return "this marker"
    per = marker.per if (marker := context.entry("marker", site.value)) else "unit"
    is_anywhere = (effect.by and not is_counted) or effect.side or {"unit", "here"}.isdisjoint(context.nouns)
    bearer = site.bearer(per) if is_placed or per == "side" or not is_anywhere else ""
    terms = that_apply(
        (bearer, f" on {bearer}"),
        (effect.by and not is_counted, f" from {site.plainly(effect.by, UNIT)}"),
        (effect.side and per != "side", f" put down by {site.side}"),
    )
    noun = f"{site.title('marker')} marker"
    return (so_many(effect.by, noun, context) if is_counted else f"every {noun}") + "".join(terms)


def _draw(site: _Site) -> str:
    loss, deck = without_minus(site.value), site.effect.deck
    noun = "command point" if not deck and site.context.rules.command.use not in ("cards", "") else "card"
    cards = so_many(loss or site.value, noun, site.context)
    source = f" from the {site.context.title('deck', deck)}" * bool(deck)
    if noun != "card":
        return site.does(f"{'loses' if loss else 'gains'} {cards}")
    how = "" if site.effect.text else " at random"
    return site.does(f"discards {cards}{source}{how}" if loss else f"draws {cards}{source}")


def _score(site: _Site) -> str:
    loss = without_minus(site.value)
    points = so_many(
        loss or site.value, "medal" if site.context.rules.victory.use == "medals" else "point", site.context
    )
    return site.does(f"{'loses' if loss else 'scores'} {points}")


def _for(site: _Site) -> str:
    effect = site.effect
    return f" for {site.unit}" if effect.unit or effect.each else f" for {site.side}" * bool(effect.side)


def _called(site: _Site, table: str) -> str:
    return f"“{site.context.rules.name_of(table, site.value)}”"


WORDING: dict[str, Callable[[_Site], str]] = {
    "pick": _pick,
    "ask": lambda s: s.does(f"decides{' in secret' * s.effect.secret}: “{in_words(s.value, s.context)}”"),
    "offer": lambda s: (
        s.does(f"makes the choice {_called(s, 'choices')}")
        + f" for {s.unit}" * bool(s.effect.unit or s.effect.each)
    ),
    "let": _let,
    "roll": _roll,
    "roll_on": lambda s: f"roll on the table {_called(s, 'tables')}{_for(s)}",
    "run": lambda s: f"carry out {_called(s, 'scripts')}{_for(s)}",
    "say": lambda s: (
        f"{f'tell only {s.side}' if s.effect.secret else 'announce'}: “{in_words(s.value, s.context)}”"
    ),
    "order": _order,
    "move_to": _move_to,
    "retreat": lambda s: f"{s.unit} takes {s.so_many('flag')}",
    "attack": _attack,
    "attach": lambda s: f"{s.plainly(s.value, UNIT)} joins {s.unit}",
    "spend": lambda s: f"{s.unit} may no longer {s.value.replace('orders', 'move or battle')} this turn",
    "damage": _damage,
    "strike": _strike,
    "heal": lambda s: f"{s.unit} regains {s.so_many('lost figure')}",
    "give_badge": lambda s: f"{s.unit} gets the {s.title('badge')} badge",
    "withdraw": lambda s: f"{s.plainly(s.value, UNIT)} leaves the game, and nobody scores for it",
    "recruit": _recruit,
    "bring_on": lambda s: f"the group {s.title('group')} arrives",
    "advance": lambda s: f"{_move_to(s, 'advances')}, and is fatigued",
    "shoot": _shoot,
    "shell": _shell,
    "suppress": lambda s: f"{s.unit} takes {s.so_many('suppressive hit')}",
    "rally": lambda s: f"{s.unit} recovers {s.so_many('step')} from suppression",
    "fatigue": lambda s: f"{s.plainly(s.value, UNIT)} is fatigued",
    "refresh": lambda s: f"{s.plainly(s.value, UNIT)} becomes fresh",
    "prepare": lambda s: f"{s.plainly(s.value, UNIT)} enters op-fire mode",
    "reinforce": _reinforce,
    "keep_card": lambda s: "keep this card, paid for, to play in a later round",
    "order_groups": _order_groups,
    "mislead": lambda s: s.does(f"picks an enemy unit to {s.value}, choosing for it"),
    "cancel": lambda s: CANCELLED.get(s.context.moment, "what was to follow does not happen").format(
        unit=s.plainly("unit")
    ),
    "adjust": _adjust,
    "reroll": lambda s: f"reroll {s.plainly(s.value, DICE)}",
    "drop_dice": lambda s: f"cancel {s.plainly(s.value, DICE)}",
    "turn_dice": lambda s: f"turn {s.plainly(s.value, DICE)} to {s.plainly(s.effect.to, 'face') or '…'}",
    "add_dice": lambda s: f"roll {s.so_many('more die')} in the attack",
    "change": _count,
    "set": _count,
    "mark": _mark,
    "unmark": lambda s: f"remove {_handled(s)}",
    "reveal": lambda s: f"show {_handled(s)} to both sides",
    "lay": lambda s: f"lay {s.title('ground')} in {s.place}",
    "remove": lambda s: f"remove any {'kind of ' * s.effect.any_kind}{s.title('ground')} from {s.place}",
    "draw": _draw,
    "turn_up": lambda s: f"turn up the top card of the {s.title('deck')} and carry it out{_for(s)}",
    "repeat": lambda s: "copy the enemy's last card, on the same part of the board",
    "score": _score,
    "extra_turn": lambda s: s.does("takes another turn after this one"),
    "swap_sides": lambda s: "the players change sides",
    "end": lambda s: (
        "the game is drawn" if s.value == "draw" else s.context.says(s.side, f"{s.value}s the game")
    ),
}
"""Each verb in words. A test fails for a verb that has none."""


def _verb(effect: Effect) -> str:
    return next(iter(verbs_of(effect)), "")


def within(effect: Effect, context: Context, noun: str = "") -> Context:
    """The context of an effect's own keys, which know each unit or hex of its `for_each`."""
    if not effect.each:
        return context
    kind = HEX if kind_of(effect.each, context) in (HEXES, HEX, "zone") else UNIT
    inner = context.naming(**{"hex" if kind == HEX else "other": noun or "it"})
    return inner.giving(effect.name, kind, noun or "it") if effect.name else inner


def _each(effect: Effect, context: Context) -> str:
    kind = kind_of(effect.each, context)
    if kind in (UNIT, HEX):
        return plainly(effect.each, context)
    if kind in (UNITS, HEXES):
        return f"each of {plainly(effect.each, context)}"
    return f"each {which(effect.each, HEX if kind == 'zone' else UNIT, within(effect, context))}"


def describe_effect(effect: Effect, context: Context, label: str = "") -> str:
    verb, inner = _verb(effect), within(effect, context)
    value = str(getattr(effect, verb, ""))
    wording = WORDING.get(verb, lambda _: f"{verb.replace('_', ' ')} {value}".strip())
    words = wording(_Site(effect, value, inner, label))
    if effect.stop:
        words = f"{words}, and do no more" if words else "do no more"
    words = f"if {whether(effect.condition, inner)}, " * bool(effect.condition) + (words or "nothing happens")
    return f"for {_each(effect, context)}: {words}" if effect.each else words


def _mentions(effects: Sequence[Effect], name: str) -> bool:
    texts = (value for effect in effects for part in (effect, effect.terms) for value in vars(part).values())
    return any(
        isinstance(text, str) and re.search(rf"\b{re.escape(spelt(name))}\b", text.lower().replace("-", "_"))
        for text in texts
    )


class Step(NamedTuple):
    effect: Effect
    context: Context
    label: str = ""
    is_silent: bool = False
    """Whether it only names something that the next step can say in full."""


def steps(effects: Sequence[Effect], context: Context) -> Iterator[Step]:
    """Each effect with its context, which has words for the results of those before it."""
    sorts = [effect.pick or "roll" * bool(effect.roll) for effect in effects]
    for number, effect in enumerate(effects):
        later, name = effects[number + 1 :], effect.let or effect.name or "picked"
        quoted = f"“{re.sub('[-_]', ' ', name)}”"
        is_passed_on = any(_verb(each) in CALLED for each in later) and name != "picked"
        if effect.let:
            kind = _kind_of_value(effect.to, context) or NUMBER
            is_rolled = re.search(rf"\b({'|'.join(vocabulary.ROLLING)})\b", effect.to)
            is_kept = is_passed_on or is_rolled or spelt(name) in context.kinds or _mentions(later[1:], name)
            is_silent = bool(later) and not (
                is_kept
                or effect.condition
                or effect.stop
                or effect.each
                or kind == TRUTH
                or " if " in effect.to
            )
            yield Step(effect, context, is_silent=is_silent)
            context = context.giving(name, kind, plainly(effect.to, context, kind) if is_silent else quoted)
        elif sorts[number] and not effect.each:
            kind, noun = _PICKED.get(sorts[number], (DICE, "the dice rolled"))
            is_named = sorts.count(sorts[number]) > 1 and name != "picked"
            yield Step(effect, context, f" ({quoted})" * is_named)
            context = context.giving(
                name, kind, f"the {quoted} {noun.split()[1 if effect.roll else 2]}" if is_named else noun
            )
        else:
            yield Step(effect, context)
            if effect.name and not effect.each and (effect.reroll or effect.add_dice):
                context = context.giving(name, DICE, f"the {'rerolled' if effect.reroll else 'added'} dice")
            elif effect.name and not effect.each and effect.recruit:
                context = context.giving(name, UNIT, "the new unit")


def describe_script(effects: Sequence[Effect], context: Context) -> str:
    """Sentences, but with no capital at the start or full stop at the end."""
    text, lead, is_open = "", "", False
    for effect, inner, label, is_silent in steps(effects, context):
        if is_silent:
            continue
        words, is_plain = describe_effect(effect, inner, label), not (effect.condition or effect.each)
        if is_open and is_plain and len(text.rpartition(". ")[2]) < _LONG_SENTENCE:
            text += f", then {words}"
        else:
            words = words[:1].upper() + words[1:] if lead == "Then " and not is_plain else lead + words
            text += (" " if text.endswith((".”", "?”", "!”")) else ". ") * bool(text) + words
        gates = that_apply(
            (effect.ask, "On a yes, "),
            (effect.optional, "If so, "),
            (effect.stop and effect.condition, "Otherwise, "),
        )
        lead, is_open = (*gates, "Then ")[0], is_plain and not gates and not re.search("[;”]", words)
    return re.sub(r", and do no more(?=\. Otherwise, [^.]*$)", "", text) or "nothing happens"
