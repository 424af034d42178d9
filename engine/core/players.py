"""Who answers a decision.

The command system says who commands each side and each unit. A decision goes to the commanders of the units
that it is about, unless it names somebody itself.
"""

from typing import TYPE_CHECKING, Literal, NamedTuple, get_args

from hexwright.engine.core.actions import DONE, Action

if TYPE_CHECKING:
    from hexwright.engine.core.game import Game
    from hexwright.engine.core.setup import Setup
    from hexwright.engine.core.steps import Decision

PlayedBy = Literal["person", "bot", "seat", "referee"]
_PRECEDENCE = get_args(PlayedBy)
_SHARES = {2: (("left", "centre"), ("right",)), 3: (("centre",), ("left",), ("right",))}
_FINISHED = "teams.finished"
IN_CHARGE = "teams.in-charge"
"""The general whose card is being carried out."""


class Player(NamedTuple):
    id: str
    """Their seat. An event's players share their side's."""
    title: str
    side: int
    area: int
    """The mask of the hexes whose units they command."""
    hand: int
    """The number of the hand that they hold. A side's first player has the side's number; team-mates may share it."""
    name: str = ""
    """In an event, their own name."""
    played_by: PlayedBy = "seat"
    """With `seat`, it is whoever has been given the seat: a person or a bot."""


def section_team(setup: "Setup", side: int) -> list[Player]:
    """Players who share a side's hand and split its sections. The first commands on the section lines."""
    who, size = setup.sides[side], getattr(setup.rules.players, setup.sides[side].seat)
    if size == 1:
        return [Player(who.id, who.title, side, setup.grid.all, side)]
    team, taken = [], 0
    for number, sections in enumerate(_SHARES[size], 1):
        area = 0
        for section in sections:
            area |= setup.section(side, section) & ~taken
        taken |= area
        seat = who.id if number == 1 else f"{who.id}-{number}"
        team.append(Player(seat, f"{who.title}, {' and '.join(sections)}", side, area, side))
    return team


def commanders(game: "Game", decision: "Decision") -> list[Player]:
    """Those who have yet to answer, seat by seat. Where several share a seat, a person speaks for them."""
    leader = game.command.commander_of(game, decision.side)
    if not (game.command.has_roster or (decision.by_unit and game.setup.has_teams)):
        return [leader]
    found: list[Player] = []
    for unit in decision.units_to_try(game):
        player = game.command.commander_of(game, decision.side, unit)
        if player not in found and decision.has_choice(game, unit):
            found.append(player)
    if not (decision.by_unit and found):
        found = [leader, *(player for player in found if player.id == leader.id)]
    seats, finished = list(game.setup.players), _finished(game, decision)
    found.sort(key=lambda player: (seats.index(player.id), _PRECEDENCE.index(player.played_by)))
    return [player for player in found if player.id not in finished] or found[:1]


def own_actions(game: "Game", decision: "Decision", actions: list[Action]) -> list[Action]:
    """Some actions, less those that are for a team-mate to take."""
    if not decision.by_unit:
        return actions
    seat, commander = game.to_act, game.command.commander_of
    return [a for a in actions if a.unit < 0 or commander(game, decision.side, a.unit).id == seat]


def pass_on(game: "Game", action: Action) -> bool:
    """If a player is done and a team-mate has yet to answer, give the decision to them."""
    if action != DONE or (decision := game.decision) is None:
        return False
    seats, finished = [player.id for player in decision.answerers(game)], _finished(game, decision)
    if len(set(seats)) < 2:
        if finished:
            del game.state[_FINISHED]
        return False
    game.state[_FINISHED] = (_occasion(game, decision), (*finished, seats[0]))
    return True


def has_finished(game: "Game") -> bool:
    """Whether the player who is asked has said that they are done, and so has every team-mate."""
    return game.decision is not None and game.to_act in _finished(game, game.decision)


def _occasion(game: "Game", decision: "Decision") -> tuple[int, str, int]:
    return game.turns, decision.kind, len(game.stack)


def _finished(game: "Game", decision: "Decision") -> tuple[str, ...]:
    asked, seats = game.state.get(_FINISHED, (None, ()))
    return seats if seats and asked == _occasion(game, decision) else ()
