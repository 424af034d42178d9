"""What the dice do to a unit: lost figures first, and then its retreat."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import reduce
from operator import or_

from hexwright.engine.base.words import counted, listed
from hexwright.engine.board import movement
from hexwright.engine.board.grid import OFF, members
from hexwright.engine.board.tiles import DiceTerm
from hexwright.engine.core import attacks, moments
from hexwright.engine.core.actions import Action, Event, new_event
from hexwright.engine.core.display import Display
from hexwright.engine.core.game import Game
from hexwright.engine.core.pieces import Orders, Piece
from hexwright.engine.core.steps import Decision, Then
from hexwright.engine.core.view import View
from hexwright.engine.language.effects.house_rules import house_rules_of
from hexwright.engine.rules.combat.symbol_dice import targeting
from hexwright.engine.rules.combat.symbol_dice.moving import leave, pass_through, relocate
from hexwright.engine.rules.combat.symbol_dice.room import joinable, way_back
from hexwright.engine.rules.combat.symbol_dice.settings import FLAG
from hexwright.schema.model.effects import Quantity

_REPLY = Orders(attack="reply")


def attack(game: Game, piece: Piece, target: Piece, orders: Orders) -> None:
    """Roll one attack, if the rules still allow it."""
    for unit, count in game.combat.targets(game, piece, piece.hex, orders):
        if unit is target:
            _roll(game, piece, target, orders, count, _variants_at_work(game, piece, target, orders))


def hit_back(game: Game, unit: int, place: int, attacker: int) -> None:
    """A unit that a close assault has left where it was may have dice to answer with, which no cover lessens."""
    piece, target, modifiers = game.pieces[unit], game.pieces[attacker], game.setup.modifiers
    if piece.hex == place and target.hex != OFF:
        terms: list[DiceTerm] = []
        count = modifiers.apply(game, "reply", 0, piece, place, target.hex, terms, target, orders=_REPLY)
        if count and (count := modifiers.apply(game, "dice", count, piece, place, target.hex, orders=_REPLY)):
            attacks.begin(game, piece, target, _REPLY)
            game.push(Then(attacks.resolve))
            _roll(game, piece, target, _REPLY, count, terms[0].cause)


def _roll(game: Game, piece: Piece, target: Piece, orders: Orders, count: int, credit: str) -> None:
    faces = game.roll(count, game.setup.rules.faces_of(piece.kind.die))
    roll = new_event(
        "rolling", piece.side, piece.number, target.number, piece.hex, target.hex, 0, faces, credit
    )
    if "rolling" in game.setup.moments:
        shown = Event("rolled", piece.side, words=faces, text="the attack")
        moments.propose(game, roll, _count, orders, shown=shown)
    else:
        _count(game, roll, orders)


def _count(game: Game, roll: Event, orders: Orders) -> None:
    piece, target, faces = game.pieces[roll.unit], game.pieces[roll.target], roll.words
    game.emit(new_event("attacked", *roll[1:]))
    if game.setup.modifiers.any and game.setup.modifiers.on(game, piece) and target.hex != OFF:
        worth = targeting.worth_of_faces(game, piece, target, orders, roll.hex, target.hex, set(faces))
        hits, flags = (sum(worth[face][index] for face in faces) for index in (0, 1))
    else:
        hits, flags = sum(map(target.kind.hit_by.__contains__, faces)), faces.count(FLAG)
    suffer(game, target, hits, flags, piece.number)


def _variants_at_work(game: Game, piece: Piece, target: Piece, orders: Orders) -> str:
    """The working of an attack's dice, for the log, if a house rule had a hand in it."""
    effects = house_rules_of(game.setup)
    is_modified = effects.modifiers.any and "dice" in effects.modifiers.on(game, piece)
    if not (effects.changed_by or is_modified):
        return ""
    involved = [layer[:2] for unit in (piece, target) for layer in game.ground.tiles[unit.hex].layers]
    involved += [
        key for u in (piece, target) for key in (("units", u.troops.type), ("badges", u.troops.badge))
    ]
    variants = dict.fromkeys(effects.changed_by[key] for key in involved if key in effects.changed_by)
    modified: list[DiceTerm] = []
    if is_modified:
        effects.modifiers.apply(game, "dice", 59, piece, piece.hex, target.hex, modified, orders=orders)
    if not (variants or modified):
        return ""
    working = game.combat.odds(game, piece, target, orders).working
    return f"dice: {working}{f', with the numbers of {listed(variants)}' * bool(variants)}"


def suffer(
    game: Game, target: Piece, hits: int, flags: int, by: int = -1, *, may_ignore: bool = True
) -> None:
    if flags:
        game.push(Then(face_flags, target.number, flags, by, may_ignore))
    lose(game, target, hits, by, "dice")


def lose(game: Game, piece: Piece, figures: int, by: int, cause: str) -> None:
    if figures > 0 and piece.hex != OFF:
        moments.propose(
            game, new_event("losing", piece.side, piece.number, by, piece.hex, -1, figures, (), cause), _lose
        )


def _lose(game: Game, loss: Event) -> None:
    piece = game.pieces[loss.unit]
    if (figures := min(loss.amount, piece.figures)) and (place := piece.hex) != OFF:
        piece.figures -= figures
        why = "there is no way back" * (loss.text == "retreat")
        game.emit(
            new_event("damaged", piece.side, piece.number, loss.target, place, amount=figures, text=why)
        )
        if not piece.figures:
            game.remove(piece, "eliminated", loss.target)
            leave(game, place)


