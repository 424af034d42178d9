"""The verbs that fall on a unit."""

from collections.abc import Callable
from dataclasses import replace

from hexwright.engine.base.chance import D6
from hexwright.engine.board.grid import OFF, members
from hexwright.engine.core import attacks
from hexwright.engine.core.actions import Event
from hexwright.engine.core.pieces import Piece
from hexwright.engine.language.effects import before_orders
from hexwright.engine.language.effects.marking import MARKER
from hexwright.engine.language.effects.orders import terms_of
from hexwright.engine.language.effects.picks import Picking
from hexwright.engine.language.effects.runaway import count_firing
from hexwright.engine.language.effects.running import Instruction, Rest
from hexwright.engine.language.effects.sites import Site
from hexwright.engine.language.formulas.dice import MOST_DICE
from hexwright.engine.language.formulas.values import DICE, HEXES, UNIT, Getter, Scope
from hexwright.schema.base.limits import MAX_UNITS
from hexwright.schema.catalog.rulebook import unit_type_of
from hexwright.schema.model.scenario import recruit_of

_GOAL = ".goal"


def _on_unit(site: Site, act: Callable[[Scope, Piece], object], unit_of: Getter | None = None) -> Instruction:
    get = unit_of or site.unit()

    def instruction(scope: Scope) -> None:
        if (piece := get(scope)).hex != OFF:
            act(scope, piece)

    return instruction


def _with_amount(site: Site, act: Callable[[Scope, Piece, int], object]) -> Instruction:
    unit_of, amount = site.unit(), site.number()

    def instruction(scope: Scope) -> None:
        piece, count = unit_of(scope), amount(scope)
        if piece.hex != OFF and count > 0:
            act(scope, piece, count)

    return instruction


def _damage(site: Site) -> Instruction:
    if site.compiler.kind_as_value(site.effect.damage) == DICE:
        dice, wild = site.value("damage", DICE), site.effect.wild

        def hit(scope: Scope, piece: Piece) -> None:
            sure = next(iter(piece.kind.hit_by), D6[-1])
            scope.game.combat.hit(
                scope.game, piece, tuple(sure if face in wild else face for face in dice(scope))
            )

        return _on_unit(site, hit)
    if site.effect.wild:
        site.fault("only dice have faces that can hit as well. Give it dice in place of a number.", "wild")
    return _with_amount(site, lambda s, piece, count: s.game.combat.damage(s.game, piece, count))


def _strike(site: Site) -> Instruction:
    def strike(scope: Scope, piece: Piece, dice: int) -> None:
        # A marker's dice are those of the side that put it down, whoever stands there.
        marker = scope.values.get(MARKER)
        side = marker.side if marker and marker.hex != OFF else 1 - piece.side
        scope.game.combat.strike(scope.game, side, piece, min(MOST_DICE, dice), site.effect.wild)

    return _with_amount(site, strike)


def _give_badge(site: Site) -> Instruction:
    def give(scope: Scope, piece: Piece) -> None:
        game, badge = scope.game, site.effect.give_badge
        if piece.troops.badge != badge:
            piece.troops, game.in_force = replace(piece.troops, badge=badge), None
            piece.kind = unit_type_of(game.setup.rules, piece.troops)
            piece.full = min(piece.full, piece.troops.figures or piece.kind.figures)
            piece.figures = min(piece.figures, piece.full)
            game.emit(Event("badged", piece.side, piece.number, text=game.setup.rules.badges[badge].name))

    return _on_unit(site, give)


def _spend(site: Site) -> Instruction:
    def spend(_scope: Scope, piece: Piece) -> None:
        piece.may_move &= site.effect.spend == "battle"
        piece.battles *= site.effect.spend == "move"

    return _on_unit(site, spend)


def _withdraw(site: Site) -> Instruction:
    def withdraw(scope: Scope, piece: Piece) -> None:
        scope.game.emit(Event("withdrawn", piece.side, piece.number, hex=piece.hex))
        scope.game.remove(piece, "lost")

    return _on_unit(site, withdraw, site.value("withdraw", UNIT))


