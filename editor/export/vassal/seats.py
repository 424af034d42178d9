"""The sides that a player can choose in VASSAL. It lets one person take each, so each member of a team has one."""

from collections.abc import Sequence

from hexwright.editor.export.publish import usage
from hexwright.editor.export.vassal.text import distinct, full_width, inert
from hexwright.engine.core.players import Player
from hexwright.engine.core.setup import Setup

_SOLITAIRE = "Solitaire"
_RESERVED = (_SOLITAIRE, "null")
"""A masked piece whose owner is `null` is not masked."""


def _side_name(title: str) -> str:
    """A comma would split it in two where sides are listed."""
    return inert(title.replace(", ", " – ").replace(",", full_width(","))) or "Side"


class Seats:
    def __init__(self, setup: Setup) -> None:
        self._teams, event = setup.teams, usage.event_of(setup)
        self.event_seats = [f"Seat {n + 1}" for n in range(event.settings.seats if event else 0)]
        titles: dict[Player | int, str] = {player: player.title for team in setup.teams for player in team}
        # One person may play a whole side that has several hands.
        titles |= {
            n: setup.sides[n].title for n, team in enumerate(setup.teams) if len({p.hand for p in team}) > 1
        }
        names = distinct(map(_side_name, titles.values()), (*_RESERVED, *self.event_seats))
        self._names = dict(zip(titles, names, strict=True))
        self.all = [*names, *self.event_seats, _SOLITAIRE]

    def sharing(self, players: Sequence[Player]) -> list[str]:
        """All who may look at the hand of some team-mates."""
        return [*(self._names[key] for key in (*players, players[0].side) if key in self._names), _SOLITAIRE]

    def leader(self, side: int) -> str:
        """The player who answers for a whole side."""
        return self._names[self._teams[side][0]]
