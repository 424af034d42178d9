"""What the dice do to a unit: lost figures first, and then its retreat."""

from collections.abc import Mapping
from dataclasses import dataclass

from hexwright.engine.base.words import counted, listed
from hexwright.engine.board import movement
from hexwright.engine.board.grid import OFF, members
from hexwright.engine.board.tiles import DiceTerm
from hexwright.engine.core.actions import Action, Event
from hexwright.engine.core.display import Display
from hexwright.engine.core.game import Game
from hexwright.engine.core.pieces import Orders, Piece
from hexwright.engine.core.steps import Decision, Then
from hexwright.engine.core.view import View
from hexwright.engine.language.effects.house_rules import house_rules_of
from hexwright.engine.rules.combat.symbol_dice import knacks
from hexwright.engine.rules.combat.symbol_dice.moving import leave, pass_through, relocate, taken
from hexwright.engine.rules.combat.symbol_dice.settings import FLAG


def attack(game: Game, piece: Piece, target: Piece, orders: Orders) -> None:
    """Roll one attack, if the rules still allow it."""
    for unit, count in game.combat.targets(game, piece, piece.hex, orders):
        if unit is target:
            credit = _variants_at_work(game, piece, target, orders)
            faces = game.roll(count, game.setup.rules.die)
            who = piece.side, piece.number, target.number
            game.emit(Event("attacked", *who, piece.hex, target.hex, words=faces, text=credit))
            if piece.kind.knacks:
                before, wild = target.figures, knacks.edge(game, piece, piece.hex, target.hex).wild
                suffer(game, target, faces, by=piece.number, wild=wild)
                if target.figures < before:
                    knacks.range_in(game, piece, target)
            else:
                suffer(game, target, faces, by=piece.number)
            for obstacle in piece.kind.clears_in_battle:
                game.clear(piece.hex, obstacle)


def hit_back(game: Game, unit: int, place: int, attacker: int) -> None:
    """A unit that a close assault has left where it was may have dice to answer with."""
    piece, target = game.pieces[unit], game.pieces[attacker]
    if piece.hex == place and target.hex != OFF:
        terms: list[DiceTerm] = []
        if count := game.setup.modifiers.apply(game, "reply", 0, piece, place, target.hex, terms):
            faces, why = game.roll(count, game.setup.rules.die), terms[0].cause
            game.emit(Event("attacked", piece.side, unit, attacker, place, target.hex, words=faces, text=why))
            suffer(game, target, faces, by=unit)


def _variants_at_work(game: Game, piece: Piece, target: Piece, orders: Orders) -> str:
    """The working of an attack's dice, for the log, if a house rule had a hand in it."""
    effects = house_rules_of(game.setup)
    if not (effects.changed_by or effects.modifiers.of["dice"]):
        return ""
    involved = [layer[:2] for unit in (piece, target) for layer in game.ground.tiles[unit.hex].layers]
    involved += [
        key for u in (piece, target) for key in (("units", u.troops.type), ("badges", u.troops.badge))
    ]
    variants = dict.fromkeys(effects.changed_by[key] for key in involved if key in effects.changed_by)
    modified: list[DiceTerm] = []
    if effects.modifiers.of["dice"]:
        effects.modifiers.apply(game, "dice", 60, piece, piece.hex, target.hex, modified)
    if not (variants or modified):
        return ""
    working = game.combat.odds(game, piece, target, orders).working
    return f"dice: {working}{f', with the numbers of {listed(variants)}' * bool(variants)}"


def suffer(
    game: Game,
    target: Piece,
    faces: tuple[str, ...],
    *,
    by: int = -1,
    wild: tuple[str, ...] = (),
    may_ignore_flags: bool = True,
) -> None:
    deadly = target.kind.hit_by + wild
    hits = len([face for face in faces if face in deadly])
    lose(game, target, knacks.confirmed(game, target, hits) if target.kind.confirmed_by else hits, by)
    if target.hex != OFF and FLAG in faces:
        shelter = game.ground.tiles[target.hex].flags_of(target.side, target.kind.unit_class)
        flags, ignorable = faces.count(FLAG), max(shelter, target.kind.ignore_flags)
        if game.setup.modifiers.of["flags"]:
            ignorable = game.setup.modifiers.apply(game, "flags", ignorable, target, target.hex)
        if target.kind.must_ignore_flags and may_ignore_flags:
            ignored = min(flags, target.kind.must_ignore_flags + bool(shelter))
            flags, ignorable = flags - ignored, max(0, ignorable - ignored)
            game.emit(Event("stood", target.side, target.number, hex=target.hex, amount=ignored))
        game.push(Then(_take_flags, target.number, flags, ignorable * may_ignore_flags, by))


def lose(game: Game, piece: Piece, figures: int, by: int, why: str = "") -> None:
    figures = min(figures, piece.figures)
    if figures > 0 and piece.hex != OFF:
        piece.figures -= figures
        game.emit(Event("damaged", piece.side, piece.number, by, piece.hex, amount=figures, text=why))
        if not piece.figures:
            place = piece.hex
            game.remove(piece, "eliminated", by)
            leave(game, place)


