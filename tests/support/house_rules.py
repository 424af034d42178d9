"""Battles under house rules, with hexes written as on the sheet: `Sheet("evade", "G5 infantry", "G4 armor")`."""

import re

from hexwright.engine.base.chance import Stream
from hexwright.engine.core.markers import place_of, placed
from hexwright.engine.text.narration import tell
from support.battle import ANY_FOUR, SIDE_IDS
from support.variants import Trial, data


def at(label):
    row = int(label[1:]) - 1
    return row, 2 * (ord(label[0]) - ord("A")) + row % 2


def hexes(text):
    return {at(label) for label in text.split()}


def _by_hex(text):
    return {at(each.split()[0]): each.split(None, 1)[1] for each in text.split(",") if each.strip()}


class Sheet(Trial):
    """Each side has four spare units in a corner, so that no loss ends the game and no card orders all."""

    def __init__(self, variants, allies="", axis="", ground="", **more):
        variants = variants.split() if isinstance(variants, str) else variants
        if isinstance(more.get("rules"), str):
            more["rules"] = data(more["rules"])
        spare = more.pop("spare", "infantry")
        armies = (
            _by_hex(units) | {at(place): spare for place in corner.split()}
            for units, corner in ((allies, "A9 B9 C9 D9"), (axis, "J1 K1 L1 M1"))
        )
        super().__init__(*armies, _by_hex(ground), variants=variants, **more)

    def _deal(self, *piles):
        """Set-up may ask something before the deal."""
        if self.asking.endswith(" card") or piles[0] != (ANY_FOUR,):
            super()._deal(*piles)

    def hex(self, place):
        return super().hex(at(place) if isinstance(place, str) else place)

    def order(self, *places):
        return super().order(*(at(place) if isinstance(place, str) else place for place in places))

    def orders(self, places, card=ANY_FOUR):
        """Play a card, whether or not it was dealt, and name these units."""
        key = f"cards.hand.{self.game.active}"
        if card not in self.game.state[key]:
            self.game.state[key] = (card, *self.game.state[key][1:])
        return self.play(card, *places.split())

    def next_turn(self):
        """End the turn, declining whatever is asked."""
        return self.end_turn() if not self.asking.endswith(" card") else self.orders("").end_turn()

    def pick(self, places):
        for place in places.split():
            self.choose("pick", place)
        return self

    def hold(self, deck, side, cards):
        self.game.state[f"deck.{deck}.hand.{side}"] = tuple(cards.split())
        return self

    def held(self, deck, side):
        return self.game.state[f"deck.{deck}.hand.{side}"]

    def markers(self, kind):
        labels = (self.game.grid.label(place_of(self.game, m)) for m in placed(self.game) if m.kind == kind)
        return sorted(labels)

    def log_of(self, side):
        seen = self.game.view(SIDE_IDS[side]).seen(self.events)
        return [line for event in seen if (line := tell(self.game, event))]

    def known_to(self, side):
        """All that a side's player or bot can find out, as a value to compare."""
        view = self.game.view(SIDE_IDS[side])
        guess = view.guess(Stream.named(1, "guess"))
        waiting = [(type(step).__name__, _values(step)) for step in guess.stack]
        decision = view.decision and (view.decision.prompt(self.game), _values(view.decision))
        markers = self.game.setup.markers.seen(self.game, (side,))
        state = {key: repr(value) for key, value in guess.state.items()}
        return view.seen(self.events), decision, view.legal_actions(), markers, state, waiting


def _values(step):
    scopes = [option.scope for option in getattr(step, "options", ())] or [getattr(step, "scope", None)]
    return [re.sub("0x[0-9a-f]+", "", repr(scope and scope.values)) for scope in scopes]
