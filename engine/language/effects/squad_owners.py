"""Rules that a figure, trait, strategy card or operations card owns, and when they concern it."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from hexwright.engine.core.pieces import Piece
from hexwright.engine.core.squad_roles import squads
from hexwright.engine.language.effects.in_force import Rule
from hexwright.engine.language.effects.modifiers import QUANTITIES
from hexwright.engine.language.effects.moments import TRIGGER_POINTS
from hexwright.engine.language.effects.owners import Holder
from hexwright.engine.language.formulas import places
from hexwright.engine.language.formulas.compiler import Clause, Compiler
from hexwright.engine.language.formulas.values import NO_UNIT, Scope
from hexwright.schema.model.effects import Modifier, Trigger
from hexwright.schema.model.squads import OperationUse

if TYPE_CHECKING:
    from hexwright.schema.model.rules import Rules

SQUAD_OWNERS = ("figures", "traits", "operations", "strategy")


class Owned:
    """One rule, with the units that it holds for."""

    def __init__(self, holder: Holder, rule: Modifier | Trigger, is_shorthand: bool) -> None:
        self.holder, self.role, self._is_modifier = holder, rule.role, isinstance(rule, Modifier)
        self._goes_by_zone = not is_shorthand
        if isinstance(rule, Modifier):
            names = ("side", *QUANTITIES[rule.changes].names)
        else:
            names = (*TRIGGER_POINTS[rule.when].names, *["side"] * bool(rule.side))
        has = {"unit": "unit" in names, "target": "target" in names or "attacker" in names}
        wanted = {"either": ("unit", "target"), "target": ("target",)}.get(rule.role, ("unit",))
        self.slots = [slot for slot in wanted if has[slot]]
        self.missing = "" if self.slots else wanted[0]
        """The unit that the moment lacks. Each of the owners is put in its place."""
        self._has_side = "side" in names

    def _uses(self, scope: Scope, side: int) -> list[OperationUse]:
        return [use for use in scope.game.setup.sides[side].hq.operations if use.card == self.holder.id]

    def count(self, scope: Scope, piece: Piece) -> int:
        """How many times over a unit has the owner."""
        (table, name, *_), game = self.holder, scope.game
        if piece.number < 0:
            return 0
        if table == "figures":
            return squads(game).state(piece).figures.count(name)
        if table == "operations":
            worn, place = ("", piece.troops.badge, *piece.troops.squad.tokens), scope.place_of(piece)
            return any(
                use.bearer in worn
                and (
                    not (use.zone and self._goes_by_zone)
                    or places.inside(place, places.zone(scope, use.zone))
                )
                for use in self._uses(scope, piece.side)
            )
        # A number may be asked for under orders that the unit has yet to be given.
        orders = scope.orders if self._is_modifier and piece is scope.unit else piece.orders
        card = orders.card if orders else ""
        return card == name if table == "strategy" else name in squads(game).traits(piece, card)

    def _involved(self, scope: Scope) -> int:
        return max([self.count(scope, getattr(scope, slot)) for slot in self.slots])

    def _cases(self, scope: Scope) -> Iterator[Scope]:
        if not self.missing:
            yield from [scope] * self._involved(scope)
            return
        for side in (0, 1):
            if self._has_side and self.role != "either" and side != scope.side ^ (self.role == "target"):
                continue
            sided = scope if self._has_side else replace(scope, side=side)
            owners = [piece for piece in scope.game.army[side] if self.count(scope, piece)]
            if self.holder.table == "operations" and any(
                not (u.bearer or u.zone) for u in self._uses(scope, side)
            ):
                owners = [NO_UNIT]  # It serves the side as a whole.
            for piece in owners:
                if self.missing == "unit":
                    yield replace(sided, unit=piece, place=-1)
                else:
                    yield replace(sided, target=piece, target_place=-1)

    def _is_fixed(self, rules: "Rules") -> bool:
        """Whether a unit's type, badges and side settle if it has the owner."""
        if self.holder.table == "operations":
            return not self._goes_by_zone
        given = [name for figure in rules.figures.values() for name in figure.traits]
        given += [name for card in rules.strategy.values() for name in card.abilities.traits]
        for name in given:
            given += [each for each in getattr(rules.traits.get(name), "traits", ()) if each not in given]
        return self.holder.table == "traits" and self.holder.id not in given

    def bound(self, compile_unowned: Callable[[Compiler], Rule], compiler: Compiler, rules: "Rules") -> Rule:
        rule = compile_unowned(
            compiler.with_names("side", "enemy", self.missing) if self.missing else compiler
        )
        rule.holder, outer = self.holder, rule.binding.cases
        if not self.missing:
            reads = frozenset(self.slots if self._is_fixed(rules) else ["any"])
            rule.clauses = [Clause(self._involved, reads), *rule.clauses]
        if self.missing or (self._is_modifier and self.holder.table == "figures"):
            rule.binding = rule.binding._replace(
                cases=lambda s: (
                    case for each in (outer(s) if outer else (s,)) for case in self._cases(each)
                ),
                fills=bool(self.missing),
            )
        return rule
