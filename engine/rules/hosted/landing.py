"""A new squad comes on: by parachute over a numbered board, or at an entry hex."""

from dataclasses import dataclass

from hexwright.engine.board.grid import OFF, members
from hexwright.engine.core.actions import Action
from hexwright.engine.core.display import By, Display
from hexwright.engine.core.game import Game
from hexwright.engine.core.pieces import Piece
from hexwright.engine.core.steps import Then
from hexwright.engine.rules.combat.firepower.drift import drift
from hexwright.engine.rules.hosted import dice, roster
from hexwright.engine.rules.hosted.roster import Entrant, EntrantDecision
from hexwright.engine.rules.hosted.settings import Board, rules_of

_TRIES = 20
"""Drifts with nowhere to land, after which a squad comes down on the nearest hex that has room."""


def piece_of(game: Game, entrant: Entrant) -> Piece:
    """A player's unit. At a real table it is a stand-in that is in no game."""
    if entrant.unit >= 0:
        return game.pieces[entrant.unit]
    assert entrant.squad is not None
    piece = game.setup.piece_of(-1, entrant.squad.troops(), entrant.side)
    game.combat.muster([piece])
    return piece


def _nearest(game: Game, piece: Piece, wanted: int) -> int:
    """Those of some hexes that have room for a unit, or else the nearest that have."""
    room = game.combat.room_for(game, piece) & rules_of(game).land
    while wanted and not wanted & room and wanted != (wider := game.grid.spread(wanted)):
        wanted = wider
    return wanted & room


def bring_on(game: Game, entrant: Entrant) -> None:
    rules = rules_of(game)
    faction = rules.roller(entrant.side).faction
    if faction.arrives == "entry":
        game.push(Spawn(entrant.side, entrant.number, entrant.ticket))
    elif any(board.zone.number for board in rules.boards[entrant.side]):
        game.push(dice.real_dice(entrant, faction.board_die, "the board"), Then(_roll_board, entrant))
    else:
        game.push(PickBoard(entrant.side, entrant.number, entrant.ticket, tuple(rules.boards[entrant.side])))


def _roll_board(game: Game, entrant: Entrant) -> None:
    if roster.is_in(game, entrant.number, entrant.ticket):
        rules = rules_of(game)
        (face,) = game.roll(1, dice.faces_of(rules.roller(entrant.side).faction.board_die))
        roster.tell_of(game, "board-rolled", roster.entrants(game)[entrant.number], face)
        boards = tuple(board for board in rules.boards[entrant.side] if board.zone.number == int(face))
        game.push(PickBoard(entrant.side, entrant.number, entrant.ticket, boards))


@dataclass(slots=True)
class PickBoard(EntrantDecision):
    kind = "board"
    requirement = "Pick the middle hex of a board that has the number rolled."
    display = Display(By.HEX | By.BUTTON, "Click a blue hex, or its button.")
    boards: tuple[Board, ...]

    def waits(self, game: Game) -> bool:
        return self.stands(game) and len(self.actions(game)) > 1

    def run(self, game: Game) -> None:
        if self.stands(game):
            self.carry_out(game, self.actions(game)[0])

    def actions(self, game: Game) -> list[Action]:
        return [Action("drop", hex=place) for place in dict.fromkeys(each.centre for each in self.boards)]

    def prompt(self, game: Game) -> str:
        return f"{self.entrant(game).name} jumps: pick a board. The squad drifts from its middle hex."

    def captions(self, game: Game) -> dict[int, str]:
        return {board.centre: board.zone.title for board in self.boards}

    def label(self, game: Game, action: Action) -> str:
        return self.captions(game)[action.hex]

    def carry_out(self, game: Game, action: Action) -> None:
        _jump(game, self.entrant(game), action.hex, _TRIES)


def _jump(game: Game, entrant: Entrant, centre: int, tries: int) -> None:
    purposes = ("the direction of the drift", "its distance (die 1 of 2)", "its distance (die 2 of 2)")
    game.push(dice.real_dice(entrant, 6, *purposes), Then(_drift, entrant, centre, tries))


def _drift(game: Game, entrant: Entrant, centre: int, tries: int) -> None:
    if not roster.is_in(game, entrant.number, entrant.ticket):
        return
    piece = piece_of(game, entrant)
    room = game.combat.room_for(game, piece) & rules_of(game).land
    line = map(game.grid.number, drift(game, entrant.side, centre, high=True))
    if legal := [place for place in line if place != OFF and room >> place & 1]:
        _land(game, entrant, legal[-1])
    elif tries:
        roster.tell_of(game, "no-landing", entrant)
        _jump(game, entrant, centre, tries - 1)
    elif near := _nearest(game, piece, 1 << centre):
        _land(game, entrant, members(near)[0])


def _land(game: Game, entrant: Entrant, place: int) -> None:
    piece = piece_of(game, entrant)
    profile = piece.condition.profile
    ready = profile.vehicle or profile.abilities.leads
    entrant = roster.update(game, entrant.number, landed=True)
    if entrant.unit >= 0 and piece.hex == OFF:
        piece.stance = "fresh" if ready else "fatigued"
        game.put(piece, place, "arrive")
    state = "ready to act" if ready else "fatigued: no action this turn"
    words = f"{rules_of(game).place_in_words(place)}, {state}"
    roster.tell_of(game, "landed", entrant, words, unit=entrant.unit, to=place)


@dataclass(slots=True)
class Spawn(EntrantDecision):
    """If the enemy sits on every entry hex, the nearest free hexes serve."""

    kind = "spawn"
    requirement = "A new unit starts on one of its side's entry hexes that has room, and no enemy."
    display = Display(By.HEX | By.BUTTON, "Click a blue hex, or its button.")

    def waits(self, game: Game) -> bool:
        return self.stands(game) and bool(self.actions(game))

    def actions(self, game: Game) -> list[Action]:
        entrant = self.entrant(game)
        places = _nearest(game, piece_of(game, entrant), rules_of(game).entries[self.side])
        return [Action("spawn", hex=place) for place in members(places)]

    def prompt(self, game: Game) -> str:
        return f"{self.entrant(game).name} comes on: pick a hex to start from."

    def label(self, game: Game, action: Action) -> str:
        zones = rules_of(game).zones("entry", self.side)
        name = next((zone.title for zone in zones if game.setup.zones[zone.id] >> action.hex & 1), "")
        return f"{name} ({game.grid.label(action.hex)})" if name else game.grid.label(action.hex)

    def carry_out(self, game: Game, action: Action) -> None:
        _land(game, self.entrant(game), action.hex)
