"""Legal actions as clicks, cards and buttons. It goes by their shape and by the decision's `display`."""

from functools import cached_property

from hexwright.engine.base.cache import Memo
from hexwright.engine.board.grid import OFF
from hexwright.engine.core.actions import DONE, Action
from hexwright.engine.core.display import By
from hexwright.engine.core.game import Game
from hexwright.engine.core.pieces import PLAIN_ORDERS, Orders, Piece
from hexwright.engine.core.seams.combat import Odds
from hexwright.engine.play import attack_odds
from hexwright.engine.play.facts import Facts
from hexwright.engine.play.previews import prospect

_FEW = 3
"""A unit with no more choices on the map than this has them as buttons too."""
_MOST_BUTTONS = 13


def _is_aimed(action: Action) -> bool:
    return action.hex >= 0 or action.target >= 0


def has_stacks(game: Game) -> bool:
    """Whether units share hexes as small counters, and not only as a leader with a unit."""
    return game.combat.stacking > 1 + game.setup.has_joiners


class Choices:
    """What the player who must choose can do, with one of their units selected if the actions need that."""

    def __init__(self, game: Game, facts: Facts, preferred: int = -1) -> None:
        assert game.decision is not None
        self.game, self.decision, self.labels = game, game.decision, facts.labels
        self.display = self.decision.display
        self.cards = facts.cards
        plays = {action for ways in self.cards.values() for action in ways}
        offered = [a for a in self.labels if a not in plays and self.decision.is_offered(a)]
        self._general = [action for action in offered if action.unit < 0]
        of_units = [action for action in offered if action.unit >= 0]
        units = list(dict.fromkeys(action.unit for action in of_units))
        one_click = By.UNIT in self.display.by or (
            len(units) == len(of_units)
            and not self.display.map_only
            and not any(_is_aimed(a) or a.option or game.pieces[a.unit].hex == OFF for a in of_units)
        )
        self.picks = of_units if one_click else []
        """Actions for which a click on the unit is the whole answer."""
        self._of_actors = [] if one_click else of_units
        self.actors = [] if one_click else units
        """Units that are selected first, and then told what to do."""
        if self.display.map_only and not units:
            self.actors = self.decision.units_concerned(game)
        self.held = ""
        """A card that has been picked up, and has yet to be put to one of its uses."""
        self.selected = preferred if preferred in self.actors else next(iter(self.actors), -1)

    @property
    def piece(self) -> Piece | None:
        return self.game.pieces[self.selected] if self.selected >= 0 else None

    @property
    def here(self) -> int:
        """The selected unit's hex."""
        return self.piece.hex if self.piece else OFF

    @property
    def _own(self) -> list[Action]:
        return [action for action in self._of_actors if action.unit == self.selected]

    def hold(self, card: str) -> None:
        """Pick a card up, or put it back."""
        others = [action for action in self._general if action not in self.cards.get(self.held, ())]
        self.held = card * (card != self.held)
        self._general = [*self.cards.get(self.held, ()), *others]

    def select_next(self, step: int = 1) -> None:
        if self.actors:
            self.selected = self.actors[(self.actors.index(self.selected) + step) % len(self.actors)]

    def actor_at(self, place: int) -> int:
        """The unit that a click would select, or -1. In a stack, it is the next one."""
        here = [piece.number for piece in self.game.at.get(place, ()) if piece.number in self.actors]
        if self.selected in here:
            here = here[here.index(self.selected) + 1 :] + here[: here.index(self.selected)]
        return here[0] if here else -1

    # The map

    def spot(self, action: Action) -> int:
        """The hex that is clicked for an action."""
        if action.hex >= 0:
            return action.hex
        unit = action.target if action.target >= 0 else action.unit
        return self.game.pieces[unit].hex if unit >= 0 else OFF

    def spots(self) -> dict[int, list[Action]]:
        """What a click on each hex could mean."""
        found: dict[int, list[Action]] = {}
        for action in filter(_is_aimed, (*self._own, *self._general)):
            found.setdefault(self.spot(action), []).append(action)
        for action in self.picks:
            for place in {self.game.pieces[action.unit].hex, self.spot(action)}:
                found.setdefault(place, []).append(action)
        found.pop(OFF, None)
        if self.display.map_only:
            found.pop(self.here, None)
        return found

    def meanings(self, place: int) -> list[Action]:
        """The actions of a click on a hex. More than one leaves the player to say which."""
        if place == OFF:
            return []
        return self.spots().get(place) or [
            action for action in self._general if not _is_aimed(action) and self.area(action) >> place & 1
        ]

    def area(self, action: Action) -> int:
        return self.decision.area_of(self.game, action)

    def goes_to(self, action: Action, place: int) -> bool:
        """Whether an action picks a hex for the hex's own sake."""
        return action.hex == place and not self.odds_of(action)

    def strikes(self, action: Action, place: int) -> bool:
        if action.target >= 0 and self.game.combat.stacking > 1:
            target = self.game.pieces[action.target]
            return target.hex == place and target.side != self.decision.side
        return action.target >= 0 or (action.hex == place and not self.goes_to(action, place))

    def notes(self) -> dict[int, str]:
        """Short texts on what a click would do, by hex."""
        noted = ((self.spot(action), self.decision.note_on(action)) for action in self._own + self._general)
        return {place: text for place, text in noted if text and place != OFF}

    def units_affected(self, action: Action) -> list[int]:
        """The units to light up while the pointer is on an action's card or button."""
        if action.unit >= 0 and self.game.combat.stacking > 1 and self.game.pieces[action.unit].hex != OFF:
            return sorted({action.unit, action.target} - {-1})
        return sorted(prospect(self.game, action).units)

    def buttons(self) -> list[Action]:
        """Whatever is not a click on the map or a card, and what a newcomer might miss there."""
        own, display = self._own, self.display
        every = [*own, *self.picks, *self._general]
        found = [a for a in own if not _is_aimed(a) or self.spot(a) in (OFF, self.here)]
        found += [a for a in self.picks + self._general if self.spot(a) == OFF]
        if len({self.labels[action] for action in own}) == len(own) <= _FEW and not display.map_only:
            found += own
        if By.BUTTON in display.by and len(every) <= _MOST_BUTTONS:
            found = every
        elif By.NUMBER in display.by:
            found = [action for action in found if action == DONE]
        best = self.best(self.picks)[: display.best_odds] if display.best_odds else []
        return sorted([*best, *(a for a in every if a in found)], key=lambda action: action == DONE)

    # Attacks

    @cached_property
    def _odds(self) -> dict[Action, Odds]:
        weighed = ((action, self.decision.odds(self.game, action)) for action in self.labels)
        return {action: odds for action, odds in weighed if odds}

    @cached_property
    def _attacks(self) -> Memo[tuple[Piece, Piece, Orders, int], Odds]:
        return Memo(lambda attack: attack_odds.odds_of(self.game, *attack))

    def odds_of(self, action: Action) -> Odds | None:
        """The odds of one action, where the decision gives them."""
        return self._odds.get(action)

    def best(self, actions: list[Action]) -> list[Action]:
        """Those that have odds, the likeliest to hit first."""
        return sorted(filter(self.odds_of, actions), key=lambda a: -round(self._odds[a].hit_chance, 6))

    def foremost(self, place: int) -> Action | None:
        """The action whose odds matter most while the pointer is on a hex."""
        return next(iter(self.best(self.meanings(place)) or self.best([DONE]) or self.best(self.picks)), None)

    def attack_from(self) -> int | None:
        """While the selected unit is moving: the mask of the hexes where it could still attack."""
        return self.decision.attack_from(self.game, self.selected) if self.here != OFF else None

    def odds(self, origin: int = OFF) -> dict[int, Odds]:
        """The selected unit's best attack on each hex: now, or after a move to `origin`."""
        game, piece, able = self.game, self.piece, self.attack_from()
        if piece is None or piece.hex == OFF:
            return {}
        orders, start = piece.orders or PLAIN_ORDERS, piece.hex if origin == OFF else origin
        found: list[tuple[int, Odds]] = []
        if able is not None and able >> start & 1:
            targets = [target for target, _ in game.combat.targets(game, piece, start, orders)]
        elif able is not None and origin != OFF:
            targets = []
        else:
            found = [(self.spot(action), self._odds[action]) for action in self.best(self._own)[::-1]]
            targets = [game.pieces[a.target] for a in self._own if a.target >= 0 and not self.odds_of(a)]
        found += [
            (target.hex, self._attacks[piece, target, orders, start])
            for target in targets
            if target.side != piece.side and target.hex != OFF
        ]
        best = dict(sorted(found, key=lambda each: each[1].hit_chance))
        return {place: best[place] for place, odds in found if odds.dice}

    # Refusals

    def why_not(self, place: int) -> str:
        """The rule that forbids what a click on a hex seems to ask for."""
        game, decision = self.game, self.decision
        if (self.piece or self.held) and (why := decision.why_not_hex(game, self.selected, place)):
            return why
        meant = None if self.held else self._meant(place)
        return (meant and game.refusal(meant)) or decision.prompt(game)

    def _meant(self, place: int) -> Action | None:
        """An action like the legal ones, but on what was clicked."""
        side, piece = self.decision.side, self.piece
        seen = (each for each in self.game.at.get(place, ()) if each.side == side or not each.hidden)
        there = next(seen, None)
        models = [*self._own, *self.picks, *self._general]
        at_unit = next((action for action in models if action.target >= 0), None)
        at_hex = next((action for action in models if action.hex >= 0), None)
        if self.picks and (there or By.UNIT in self.display.by):
            return self.picks[0]._replace(unit=there.number) if there else None
        if there and piece and piece.orders and there.side == piece.side:
            return models[0]._replace(unit=there.number)
        if there and at_unit:
            return at_unit._replace(target=there.number)
        if at_hex:
            return at_hex._replace(hex=place)
        if there and piece:
            return Action("battle", self.selected, target=there.number)
        return Action("move", self.selected, place)
