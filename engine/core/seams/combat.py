"""The combat seam: how a unit moves, fights and suffers."""

from abc import abstractmethod
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from hexwright.engine.base.chance import Stream
from hexwright.engine.board.grid import OFF
from hexwright.engine.board.movement import Reach
from hexwright.engine.board.tiles import DiceTerm, TileLayer
from hexwright.engine.core.actions import Event
from hexwright.engine.core.pieces import PLAIN_ORDERS, Orders, Piece
from hexwright.engine.core.seams.part import Part
from hexwright.engine.core.steps import Then
from hexwright.schema.model.scenario import Troops
from hexwright.schema.model.squads import Barrage

if TYPE_CHECKING:
    from hexwright.engine.core.game import Game


class Sight(NamedTuple):
    clear: bool
    blockers: int = 0
    """The mask of the hexes that are in the way."""
    reason: str = ""


class Footing(NamedTuple):
    """How a unit on some hex would meet flags."""

    ignores: int = 0
    per_flag: int = 1
    """The hexes that it must go back for each of the others."""
    room: int = 99
    """How far back it can go. Each hex that it owes beyond that costs a figure."""


class Odds(NamedTuple):
    """One attack, before the dice are rolled. Retreats are left out."""

    distance: int
    in_range: bool
    line_of_sight: bool
    dice: int
    """0 where no attack is allowed."""
    terms: tuple[DiceTerm, ...] = ()
    """What the dice are the sum of."""
    refusal: str = ""
    expected_hits: float = 0
    hit_chance: float = 0
    """The chance of at least one hit."""
    kill_chance: float = 0
    needs: int = 0
    """What a numbered die must show to succeed. 0 where dice have symbols."""
    defence: tuple[DiceTerm, ...] = ()
    """What the target's own dice are the sum of, if it rolls any."""
    outcomes: tuple[tuple[str, float], ...] = ()
    """Each result in words, with its chance."""
    estimated: bool = False
    """Whether the chances come from trial rolls, since a trigger changes the dice or the losses."""

    @property
    def chance(self) -> str:
        """Of a hit, in words. An estimate is given to the nearest 5%."""
        return f"≈{5 * round(20 * self.hit_chance)}%" if self.estimated else f"{self.hit_chance:.0%}"

    @property
    def working(self) -> str:
        """The sum in a line: `3 − 1 forest = 2`."""
        if len(self.terms) < 2:
            return str(self.dice)
        (first, _), *rest = self.terms
        steps = [f"{'−' if amount < 0 else '+'} {abs(amount)} {cause}" for amount, cause in rest]
        return f"{first} {' '.join(steps)} = {max(0, sum(term.amount for term in self.terms))}"


class Fighting(Part):
    """What every combat model must answer."""

    @abstractmethod
    def activate(self, game: "Game", side: int) -> None:
        """Push the steps in which the units that have orders move and fight, and then stand down."""

    @abstractmethod
    def room_for(self, game: "Game", piece: Piece) -> int:
        """The mask of the hexes where a unit could be put."""

    @abstractmethod
    def reach(self, game: "Game", piece: Piece, orders: Orders = PLAIN_ORDERS) -> Reach:
        """Where a unit could move under these orders."""

    @abstractmethod
    def sight(self, game: "Game", start: int, end: int) -> Sight:
        """Whether one hex can be seen from another, and if not, why."""

    @abstractmethod
    def range(self, game: "Game", piece: Piece) -> int:
        """The farthest that a unit could ever fire."""

    @abstractmethod
    def targets(self, game: "Game", piece: Piece, origin: int, orders: Orders) -> list[tuple[Piece, int]]:
        """Whom a unit could attack from a hex, each with the number of dice."""

    @abstractmethod
    def odds(self, game: "Game", piece: Piece, target: Piece, orders: Orders, origin: int = -1) -> Odds:
        """One attack, from `origin` or else from where the unit stands."""

    @abstractmethod
    def fire(self, game: "Game", piece: Piece, target: Piece, orders: Orders) -> None:
        """One attack out of the usual order, such as an ambush. No reply is made and no ground is taken."""

    @abstractmethod
    def strike(self, game: "Game", side: int, target: Piece, dice: int, wild: tuple[str, ...]) -> None:
        """An attack from off the map, which no cover lessens. The `wild` faces hit too."""

    @abstractmethod
    def damage(self, game: "Game", piece: Piece, figures: int, by: int = -1) -> None:
        """Take figures from a unit. `by` is the number of the unit that did it, if one did."""

    @abstractmethod
    def restore(self, game: "Game", piece: Piece, figures: int) -> int:
        """Give back figures, up to its starting strength. Returns how many."""


class CombatHints(Fighting):
    """Estimates for the bots. Better ones make them play better, and change no rule."""

    def hit_chance(self, target: Piece) -> float:
        """The chance that one die costs a unit a figure."""
        die = self.setup.rules.die
        return sum(face in target.kind.hit_by for face in die) / (len(die) or 1) or 0.5

    def faces(
        self, game: "Game", piece: Piece, origin: int, target: Piece, place: int
    ) -> dict[str, tuple[int, int]]:
        """The hits and the flags that each face of a unit's die would score, if two units stood on two hexes."""
        die = self.setup.rules.faces_of(piece.kind.die)
        return {face: (int(face in target.kind.hit_by), 0) for face in die}

    def dice_between(self, game: "Game", piece: Piece, origin: int, place: int) -> int:
        """The dice that a unit would have from one hex at an enemy in another, if nothing were in the way."""
        dice, distance = piece.kind.dice, game.grid.distance[origin][place]
        cover = game.ground.tiles[place].cover[1 - piece.side, piece.kind.unit_class, 0].amount
        return dice[distance - 1] - cover if 0 < distance <= len(dice) else 0

    def cornered(self, game: "Game", piece: Piece, place: int) -> float:
        """What `hit_chance` grows by for a unit with no way back from a hex. `footing` tells it more exactly."""
        return 0

    def footing(self, game: "Game", piece: Piece, place: int) -> Footing:
        return Footing()

    def dice_against(self, game: "Game", piece: Piece, number: int) -> int:
        """The dice that a unit could bring, from where it stands, on an enemy in a hex."""
        distance = game.grid.distance[piece.hex][number]
        return (
            max(piece.kind.dice[distance - 1 :], default=1) if 0 < distance <= self.range(game, piece) else 0
        )

    def lost_with(self, piece: Piece) -> int:
        """The figures that went with an eliminated unit and were never told as damage, as in a rout."""
        return 0


