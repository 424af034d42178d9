"""The six events: roll some dice, and apply one of them."""

from dataclasses import dataclass

from hexwright.engine.base.words import does
from hexwright.engine.core.actions import DONE, Action, Event
from hexwright.engine.core.game import Game
from hexwright.engine.core.steps import Decision, Then
from hexwright.engine.rules.command.points.orders import ADVANTAGE, LAST_GROUP, PickGroup, carry_out_order
from hexwright.engine.rules.command.points.pools import pay, pool_of, set_pool
from hexwright.engine.rules.command.points.settings import ORDERS

MISLED = "points.misled"
"""The side whose choices the enemy is making, if any."""
EVENTS = {
    "1": {"gain": "Gain 4 points", "take": "Take 1 point from the enemy"},
    "2": {"drain": "The enemy loses 2 points"},
    "3": {
        "two-groups": "Two groups near the general march or rally",
        "any-group": "One group takes any order",
    },
    "4": {"enemy-march": "Make an enemy unit march", "enemy-charge": "Make an enemy unit charge"},
    "5": {"restore": "Restore a unit in full", "rally-bonus": "+1 on every roll of the next rally"},
    "6": {"advantage": f"Gain a {ADVANTAGE}"},
}
_WORDS = {option: f"{face}: {words}" for face, options in EVENTS.items() for option, words in options.items()}
_ANYWHERE = 9999


@dataclass(slots=True)
class PickEvent(Decision):
    kind = "event"
    side: int
    faces: tuple[str, ...]

    def waits(self, game: Game) -> bool:
        return len(self.actions(game)) > 1

    def run(self, game: Game) -> None:
        self.carry_out(game, self.actions(game)[0])

    def actions(self, game: Game) -> list[Action]:
        return [Action("apply", option=option) for face in sorted(set(self.faces)) for option in EVENTS[face]]

    def prompt(self, game: Game) -> str:
        return f"You rolled {', '.join(self.faces)}. Pick one event."

    def label(self, game: Game, action: Action) -> str:
        return _WORDS[action.option]

    def carry_out(self, game: Game, action: Action) -> None:
        side, option, settings = self.side, action.option, game.command.settings
        game.emit(Event("chose", side, text=f"event {_WORDS[option]}"))
        if option == "gain":
            pay(game, side, 4, "event")
        elif option in ("take", "drain"):
            taken = min(pool_of(game, 1 - side).points, 1 if option == "take" else 2)
            pay(game, 1 - side, -taken, "event")
            pay(game, side, taken if option == "take" else 0, "event")
        elif option == "two-groups":
            game.state[LAST_GROUP] = ()
            near = FreeOrder(side, ("march", "rally"), settings.event_widths // settings.hex_widths)
            game.push(near, near)
        elif option == "any-group":
            game.state[LAST_GROUP] = ()
            game.push(FreeOrder(side, ORDERS, _ANYWHERE))
        elif option == "rally-bonus":
            set_pool(game, side, pool_of(game, side)._replace(rally_bonus=1))
        elif option == "advantage":
            _gain_advantage(game, side)
        else:
            game.push(Restore(side) if option == "restore" else Mislead(side, option.removeprefix("enemy-")))


def _gain_advantage(game: Game, side: int) -> None:
    mine, theirs = pool_of(game, side), pool_of(game, 1 - side)
    if theirs.advantages:
        set_pool(game, 1 - side, theirs._replace(advantages=theirs.advantages - 1))
        text = f"{does(game.setup.sides[1 - side].title, 'lose')} a {ADVANTAGE} instead."
        game.emit(Event("note", side, text=text))
    else:
        most = game.command.settings.most_advantages
        set_pool(game, side, mine._replace(advantages=min(most, mine.advantages + 1)))


@dataclass(slots=True)
class FreeOrder(Decision):
    kind = "free-order"
    side: int
    orders: tuple[str, ...]
    within: int

    def picking(self, game: Game, action: Action) -> PickGroup:
        return PickGroup(self.side, action.verb, bool(action.option), self.within, game.state[LAST_GROUP])

    def waits(self, game: Game) -> bool:
        return len(self.actions(game)) > 1

    def actions(self, game: Game) -> list[Action]:
        options = ("", "advantage") if pool_of(game, self.side).advantages else ("",)
        offers = (Action(order, option=option) for order in self.orders for option in options)
        return [*(action for action in offers if self.picking(game, action).groups(game)), DONE]

    def prompt(self, game: Game) -> str:
        return "The event gives a group an order for nothing. Which order?"

    def label(self, game: Game, action: Action) -> str:
        boost = f" with a {ADVANTAGE}" * bool(action.option)
        return "No order" if action == DONE else action.verb.capitalize() + boost

    def carry_out(self, game: Game, action: Action) -> None:
        if action != DONE:
            game.push(self.picking(game, action))


@dataclass(slots=True)
class Restore(Decision):
    kind = "restore"
    side: int

    def waits(self, game: Game) -> bool:
        return bool(self.actions(game))

    def actions(self, game: Game) -> list[Action]:
        return [
            Action("restore", piece.number) for piece in game.army[self.side] if piece.figures < piece.full
        ]

    def prompt(self, game: Game) -> str:
        return "Pick a damaged unit to restore in full."

    def carry_out(self, game: Game, action: Action) -> None:
        piece = game.pieces[action.unit]
        game.combat.restore(game, piece, piece.full)


@dataclass(slots=True)
class Mislead(Decision):
    """The active side gives one enemy unit an order, and makes every choice in carrying it out."""

    kind = "mislead"
    side: int
    order: str

    def waits(self, game: Game) -> bool:
        return bool(game.army[1 - self.side])

    def actions(self, game: Game) -> list[Action]:
        """Ordering a concealed unit would show what it is."""
        seen = (piece for piece in game.army[1 - self.side] if not piece.hidden)
        return [Action("mislead", target=piece.number) for piece in seen] or [DONE]

    def allows(self, game: Game, action: Action) -> bool:
        # Stored games have orders to concealed units, which are no longer offered.
        orders = (Action("mislead", target=piece.number) for piece in game.army[1 - self.side])
        return action in orders or action in self.actions(game)

    def prompt(self, game: Game) -> str:
        if self.actions(game) == [DONE]:
            return f"Every enemy unit is concealed, so none can be made to {self.order}."
        concealed = any(piece.hidden for piece in game.army[1 - self.side])
        return f"Pick an enemy unit{' that is not concealed' * concealed}. You will make it {self.order}."

    def carry_out(self, game: Game, action: Action) -> None:
        if action == DONE:
            return
        game.state[MISLED] = 1 - self.side
        game.push(Then(_end_misleading))
        carry_out_order(game, 1 - self.side, (action.target,), self.order)


def _end_misleading(game: Game) -> None:
    del game.state[MISLED]