def _relocate(scope: Scope, piece: Piece, place: int) -> None:
    game = scope.game
    if piece.hex != OFF and game.combat.room_for(game, piece) >> place & 1:
        count_firing(game, scope.rule)
        scope.place = -1 if piece is scope.unit else scope.place
        scope.target_place = -1 if piece is scope.target else scope.target_place
        piece.moved |= piece.orders is not None
        game.combat.relocate(game, piece, place)


def _going(picking: Picking, arrive: Instruction) -> Instruction:
    def instruction(scope: Scope) -> Rest:
        return lambda rest: picking(scope)((arrive, *rest))

    return instruction


def _move_to(site: Site) -> Instruction:
    unit_of, hexes = site.unit(), site.value("move_to", HEXES)
    text = site.words("text") if site.effect.text else None

    def options(scope: Scope) -> tuple[int, ...]:
        piece = unit_of(scope)
        return (
            () if piece.hex == OFF else members(hexes(scope) & scope.game.combat.room_for(scope.game, piece))
        )

    picking = Picking(
        site, "hex", _GOAL, options, site.side() if site.effect.side else lambda s: unit_of(s).side
    )
    picking.question = text or (lambda s: f"{site.rule}: pick where {s.game.unit_label(unit_of(s))} goes.")
    picking.mover = unit_of
    return _going(picking, lambda s: _relocate(s, unit_of(s), s.values[_GOAL]))


def _attach(site: Site) -> Instruction:
    joiner = site.value("attach", UNIT)
    return _on_unit(site, lambda scope, host: _relocate(scope, joiner(scope), host.hex))


def _recruit(site: Site) -> Instruction:
    side_of, hexes, troops = site.side(), site.hexes(), recruit_of(site.effect)
    is_ordered = site.compiler.moment == before_orders.MOMENT

    def options(scope: Scope) -> tuple[int, ...]:
        game, side = scope.game, side_of(scope)
        if side not in (0, 1) or len(game.pieces) >= MAX_UNITS:
            return ()
        model = game.setup.piece_of(-1, troops, side)
        game.combat.muster([model])
        free = hexes(scope) & game.combat.room_for(game, model)
        return before_orders.with_an_order(game, side, troops, free) if is_ordered else members(free)

    def arrive(scope: Scope) -> None:
        piece = scope.game.recruit(side_of(scope), [troops])[0]
        scope.game.put(piece, scope.values[_GOAL], "arrive")
        if name:
            scope.name(name, piece)
        if is_ordered:
            before_orders.give_order(scope.game, piece)

    picking = Picking(site, "hex", _GOAL, options, side_of)
    picking.question = site.words("text", f"{site.rule}: pick where the new unit arrives.")
    # With `for_each`, the name is that of each unit or hex.
    name = site.name(UNIT) if site.effect.name and not site.effect.each else ""
    return _going(picking, arrive)


def _attack(site: Site) -> Instruction:
    victim = site.value("attack", UNIT)
    by, terms = site.value("by", UNIT, "unit" * ("unit" in site.compiler.names)), terms_of(site)

    def attack(scope: Scope, piece: Piece) -> None:
        game, target = scope.game, victim(scope)
        if target.hex == OFF or target.side == piece.side:
            return
        last = next(iter(attacks.under_way(game)[-1:]), None)
        pair = (last.unit, last.target) if last else (scope.unit.number, scope.target.number)
        is_reply = pair == (target.number, piece.number)
        if is_reply and last and (last.answered or last.orders.attack == "reply"):
            return
        orders = terms(scope)._replace(attack="reply" if is_reply else "extra")
        if any(unit is target for unit, _ in game.combat.targets(game, piece, piece.hex, orders)):
            count_firing(game, site.rule)
            attacks.update(game, **{"answered": True} if is_reply else {})
            attacks.make(game, piece, target, orders, declared=not site.effect.surprise)

    return _on_unit(site, attack, by)


VERBS: dict[str, Callable[[Site], Instruction]] = {
    "damage": _damage,
    "strike": _strike,
    "heal": lambda site: _with_amount(site, lambda s, piece, n: s.game.combat.restore(s.game, piece, n)),
    "retreat": lambda site: _with_amount(
        site, lambda s, p, n: s.game.combat.push_back(s.game, p, min(60, n))
    ),
    "give_badge": _give_badge,
    "spend": _spend,
    "withdraw": _withdraw,
    "move_to": _move_to,
    "attach": _attach,
    "recruit": _recruit,
    "attack": _attack,
}