class SquadFighting(Fighting):
    """What squad battles, their cards and their events ask of a model."""

    stacking: int = 1
    """How many units a hex holds."""

    def muster(self, pieces: list[Piece]) -> None:
        """Fit out some new units, at set-up or in mid-game."""
        return

    def troops(self, piece: Piece) -> Troops:
        """A unit as it now is, in the form that a scenario has."""
        troops = piece.troops
        squad = troops.squad if piece.stance == "fresh" else replace(troops.squad, stance=piece.stance)
        return replace(troops, figures=piece.figures, squad=squad)

    def tags(self, piece: Piece) -> frozenset[str]:
        """The names that a card or a token can ask for a unit by."""
        troops = piece.troops
        return frozenset((troops.type, piece.kind.unit_class, troops.badge, *troops.squad.tokens))

    def can_act(self, game: "Game", piece: Piece) -> bool:
        """Whether orders could be of any use to a unit."""
        return True

    def can_watch(self, game: "Game", piece: Piece) -> bool:
        """Whether a unit could enter op-fire mode."""
        return False

    def refresh(self, game: "Game", piece: Piece) -> None:
        """Make a unit fresh again."""
        piece.stance = "fresh"
        game.emit(Event("refreshed", piece.side, piece.number, hex=piece.hex))

    def fortify(self, game: "Game", piece: Piece, obstacle: str) -> None:
        """Dig a unit in."""
        if obstacle in self.setup.rules.obstacles:
            game.lay(piece.hex, TileLayer("obstacles", obstacle, piece.side))

    def spotting(self, piece: Piece) -> int:
        """What a unit is worth as a spotter for artillery."""
        return 0

    def visible(self, game: "Game", piece: Piece) -> int:
        """The mask of the hexes on which a unit could direct fire."""
        near = game.grid.within[2 * self.range(game, piece)][piece.hex] & ~game.ground.void
        return sum(1 << n for n in game.grid.hexes if near >> n & 1 and self.sight(game, piece.hex, n).clear)

    def shell(self, game: "Game", side: int, place: int, barrage: Barrage) -> None:
        """Bring artillery down on a hex."""

        def fall_on(game: "Game", unit: int) -> None:
            if game.pieces[unit].hex != OFF:
                self.strike(game, side, game.pieces[unit], barrage.dice, ())

        area = game.grid.within[barrage.radius][place] if barrage.dice else 0
        game.push(*(Then(fall_on, p.number) for army in game.army for p in army if area >> p.hex & 1))

    def drop(self, game: "Game", piece: Piece, place: int) -> bool:
        """Land a parachutist who aims at a hex. False leaves that to the usual scatter."""
        return False


class Scripted(Fighting):
    """How the effects of the rule language move a unit."""

    def relocate(self, game: "Game", piece: Piece, place: int) -> None:
        """Move a unit to a hex that has room for it. The rules for entering a hex apply."""
        game.put(piece, place, "move")

    def ways_back(self, game: "Game", piece: Piece, hexes: int) -> int:
        """The mask of where a unit ends that goes as far towards its own edge as it can, up to so many hexes."""
        room, row = self.room_for(game, piece), 1 << piece.hex
        for _ in range(hexes):
            row = self.setup.behind(piece.side, row) & room or row
        return row & ~(1 << piece.hex)

    def push_back(self, game: "Game", piece: Piece, flags: int) -> None:
        """A unit meets some flags. By default each is a hex back, or else a figure."""
        for _ in range(flags):
            if piece.hex != OFF and (back := self.ways_back(game, piece, 1)):
                game.put(piece, back.bit_length() - 1, "retreat")
            elif piece.hex != OFF:
                self.damage(game, piece, 1)

    def hit(self, game: "Game", piece: Piece, faces: tuple[str, ...]) -> None:
        """Dice fall on a unit, with no attacker. Only those that hit it count."""
        self.damage(game, piece, sum(face in piece.kind.hit_by for face in faces))


class Concealment(Part):
    """Units that the enemy sees only as markers. By default there are none."""

    conceals: bool = False
    """Whether a unit can be `hidden`."""

    def forget(self, game: "Game", side: int, stream: Stream) -> None:
        """Replace whatever a side cannot know of the enemy's units with a fair guess."""
        return


class CombatModel(CombatHints, SquadFighting, Scripted, Concealment):
    """How a unit moves, fights and suffers. Write the methods of `Fighting`.

    For a plug-in, Hexwright applies these modifiers and brings about these moments around its methods.
    """

    quantities = frozenset({"dice", "range", "sight", "move"})
    moments = frozenset({"unit-attacks", "attack-resolved", "attack-ends", "unit-would-lose", "unit-damaged"})
    verbs = frozenset({"order", "move_to", "retreat", "attack", "spend", "damage", "strike", "heal"})