def face_flags(game: Game, unit: int, flags: int, by: int = -1, may_ignore: bool = True) -> None:
    piece = game.pieces[unit]
    if piece.hex != OFF:
        moments.propose(
            game, new_event("flagging", piece.side, unit, by, piece.hex, amount=flags), _steady, may_ignore
        )


def _modified(game: Game, quantity: Quantity, value: int, piece: Piece, by: int) -> int:
    if not (game.setup.modifiers.of[quantity] and quantity in game.setup.modifiers.on(game, piece)):
        return value
    attacker = game.pieces[by] if by >= 0 else None
    place = attacker.hex if attacker else OFF
    return game.setup.modifiers.apply(game, quantity, value, piece, piece.hex, place, target=attacker)


def _steady(game: Game, event: Event, may_ignore: bool) -> None:
    piece, flags, by = game.pieces[event.unit], event.amount, event.target
    if piece.hex == OFF or not flags:
        return
    ignorable = ignored = 0
    if may_ignore:
        shelter = game.ground.tiles[piece.hex].flags_of(piece.side, piece.kind.unit_class)
        ignorable = _modified(game, "flags", max(shelter, piece.kind.ignore_flags), piece, by)
        if must := _modified(game, "must-ignore", piece.kind.must_ignore_flags, piece, by):
            ignored = min(flags, must + bool(shelter))
            game.emit(Event("stood", piece.side, piece.number, hex=piece.hex, amount=ignored))
    _take_flags(game, piece.number, flags - ignored, max(0, ignorable - ignored), by)
    if ignored:
        _ignore(game, piece.number, ignored, by)


def _ignore(game: Game, unit: int, flags: int, by: int) -> None:
    piece = game.pieces[unit]
    if flags and piece.hex != OFF:
        moments.announce(game, Event("ignoring", piece.side, unit, by, piece.hex, amount=flags))


def _take_flags(game: Game, unit: int, flags: int, ignorable: int, by: int) -> None:
    piece = game.pieces[unit]
    if piece.hex == OFF:
        return
    least = _modified(game, "must-retreat", 1, piece, by)
    most = max(least, _modified(game, "retreat", piece.kind.retreat, piece, by))
    way = way_back(game, piece, piece.hex, flags * most)
    rows, leaders = way.arrived, joinable(game, piece)
    deepest = len(rows) - 1
    losses: dict[int, int] = {}
    ignored: dict[int, int] = {}
    for met in range(max(0, flags - ignorable), flags + 1):
        owed = max(0, met * least - deepest)
        # A unit that joins a leader owes no more.
        joined = leaders and leaders & reduce(or_, rows[: met * most + 1])
        ends = reduce(or_, rows[min(met * least, deepest) : met * most + 1]) * (not (owed and joined))
        for place in sorted(members(ends | joined), key=game.grid.distance[piece.hex].__getitem__):
            losses.setdefault(place, 0 if joined else owed)
            ignored.setdefault(place, flags - met)
    game.push(Retreat(piece.side, unit, flags, ignorable, by, way, losses, ignored))


@dataclass(slots=True)
class Retreat(Decision):
    kind = "retreat"
    requirement = "Each flag moves the unit towards its own edge, and it must meet as many as it can."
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
    ignored: Mapping[int, int]
    """The flags that it ignores to end there."""

    def safest(self, view: View, order: int = 1) -> Action:
        """The fixed rule: lose least; then keep an objective, take cover, and give the least ground.

        A tie goes to the first hex, or if `order` is -1, to the last.
        """
        piece, goals, tiles = view.pieces[self.unit], view.goals(self.side), view.ground.tiles
        threat = (self.side, view.pieces[self.by if self.by >= 0 else self.unit].kind.unit_class, 0)
        near_enemy, distance = view.grid.spread(view.occupied[1 - self.side]), view.grid.distance[piece.hex]

        def merit(place: int) -> tuple[int, ...]:
            exposed = near_enemy >> place & 1
            shelter = tiles[place].cover[threat].amount - 2 * exposed * (piece.figures == 1)
            return (
                -self.losses[place],
                goals.get(place, 0),
                shelter,
                -distance[place],
                -exposed,
                place * (order < 0),
            )

        return Action("retreat", self.unit, max(self.losses, key=merit))

    def _is_current(self, game: Game) -> bool:
        """False if a referee has moved units since the options were found."""
        here, shared = game.pieces[self.unit].hex, joinable(game, game.pieces[self.unit])
        has_stayed = here != OFF and self.way.arrived[0] == 1 << here
        return has_stayed and all(p == here or p not in game.at or shared >> p & 1 for p in self.losses)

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
        piece, ignored, height = game.pieces[self.unit], self.ignored[action.hex], len(game.stack)
        if action.hex != piece.hex:
            if len(self.way.arrived) > 2:
                pass_through(game, piece, [self.way], action.hex)
            relocate(game, piece, action.hex, "retreat", [self.way])
        elif ignored:
            game.emit(Event("stood", self.side, self.unit, hex=piece.hex, amount=ignored))
        game.after(height, self._pay, action.hex)

    def _pay(self, game: Game, place: int) -> None:
        height = len(game.stack)
        lose(game, game.pieces[self.unit], self.losses[place], self.by, "retreat")
        game.after(height, _ignore, self.unit, self.ignored[place], self.by)

    def note_on(self, action: Action) -> str:
        lost = self.losses[action.hex]
        return f"Loses {lost}" * bool(lost)
