"""Rules that a unit type, badge, ground, card or marker owns, and when they concern it."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

from hexwright.engine.board.grid import OFF, members
from hexwright.engine.core.markers import Placed, place_of, placed
from hexwright.engine.core.pieces import Piece
from hexwright.engine.language import presence
from hexwright.engine.language.effects.marking import MARKER
from hexwright.engine.language.formulas.compiler import Clause, Compiler
from hexwright.engine.language.formulas.dice import PROPOSAL
from hexwright.engine.language.formulas.values import NO_UNIT, Scope
from hexwright.schema.model.effects import Role

GROUND = presence.GROUND
CARRIED = "unit"
Cases = Callable[[Scope], Iterator[Scope]]


class Holder(NamedTuple):
    table: str = ""
    """Nothing for a rule that has no owner."""
    id: str = ""
    badge: str = ""
    """With a unit type: the badge that it wears, which may change its rules."""
    per: str = ""
    """What a marker is put on, or `CARRIED` for an obstacle that goes with a unit."""


class Binding(NamedTuple):
    compiler: Compiler
    clauses: tuple[Clause, ...] = ()
    """Whether the owner can be involved at all."""
    cases: Cases | None = None
    """A scope for each time that it is."""
    fills: bool = False
    """Whether those scopes have other units than the moment has."""


def bind(holder: Holder, role: Role, compiler: Compiler) -> Binding:
    """Where the moment lacks the unit that the role speaks of, each of the owners is put in its place."""
    if not holder.table:
        return Binding(compiler)
    names = compiler.names
    has = {
        "unit": "unit" in names,
        "target": not {"target", "attacker"}.isdisjoint(names) or compiler.moment == "may-battle",
    }
    slots: list[str] = (
        ["unit"]
        if role == "placer"
        else [role]
        if role != "either"
        else [s for s in has if has[s]] or ["unit"]
    )
    fills = not has[slots[0]]
    # With no unit to go by, the moment's side says whose owners are meant.
    sided = "side" in names and role != "either"
    inner = (
        compiler.with_names("side", "enemy", *slots, *["distance"] * (slots == ["target"]))
        if fills
        else compiler
    )
    site = _Site(holder, role, slots, fills, sided, "side" in names)
    if holder.table == "markers":
        present = Clause(lambda s: any(m.kind == holder.id for m in placed(s.game)), frozenset({"markers"}))
        return Binding(inner.with_names("here", "owner", "placer"), (present,), site.markers, fills)
    if holder.table == "cards":
        return Binding(compiler, (Clause(lambda s: s.orders.played == holder.id, frozenset({"orders"})),))
    if holder.table in GROUND and holder.per == CARRIED and not fills:
        # It is where its unit really is, whichever hex is being tried for that unit.
        return Binding(inner, (Clause(site.carries, frozenset({"any"})),))
    if holder.table in GROUND:
        lies = Clause(lambda s: any(True for _ in site.hexes(s)), frozenset({*slots, "tile"}))
        return Binding(inner.with_names("here", "owner"), () if fills else (lies,), site.ground, fills)
    if fills:
        return Binding(inner, (), site.units, fills)
    return Binding(
        inner, (Clause(lambda s: any(site.wears(getattr(s, n)) for n in slots), frozenset(slots)),)
    )


class _Site(NamedTuple):
    holder: Holder
    role: Role
    slots: list[str]
    fills: bool
    sided: bool
    has_side: bool

    def wears(self, piece: Piece) -> bool:
        troops, holder = piece.troops, self.holder
        if holder.table == "badges":
            return holder.id == troops.badge or holder.id in troops.squad.tokens
        return (holder.id, holder.badge) == (troops.type, troops.badge)

    def carries(self, scope: Scope) -> bool:
        lying, places = scope.game.ground.having[self.holder.id], (getattr(scope, n).hex for n in self.slots)
        return any(place != OFF and lying >> place & 1 for place in places)

    def _is_for(self, scope: Scope, side: int) -> bool:
        return not self.sided or side == scope.side ^ (self.role == "target")

    def _filled(self, scope: Scope, piece: Piece, place: int, side: int) -> Scope:
        side = scope.side if self.has_side or side < 0 else side
        if self.slots[0] == "unit":
            return replace(scope, side=side, unit=piece, place=place)
        return replace(scope, side=side, target=piece, target_place=place)

    def _places(self, scope: Scope) -> list[int]:
        found = [scope.place_of(scope.unit) if slot == "unit" else _facing(scope) for slot in self.slots]
        return [place for place in found if place != OFF]

    def units(self, scope: Scope) -> Iterator[Scope]:
        for piece in scope.game.army[0] + scope.game.army[1]:
            if self.wears(piece) and self._is_for(scope, piece.side):
                yield self._filled(scope, piece, -1, piece.side)

    def hexes(self, scope: Scope) -> Iterator[int]:
        tiles, layer = scope.game.ground.tiles, self.holder[:2]
        places = members(scope.game.ground.having[self.holder.id]) if self.fills else self._places(scope)
        # Nobody on a bridge steps on the terrain under it.
        is_under = self.holder.table == "terrain" and "stopping" in scope.values and PROPOSAL in scope.values
        lying = (place for place in places if any(each[:2] == layer for each in tiles[place].layers))
        return (
            place for place in lying if not (is_under and any(kind.opens for kind in tiles[place].types[1:]))
        )

    def ground(self, scope: Scope) -> Iterator[Scope]:
        for place in list(self.hexes(scope))[: None if self.fills else 1]:
            layers, there = scope.game.ground.tiles[place].layers, scope.game.at.get(place, (NO_UNIT,))[0]
            owner = next(layer.owner for layer in layers if layer.id == self.holder.id)
            case = self._filled(scope, there, place, there.side) if self.fills else scope
            yield replace(case, values={**scope.values, "here": place, "owner": owner})

    def markers(self, scope: Scope) -> Iterator[Scope]:
        for marker in placed(scope.game):
            if marker.kind == self.holder.id and (case := self._with(scope, marker)):
                names = {"here": place_of(scope.game, marker), "owner": marker.side, "placer": marker.placer}
                yield replace(case, values={**scope.values, **names, MARKER: marker})

    def _with(self, scope: Scope, marker: Placed) -> Scope | None:
        per = "unit" if self.role == "placer" else self.holder.per
        bearer = scope.piece(marker.placer if self.role == "placer" else marker.unit)
        if per == "game":
            return scope
        if per == "side":
            is_theirs = self.role == "either" or not self.has_side or self._is_for(scope, marker.side)
            return replace(scope, side=scope.side if self.has_side else marker.side) if is_theirs else None
        if not self.fills:
            on_unit = any(getattr(scope, slot).number == bearer.number >= 0 for slot in self.slots)
            return scope if (on_unit if per == "unit" else marker.hex in self._places(scope)) else None
        if per == "unit":
            is_theirs = bearer.hex != OFF and self._is_for(scope, bearer.side)
            return self._filled(scope, bearer, -1, bearer.side) if is_theirs else None
        there = scope.game.at.get(marker.hex, (NO_UNIT,))[0]
        return (
            self._filled(scope, there, marker.hex, marker.side) if self._is_for(scope, marker.side) else None
        )


def _facing(scope: Scope) -> int:
    return scope.target.hex if scope.target_place < 0 else scope.target_place
