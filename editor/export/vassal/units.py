"""Units as VASSAL pieces: a picture for each strength, the states of squad battles, and a mask."""

from dataclasses import replace

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from hexwright.editor.art import counters, squads
from hexwright.editor.art.sprites import Stack
from hexwright.editor.export.publish.knowledge import MARKER
from hexwright.editor.export.vassal import commands, traits
from hexwright.editor.export.vassal.commands import Command
from hexwright.editor.export.vassal.images import square
from hexwright.editor.export.vassal.pieces import NAMED, Pieces, piece_of
from hexwright.editor.export.vassal.traits import Piece, Trait
from hexwright.schema.base.hexes import Hex
from hexwright.schema.catalog.rulebook import unit_type_of
from hexwright.schema.model.scenario import Troops, Unit
from hexwright.schema.model.squads import Fielding, slots_filled

_COUNTER = square(35)
_LEADER_AT, _LEADER_SCALE = QPointF(-27, -28), 0.62
_WORTH = {"plain": 0, "elite": 1, "officer": 3}
"""By a figure's shape. A heavy weapon is 2."""


def _paint_state(painter: QPainter, detail: squads.Detail, shape: str) -> None:
    squads.paint_state(painter, detail, counters.plate(shape))


class Units:
    def __init__(self, pieces: Pieces) -> None:
        self._pieces, self._subject, self._rules = pieces, pieces.subject, pieces.subject.rules

    def is_concealed(self, troops: Troops, side_id: str) -> bool:
        side, game = self._subject.setup.side_numbers.get(side_id), self._pieces.game
        return side is not None and (troops.squad.concealed or game.recruit(side, [troops])[0].hidden)

    def piece(self, troops: Troops, side_id: str, concealed: bool = False) -> Piece:
        pieces, kind = self._pieces, unit_type_of(self._rules, troops)
        counter = counters.counter_of(self._subject.scenario, self._rules, troops, side_id)
        # Whatever can change in play is a layer, and so is left off the counter.
        fresh = Fielding(
            figures=troops.squad.figures, tokens=troops.squad.tokens, division=troops.squad.division
        )
        strengths, start = self._strengths(replace(troops, squad=fresh))
        is_leader = kind.joins and not concealed
        aside = pieces.pixels(_LEADER_AT) if is_leader else (0, 0)
        drawings = tuple(self._drawing(each, side_id) for each in strengths)
        pictures, (x, y) = pieces.images.trimmed(
            "unit", pieces.zoom * (_LEADER_SCALE if is_leader else 1), drawings
        )
        losses = (
            (commands.GAIN, commands.LOSE) if pictures[1:] else (commands.NO_COMMAND, commands.NO_COMMAND)
        )
        levels = [(image, str(n) * bool(pictures[1:])) for n, image in enumerate(pictures, 1)]
        own = [traits.layer("Strength", levels, start, *losses, (x + aside[0], y + aside[1]))]
        reports = [traits.report(NAMED, *losses)] * bool(pictures[1:])
        if kind.stats:
            own[:0] = self._conditions(troops.squad, counter.shape, kind.stats.vehicle)
            reports.append(traits.report(NAMED, commands.SUPPRESS, commands.RECOVER))
        if concealed or pieces.game.combat.conceals:
            back = pieces.centred("concealed", self._drawing(MARKER, side_id))
            owner = self._subject.setup.side_numbers[side_id] if concealed else None
            own.insert(0, pieces.mask(back, self._subject.unit_name(MARKER), owner))
            reports.append(
                traits.report("$location$: $PlayerSide$ conceals or reveals a unit", commands.MASK)
            )
        if kind.stats:
            # These show on a concealed unit too, so the chat gives no name.
            own[:0] = self._stances(troops.squad, counter.shape)
            reports.append(traits.report("$location$: fatigued", commands.FATIGUE))
            reports.append(traits.report("$location$: in op-fire mode", commands.OP_FIRE))
        # The strength's picture covers the piece's own, unless the counter is drawn off the hex's centre.
        is_moved = is_leader or counters.spots_of([counter]) != counters.spots(1)
        weakest = self._drawing(replace(strengths[0], name=""), side_id)
        base = pieces.images.blank if is_moved else pieces.centred("unit", weakest)
        name = troops.name or self._subject.unit_name(troops)
        return piece_of(name, base, "Leaders" if is_leader else "Units", *own, reports=reports)._replace(
            shift=aside
        )

    def _drawing(self, troops: Troops, side_id: str) -> Stack:
        shared = {key: value for key, value in vars(troops).items() if key not in ("at", "side")}
        (stack,) = self._pieces.sheet.units([Unit(**shared, at=Hex(0, 0), side=side_id)]).values()
        return stack

    def _strengths(self, troops: Troops) -> tuple[list[Troops], int]:
        """A unit at each strength from 1 up, and which of these it starts as."""
        kind, known = unit_type_of(self._rules, troops), self._rules.figures
        if kind.stats is None:
            start = troops.figures or kind.figures
            return [replace(troops, figures=n + 1) for n in range(max(start, kind.figures))], start - 1
        if kind.stats.vehicle:
            return [troops], 0
        plain = getattr(self._pieces.game.combat.settings, "replacement", "")
        plain = plain if slots_filled((plain,), known) == 1 else ""
        usual = (*kind.stats.figures, *[plain] * (troops.figures or 0))[: troops.figures]
        figures = [*(troops.squad.figures or usual or [plain])]
        start = slots_filled(tuple(figures), known)
        steps = [(*figures, *[plain] * more) for more in range(max(0, kind.figures - start), 0, -1)]
        while figures:
            steps.append(tuple(figures))
            # The least valuable figure is lost first. A crew that is hit leaves plain figures.
            lost = min(
                figures[::-1], key=lambda name: _WORTH.get(squads.shape_of(self._rules, known.get(name)), 2)
            )
            figures.remove(lost)
            figures += [plain] * (slots_filled((lost,), known) - 1)
        return [replace(troops, squad=replace(troops.squad, figures=step)) for step in steps[::-1]], start - 1

    def _layer(
        self, name: str, shape: str, start: int, up: Command, down: Command, states: dict[str, squads.Detail]
    ) -> Trait:
        """Its first level shows nothing."""
        levels = [(self._pieces.images.blank, "")]
        for words, detail in states.items():
            levels.append((self._pieces.drawn("state", _COUNTER, _paint_state, detail, shape), words))
        return traits.layer(name, levels, int(start), up, down)

    def _stances(self, squad: Fielding, shape: str) -> list[Trait]:
        """One command ends both, so it is in the menu once."""
        fatigued = {"fatigued": squads.Detail(stance="fatigued")}
        waiting, unlisted = {"op fire": squads.Detail(stance="op-fire")}, commands.READY._replace(menu="")
        return [
            self._layer(
                "Fatigue", shape, squad.stance == "fatigued", commands.FATIGUE, commands.READY, fatigued
            ),
            self._layer("OpFire", shape, squad.stance == "op-fire", commands.OP_FIRE, unlisted, waiting),
        ]

    def _conditions(self, squad: Fielding, shape: str, is_vehicle: bool) -> list[Trait]:
        steps = [squads.Detail(armor=0 if is_vehicle else None, shaken=step) for step in (1, 2)]
        if is_vehicle:
            damage = {"light damage": steps[0], "heavy damage": steps[1]}
            return [self._layer("Damage", shape, squad.shaken, commands.DAMAGE, commands.RECOVER, damage)]
        shaken = {"pinned": steps[0], "disrupted": steps[1]}
        aboard, dug_in = {"aboard": squads.Detail(aboard=True)}, {"dug in": squads.Detail(dug_in=True)}
        return [
            self._layer("Suppression", shape, squad.shaken, commands.SUPPRESS, commands.RECOVER, shaken),
            self._layer("Transport", shape, squad.aboard, commands.MOUNT, commands.DISMOUNT, aboard),
            self._layer(
                "Cover", shape, bool(squad.fortification), commands.DIG_IN, commands.CLIMB_OUT, dug_in
            ),
        ]
