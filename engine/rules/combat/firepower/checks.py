"""Do a scenario's squads, stacks and tokens make sense?"""

from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING

from hexwright.engine.base.words import counted, listed
from hexwright.engine.board.grid import OFF
from hexwright.engine.core.pieces import Piece
from hexwright.engine.rules.combat.firepower import tokens
from hexwright.engine.rules.combat.firepower.profiles import NO_UNIT
from hexwright.schema.base.data import KeyPath
from hexwright.schema.base.hexes import Hex
from hexwright.schema.base.problems import Fix, Problem, quoted, suggestion
from hexwright.schema.model.scenario import troops_of

if TYPE_CHECKING:
    from hexwright.engine.rules.combat.firepower.model import Firepower


def problems(model: "Firepower") -> Iterator[Problem]:
    yield from _rules(model)
    setup, vehicles = model.setup, Counter[int]()
    for piece, path in _located(model):
        place = setup.grid.hexes.get(piece.hex)
        yield from _unit(model, piece, path, place)
        if place and piece.condition.profile.vehicle:
            vehicles[piece.hex] += 1
            if vehicles[piece.hex] > (most := model.settings.vehicle_stacking):
                message = (
                    f"{piece.name} at {place.label} is one too many: a hex holds {counted(most, 'vehicle')}."
                )
                yield Problem(
                    "error", "stacked", message, (*path, "at"), place, fix=Fix("Remove the unit", path)
                )
    yield from _groups(model)
    yield from _tokens(model)


def _located(model: "Firepower") -> Iterator[tuple[Piece, KeyPath]]:
    """Each unit, with where the file has it."""
    setup, scenario = model.setup, model.setup.scenario
    placed = [
        n for n, u in enumerate(scenario.units) if u.side in setup.side_numbers and scenario.on_map(u.at)
    ]
    for piece, number in zip(setup.pieces, placed, strict=False):
        yield piece, ("units", number)
    groups = {id(group): number for number, group in enumerate(scenario.reinforcements)}
    for column in setup.arrivals.columns:
        for number, unit in enumerate(column.pieces):
            yield setup.pieces[unit], ("reinforcements", groups[id(column.group)], "units", number)


def _rules(model: "Firepower") -> Iterator[Problem]:
    setup, numbers, path = model.setup, model.settings, ("rules", "combat", "with")
    if numbers.replacement not in setup.rules.figures:
        hint = suggestion(numbers.replacement, setup.rules.figures)
        message = f"There is no figure called {quoted(numbers.replacement)} to replace losses with. {hint}"
        yield Problem("error", "unknown-name", message, (*path, "replacement"))
    elif setup.rules.figures[numbers.replacement].slots != 1:
        message = "The figure that replaces losses must fill one slot."
        yield Problem("error", "bad-value", message, (*path, "replacement"))
    if len(numbers.hit_steps) != 3 or list(numbers.hit_steps) != sorted(numbers.hit_steps):
        message = "“hit_steps” must be three rising numbers, such as [1, 3, 4]."
        yield Problem("error", "bad-value", message, (*path, "hit_steps"))
    for name, order in setup.rules.cards.items() if setup.command.uses_cards else ():
        if order.count and order.effect in ("heal", "roll-orders") and not setup.rules.die:
            message = f"{order.name} rolls battle dice, and these rules have no “die”."
            yield Problem("error", "no-die", message, ("rules", "cards", name))
        elif order.count and (order.move_after or order.ignores_terrain):
            message = f"{order.name}: squads neither ignore terrain nor move again after firing."
            yield Problem("warning", "not-enforced", message, ("rules", "cards", name))
    for name, card in setup.rules.strategy.items():
        pieces = [setup.piece_of(n, troops_of(each), 0) for n, each in enumerate(card.brings)]
        model.muster(pieces)
        for number, piece in enumerate(pieces):
            place = ("rules", "strategy", name, "brings", number)
            yield from _make_up(model, piece, f"{piece.name} of {card.name}", place, None)


def _unit(model: "Firepower", piece: Piece, path: KeyPath, place: Hex | None) -> Iterator[Problem]:
    name, squad = f"{piece.name}{f' at {place.label}' if place else ''}", piece.troops.squad
    yield from _make_up(model, piece, name, path, place)
    if squad.aboard and piece.condition.carrier == NO_UNIT:
        where = "in its hex" if place else "before it in its group"
        message = f"{name} is to ride, but there is no transport with room {where}."
        fix = Fix("Have it walk", (*path, "squad", "aboard"))
        yield Problem("error", "no-transport", message, (*path, "squad", "aboard"), place, fix=fix)
    if place and squad.fortification not in ("", piece.condition.fortification):
        message = f"{name} is to start in a fortification, but no such one is free for it there."
        yield Problem("warning", "no-fortification", message, (*path, "squad", "fortification"), place)


