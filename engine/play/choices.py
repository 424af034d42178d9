"""Legal actions as clicks and buttons. It goes by an action's shape, so any decision can be played."""

from hexwright.engine.base.words import counted
from hexwright.engine.board.grid import OFF
from hexwright.engine.core.actions import DONE, Action
from hexwright.engine.core.game import Game
from hexwright.engine.core.pieces import PLAIN_ORDERS, Piece
from hexwright.engine.core.seams.combat import Odds
from hexwright.engine.play.facts import Facts
from hexwright.engine.play.previews import allowed_after

_FEW = 3
"""A unit with no more choices on the map than this has them as buttons too."""


def is_aimed(action: Action) -> bool:
    return action.hex >= 0 or action.target >= 0


class Choices:
    """What the player who must choose can do, with one of their units in hand if the actions need that."""

    def __init__(self, game: Game, facts: Facts, preferred: int = -1) -> None:
        assert game.decision is not None
        self.game, self.decision, self.labels = game, game.decision, facts.labels
        self.cards = facts.cards_on_offer(self.decision.side)
        self._of_unit: dict[int, list[Action]] = {}
        for action in self.labels:
            self._of_unit.setdefault(action.unit, []).append(action)
        self._general = self._of_unit.pop(-1, [])
        one_click = all(
            len(actions) == 1
            and not (is_aimed(actions[0]) or actions[0].option or game.pieces[unit].hex == OFF)
            for unit, actions in self._of_unit.items()
        )
        self.picks = {unit: actions[0] for unit, actions in self._of_unit.items()} if one_click else {}
        """Units for which a click is the whole action."""
        self.actors = [] if one_click else list(self._of_unit)
        """Units that are taken in hand first, and then told what to do."""
        self.selected = preferred if preferred in self.actors else next(iter(self.actors), -1)

    @property
    def piece(self) -> Piece | None:
        return self.game.pieces[self.selected] if self.selected >= 0 else None

    def select_next(self, step: int = 1) -> None:
        if self.actors:
            self.selected = self.actors[(self.actors.index(self.selected) + step) % len(self.actors)]

    def spot(self, action: Action) -> int:
        """The hex that is clicked for an action."""
        if action.hex >= 0:
            return action.hex
        unit = action.target if action.target >= 0 else action.unit
        return self.game.pieces[unit].hex if unit >= 0 else OFF

    def spots(self) -> dict[int, list[Action]]:
        """What a click on each hex could mean."""
        aimed = filter(is_aimed, (*self._of_unit.get(self.selected, ()), *self._general))
        found: dict[int, list[Action]] = {}
        for action in (*aimed, *self.picks.values()):
            found.setdefault(self.spot(action), []).append(action)
        found.pop(OFF, None)
        return found

    def meanings(self, place: int) -> list[Action]:
        """The actions of a click on a hex. More than one leaves the player to say which."""
        if place == OFF:
            return []
        sections = [action for action in self._general if self.area(action) >> place & 1]
        return self.spots().get(place, sections)

    def area(self, action: Action) -> int:
        """The mask of the section that an action picks, if it picks one."""
        if action.verb == "section":
            return self.game.setup.section(self.decision.side, action.option)
        return 0

    def actor_at(self, place: int) -> int:
        """The unit that a click would take in hand, or -1. In a stack, it is the next one."""
        here = [piece.number for piece in self.game.at.get(place, ()) if piece.number in self.actors]
        if self.selected in here:
            here = here[here.index(self.selected) + 1 :] + here[: here.index(self.selected)]
        return here[0] if here else -1

    def buttons(self) -> list[Action]:
        """Whatever is not a click on the map or a card, and what a newcomer might miss there."""
        own = self._of_unit.get(self.selected, [])
        names = [self.labels[action] for action in own]
        usual = {"move", "battle"}
        found = [
            action
            for action in own
            if self.spot(action) == OFF
            or not is_aimed(action)
            or (self.piece and action.hex == self.piece.hex)
            or (len(own) <= _FEW and action.verb not in usual and len(set(names)) == len(names))
        ]
        found += [a for a in self._general if self.spot(a) == OFF and a not in self.cards.values()]
        return sorted(found, key=lambda action: action == DONE)

    def is_usual(self, action: Action) -> bool:
        """Whether Enter takes an action."""
        return action == DONE

    def ways_to_play(self, card: str) -> list[Action]:
        return [self.cards[card]] if card in self.cards else []

    # Attacks

    def odds_of(self, action: Action) -> Odds | None:
        """The odds of one action, where several attacks on a hex can differ."""
        return None

    def foremost(self, place: int) -> Action | None:
        """The action whose odds matter most while the pointer is on a hex."""
        return None

    def odds(self, origin: int = OFF) -> dict[int, Odds]:
        """The attacks of the unit in hand, by the target's hex: now, or after a move to `origin`."""
        game, piece = self.game, self.piece
        if piece is None or piece.hex == OFF:
            return {}
        orders, origin = piece.orders or PLAIN_ORDERS, piece.hex if origin == OFF else origin
        special: dict[int, Odds | None] = {}
        if self.decision.kind != "move":
            attacks = [action for action in self._of_unit[piece.number] if action.target >= 0]
            targets = [game.pieces[action.target] for action in attacks]
            special = {action.target: self.decision.odds(game, action) for action in attacks}
        elif piece.battles and (origin == piece.hex or self.keeps_attack() >> origin & 1):
            targets = [target for target, _ in game.combat.targets(game, piece, origin, orders)]
        else:
            targets = []
        found = {
            target.hex: special.get(target.number) or game.combat.odds(game, piece, target, orders, origin)
            for target in targets
            if target.side != piece.side and target.hex != OFF
        }
        return {place: odds for place, odds in found.items() if odds.dice}

    def keeps_attack(self) -> int:
        """The mask of the hexes where the unit in hand can go without giving up its attack."""
        piece = self.piece
        if self.decision.kind == "move" and piece and piece.orders and piece.battles:
            return self.game.combat.reach(self.game, piece, piece.orders).battle
        return self.game.grid.all

    def attack_at_once(self, place: int) -> Action | None:
        """The attack that a click on an enemy means while moving, if no other unit has a move to lose."""
        if self.decision.kind != "move" or self.actors != [self.selected] or place not in self.odds():
            return None
        attack = Action("battle", self.selected, target=self.game.at[place][0].number)
        return attack if allowed_after(self.game, DONE, attack) else None

    # Refusals

    def why_not(self, place: int) -> str:
        """The rule that forbids what a click on a hex seems to ask for."""
        game, piece = self.game, self.piece
        there = game.at[place][0] if place in game.at else None
        if there and piece and there.side != piece.side and self.decision.kind == "move":
            return self._why_no_attack_yet(piece, there)
        return game.refusal(self._meant(place, there)) or self.decision.prompt(game)

    def _why_no_attack_yet(self, piece: Piece, enemy: Piece) -> str:
        if refusal := self.game.combat.odds(self.game, piece, enemy, piece.orders or PLAIN_ORDERS).refusal:
            return refusal
        if not piece.battles:
            return "Its orders leave it no battle."
        rule = self.game.refusal(Action("battle", piece.number, target=enemy.number))
        others = len(self.actors) - 1
        return f"{rule} {counted(others, 'other unit')} can still move." if others else rule

    def _meant(self, place: int, there: Piece | None) -> Action:
        """An action like the legal ones, but on what was clicked."""
        models = [*self._of_unit.get(self.selected, ()), *self.picks.values(), *self._general]
        at_unit = next((action for action in models if action.target >= 0), None)
        at_hex = next((action for action in models if action.hex >= 0), None)
        if there and self.picks:
            return next(iter(self.picks.values()))._replace(unit=there.number)
        if there and self.piece and self.piece.orders and there.side == self.piece.side:
            return models[0]._replace(unit=there.number)
        if there and at_unit:
            return at_unit._replace(target=there.number)
        if at_hex:
            return at_hex._replace(hex=place)
        if there and self.piece:
            return Action("battle", self.selected, target=there.number)
        return Action("move", self.selected, place)
