"""Overlays that stay on while the designer works, and follow the edits."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QTimer

from hexwright.editor.modes.design import findings
from hexwright.editor.modes.design.state import DesignState
from hexwright.editor.shell.commands import Command

_QUIET = 150
"""Milliseconds without an edit before an overlay is worked out again."""

_OVERLAYS = {
    "firepower": (
        "Dice on Every Hex",
        "D",
        "dice",
        "The dice that each side can bring on each hex, from where its units stand.",
        findings.firepower,
    ),
    "turns": (
        "Turns to Each Medal",
        "T",
        "step",
        "The fewest turns in which each side can get a unit to each medal, if nothing stops it.",
        findings.turns_to_medals,
    ),
}


class Overlays:
    """One at a time, since both put numbers on the hexes."""

    def __init__(self, state: DesignState) -> None:
        self._state = state
        self._map_queries = state.map_queries()
        self._shown = ""
        self._timer = QTimer(state, singleShot=True, interval=_QUIET)
        self._timer.timeout.connect(self.attach)

    def commands(self) -> Iterator[Command]:
        for name, (title, key, icon, hint, _) in _OVERLAYS.items():
            run, is_on = partial(self._toggle, name), partial(self._is_on, name)
            yield Command(f"design.{name}", title, run, "View", 40, key, icon, hint, checked=is_on)

    def attach(self) -> None:
        if self._shown:
            self._map_queries.show("overlay", _OVERLAYS[self._shown][-1])

    def detach(self) -> None:
        self._timer.stop()
        self._map_queries.clear()

    def follow_edit(self) -> None:
        if self._shown:
            self._timer.start()

    def _is_on(self, name: str) -> bool:
        return self._shown == name

    def _toggle(self, name: str) -> None:
        self.detach()
        self._shown = "" if self._is_on(name) else name
        if self._shown:
            no_medals = name == "turns" and not self._state.scenario.medals
            self._state.shell.status(
                "There are no medals on the map yet." if no_medals else _OVERLAYS[name][3]
            )
        self.attach()
