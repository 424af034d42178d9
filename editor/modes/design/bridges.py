"""Offering a bridge where a road or a railway has been drawn over a river."""

from collections.abc import Collection

from hexwright.editor.modes.design.offers import Offer
from hexwright.editor.modes.design.state import DesignState
from hexwright.editor.shell.commands import Command
from hexwright.engine.base.words import listed
from hexwright.schema.base.hexes import Hex
from hexwright.schema.edits.entries import hexes_of
from hexwright.schema.edits.pieces import place_obstacles
from hexwright.schema.edits.routes import missing_bridges
from hexwright.schema.model.scenario import Obstacle

_KEY = "J"
_MOST_NAMED = 3


class Bridges:
    def __init__(self, state: DesignState) -> None:
        self._state = state
        self._offer: Offer | None = None
        self._offered: list[Obstacle] = []
        state.drawn.connect(self._look_at)

    def command(self) -> Command:
        hint = "Put a bridge wherever a road or a railway meets a river."
        return Command("design.bridge", "Bridge the Crossings", self._build, "Map", 45, _KEY, hint=hint)

    def dismiss(self) -> None:
        if self._offer:
            self._offer.dismiss()
        self._offer, self._offered = None, []

    def _look_at(self, hexes: Collection[Hex]) -> None:
        self.dismiss()
        state = self._state
        if "obstacles" in state.layers and (bridges := missing_bridges(state.scenario, state.rules, hexes)):
            places = [bridge.at.label for bridge in bridges]
            where = listed(places) if len(places) <= _MOST_NAMED else f"{len(places)} hexes"
            action = f"Add {'a bridge' if len(bridges) == 1 else 'bridges'} ({_KEY})"
            self._offer = Offer(state.view, f"Nothing can cross the water at {where}.", action, self._build)
            self._offered = bridges

    def _build(self) -> None:
        state = self._state
        on_paths = {place for path in state.scenario.paths for place in hexes_of(path)}
        bridges = self._offered or missing_bridges(state.scenario, state.rules, on_paths)
        if bridges:
            state.edit("Add bridge" + "s" * (len(bridges) > 1), place_obstacles(state.scenario, bridges))
        else:
            state.shell.status("No road or railway lacks a bridge.")
