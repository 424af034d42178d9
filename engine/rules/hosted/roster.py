"""Who is in an event: at the table, waiting or out, and with how many points."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from hexwright.engine.core.actions import Event
from hexwright.engine.core.game import Game
from hexwright.engine.core.players import Player
from hexwright.engine.core.steps import Decision
from hexwright.engine.rules.hosted import names
from hexwright.engine.rules.hosted.squads import Squad

NOBODY = -1
MOST_PLAYERS = 500
_PLAYERS, _TICKETS, HOSTING = "event.players", "event.tickets", "event.hosting"
ORDER, PLACE = "event.order", "event.place"

Status = Literal["waiting", "seated", "out"]


class Entrant(NamedTuple):
    """A player. They keep their number and their points for the whole event."""

    number: int
    name: str
    bot: bool = False
    status: Status = "out"
    ticket: int = 0
    """Their place among all sign-ups. It tells one of a player's lives from the next."""
    side: int = -1
    """The side that they are on, or were last on."""
    enlisted: bool = False
    """Whether that side is for this sign-up."""
    squad: Squad | None = None
    """As it was rolled."""
    unit: int = -1
    """Their present or last unit. At a real table there is none."""
    landed: bool = False
    squads: int = 0
    """How many times they have had a seat."""
    objectives: int = 0
    """The points that objectives have earned them. The next two are alike."""
    figures: int = 0
    hits: int = 0
    spent: int = 0
    corrected: int = 0

    @property
    def points(self) -> int:
        return self.objectives + self.figures + self.hits + self.corrected - self.spent

    def in_seat(self, seat: Player) -> Player:
        return seat._replace(name=self.name, played_by="bot" if self.bot else "person")


class Hosting(NamedTuple):
    """How the event is run."""

    hosted: bool = False
    """Whether it has a referee. Without one, bots fill it and the victory rule ends it."""
    at_table: bool = False
    """Whether the fighting is done with miniatures, and only tallied here."""
    real_dice: bool = False
    last_turn: int = 0
    """The turn after which the referee has said that it ends, if any."""


class Go(NamedTuple):
    """A place in a turn's order: a player's, or that of a unit which no player commands."""

    side: int
    player: int = NOBODY
    ticket: int = 0
    unit: int = -1


@dataclass(slots=True)
class EntrantDecision(Decision):
    """A choice for one player. It lapses if the referee takes them off the table first."""

    side: int
    player: int
    ticket: int

    def entrant(self, game: Game) -> Entrant:
        return entrants(game)[self.player]

    def answerers(self, game: Game) -> list[Player]:
        return [self.entrant(game).in_seat(game.setup.teams[self.side][0])]

    def stands(self, game: Game) -> bool:
        return is_in(game, self.player, self.ticket)

    def waits(self, game: Game) -> bool:
        return self.stands(game)


class RefereeDecision(Decision):
    __slots__ = ()

    def answerers(self, game: Game) -> list[Player]:
        return [game.setup.teams[self.side][0]._replace(played_by="referee")]


def is_event(game: Game) -> bool:
    return HOSTING in game.state


def open_roster(game: Game) -> None:
    game.state.update({_PLAYERS: (), _TICKETS: 0, HOSTING: Hosting()})


def hosting(game: Game) -> Hosting:
    found: Hosting = game.state.get(HOSTING) or Hosting()
    return found


def last_turn(game: Game) -> int:
    """The referee's word, or else the victory rule's. 0 if there is no limit."""
    run = hosting(game)
    return run.last_turn if run.hosted else game.victory.last_round() or 0


def entrants(game: Game) -> tuple[Entrant, ...]:
    found: tuple[Entrant, ...] = game.state.get(_PLAYERS, ())
    return found


def update(game: Game, number: int, **values: Any) -> Entrant:
    every = entrants(game)
    changed = every[number]._replace(**values)
    game.state[_PLAYERS] = (*every[:number], changed, *every[number + 1 :])
    return changed


def named(game: Game, name: str) -> Entrant | None:
    wanted = names.likeness(name)
    return next((each for each in entrants(game) if names.likeness(each.name) == wanted), None)


def owner(game: Game, unit: int) -> Entrant | None:
    return next((each for each in entrants(game) if each.unit == unit), None) if unit >= 0 else None


def is_in(game: Game, player: int, ticket: int) -> bool:
    """Whether a player is still in the event on the strength of one sign-up."""
    entrant = entrants(game)[player]
    return entrant.ticket == ticket and entrant.status != "out"


def seated(game: Game) -> list[Entrant]:
    return [each for each in entrants(game) if each.status == "seated"]


def waiting(game: Game) -> list[Entrant]:
    """In the order in which they will be seated. No person waits behind a bot."""
    queue = (each for each in entrants(game) if each.status == "waiting")
    return sorted(queue, key=lambda each: (each.bot, each.ticket))


def tell_of(game: Game, kind: str, entrant: Entrant, text: str = "", **more: Any) -> None:
    """An event about a player: its word is their name, and its amount their number."""
    game.emit(
        Event(kind, entrant.side, **{"amount": entrant.number, "words": (entrant.name,), **more}, text=text)
    )


def sign_up(game: Game, name: str, *, bot: bool = False) -> Entrant:
    """Put a player at the end of the roster. One who has played before keeps their points."""
    entrant = named(game, name)
    if entrant is None:
        entrant = Entrant(len(entrants(game)), names.tidy(name), bot)
        game.state[_PLAYERS] += (entrant,)
    game.state[_TICKETS] += 1
    afresh = {"enlisted": False, "squad": None, "landed": False}
    entrant = update(game, entrant.number, status="waiting", ticket=game.state[_TICKETS], **afresh)
    tell_of(game, "signed-up", entrant, " again" * bool(entrant.squads))
    return entrant


def sign_up_bots(game: Game, count: int) -> None:
    """Those that were sent away come back first."""
    taken = {names.likeness(each.name) for each in entrants(game) if not (each.bot and each.status == "out")}
    free = (name for n in range(1, 2 * MOST_PLAYERS) if names.likeness(name := f"Bot {n}") not in taken)
    for _, name in zip(range(count), free, strict=False):
        sign_up(game, name, bot=True)


def knock_out(game: Game, entrant: Entrant) -> None:
    """A bot goes straight back on the roster. A person has to ask."""
    tell_of(game, "knocked-out", update(game, entrant.number, status="out"))
    if entrant.bot:
        sign_up(game, entrant.name)


# The turn's order


def is_due(game: Game, go: Go) -> bool:
    return is_in(game, go.player, go.ticket) if go.player != NOBODY else game.pieces[go.unit].hex >= 0


def _still_due(game: Game, goes: Iterable[Go]) -> list[Entrant]:
    return [entrants(game)[go.player] for go in goes if go.player != NOBODY and is_due(game, go)]


def order(game: Game) -> list[Entrant]:
    """The players who are still at the table, in this turn's order."""
    return _still_due(game, game.state.get(ORDER, ()))


def up(game: Game) -> Entrant | None:
    """The player whose go it is."""
    goes, place = game.state.get(ORDER, ()), game.state.get(PLACE, 0)
    go = goes[place] if 0 <= place < len(goes) and not game.outcome() else None
    return entrants(game)[go.player] if go and go.player != NOBODY and is_due(game, go) else None


def still_to_go(game: Game) -> list[Entrant]:
    """Those who come after them in this turn."""
    return _still_due(
        game, () if game.outcome() else game.state.get(ORDER, ())[game.state.get(PLACE, 0) + 1 :]
    )
