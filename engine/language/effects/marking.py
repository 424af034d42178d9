"""The verbs for counters and markers."""

from collections.abc import Callable, Sequence

from hexwright.engine.board.grid import OFF, members
from hexwright.engine.core import attacks
from hexwright.engine.core.game import Game
from hexwright.engine.core.markers import Placed, placed
from hexwright.engine.language.effects.running import Instruction
from hexwright.engine.language.effects.sites import Site
from hexwright.engine.language.effects.verbs import for_side
from hexwright.engine.language.formulas.values import UNIT, Scope

MARKER = ".marker"
"""The name under which a scope keeps the marker whose rule it is."""


def _owners(site: Site, per: str) -> Callable[[Scope, int], Sequence[int]]:
    """The numbers of the units, hexes or sides that it falls on."""
    if per == "hex":
        hexes = site.hexes()
        return lambda scope, _: members(hexes(scope))
    if per == "unit" and site.effect.at:
        area = site.hexes()
        return lambda s, _: [piece.number for at in members(area(s)) for piece in s.game.at.get(at, ())]
    if per == "unit":
        unit = site.unit()
        return lambda scope, _: [number] if (number := unit(scope).number) >= 0 else []
    return lambda _, side: [side if per == "side" else 0]


def _count(site: Site) -> Instruction:
    name, adds = site.text_of(site.verb), site.verb == "change"
    per = counter.per if (counter := site.scripts.rules.counters.get(name)) else "game"
    if not (adds or site.effect.to):
        site.fault("“set” needs “to”, the counter's new value.")
    owners, amount = _owners(site, per), site.number("by", "1") if adds else site.number("to", "0")

    def count(scope: Scope, side: int) -> None:
        game, counters, value = scope.game, scope.game.setup.counters, amount(scope)
        for owner in owners(scope, side):
            counters.put(game, name, owner, value + adds * counters.get(game, name, owner))

    return for_side(site, count, needed=per == "side")


def put_down(game: Game, kind: str, side: int, owner: int = 0, placer: int = -1) -> None:
    per = game.setup.markers.kinds[kind].per
    unit, place = owner if per == "unit" else -1, owner if per == "hex" else OFF
    game.setup.markers.put(
        game, Placed(kind, side, unit, place, placer, game.turns, len(attacks.under_way(game)))
    )


def _per(site: Site) -> str:
    marker = site.scripts.rules.markers.get(site.text_of(site.verb))
    return marker.per if marker else "game"


def _mark(site: Site) -> Instruction:
    owners = _owners(site, _per(site))
    placer = site.optional("by", UNIT) or (lambda scope: scope.unit)

    def mark(scope: Scope, side: int) -> None:
        for owner in owners(scope, side):
            put_down(scope.game, site.effect.mark, side, owner, placer(scope).number)

    return for_side(site, mark, needed=_per(site) == "side")


def _handling(site: Site) -> Instruction:
    """With nothing to say which, it is the marker whose rule this is, or else those where the rule is."""
    effect, kind, per = site.effect, site.text_of(site.verb), _per(site)
    is_own = "placer" in site.compiler.names and not (effect.at or effect.unit or effect.by or effect.side)
    placer, is_placed = site.optional("by", UNIT), bool(effect.at or effect.unit)
    has_place = not {"unit", "other", "hex", "here"}.isdisjoint(site.compiler.names)
    is_anywhere = per == "game" or (
        per != "side" and not is_placed and bool(placer or effect.side or not has_place)
    )
    owners = None if is_anywhere else _owners(site, per)

    def handle(scope: Scope, side: int) -> None:
        game, own = scope.game, scope.values.get(MARKER)
        where = owners(scope, side) if owners else None
        found = [
            marker
            for marker in placed(game)
            if marker.kind == kind
            and (where is None or getattr(marker, per) in where)
            and (placer is None or marker.placer == placer(scope).number)
            and (not effect.side or marker.side == side)
        ]
        if is_own and own and own.kind == kind:
            found = [marker for marker in placed(game) if marker[:6] == own[:6]][:1]
        for marker in found:
            (game.setup.markers.take if site.verb == "unmark" else game.setup.markers.reveal)(game, marker)

    return for_side(site, handle, needed=per == "side")


VERBS: dict[str, Callable[[Site], Instruction]] = {
    "change": _count,
    "set": _count,
    "mark": _mark,
    "unmark": _handling,
    "reveal": _handling,
}
