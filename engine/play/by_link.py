"""A game between two people who send each other their turns, as one of them has it."""

import secrets
from collections.abc import Callable, Mapping
from functools import partial

from hexwright.engine.bots import DEFAULT_BOT
from hexwright.engine.core.actions import DONE, Action
from hexwright.engine.core.game import Game
from hexwright.engine.core.setup import Setup
from hexwright.engine.play.codes import MARK, BadCode, Code, version_of
from hexwright.engine.play.history import History
from hexwright.engine.play.match import swapped
from hexwright.engine.play.playthrough import OPPONENT, PERSON, BotResult, Playthrough

ANSWER, HOLD, ASK = "", "hold", "ask"
STANDING_ORDERS = {
    ANSWER: "Retreat and react for me",
    HOLD: "Retreat for me, but keep my cards and hold my fire",
    ASK: "Ask me each time, which takes more links",
}
"""What is done when a player has a choice to make in the other's turn."""
TURN_SUFFIX = ".hexturn"


def new_seed() -> int:
    """Too large to be found by trying."""
    return secrets.randbits(48)


class LinkGame(Playthrough):
    """The opponent's standing orders count as a bot, and `chooser` is `OPPONENT` once the turn must be sent."""

    def __init__(self, history: History, side: int, code: Code | None = None) -> None:
        """`side` is the one that this player sat down with."""
        self.side, self.version = side, code.version if code else version_of(history.setup.scenario)
        self.seen, self.orders = (
            list(code.seen if code else (1, 1)),
            list(code.orders if code else (ANSWER,) * 2),
        )
        super().__init__(history.setup, history.seed, dict.fromkeys(history.setup.players, PERSON), history)

    @classmethod
    def start(cls, setup: Setup, side: int, seed: int | None = None) -> "LinkGame":
        return cls(History(Game(setup, new_seed() if seed is None else seed)), side)

    @classmethod
    def of(cls, setup: Setup, code: Code) -> "LinkGame":
        """At its last step. Raises `BadCode`."""
        if code.side < 0 or code.version != version_of(setup.scenario):
            raise BadCode(other_version(setup.scenario.title))
        return cls(code.played(setup), code.side, code)

    # Who chooses

    def _playing_in(self, game: Game) -> Mapping[str, str]:
        seats = {each.id: PERSON if each.side == self.side else OPPONENT for each in self.players}
        return swapped(self.setup, seats) if game.first_side_of(0) else seats

    @property
    def chooser(self) -> str:
        if self.player is None or self.playing[self.player.id] == PERSON:
            return PERSON
        turns = (event for event in self.recent_events() if event.kind in ("turn-started", "turn-ended"))
        last = next(turns, None)
        reacts = last and last.kind == "turn-started" and last.side != self.player.side
        return DEFAULT_BOT if reacts and self.orders[1 - self.side] != ASK else OPPONENT

    @property
    def awaits_bot(self) -> bool:
        return super().awaits_bot and self.chooser != OPPONENT

    def thinker(self) -> Callable[[], BotResult]:
        asked = self.game.decision
        is_optional = asked and (asked.display.brief or asked.display.repeats) and DONE in self.facts.labels
        if is_optional and self.orders[1 - self.side] == HOLD:
            return partial(BotResult, self.moment, self.chooser, action=DONE)
        return super().thinker()

    # What has been sent stands

    @property
    def can_take_back(self) -> bool:
        return any(step.by_hand for step in self.history.steps[max(self.seen) :])

    def take_back(self) -> None:
        if self.can_take_back:
            self.seek(len(self.history))
            super().take_back()

    def play_on(self) -> None:
        if self.position + 1 < max(self.seen):
            self.seek(len(self.history))
        super().play_on()

    def picks_just_made(self, verb: str, *, silent: bool = False) -> list[Action]:
        picks = super().picks_just_made(verb, silent=silent)
        return picks[max(0, len(picks) - (self.position + 1 - max(self.seen))) :]

    def watch(self) -> None:
        """Go back to where this player last saw the game."""
        self.seek(self.seen[self.side] - 1)

    # Sending

    @property
    def awaits_sending(self) -> bool:
        """Whether it is for the opponent to play, or to see how the game ended. It may have been sent already."""
        if self.history[-1].shown.outcome():
            return self.is_latest and self.seen[1 - self.side] < len(self.history)
        return self.is_latest and self.chooser == OPPONENT

    @property
    def is_sent(self) -> bool:
        return self.seen[self.side] == len(self.history) > 1

    @property
    def code(self) -> Code:
        """For this player to keep."""
        code, (first, second), (own, other) = Code.of(self.history, self.version), self.seen, self.orders
        return code._replace(side=self.side, seen=(first, second), orders=(own, other))

    def send(self) -> str:
        """The end of the link for the opponent. From now on the turn cannot be taken back."""
        self.seen[self.side] = len(self.history)
        return MARK + self.code._replace(side=1 - self.side).word

    def turn_file(self) -> str:
        """The same, as a small file, or as a message where there is no page on the web to link to."""
        title = " ".join(self.setup.scenario.title.replace("#", "").split())
        how = "In the scenario's page or in Hexwright, choose Open a turn, and paste all of this."
        return f"A turn of {title}. {how}\n{self.send()}\n"


def other_version(title: str) -> str:
    return (
        f"This turn is from another scenario, or another version of {title}. Both players need the same one."
    )


def is_news(kept: Code, received: Code) -> bool:
    """Whether a turn goes on from the game that its player has kept. Raises `BadCode` if the two disagree."""
    shared = min(len(kept.steps), len(received.steps))
    if kept.steps[:shared] != received.steps[:shared]:
        raise BadCode("This turn does not follow from the game as you have it. Ask for the latest link.")
    return len(received.steps) > len(kept.steps)
