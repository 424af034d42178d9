"""Whose cards and concealed units may be on the screen."""

from dataclasses import replace

from hexwright.engine.core.pieces import Piece
from hexwright.engine.play.playthrough import Playthrough
from hexwright.engine.play.snapshot import shown, snapshot
from hexwright.engine.play.tokens import has_secrets
from hexwright.schema.model.scenario import Scenario, Unit

BOTH = frozenset({0, 1})


def position(play: Playthrough, open_sides: frozenset[int]) -> tuple[Scenario, list[Piece]]:
    """The map as it may be shown, and the piece that each of its units stands for."""
    scenario, pieces = _units_seen(play, open_sides)
    # A deployment zone's name would hide units, and a general's starting flag be taken for the general.
    stale = {"deployment": play.game.round, "general": play.facts.markers}
    return replace(scenario, zones=tuple(zone for zone in scenario.zones if not stale.get(zone.kind))), pieces


def _units_seen(play: Playthrough, open_sides: frozenset[int]) -> tuple[Scenario, list[Piece]]:
    game = play.game
    if not game.combat.conceals:
        return snapshot(game), shown(game)
    # A side's own player sees its secrets, and the other side's sees its markers.
    viewers = [play.setup.teams[side if side in open_sides else 1 - side][0].id for side in (0, 1)]
    divisions = {
        unit: each.group.staging.division for each in play.setup.arrivals.columns for unit in each.pieces
    }
    seen = {viewer: snapshot(game, viewer) for viewer in set(viewers)}
    pairs = [
        (_in_division(unit, divisions.get(piece.number, "")), piece)
        for side, viewer in enumerate(viewers)
        for unit, piece in zip(seen[viewer].units, shown(game, viewer), strict=True)
        if piece.side == side
    ]
    return replace(seen[viewers[0]], units=tuple(unit for unit, _ in pairs)), [piece for _, piece in pairs]


def _in_division(unit: Unit, division: str) -> Unit:
    """A unit with no division of its own has its group's."""
    return unit if unit.squad.division else replace(unit, squad=replace(unit.squad, division=division))


def _conceals(play: Playthrough, side: int) -> bool:
    """Whether a side has a concealed unit on the map, or is about to place one."""
    pieces = play.game.pieces
    asked_about = (pieces[action.unit] for action in play.facts.labels if action.unit >= 0)
    return any(piece.hidden for piece in (*play.game.army[side], *asked_about) if piece.side == side)


def _holder(play: Playthrough) -> tuple[Playthrough, int, object] | None:
    """Who has the screen. A reply to an attack has it for a moment only: both then want to see the dice."""
    asked = play.game.decision
    brief = asked and asked.display.brief
    return (
        (play, play.player.side, play.moment if brief else play.game.first_side_of(0))
        if play.player
        else None
    )


class Secrecy:
    """Between two people, a hand turns face down whenever the other side has a choice to make."""

    def __init__(self) -> None:
        self._holder: tuple[Playthrough, int, object] | None = None

    def follow(self, play: Playthrough) -> None:
        """Call it after every change to the game."""
        if not (play.awaits_person and self._holder == _holder(play)):
            self._holder = None

    def hand_over(self, play: Playthrough) -> None:
        """The player who must choose has the screen to themselves."""
        self._holder = _holder(play)

    def open_sides(self, play: Playthrough) -> frozenset[int]:
        """The sides whose secrets show."""
        people = play.sides_with_people
        if play.revealed or not people or play.source or play.history[-1].shown.outcome():
            return BOTH
        if len(people) == 1:
            return people
        return frozenset({self._holder[1]}) if self._holder else frozenset()

    def may_look(self, play: Playthrough) -> bool:
        """Whether a person has a choice to make while their own cards are face down."""
        player = play.player if play.awaits_person else None
        if player is None or player.side in self.open_sides(play):
            return False
        side = player.side
        return bool(play.facts.hands[player.hand]) or _conceals(play, side) or has_secrets(play.game, side)

    def must_hand_over(self, play: Playthrough) -> bool:
        """A retreat can be chosen with both players looking on. A card cannot, nor a concealed unit's move."""
        asked = play.game.decision
        if play.player and play.awaits_person and asked and asked.display.secret:
            return play.player.side not in self.open_sides(play)
        if not (play.player and self.may_look(play)):
            return False
        side = play.player.side
        from_hand = any(card in play.facts.cards for card in play.facts.hands[play.player.hand])
        return play.moment.is_stand_in or from_hand or _conceals(play, side)
