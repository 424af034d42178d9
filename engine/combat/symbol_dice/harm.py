"""What the dice do to a unit: lost figures first, and then its retreat."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from hexwright.engine.actions import Action, Event
from hexwright.engine.board import movement
from hexwright.engine.board.grid import OFF, members
from hexwright.engine.combat.symbol_dice.moving import leave, pass_through, relocate
from hexwright.engine.combat.symbol_dice.settings import FLAG
from hexwright.engine.pieces import Orders, Piece
from hexwright.engine.steps import Decision
from hexwright.schema.hexes import Direction

if TYPE_CHECKING:
    from hexwright.engine.game import Game

_BACKWARDS = {"top": (Direction.NE, Direction.NW), "bottom": (Direction.SW, Direction.SE)}


def attack(game: "Game", piece: Piece, target: Piece, orders: Orders) -> None:
    """Roll one attack, if the rules still allow it."""
    for unit, count in game.combat.targets(game, piece, piece.hex, orders):
        if unit is target:
            faces = game.roll(count, game.setup.rules.die)
            game.emit(
                Event("attacked", piece.side, piece.number, target.number, piece.hex, target.hex, words=faces)
            )
            suffer(game, target, faces, by=piece.number)


def suffer(
    game: "Game",
    target: Piece,
    faces: tuple[str, ...],
    *,
    by: int = -1,
    wild: tuple[str, ...] = (),
    may_ignore_flags: bool = True,
) -> None:
    deadly = target.kind.hit_by + wild
    lose(game, target, len([face for face in faces if face in deadly]), by)
    if target.hex != OFF and FLAG in faces:
        ignorable = max(game.ground.tiles[target.hex].flags[target.side], target.kind.ignore_flags)
        game.push(Retreat(target.side, target.number, faces.count(FLAG), ignorable * may_ignore_flags, by))


def lose(game: "Game", piece: Piece, figures: int, by: int, why: str = "") -> None:
    figures = min(figures, piece.figures)
    if figures > 0 and piece.hex != OFF:
        piece.figures -= figures
        game.emit(Event("damaged", piece.side, piece.number, by, piece.hex, amount=figures, text=why))
        if not piece.figures:
            place = piece.hex
            game.remove(piece, "eliminated", by)
            leave(game, place)


@dataclass(slots=True)
class Retreat(Decision):
    kind = "retreat"
    by_unit = True
    side: int
    unit: int
    flags: int
    ignorable: int
    by: int

    def _way_back(self, game: "Game") -> movement.Way:
        piece = game.pieces[self.unit]
        unit_class, ground = piece.kind.unit_class, game.ground
        free = ground.going[unit_class].retreats & ~(game.occupied[0] | game.occupied[1])
        back = _BACKWARDS[game.setup.sides[self.side].seat]
        links = tuple(mask * (side in back) for side, mask in enumerate(ground.edges.passable[unit_class]))
        rows = [1 << piece.hex]
        if unit_class not in ground.tiles[piece.hex].fixes:
            while len(rows) <= self.flags * piece.kind.retreat and (
                further := movement.step(game.grid, rows[-1], links) & free
            ):
                rows.append(further)
        return movement.Way(rows, rows, 0, links)

    def losses(self, game: "Game") -> dict[int, int]:
        """Each hex where the unit may end up, with the figures that it then loses."""
        rows = self._way_back(game).arrived
        deepest, per_flag = len(rows) - 1, game.pieces[self.unit].kind.retreat
        found: dict[int, int] = {}
        for flags in range(max(0, self.flags - self.ignorable), self.flags + 1):
            for row in rows[min(flags, deepest) : flags * per_flag + 1]:
                for place in members(row):
                    found.setdefault(place, max(0, flags - deepest))
        return found

    def safest(self, game: "Game") -> Action:
        """The fixed rule: lose least; then keep an objective, take cover, and give the least ground."""
        piece, goals = game.pieces[self.unit], game.victory.goals(game, self.side)
        threat = game.pieces[self.by].kind.unit_class if self.by >= 0 else piece.kind.unit_class
        near_enemy = game.grid.spread(game.occupied[1 - self.side])

        def merit(option: tuple[int, int]) -> tuple[int, ...]:
            place, lost = option
            cover = game.ground.tiles[place].cover[self.side, threat, 0].amount
            exposed = near_enemy >> place & 1
            caution = 2 * exposed if piece.figures == 1 else 0
            return (
                -lost,
                goals.get(place, 0),
                cover - caution,
                -game.grid.distance[piece.hex][place],
                -exposed,
            )

        return Action("retreat", self.unit, max(self.losses(game).items(), key=merit)[0])

    def waits(self, game: "Game") -> bool:
        chooses = game.command.interrupts or self.side == game.active
        return chooses and game.pieces[self.unit].hex != OFF and len(self.losses(game)) > 1

    def run(self, game: "Game") -> None:
        if game.pieces[self.unit].hex != OFF:
            self.carry_out(game, self.safest(game))

    def actions(self, game: "Game") -> list[Action]:
        return [Action("retreat", self.unit, place) for place in sorted(self.losses(game))]

    def prompt(self, game: "Game") -> str:
        piece = game.pieces[self.unit]
        flags = "1 flag" if self.flags == 1 else f"{self.flags} flags"
        ignoring = f" It may ignore {min(self.flags, self.ignorable)}." if self.ignorable else ""
        return (
            f"{piece.name} at {game.grid.label(piece.hex)} takes {flags}: pick where it retreats.{ignoring}"
        )

    def label(self, game: "Game", action: Action) -> str:
        staying = action.hex == game.pieces[self.unit].hex
        return "Stand firm" if staying else f"Retreat to {game.grid.label(action.hex)}"

    def why_not(self, game: "Game", action: Action) -> str:
        return "Each flag moves the unit one hex towards its own edge, and it must meet as many as it can."

    def carry_out(self, game: "Game", action: Action) -> None:
        piece, lost = game.pieces[self.unit], self.losses(game)[action.hex]
        if action.hex != piece.hex:
            if self.flags * piece.kind.retreat > 1:
                pass_through(game, piece, [self._way_back(game)], action.hex)
            relocate(game, piece, action.hex, "retreat")
        elif lost < self.flags:
            game.emit(Event("stood", self.side, self.unit, hex=piece.hex, amount=self.flags - lost))
        lose(game, piece, lost, self.by, "it cannot retreat")
