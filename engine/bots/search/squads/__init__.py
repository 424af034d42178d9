"""`search` in a squad battle. It looks at more actions than `greedy`, and judges them by what it has learnt."""

from math import sqrt

from hexwright.engine.bots.greedy.squads.commander import Commander
from hexwright.engine.bots.greedy.squads.contacts import Contact
from hexwright.engine.bots.greedy.squads.weights import CAREFUL
from hexwright.engine.bots.search.squads import network
from hexwright.engine.bots.search.squads.description import Description
from hexwright.engine.bots.search.squads.features import Features
from hexwright.engine.bots.search.squads.menace import WeighedContacts
from hexwright.engine.core.actions import Action
from hexwright.engine.core.pieces import Piece

TRUST = 8.0
"""The weight of what `greedy` makes of an action, beside the network's score."""
RULED = 0.12
"""Where a house rule makes some hexes harmful, an action that looks this much worse than the best is left out."""
_LEARNT = frozenset(
    {
        *("activate", "fatigue", "move", "fire", "fire-and-move", "assault", "op-fire", "stand-down"),
        *("support", "wait", "retreat", "take-ground", "done"),
    }
)


class Scout(Commander):
    candidates = 7
    slack = 0.3
    usual_weights, contacts_kind = CAREFUL, WeighedContacts
    contacts: WeighedContacts

    def look(self) -> None:
        if self.view.round != self.round:
            self.contacts.forget()
        super().look()

    def shot(self, piece: Piece) -> float:
        return self.prospect(piece, piece.hex)[0]

    def settle(self, merits: dict[Action, float]) -> Action:
        first, decision = super().settle(merits), self.source.decision
        if decision is None or self.in_event or first.verb not in _LEARNT:
            return first
        best, is_ruled = merits[first], self._is_ruled()
        options = {
            action: merit
            for action, merit in merits.items()
            if action.verb in _LEARNT and not (is_ruled and merit < best - RULED)
        }
        if len(options) == 1:
            return first
        features = Features(self, self.contacts, decision)
        descriptions = [features.of(action, merit, best) for action, merit in options.items()]
        priors = [-TRUST * sqrt((best - merit) / self.stake) for merit in options.values()]
        return self.pick(list(options), descriptions, priors)

    def pick(self, actions: list[Action], descriptions: list[Description], priors: list[float]) -> Action:
        totals = list(map(float.__add__, priors, network.scores(descriptions)))
        return actions[totals.index(max(totals))]

    def _is_ruled(self) -> bool:
        """Whether the rules do something to the ground that the network has never met."""
        aims = self.objectives.aims
        charts = map(aims.of, self.view.friends) if aims.is_surveyed else ()
        return self.is_wary or any(each.harms or each.drains for each in charts)

    def hexes_of_interest(self, piece: Piece, ends: int, enemies: list[Contact]) -> list[int]:
        unseen = safe = ends
        for enemy in enemies:
            unseen &= ~(enemy.sees & self.grid.within[2 * enemy.unit.condition.profile.range][enemy.hex])
            safe &= ~enemy.covers
        covered = ends & ~self.view.land.covers.get(0, 0)
        return [unseen, unseen & covered, covered, ends & self.grid.within[1][self.task(piece).goal], safe]
