"""Choices where a hex holds several units, a unit acts alone, and cards lie face up."""

from functools import cached_property

from hexwright.engine.board.grid import OFF
from hexwright.engine.core.actions import DONE, Action
from hexwright.engine.core.game import Game
from hexwright.engine.core.pieces import PLAIN_ORDERS
from hexwright.engine.core.seams.combat import Odds
from hexwright.engine.play.choices import Choices
from hexwright.engine.play.facts import Facts
from hexwright.engine.play.playthrough import Playthrough
from hexwright.engine.rules.combat.firepower.acting import Act
from hexwright.engine.rules.combat.firepower.view import SquadView
from hexwright.engine.rules.hosted import roster

_BY_HEX = ("action", "next-unit", "card-unit", "support", "assault-support", "op-fire", "regroup", "token")
"""Decisions in which a click on a unit is the whole answer."""
_BY_BUTTON = ("casualties", "move-in", "spend")
_OF_AN_EVENT = ("lobby", "board", "spawn", "dice", "take-supplies")
_SHOTS_AS_BUTTONS, _MOST_BUTTONS = 2, 13


def choices_for(game: Game, facts: Facts, preferred: int = -1) -> Choices:
    assert game.decision is not None
    if isinstance(game.decision, Act):
        return UnitChoices(game, facts, preferred)
    if game.decision.kind in _OF_AN_EVENT:
        return EventChoices(game, facts, preferred)
    return (PickChoices if game.decision.kind in (*_BY_HEX, *_BY_BUTTON) else Choices)(game, facts, preferred)


def other_units(play: Playthrough) -> dict[int, list[Action]]:
    """Until a unit that was picked has done something, a click on another picks that one."""
    found = dict[int, list[Action]]()
    picked = play.moment.action
    if picked and picked.verb == "activate" and play.moment.by_hand and isinstance(play.game.decision, Act):
        for action in play.history[play.position - 1].game.legal_actions():
            if action.verb == "activate" and action != picked:
                found.setdefault(play.game.pieces[action.unit].hex, []).append(action)
    return found


class EventChoices(Choices):
    """People at a real table are not looking at the map, so a choice of hexes has buttons too."""

    def buttons(self) -> list[Action]:
        return [action for action in self.labels if len(self.labels) <= _MOST_BUTTONS or action == DONE]

    def is_usual(self, action: Action) -> bool:
        """One Enter too many must not throw supplies away, nor hand the event to bots."""
        if self.decision.kind == "lobby":
            return bool(roster.waiting(self.game))
        return action == DONE and self.decision.kind != "take-supplies"


class _Weighed(Choices):
    """The decision itself gives the odds of each action."""

    @cached_property
    def _odds(self) -> dict[Action, Odds]:
        weighed = ((action, self.decision.odds(self.game, action)) for action in self.labels)
        return {action: odds for action, odds in weighed if odds}

    def odds_of(self, action: Action) -> Odds | None:
        return self._odds.get(action)

    def best(self, actions: list[Action]) -> list[Action]:
        """Those that have odds, the likeliest to hit first."""
        return sorted(
            filter(self.odds_of, actions), key=lambda action: -round(self._odds[action].hit_chance, 6)
        )