def _make_up(
    model: "Firepower", piece: Piece, name: str, path: KeyPath, place: Hex | None
) -> Iterator[Problem]:
    profile, rules = piece.condition.profile, model.setup.rules
    if piece.troops.type not in rules.units:
        return
    if piece.kind.stats is None:
        message = f"{name} cannot fight with squad firepower: its type has no “stats”."
        yield Problem("error", "no-stats", message, (*path, "type"), place)
    elif profile.vehicle and piece.troops.squad.figures:
        fix = Fix("Remove them", (*path, "squad", "figures"))
        message = f"{name} is a vehicle, so its figures do nothing."
        yield Problem("warning", "odd-figures", message, fix.path, place, fix=fix)
    elif not profile.vehicle and not profile.figures:
        yield Problem("error", "empty-squad", f"{name} has no figures.", (*path, "squad", "figures"), place)
    elif profile.slots > piece.kind.figures:
        message = (
            f"{name} is over-full: its figures fill {profile.slots} slots, and it has {piece.kind.figures}."
        )
        yield Problem("error", "over-full", message, (*path, "squad", "figures"), place)
    special = [b for b in profile.make.badges if b in rules.badges and model.profiles.gives(b).specialization]
    names = listed(rules.badges[badge].name for badge in special)
    at = (*path, "badge") if special and special[-1] == piece.troops.badge else (*path, "squad", "tokens")
    if special and profile.heavy_weapon:
        message = f"{name} has a heavy weapon, so it cannot have a specialization ({names})."
        yield Problem("error", "specialized-heavy-weapon", message, at, place, fix=Fix("Take it off", at))
    elif len(special) > 1:
        message = f"{name} has {len(special)} specializations ({names}). A squad may have one."
        yield Problem("error", "two-specializations", message, at, place, fix=Fix("Take its tokens off", at))


def _groups(model: "Firepower") -> Iterator[Problem]:
    """Groups that deploy in one zone must all fit in it, beside whoever is set up there."""
    setup, numbers = model.setup, model.settings
    standing = [p for p in setup.pieces if p.hex != OFF and p.condition.carrier == NO_UNIT]
    sharing: dict[tuple[int, int], list[Piece]] = {}
    for column in setup.arrivals.columns:
        group = column.group
        path = ("reinforcements", setup.scenario.reinforcements.index(group), "zone")
        if not group.zone and group.arrives != "paradrop":
            message = (
                f"The group {quoted(group.title)} has no entry zone, so it arrives along its side's edge."
            )
            yield Problem("warning", "no-entry", message, path)
        if group.arrives != "deploy" or not column.entry:
            continue
        own = [setup.pieces[n] for n in column.pieces if setup.pieces[n].condition.carrier == NO_UNIT]
        there = [p for p in standing if column.entry >> p.hex & 1]
        crowd = sharing.setdefault((column.side, column.entry), there)
        crowd += own
        if len(own) > column.entry.bit_count() * numbers.stacking:
            continue  # The general check has said so.
        vehicles = [piece for piece in crowd if piece.condition.profile.vehicle]
        limits = (crowd, "unit", numbers.stacking), (vehicles, "vehicle", numbers.vehicle_stacking)
        for units, noun, most in limits:
            passable = 0
            for piece in units:
                passable |= setup.ground.passability[piece.kind.unit_class].passable
            if 0 < (room := (column.entry & passable).bit_count() * most) < len(units):
                message = (
                    f"The zone of {quoted(group.title)} must take {counted(len(units), noun)} and has room for "
                    f"{room}. The rest will wait."
                )
                yield Problem("warning", "zone-too-small", message, path, setup.grid.places(column.entry)[0])
                break


def _tokens(model: "Firepower") -> Iterator[Problem]:
    setup = model.setup
    deployed = {
        n for column in setup.arrivals.columns if column.group.arrives == "deploy" for n in column.pieces
    }
    present = [piece for piece in setup.pieces if piece.hex != OFF or piece.number in deployed]
    for number, token in enumerate(setup.scenario.tokens):
        badge, side = setup.rules.badges.get(token.badge), setup.side_numbers.get(token.side)
        if badge is None or side is None:
            continue
        if any(piece.side == side and token.badge in model.tags(piece) for piece in setup.pieces):
            continue
        if all(tokens.unfit(setup, model.profiles, token, piece) for piece in present):
            message = f"No {setup.sides[side].title} unit on the map at the start can be given {badge.name}."
            fix = Fix("Remove the token", ("tokens", number))
            yield Problem(
                "error" if token.deck else "warning", "no-bearer", message, ("tokens", number), fix=fix
            )
