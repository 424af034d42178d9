"""Runs the engine's queries about the map, off the window's thread, and shows the answers as marks."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from hexwright.editor.art.marks import Mark
from hexwright.editor.modes.design.state import DesignState
from hexwright.schema.base.problems import HexwrightError
from hexwright.schema.model.scenario import Scenario

if TYPE_CHECKING:
    from hexwright.engine.authoring.survey import Survey

Question = Callable[..., list[Mark]]
"""Called with a `Survey`, and then whatever else it was asked with."""

_latest: list["Survey"] = []
"""The survey of the scenario last asked about, which is usually asked about again."""


def _answer(
    scenario: Scenario, question: Question, details: tuple[object, ...]
) -> list[Mark] | HexwrightError:
    # The engine is slow to import, and the window should be up first.
    from hexwright.engine.authoring.survey import Survey

    try:
        if not _latest or _latest[0].setup.scenario is not scenario:
            _latest[:] = [Survey(scenario)]
        return question(_latest[0], *details)
    except HexwrightError as error:
        return error


class MapQueries:
    def __init__(self, state: DesignState) -> None:
        self._state = state
        self._asked: dict[str, tuple[Scenario, Question, tuple[object, ...]]] = {}

    def show(self, name: str, question: Question, *details: object) -> None:
        """Show the answer under a name, once it comes. If a detail is None, show nothing."""
        if None in details:
            self.hide(name)
            return
        asked = (self._state.scenario, question, details)
        if self._asked.get(name) != asked:
            self._asked[name] = asked
            done = partial(self._answered, name, asked)
            self._state.shell.background.submit((self, name), partial(_answer, *asked), done)

    def hide(self, name: str) -> None:
        if self._asked.pop(name, None):
            self._state.mark(name)

    def clear(self) -> None:
        for name in list(self._asked):
            self.hide(name)

    def _answered(self, name: str, asked: object, answer: list[Mark] | HexwrightError) -> None:
        if self._asked.get(name) is not asked:
            return
        if isinstance(answer, HexwrightError):
            self._state.shell.status(str(answer))
            answer = []
        self._state.mark(name, answer)
