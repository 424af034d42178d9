"""The verbs for squads, strategy cards and command points."""

from collections.abc import Callable

from hexwright.engine.board.grid import OFF, members
from hexwright.engine.core.actions import Event
from hexwright.engine.core.pieces import Orders, Piece
from hexwright.engine.core.squad_roles import points, squads
from hexwright.engine.language.effects.orders import Ordering
from hexwright.engine.language.effects.picks import Picking
from hexwright.engine.language.effects.runaway import count_firing
from hexwright.engine.language.effects.running import Instruction
from hexwright.engine.language.effects.sites import Site
from hexwright.engine.language.effects.verbs import for_side
from hexwright.engine.language.formulas.dice import MOST_DICE
from hexwright.engine.language.formulas.squads import moves
from hexwright.engine.language.formulas.values import HEX, HEXES, UNIT, Getter, Scope
from hexwright.schema.base.limits import MAX_UNITS
from hexwright.schema.model.scenario import troops_of
from hexwright.schema.model.scripts import GROUP_ORDERS
from hexwright.schema.model.squads import Barrage

STRATEGY = "strategy-card"
"""The moment of a strategy card's script, and the name under which its scope keeps the card and its deck."""
_GOAL = ".goal"


class SquadOrdering(Ordering):
    """Orders that fresh friends may support, or that carry the rules of a strategy card."""

    def orders(self, scope: Scope) -> Orders:
        terms = self.effect.terms
        card = scope.orders.card if STRATEGY in scope.values and not terms.plain else ""
        return super().orders(scope)._replace(supported=terms.supported, card=card)


def _order(site: Site) -> Instruction:
    return (SquadOrdering if site.effect.terms.supported or site.compiler.moment == STRATEGY else Ordering)(
        site
    )


def _on(unit_of: Getter, act: Callable[[Scope, Piece], object]) -> Instruction:
    def instruction(scope: Scope) -> None:
        if (piece := unit_of(scope)).hex != OFF:
            act(scope, piece)

    return instruction


def _fatigue(site: Site) -> Instruction:
    def fatigue(scope: Scope, piece: Piece) -> None:
        if piece.stance != "fatigued" and not site.effect.quiet:
            scope.game.emit(Event("note", text=f"{_seen(scope, piece)} is fatigued."))
        piece.stance, piece.may_move, piece.battles = "fatigued", False, 0

    return _on(site.value("fatigue", UNIT), fatigue)


def _seen(scope: Scope, piece: Piece) -> str:
    where = scope.game.grid.label(piece.hex)
    return f"A concealed unit at {where}" if piece.hidden else scope.game.unit_label(piece)


def _refresh(scope: Scope, piece: Piece) -> None:
    if piece.stance != "fresh":
        scope.game.combat.refresh(scope.game, piece)


def _prepare(scope: Scope, piece: Piece) -> None:
    if piece.stance != "op-fire" and scope.game.combat.can_watch(scope.game, piece):
        piece.stance = "op-fire"
        scope.game.emit(Event("watching", piece.side, piece.number, hex=piece.hex))


def _suppress(site: Site) -> Instruction:
    hits = site.number()
    return _on(site.unit(), lambda s, piece: squads(s.game).suppress(s.game, piece, hits(s)))


def _rally(site: Site) -> Instruction:
    steps = site.number()
    return _on(site.unit(), lambda s, piece: squads(s.game).rally(s.game, piece, steps(s)))


def _advance(site: Site) -> Instruction:
    unit_of, hexes = site.unit(), site.value("advance", HEXES)

    def set_off(scope: Scope, piece: Piece) -> None:
        count_firing(scope.game, site.rule)
        scope.place = -1 if piece is scope.unit else scope.place
        squads(scope.game).advance(scope.game, piece, scope.values[_GOAL])

    picking = Picking(
        site, "hex", _GOAL, lambda s: members(hexes(s) & moves(s, unit_of(s))), lambda s: unit_of(s).side
    )
    if not site.effect.text:
        picking.question = lambda s: f"{site.rule}: pick where {s.game.unit_label(unit_of(s))} goes."
    picking.mover = unit_of
    return lambda scope: lambda rest: picking(scope)((_on(unit_of, set_off), *rest))


def _shoot(site: Site) -> Instruction:
    dice, needs, by = site.number(), site.number("needs", "0"), site.optional("by", UNIT)

    def shoot(scope: Scope, piece: Piece) -> None:
        count_firing(scope.game, site.rule)
        count, least = min(MOST_DICE, dice(scope)), max(1, needs(scope)) if site.effect.needs else 0
        firer = by(scope).number if by else -1
        squads(scope.game).shoot(scope.game, piece, count, least, firer, site.effect.suppressive)

    return _on(site.unit(), shoot)


def _shell(site: Site) -> Instruction:
    own = next((name for name in ("hex", "here", "unit") if site.knows(name)), "")
    effect, dice, at = site.effect, site.number(), site.value("at", HEX, own)

    def shell(scope: Scope, side: int) -> None:
        barrage = Barrage(
            drift=effect.drift or "none",
            radius=effect.around,
            dice=max(0, min(MOST_DICE, dice(scope))),
            suppressive=effect.suppressive,
            lays=effect.lays,
        )
        if (place := at(scope)) != OFF:
            count_firing(scope.game, site.rule)
            scope.game.combat.shell(scope.game, side, place, barrage)

    return for_side(site, shell, needed=False)


def _reinforce(site: Site) -> Instruction:
    units = [troops_of(each) for each in site.effect.reinforce]

    def reinforce(scope: Scope, side: int) -> None:
        if len(scope.game.pieces) + len(units) <= MAX_UNITS:
            points(scope.game).reinforce(scope.game, side, units)

    return for_side(site, reinforce)


def _keep_card(site: Site) -> Instruction:
    if site.compiler.moment != STRATEGY:
        site.fault("“keep_card” works only in a strategy card.", "keep_card")
    return lambda s: points(s.game).keep_card(s.game, s.side, *s.values[STRATEGY])


def _order_groups(site: Site) -> Instruction:
    count, within, orders = site.number(), site.number("within", "9999"), site.effect.only or GROUP_ORDERS
    return for_side(
        site, lambda s, side: points(s.game).order_groups(s.game, side, min(99, count(s)), orders, within(s))
    )


def _mislead(site: Site) -> Instruction:
    return for_side(site, lambda s, side: points(s.game).mislead(s.game, side, site.text_of("mislead")))


VERBS: dict[str, Callable[[Site], Instruction]] = {
    "order": _order,
    "fatigue": _fatigue,
    "refresh": lambda site: _on(site.value("refresh", UNIT), _refresh),
    "prepare": lambda site: _on(site.value("prepare", UNIT), _prepare),
    "suppress": _suppress,
    "rally": _rally,
    "advance": _advance,
    "shoot": _shoot,
    "shell": _shell,
    "reinforce": _reinforce,
    "keep_card": _keep_card,
    "order_groups": _order_groups,
    "mislead": _mislead,
}