def way_back(game: Game, piece: Piece, start: int, flags: int) -> movement.Way:
    unit_class, ground = piece.kind.unit_class, game.ground
    free = ground.passability[unit_class].retreats & ~taken(game, piece.side)
    _, north_east, north_west, _, south_west, south_east = ground.edges.passable[unit_class]
    upwards = game.setup.sides[piece.side].seat == "top"
    links = (0, north_east, north_west, 0, 0, 0) if upwards else (0, 0, 0, 0, south_west, south_east)
    rows = [1 << start]
    if unit_class not in ground.tiles[start].fixes:
        while len(rows) <= flags * piece.kind.retreat and (
            further := movement.step(game.grid, rows[-1], links) & free
        ):
            rows.append(further)
    return movement.Way(rows, rows, 0, links)


def _take_flags(game: Game, unit: int, flags: int, ignorable: int, by: int) -> None:
    piece = game.pieces[unit]
    if piece.hex == OFF:
        return
    way = way_back(game, piece, piece.hex, flags)
    deepest = len(way.arrived) - 1
    losses: dict[int, int] = {}
    for met in range(max(0, flags - ignorable), flags + 1):
        for row in way.arrived[min(met, deepest) : met * piece.kind.retreat + 1]:
            for place in members(row):
                losses.setdefault(place, max(0, met - deepest))
    game.push(Retreat(piece.side, unit, flags, ignorable, by, way, losses))


@dataclass(slots=True)
class Retreat(Decision):
    kind = "retreat"
    requirement = "Each flag moves the unit one hex towards its own edge, and it must meet as many as it can."
    display = Display(advice="Click a blue hex.", after_roll=True)
    by_unit = True
    side: int
    unit: int
    flags: int
    ignorable: int
    by: int
    way: movement.Way
    losses: Mapping[int, int]
    """Each hex where the unit may end up, with the figures that it then loses."""

    def safest(self, view: View) -> Action:
        """The fixed rule: lose least; then keep an objective, take cover, and give the least ground."""
        piece, goals, tiles = view.pieces[self.unit], view.goals(self.side), view.ground.tiles
        threat = (self.side, view.pieces[self.by if self.by >= 0 else self.unit].kind.unit_class, 0)
        near_enemy, distance = view.grid.spread(view.occupied[1 - self.side]), view.grid.distance[piece.hex]

        def merit(place: int) -> tuple[int, ...]:
            exposed = near_enemy >> place & 1
            shelter = tiles[place].cover[threat].amount - 2 * exposed * (piece.figures == 1)
            return -self.losses[place], goals.get(place, 0), shelter, -distance[place], -exposed

        return Action("retreat", self.unit, max(self.losses, key=merit))

    def _is_current(self, game: Game) -> bool:
        """False if a referee has moved units since the options were found."""
        here = game.pieces[self.unit].hex
        has_stayed = here != OFF and self.way.arrived[0] == 1 << here
        return has_stayed and all(p == here or p not in game.at for p in self.losses)

    def waits(self, game: Game) -> bool:
        return game.chooses(self.side) and len(self.losses) > 1 and self._is_current(game)

    def run(self, game: Game) -> None:
        if self._is_current(game):
            self.carry_out(game, self.safest(View(game, game.setup.teams[self.side][0])))
        else:
            _take_flags(game, self.unit, self.flags, self.ignorable, self.by)

    def actions(self, game: Game) -> list[Action]:
        return [Action("retreat", self.unit, place) for place in sorted(self.losses)]

    def prompt(self, game: Game) -> str:
        piece = game.pieces[self.unit]
        flags = counted(self.flags, "flag")
        ignoring = f" It may ignore {min(self.flags, self.ignorable)}." if self.ignorable else ""
        return f"{piece.name} at {game.grid.label(piece.hex)}: {flags}. Pick where it retreats.{ignoring}"

    def label(self, game: Game, action: Action) -> str:
        staying = action.hex == game.pieces[self.unit].hex
        return "Stand firm" if staying else f"Retreat to {game.grid.label(action.hex)}"

    def carry_out(self, game: Game, action: Action) -> None:
        piece, lost = game.pieces[self.unit], self.losses[action.hex]
        if action.hex != piece.hex:
            if self.flags * piece.kind.retreat > 1:
                pass_through(game, piece, [self.way], action.hex)
            relocate(game, piece, action.hex, "retreat", [self.way])
        elif lost < self.flags:
            game.emit(Event("stood", self.side, self.unit, hex=piece.hex, amount=self.flags - lost))
        lose(game, piece, lost, self.by, "there is no way back")

    def note_on(self, action: Action) -> str:
        lost = self.losses[action.hex]
        return f"Loses {lost}" * bool(lost)
