"""Who chooses, where a side has several players. They share its hand, and each commands a section."""

from typing import TYPE_CHECKING, NamedTuple

from hexwright.engine.board.grid import OFF
from hexwright.engine.core.actions import DONE, Action
from hexwright.engine.core.steps import Decision

if TYPE_CHECKING:
    from hexwright.engine.core.game import Game
    from hexwright.engine.core.setup import Setup

_SHARES = {
    2: (("left and centre", ("left", "centre")), ("right", ("right",))),
    3: (("centre", ("centre",)), ("left", ("left",)), ("right", ("right",))),
}
_FINISHED = "teams.finished"


class Player(NamedTuple):
    id: str
    title: str
    side: int
    area: int
    """The mask of the hexes whose units they command."""


def team_of(setup: "Setup", side: int) -> list[Player]:
    """A side's players. The first has the side's id, plays its cards, and commands on the section lines."""
    who, size = setup.sides[side], getattr(setup.rules.players, setup.sides[side].seat)
    if size == 1:
        return [Player(who.id, who.title, side, setup.grid.all)]
    team, taken = [], 0
    for number, (words, sections) in enumerate(_SHARES[size], 1):
        area = 0
        for section in sections:
            area |= setup.section(side, section) & ~taken
        taken |= area
        team.append(
            Player(who.id if number == 1 else f"{who.id}-{number}", f"{who.title}, {words}", side, area)
        )
    return team


class PlayerShare(NamedTuple):
    """One player's part of a decision."""

    player: Player
    actions: list[Action]
    others_wait: bool
    """Whether a team-mate has yet to have their say."""


def share_of(game: "Game", decision: Decision, team: list[Player]) -> PlayerShare:
    actions = decision.actions(game)
    if not decision.by_unit or decision.side != team[0].side:
        return PlayerShare(team[0], actions, False)
    shares = []
    for player in team:
        places = ((a, game.pieces[a.unit].hex) for a in actions if a.unit >= 0)
        if own := [action for action, place in places if place != OFF and player.area >> place & 1]:
            shares.append(PlayerShare(player, own + [action for action in actions if action.unit < 0], False))
    moment, finished = game.state.get(_FINISHED, (None, ()))
    waiting = [
        say for say in shares if moment != (game.turns, decision.kind) or say.player.id not in finished
    ]
    if not waiting:
        return shares[0] if shares else PlayerShare(team[0], actions, False)
    return waiting[0]._replace(others_wait=len(waiting) > 1)


def passes_to_teammate(game: "Game", decision: Decision, say: PlayerShare, action: Action) -> bool:
    """Whether an action only passes the decision to a team-mate."""
    if action != DONE or not say.others_wait:
        return False
    moment, finished = game.state.get(_FINISHED, (None, ()))
    now = (game.turns, decision.kind)
    game.state[_FINISHED] = (now, (*(finished if moment == now else ()), say.player.id))
    return True
