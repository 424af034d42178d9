"""How a decision is put to a person. Screens go by this alone, and know no decision by name."""

from collections.abc import Hashable
from enum import Flag, auto
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from hexwright.engine.core.actions import DONE, Action, Event

if TYPE_CHECKING:
    from hexwright.engine.core.game import Game
    from hexwright.engine.core.seams.combat import Odds


class By(Flag):
    """What a person clicks to answer. An action that none of these reaches always has a button."""

    HEX = auto()
    """One of their units, if several could act, and then a hex or a target."""
    UNIT = auto()
    """A unit, and that is the whole answer."""
    CARD = auto()
    """The card that an action has as its `option`. With `HEX`, one that has several uses is picked up first."""
    BUTTON = auto()
    """A button, even for what can be clicked on the map."""
    NUMBER = auto()
    """The action's `amount`, which is typed in."""


class Display(NamedTuple):
    by: By = By.HEX
    advice: str | None = None
    """A line under the prompt. By default it says what can be clicked."""
    map_only: bool = False
    """Moves and attacks get no buttons, however few they are, and a click on the unit itself does nothing."""
    best_odds: int = 0
    """How many of the actions with the best odds get buttons."""
    wordy: bool = False
    """The buttons need the room that the hand takes."""
    toggles: bool = False
    """A second click on a unit takes its pick back."""
    plays_card: bool = False
    """A card takes effect at once, so one that would do nothing is marked."""
    after_roll: bool = False
    """It is forced by the roll just made, whose dice stay on show."""
    brief: bool = False
    """It is a single reply in the other side's turn. The screen is handed over for that alone."""
    secret: bool = False
    """The other side must not see the answer."""
    repeats: bool = False
    """It comes up again and again in the other side's turn, and `IGNORE` waves it away."""
    recaps: bool = False
    """What the player has rolled in this go is shown in place of the prompt."""
    routine: bool = False
    """Its last action just goes on, so the command line needs no answer."""
    pause: float | None = None
    """How long a bot's answer stays on show, where 1 is usual. By default it goes by what happened."""


class Displayed:
    """What a screen asks of a decision. Each has a default."""

    __slots__ = ()

    display: ClassVar[Display] = Display()

    def label(self, game: "Game", action: Action) -> str:
        """An action's name on a button."""
        return (action.option or action.verb).replace("-", " ").capitalize()

    def odds(self, game: "Game", action: Action) -> "Odds | None":
        """The odds of the attack that an action makes or joins, where `combat.odds` would not give them."""
        return None

    def captions(self, game: "Game") -> dict[int, str]:
        """Short texts to show on the map while it waits, by hex."""
        return {}

    def is_offered(self, action: Action) -> bool:
        """False for an action that a person can get in another way."""
        return True

    def default_action(self, game: "Game") -> Action | None:
        """What Enter does. None where one Enter too many would cost the player something."""
        return DONE

    def area_of(self, game: "Game", action: Action) -> int:
        """The mask of the hexes that an action concerns, such as a section."""
        return 0

    def preview(self, game: "Game", action: Action) -> list[Event]:
        """Take an action in a copy of the game, as far as it takes to show which units it concerns."""
        return game.apply(action)

    def note_on(self, action: Action) -> str:
        """A word or two for an action's hex."""
        return ""

    def attack_from(self, game: "Game", unit: int) -> int | None:
        """While a unit that could attack is moving: the mask of the hexes where it still can."""
        return None

    def shortcut_to(self, game: "Game", unit: int, place: int) -> tuple[Action, ...]:
        """Actions, one after the other, that a click on a hex stands for where no single one does."""
        return ()

    def why_not_hex(self, game: "Game", unit: int, place: int) -> str:
        """Why a click on a hex does nothing. If empty, `why_not` is asked of the likeliest action."""
        return ""

    def why_not_card(self, game: "Game", card: str) -> str:
        return game.refusal(Action("play", option=card))

    def back_label(self, previous: Action) -> str:
        """If the action that led here only selected something: the button that takes it back."""
        return ""

    def batches(self, game: "Game") -> dict[str, Hashable]:
        """Buttons that let a bot answer. It goes on while decisions have the same button with the same value."""
        return {}
