"""Overlays that stay on while the designer works, and follow the edits."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QTimer

from hexwright.editor.commands import Command
from hexwright.editor.design import findings
from hexwright.editor.design.bench import Bench
from hexwright.editor.design.surveyor import Surveyor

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

    def __init__(self, bench: Bench) -> None:
        self._bench = bench
        self._surveyor = Surveyor(bench)
        self._shown = ""
        self._timer = QTimer(bench, singleShot=True, interval=_QUIET)
        self._timer.timeout.connect(self.attach)

    def commands(self) -> Iterator[Command]:
        for name, (title, key, icon, hint, _) in _OVERLAYS.items():
            run, is_on = partial(self._toggle, name), partial(self._is_on, name)
            yield Command(f"design.{name}", title, run, "View", 40, key, icon, hint, checked=is_on)

    def attach(self) -> None:
        if self._shown:
            self._surveyor.show("overlay", _OVERLAYS[self._shown][-1])

    def detach(self) -> None:
        self._timer.stop()
        self._surveyor.clear()

    def follow_edit(self) -> None:
        if self._shown:
            self._timer.start()

    def _is_on(self, name: str) -> bool:
        return self._shown == name

    def _toggle(self, name: str) -> None:
        self.detach()
        self._shown = "" if self._is_on(name) else name
        if self._shown:
            no_medals = name == "turns" and not self._bench.scenario.medals
            self._bench.shell.status(
                "There are no medals on the map yet." if no_medals else _OVERLAYS[name][3]
            )
        self.attach()
