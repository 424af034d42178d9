"""Every unit has one go a turn, in an order that is drawn afresh. With factions, it is a drop-in event.

What its players call a turn is the kernel's round, and each go is one of the kernel's turns.
"""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import ClassVar

from hexwright.engine.board.grid import OFF
from hexwright.engine.core.actions import Action, Event
from hexwright.engine.core.game import Game
from hexwright.engine.core.pieces import Orders
from hexwright.engine.core.players import Player
from hexwright.engine.core.seams.command import CommandSystem
from hexwright.engine.core.seams.part import Listener
from hexwright.engine.core.steps import Then
from hexwright.engine.rules.command.actions.strategy import activate
from hexwright.engine.rules.hosted import checks, host, landing, narration, roster, seating, supply
from hexwright.engine.rules.hosted.roster import NOBODY, ORDER, PLACE, Go
from hexwright.engine.rules.hosted.settings import EventRules, EventSettings
from hexwright.engine.rules.hosted.standings import final_outcome
from hexwright.engine.rules.hosted.table_play import TableGo, TakeStock
from hexwright.schema.base.problems import Problem
from hexwright.schema.base.records import Record

_LAST_ACTION = "event.last-action"
"""The turn in which a unit last acted."""
_IDLE_TURNS = 5


class DrawnOrder(CommandSystem):
    title = "Drawn order"
    Settings: ClassVar[type[Record]] = EventSettings
    settings: EventSettings
    status_phase = True
    regroups = False
    has_roster = True

    @cached_property
    def event(self) -> EventRules:
        return EventRules(self.setup, self.settings)

    def commander_of(self, game: Game, side: int, unit: int = -1) -> Player:
        """A unit's owner, and for the side, the player whose go it is."""
        seat = super().commander_of(game, side, unit)
        entrant = roster.owner(game, unit) if unit >= 0 else roster.up(game)
        return entrant.in_seat(seat) if entrant and entrant.side == side else seat

    def recruits(self, side: int) -> bool:
        return self.event.rollers[side] is not None

    def start(self, game: Game) -> None:
        if any(self.event.rollers):
            roster.open_roster(game)
            supply.place_rally_points(game)

    def listeners(self) -> Mapping[str, Listener]:
        return {
            "game-started": self._game_started,
            "round-started": self._turn_starts,
            "round-ended": self._turn_ends,
            **dict.fromkeys(("eliminated", "exited", "lost"), self._unit_gone),
        }

    def _game_started(self, game: Game, _event: Event) -> None:
        if roster.is_event(game):
            game.push(seating.Lobby(self.setup.first))

    def _turn_starts(self, game: Game, _event: Event) -> None:
        game.state.update({ORDER: (), PLACE: -1})
        first = self.setup.first
        if not roster.hosting(game).at_table:
            game.push(*(Then(self.setup.arrivals.bring_on, side) for side in (first, 1 - first)))
        if roster.is_event(game):
            game.push(Then(seating.fill_seats))

    def round(self, game: Game) -> Iterable[int]:
        """Who is next is looked up only when their go comes, since they may be gone by then."""
        players = roster.seated(game)
        theirs = {player.unit for player in players}
        goes = [Go(player.side, player.number, player.ticket) for player in players]
        if not roster.hosting(game).at_table:
            goes += [Go(p.side, unit=p.number) for army in game.army for p in army if p.number not in theirs]
        game.state[ORDER] = game.shuffler.shuffled(goes)
        if not goes:
            # An empty turn, so that a game whose units never arrive still meets the limit on turns.
            return (self.setup.first,)
        if players:
            game.emit(
                Event("order-drawn", amount=game.round, words=tuple(p.name for p in roster.order(game)))
            )
        game.push(Then(_next_go))
        return ()

    def turn(self, game: Game, side: int) -> None:
        if not (goes := game.state[ORDER]) or not roster.is_due(game, go := goes[game.state[PLACE]]):
            return
        if go.player == NOBODY:
            game.emit(Event("called", side, go.unit, amount=game.round))
            game.push(Then(self._act, go.unit))
            return
        player = roster.entrants(game)[go.player]
        roster.tell_of(game, "called", player, amount=game.round)
        # A referee may have put the unit on the map by hand.
        new = not player.landed and (player.unit < 0 or game.pieces[player.unit].hex == OFF)
        if roster.hosting(game).at_table:
            game.push(TableGo(side, go.player, go.ticket))
        else:
            game.push(Then(self._act, player.unit, new), supply.Resupply(side, go.player, go.ticket))
        if new:
            landing.bring_on(game, player)
        else:
            roster.update(game, player.number, landed=True)

    def _act(self, game: Game, unit: int, new: bool = False) -> None:
        piece = game.pieces[unit]
        if piece.hex == OFF:
            return
        if piece.stance == "fatigued":
            game.emit(
                Event("sat-out", piece.side, unit, text="it has no officer" if new else "it is fatigued")
            )
        elif not game.combat.can_act(game, piece):
            piece.stance = "fatigued"
            game.emit(Event("sat-out", piece.side, unit, text="it can neither move nor fire"))
        else:
            piece.stance, game.state[_LAST_ACTION] = "fresh", game.round
            activate(game, piece, Orders(supported=self.settings.combined_fire))

    def _unit_gone(self, game: Game, event: Event) -> None:
        player = roster.owner(game, event.unit)
        if player and player.status == "seated":
            roster.knock_out(game, player)

    def _turn_ends(self, game: Game, _event: Event) -> None:
        for army in game.army:
            for piece in army:
                if piece.stance == "fatigued":
                    piece.stance = "fresh"
        game.push(Then(_end_if_time))
        hosting = roster.hosting(game)
        # No limit ends a hosted event, so one in which nobody is ever asked anything would never come to rest.
        stuck = hosting.hosted and game.round - game.state.get(_LAST_ACTION, 0) >= _IDLE_TURNS
        if hosting.at_table or stuck:
            game.push(TakeStock(self.setup.first))

    def is_hosted(self, game: Game) -> bool:
        return roster.hosting(game).hosted

    def cannot_host(self, game: Game, action: Action) -> str:
        if roster.is_event(game):
            return host.refusal(game, action)
        return "These rules have no factions to roll squads for, so nobody can sign up."

    def host(self, game: Game, action: Action) -> str:
        return host.carry_out(game, action)

    def markers(self, game: Game) -> list[tuple[int, int, str]]:
        sides = [side for side, roller in enumerate(self.event.rollers) if roller and roller.faction.supply]
        return [(sides[0], place, supply.RALLY_POINT) for place in supply.rally_points(game)]

    def status(self, game: Game, side: int) -> dict[str, str]:
        if roster.is_event(game):
            return {"Players": str(sum(player.side == side for player in roster.seated(game)))}
        return {"Fresh units": str(sum(piece.stance == "fresh" for piece in game.army[side]))}

    def wording(self, event: Event) -> str | None:
        return narration.line_for(event)

    def problems(self) -> Iterable[Problem]:
        return checks.problems(self.event)

    def sentences(self) -> list[str]:
        return narration.sentences(self.event)


def _next_go(game: Game) -> None:
    goes, place = game.state[ORDER], game.state[PLACE] + 1
    while place < len(goes) and not roster.is_due(game, goes[place]):
        place += 1
    game.state[PLACE] = place
    if place < len(goes):
        game.push(Then(_next_go))
        game.add_turn(goes[place].side)


def _end_if_time(game: Game) -> None:
    if 0 < roster.hosting(game).last_turn <= game.round:
        game.end(final_outcome(game))
