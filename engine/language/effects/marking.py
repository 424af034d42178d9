"""The verbs for counters and markers."""

from collections.abc import Callable, Sequence
from itertools import islice

from hexwright.engine.board.grid import OFF, members
from hexwright.engine.core import attacks
from hexwright.engine.core.game import Game
from hexwright.engine.core.markers import MOST_MARKERS, Placed, placed
from hexwright.engine.language.effects.running import Instruction
from hexwright.engine.language.effects.sites import Site
from hexwright.engine.language.effects.verbs import for_side
from hexwright.engine.language.formulas.values import NUMBER, UNIT, Getter, Scope
from hexwright.schema.base.problems import quoted

MARKER = ".marker"
"""The name under which a scope keeps the marker whose rule it is."""


def _has_area(site: Site) -> bool:
    return bool(site.effect.at or site.effect.around or site.effect.where or site.effect.empty)


def _owners(site: Site, per: str) -> Callable[[Scope, int], Sequence[int]]:
    """The numbers of the units, hexes or sides that it falls on."""
    if per == "hex":
        hexes = site.hexes()
        return lambda scope, _: members(hexes(scope))
    if per == "unit" and _has_area(site):
        area = site.hexes()
        return lambda s, _: [piece.number for at in members(area(s)) for piece in s.game.at.get(at, ())]
    if per == "unit":
        unit = site.unit()
        return lambda scope, _: [number] if (number := unit(scope).number) >= 0 else []
    if _has_area(site):
        site.fault(f"{quoted(site.text_of(site.verb))} is not kept for each hex or unit, so it has no place.")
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


def put_down(
    game: Game, kind: str, side: int, owner: int = 0, placer: int = -1, *, quiet: bool = False
) -> None:
    per = game.setup.markers.kinds[kind].per
    unit, place = owner if per == "unit" else -1, owner if per == "hex" else OFF
    game.setup.markers.put(
        game, Placed(kind, side, unit, place, placer, game.turns, len(attacks.under_way(game))), quiet=quiet
    )


def _per(site: Site) -> str:
    marker = site.scripts.rules.markers.get(site.text_of(site.verb))
    return marker.per if marker else "game"


def _by(site: Site) -> tuple[Getter | None, Callable[[Scope], int] | None]:
    """`by` is either the unit that puts a marker down, or a number of markers."""
    if site.compiler.kind_of(site.effect.by) == NUMBER:
        count = site.number("by")
        return None, lambda scope: max(0, min(MOST_MARKERS, count(scope)))
    return site.optional("by", UNIT), None


def _mark(site: Site) -> Instruction:
    owners, (placer, count) = _owners(site, _per(site)), _by(site)

    def mark(scope: Scope, side: int) -> None:
        by, times = placer(scope) if placer else scope.unit, count(scope) if count else 1
        every = (owner for owner in owners(scope, side) for _ in range(times))
        for owner in islice(every, max(1, MOST_MARKERS - len(placed(scope.game)))):
            put_down(scope.game, site.effect.mark, side, owner, by.number)

    return for_side(site, mark, needed=_per(site) == "side")


def _handling(site: Site) -> Instruction:
    """With nothing to say which, it is the marker whose rule this is, or else those where the rule is."""
    effect, kind, per = site.effect, site.text_of(site.verb), _per(site)
    (placer, count), is_placed = _by(site), _has_area(site) or bool(effect.unit)
    is_own = site.knows("placer") and not (is_placed or effect.by or effect.side)
    has_place = any(map(site.knows, ("unit", "other", "hex", "here")))
    is_anywhere = (
        not is_placed and per != "side" and bool(per == "game" or placer or effect.side or not has_place)
    )
    owners = None if is_anywhere else _owners(site, per)

    def handle(scope: Scope, side: int) -> None:
        game, own = scope.game, scope.values.get(MARKER)
        where = owners(scope, side) if owners and per != "game" else None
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
        for marker in found[: count(scope) if count else None]:
            (game.setup.markers.take if site.verb == "unmark" else game.setup.markers.reveal)(game, marker)

    return for_side(site, handle, needed=per == "side")


VERBS: dict[str, Callable[[Site], Instruction]] = {
    "change": _count,
    "set": _count,
    "mark": _mark,
    "unmark": _handling,
    "reveal": _handling,
}