class PickChoices(_Weighed):
    def __init__(self, game: Game, facts: Facts, preferred: int = -1) -> None:
        super().__init__(game, facts, preferred)
        on_table = {card.id for card in facts.face_up[self.decision.side]}
        self._plays = [a for a in self.labels if a.verb in ("play", "buy") and a.option in on_table]
        self.cards |= {action.option: action for action in reversed(self._plays)}
        # To pass with a unit, pick it and do nothing. That leaves one meaning for a click.
        self._picks = [a for a in self.labels if a.unit >= 0 and a.verb != "fatigue" and a not in self._plays]
        self.actors, self.selected = [], -1
        self.picks = {action.unit: action for action in self._picks}

    def ways_to_play(self, card: str) -> list[Action]:
        return [action for action in self._plays if action.option == card] or super().ways_to_play(card)

    def spots(self) -> dict[int, list[Action]]:
        found: dict[int, list[Action]] = {}
        for action in self._picks:
            for place in {self.game.pieces[action.unit].hex, self.spot(action)} - {OFF}:
                found.setdefault(place, []).append(action)
        return found

    def buttons(self) -> list[Action]:
        own = self._picks if self.decision.kind in _BY_BUTTON else []
        if self.decision.kind == "op-fire":
            own = self.best(self._picks)[:_SHOTS_AS_BUTTONS]
        rest = [
            action
            for action in self._general
            if action not in self._plays and action not in self.cards.values()
        ]
        return sorted((*own, *rest), key=lambda action: action == DONE)

    def is_usual(self, action: Action) -> bool:
        """One Enter too many must not give up the whole round."""
        return action == DONE and self.decision.kind != "action"

    def foremost(self, place: int) -> Action | None:
        return next(
            iter(self.best(self.meanings(place)) or self.best([DONE]) or self.best(self._picks)), None
        )

    def why_not(self, place: int) -> str:
        own = [piece for piece in self.game.at.get(place, ()) if piece.side == self.decision.side]
        if not (own and self._picks):
            return self.decision.prompt(self.game)
        return self.game.refusal(self._picks[0]._replace(unit=own[0].number)) or self.decision.prompt(
            self.game
        )


class UnitChoices(_Weighed):
    """One unit's action: it moves, fires, assaults or does something special."""

    decision: Act

    def __init__(self, game: Game, facts: Facts, preferred: int = -1) -> None:
        super().__init__(game, facts, preferred)
        self.picks, self.actors, self.selected = {}, [self.decision.unit], self.decision.unit
        self._here = game.pieces[self.selected].hex

    def spots(self) -> dict[int, list[Action]]:
        return {place: actions for place, actions in super().spots().items() if place != self._here}

    def buttons(self) -> list[Action]:
        return [action for action in self.labels if self.spot(action) in (OFF, self._here)]

    def foremost(self, place: int) -> Action | None:
        return next(iter(self.best(self.meanings(place))), None)

    def is_usual(self, action: Action) -> bool:
        """Enter ends an action that has begun, but wastes none."""
        piece = self.game.pieces[self.selected]
        return action == DONE and (piece.moved or not piece.battles or len(self.labels) == 1)

    @cached_property
    def _keeps(self) -> int:
        view = self.game.view(self.game.to_act or "").widened(SquadView)
        _, fire, assault = view.routes(self.decision)
        return fire | assault

    def keeps_attack(self) -> int:
        return self._keeps

    def odds(self, origin: int = OFF) -> dict[int, Odds]:
        """The best attack on each hex."""
        game, piece = self.game, self.game.pieces[self.selected]
        if origin == OFF or Action("move", self.selected, origin) not in self.labels:
            return {self.spot(action): self._odds[action] for action in self.best(list(self.labels))[::-1]}
        orders = piece.orders or PLAIN_ORDERS
        targets = game.combat.targets(game, piece, origin, orders) if self._keeps >> origin & 1 else []
        weighed = [(each.hex, game.combat.odds(game, piece, each, orders, origin)) for each, _ in targets]
        return {place: odds for place, odds in sorted(weighed, key=lambda it: it[1].hit_chance) if odds.dice}

    def why_not(self, place: int) -> str:
        game = self.game
        enemies = [piece for piece in game.at.get(place, ()) if piece.side != self.decision.side]
        seen = [piece for piece in enemies if not piece.hidden]
        if enemies and not seen:
            return "Only area attacks can hit a concealed unit. Get next to it, or see it with no cover."
        verb = "fire-and-move" if game.pieces[self.selected].moved else "fire"
        meant = (
            Action(verb, self.selected, target=seen[0].number)
            if seen
            else Action("move", self.selected, place)
        )
        return game.refusal(meant) or self.decision.prompt(game)
