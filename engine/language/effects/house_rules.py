"""All of a scenario's rules in the language, as one more part of the game."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from functools import partial
from operator import attrgetter, itemgetter
from typing import Any

from hexwright.engine.base.chance import Stream
from hexwright.engine.board.grid import OFF, mask_of
from hexwright.engine.core import attacks, moments, plugins
from hexwright.engine.core.actions import Event
from hexwright.engine.core.counters import Counters
from hexwright.engine.core.game import Game
from hexwright.engine.core.house_rules import RulesInPlay
from hexwright.engine.core.markers import Markers
from hexwright.engine.core.pieces import Piece
from hexwright.engine.core.seams.part import Listener
from hexwright.engine.core.setup import Setup
from hexwright.engine.core.steps import Then
from hexwright.engine.language import presence, shorthand
from hexwright.engine.language.effects import before_orders
from hexwright.engine.language.effects.cards import CardScripts, Hand
from hexwright.engine.language.effects.choices import Choose
from hexwright.engine.language.effects.decks import DiscardDown, FurtherDeck
from hexwright.engine.language.effects.in_force import InForce
from hexwright.engine.language.effects.modifiers import QUANTITIES, CompiledModifiers
from hexwright.engine.language.effects.moments import TRIGGER_POINTS, scope_of
from hexwright.engine.language.effects.picks import Pick
from hexwright.engine.language.effects.running import Question, Waiting, guessed
from hexwright.engine.language.effects.scripts import Scripts
from hexwright.engine.language.effects.sources import Sources, card_markers
from hexwright.engine.language.effects.triggers import TEXT, CompiledTrigger
from hexwright.engine.language.formulas.context import FormulaContext
from hexwright.engine.language.formulas.values import NO_UNIT, SIDE, TRUTH, Getter, Scope
from hexwright.schema.base.data import KeyPath, value_at
from hexwright.schema.catalog.layers import author_of
from hexwright.schema.catalog.library import is_bundled
from hexwright.schema.catalog.rulebook import SEAMS, TYPE_TABLES
from hexwright.schema.model.effects import Counter, Marker, Modifier, Trigger
from hexwright.schema.model.rules import Rules

_PERIODS = {"turn-started": "turn", "round-started": "round"}
_ENDINGS = ("turn-started", "turn-ended", "round-ended")


class HouseRules(RulesInPlay):
    title = "House rules"

    def __init__(
        self, setup: Setup, open_kinds: Collection[str], wording: Callable[[str, bool], str]
    ) -> None:
        """It gives the set-up its counters, markers and modifiers. `wording` says what a card does."""
        self.setup, self.settings = setup, self.Settings()
        rules = setup.rules
        written = self.written = shorthand.written_out(rules, tuple(side.id for side in setup.sides))
        if any(card.when == "unit-steps" for card in written.cards.values()):
            # A move goes hex by hex only where some trigger waits for it.
            watching = Trigger(name="A card", when="unit-steps", quiet=True)
            written = replace(written, triggers={**written.triggers, "card at each step": watching})
        setup.counters = Counters(written.counters)
        setup.markers = Markers({**written.markers, **card_markers(written.cards)})
        self.formulas = FormulaContext(setup, written, open_kinds)
        self.scripts = Scripts(replace(written, cards=rules.cards), self.formulas, self.credit)
        self.cards = CardScripts(self.scripts, dict(written.cards), wording)
        self.in_play = presence.in_play(setup, written)
        self.sources = Sources(rules, written, self.scripts, self.in_play if _is_foreseeable(rules) else None)
        self.in_force = InForce(self.sources.for_roster)
        every = [source.rule for source in self.sources.live]
        of: dict[str, list[Modifier]] = {
            name: [r for r in every if isinstance(r, Modifier) and r.changes == name] for name in QUANTITIES
        }
        setup.modifiers = self.modifiers = CompiledModifiers(self.in_force, of)
        self.decks = {
            name: FurtherDeck(name, deck, self.cards, self._side_of(name))
            for name, deck in rules.decks.items()
            if not deck.cards
        }
        self.hands: dict[str, Hand] = dict(self.decks)
        """By deck. The command cards, where there are any, have no name."""
        self._reactions: dict[str, dict[str, Hand]] = {}
        """By kind of event: the decks that have cards for it."""
        for card in self.cards.reactions.values():
            if card.when and card.deck in self.decks:
                self.offer_at(TRIGGER_POINTS[card.when].event, card.deck, self.decks[card.deck])
        self._heard = {TRIGGER_POINTS[rule.when].event for rule in every if isinstance(rule, Trigger)}
        self._hazards = {
            kind.disguise or name
            for name, kind in written.markers.items()
            if any(trigger.when == "unit-steps" for trigger in kind.triggers.values())
        }
        self._time_groups()
        self._check()
        self.changed_by = {
            (table, name): layer.title
            for layer in setup.layers
            if layer.variant
            for table in TYPE_TABLES
            if isinstance(layer.rules.get(table), Mapping)
            for name in layer.rules[table]
        }
        """The variant that last touched each type, by its table and id."""

    def _side_of(self, name: str) -> Any:
        deck = self.setup.rules.decks[name]
        return self.formulas.optional(
            self.formulas.pure, deck.side, SIDE, deck.name, ("rules", "decks", name, "side")
        )

    def _time_groups(self) -> None:
        compiler = self.formulas.pure.with_names("side", "enemy")
        for number, group in enumerate(self.setup.scenario.reinforcements):
            path = ("reinforcements", number, "if")
            if test := self.formulas.optional(compiler, group.condition, TRUTH, group.title, path):
                self.setup.arrivals.conditions[group.id] = partial(_holds, test)

    def _check(self) -> None:
        """Compile all that a designer wrote, for its mistakes and for what it needs."""
        setup = self.setup
        for source in self.sources.live:
            if not source.is_shorthand:
                self.sources.compiled(source)
        for name, card in setup.rules.cards.items():
            if card.do or card.among or card.condition or card.played_as or card.including or card.redraw_if:
                self.cards.compiled[name]
        self.scripts.check_uncalled()
        self._asks = not self.scripts.verbs.isdisjoint(
            ("offer", "pick", "ask", "move_to", "advance", "recruit")
        )
        kept: list[Counter | Marker] = [*setup.counters.all.values(), *setup.markers.kinds.values()]
        self.has_secrets = "secret" in self.formulas.rolling.seen or any(
            kind.seen_by == "owner" or getattr(kind, "disguise", "") for kind in kept
        )
        heard = self._heard | {TRIGGER_POINTS[c.when].event for c in self.cards.reactions.values() if c.when}
        reads_attack = "attack" in self.formulas.rolling.seen and not heard.isdisjoint(
            ("declared", "rolling", "attacked")
        )
        setup.follows_attacks = bool(
            reads_attack
            or not self.scripts.verbs.isdisjoint(("attack", "cancel"))
            or not heard.isdisjoint(("resolved", "attack-ended"))
            or any(kind.until == "attack-ends" for kind in setup.markers.kinds.values())
        )
        # The rules of a designer's types that are not in play are checked too, but call for nothing.
        verbs = set(self.scripts.verbs)
        own = [
            each.rules for each in setup.layers if not (each.is_base and each.file and is_bundled(each.file))
        ]
        for source in self.sources.all:
            if not source.is_shorthand and any(value_at(rules, source.path[1:3]) for rules in own):
                self.sources.compiled(source)
        self.scripts.verbs = verbs

    def offer_at(self, kind: str, deck: str, hand: Hand) -> None:
        """Have the cards of a deck offered at a kind of event, once the triggers have fired."""
        self._reactions.setdefault(kind, {})[deck] = hand

    def ask_to_discard(self, game: Game, side: int, deck: str, count: int, question: str) -> None:
        hand = self.hands[deck]
        game.push(DiscardDown(side, hand, max(0, len(hand.held(game, side)) - count), question))

    def credit(self, path: KeyPath, name: str) -> str:
        """A rule's name, with that of the variant that it comes from."""
        layer = author_of(self.setup.layers, path[1:])
        return f"{name} ({layer.title})" if layer.variant and layer.title.lower() != name.lower() else name

    def start(self, game: Game) -> None:
        for deck in self.decks.values():
            deck.shuffle(game)
            game.push(*(Then(deck.deal, side, deck.deck.hand) for side in (game.active, 1 - game.active)))
        if "dealing" in self.setup.moments:
            game.push(Then(moments.announce, Event("dealing")))

    def listeners(self) -> Mapping[str, Listener]:
        setup, kinds = self.setup, {*self._heard, *self._reactions}
        self._resets = any(counter.reset != "never" for counter in setup.counters.all.values())
        self._expires = any(kind.until != "game-ends" for kind in setup.markers.kinds.values())
        kinds.update(
            _PERIODS if self._resets else (), _ENDINGS * self._expires, ["attacked"] * setup.follows_attacks
        )
        return dict.fromkeys(sorted(kinds), self._listen)

    def _listen(self, game: Game, event: Event) -> None:
        if event.kind == "attacked" and self.setup.follows_attacks:
            attacks.update(game, faces=event.words)
        # One step can lead to several events. A question that an earlier one raised is answered first.
        if self._asks and any(isinstance(step, Question) for step in game.stack):
            game.push(Then(self.hear, event))
        else:
            self.hear(game, event)

    def hear(self, game: Game, event: Event, after: tuple[Any, ...] = ()) -> None:
        """Where one trigger leaves a player a choice, the later ones wait for the answer."""
        height, kind = len(game.stack), event.kind
        if self._resets and kind in _PERIODS and not after:
            self.setup.counters.reset(game, _PERIODS[kind])
        while kind in self._heard and (fired := self._fire_next(game, event, after)):
            after = fired
            if game.outcome() or len(game.stack) > height:
                game.after(height, self.hear, event, after)
                return
        if self._expires and kind in _ENDINGS:
            game.push(Then(self.setup.markers.hear, event))
        if kind in self._reactions and not _is_void(game, event):
            for deck, hand in self._reactions[kind].items():
                self.cards.offer(game, event, hand, deck)

    def _fire_next(self, game: Game, event: Event, after: tuple[Any, ...]) -> tuple[Any, ...]:
        """Fire the next trigger that holds, and give its place. One that fires may change which others hold."""
        if event.unit >= 0:
            sieves = self.in_force.on(game, game.pieces[event.unit])
        else:
            sieves = self.in_force.on(game, NO_UNIT, event.side if event.side >= 0 else game.active)
        if (sieve := sieves.get(event.kind)) and not _is_void(game, event):
            scope = scope_of(game, event)
            scope.name(TEXT, event.text)
            # The target's own rules see the dice once the attacker has done with them.
            placed = [
                ((event.kind == "rolling" and rule.source.role == "target", *rule.order), rule, rest)
                for rule, rest in sieve.passing(scope)
            ]
            for place, rule, rest in sorted(placed, key=itemgetter(0)):
                if place > after and rule.try_out(scope, rest):
                    return place
        return ()

    def _offered(self, game: Game, piece: Piece, moment: str) -> dict[str, tuple[CompiledTrigger, Scope]]:
        found = {}
        if moment in self._heard and (sieve := self.in_force.on(game, piece).get(moment)):
            scope = Scope(game, piece.side, piece)
            for rule, rest in sieve.passing(scope):
                for case in rule.cases(scope, ()):
                    if rule.holds(case, rest):
                        found[rule.id.removeprefix("triggers.")] = rule, case
        return found

    def offers(self, game: Game, piece: Piece, moment: str) -> dict[str, str]:
        return {key: rule.source.name for key, (rule, _) in self._offered(game, piece, moment).items()}

    def take_offer(self, game: Game, piece: Piece, moment: str, rule: str) -> None:
        trigger, scope = self._offered(game, piece, moment)[rule]
        game.push(Then(trigger.resume, scope.paused()))

    def hazards(self, game: Game, side: int) -> int:
        known = game.ground.hazards[side]
        if self._hazards:
            seen = self.setup.markers.seen(game, (side,))
            known |= mask_of(
                m.hex for m in seen if m.kind in self._hazards and m.side != side and m.hex != OFF
            )
        return known

    def hand(self, game: Game, side: int) -> tuple[str, ...]:
        return tuple(card for deck in self.decks.values() for card in deck.held(game, side))

    def forget(self, game: Game, side: int, stream: Stream) -> None:
        self.setup.counters.forget(game, side, stream)
        self.setup.markers.forget(game, side, stream)
        for deck in self.decks.values():
            deck.forget(game, side, stream)
        for index, step in enumerate(game.stack if self.has_secrets else ()):
            if isinstance(step, Waiting):
                game.stack[index] = Waiting(step.script, guessed(step.scope, side, stream))
            elif isinstance(step, Pick):
                taken = () if step.side != side and step.picking.effect.secret else step.taken
                game.stack[index] = replace(step, scope=guessed(step.scope, side, stream), taken=taken)
            elif isinstance(step, Choose):
                options = (each._replace(scope=guessed(each.scope, side, stream)) for each in step.options)
                game.stack[index] = replace(step, options=tuple(options))

    def status(self, game: Game, side: int) -> dict[str, str]:
        held = {
            deck.deck.name: str(count)
            for deck in self.decks.values()
            if (count := len(deck.held(game, side)))
        }
        return self.setup.counters.status(game, side) | held


def _holds(test: Getter, game: Game, side: int) -> bool:
    return bool(test(Scope(game, side)))


def _is_foreseeable(rules: Rules) -> bool:
    """Whether only rules can put new pieces on the map. Squads dig and lay smoke, and a plug-in can do anything."""
    has_plug_in = any(plugins.is_plugged_in(seam, getattr(rules, seam).use) for seam in SEAMS)
    return rules.combat.use == "symbol-dice" and not has_plug_in


def _is_void(game: Game, event: Event) -> bool:
    """Whether an earlier rule has left nothing for the later ones to change."""
    if event.kind == before_orders.EVENT:
        return before_orders.is_settled(game)
    if event.kind in ("losing", "flagging", "suppressing"):
        return not moments.pending(game)[-1].amount
    if event.kind != "declared" or not (open_attacks := attacks.under_way(game)):
        return False
    attack = open_attacks[-1]
    return attack.cancelled or (attack.answered and game.pieces[attack.unit].hex != attack.origin)


house_rules_of: Callable[[Setup], HouseRules] = attrgetter("house_rules")
