"""The sight line and the ruler, for any mode. The engine is asked off the window's thread."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING, ClassVar, TypeAlias

from hexwright.editor.art.marks import RED, WHITE, Chip, Line, Mark, Outline, Tint
from hexwright.editor.shell.protocol import Shell
from hexwright.engine.base.words import counted
from hexwright.schema.base.hexes import Hex, disc, line
from hexwright.schema.base.problems import HexwrightError
from hexwright.schema.model.scenario import Scenario

if TYPE_CHECKING:
    from hexwright.engine.authoring.survey import Survey
    from hexwright.engine.core.game import Game

Question: TypeAlias = Callable[..., list[Mark]]
"""Called with a `Survey`, and then whatever else it was asked with."""
Subject: TypeAlias = "Scenario | Game"
"""A scenario as it is set up, or a position that nothing will change."""

_SHADOW = "#10141c"
_latest: list[tuple[Subject, "Survey"]] = []
"""The survey of what was last asked about, which is usually asked about again."""


def _answer(subject: Subject, question: Question, details: tuple[object, ...]) -> list[Mark] | HexwrightError:
    # The engine is slow to import, and the window should be up first.
    from hexwright.engine.authoring.survey import Survey

    try:
        if not _latest or _latest[0][0] is not subject:
            _latest[:] = [(subject, Survey(subject))]
        return question(_latest[0][1], *details)
    except HexwrightError as error:
        return error


class MapQueries:
    """Puts questions to the engine, and shows the answers as marks."""

    def __init__(
        self, shell: Shell, subject: Callable[[], Subject], mark: Callable[[str, Iterable[Mark]], object]
    ) -> None:
        self._shell, self._subject, self._mark = shell, subject, mark
        self._asked: dict[str, tuple[Subject, Question, tuple[object, ...]]] = {}

    def show(self, name: str, question: Question, *details: object) -> None:
        """Show the answer under a name, once it comes. If a detail is None, show nothing."""
        if None in details:
            self.hide(name)
            return
        asked = (self._subject(), question, details)
        if self._asked.get(name) != asked:
            self._asked[name] = asked
            done = partial(self._answered, name, asked)
            self._shell.background.submit((self, name), partial(_answer, *asked), done)

    def hide(self, name: str) -> None:
        if self._asked.pop(name, None):
            self._mark(name, ())

    def clear(self) -> None:
        for name in list(self._asked):
            self.hide(name)

    def _answered(self, name: str, asked: object, answer: list[Mark] | HexwrightError) -> None:
        if self._asked.get(name) is not asked:
            return
        if isinstance(answer, HexwrightError):
            self._shell.status(str(answer))
            answer = []
        self._mark(name, answer)


class Measure:
    """Works from the hex under the pointer, until one is pinned."""

    id: ClassVar[str]
    title: ClassVar[str]
    shortcut: ClassVar[str]
    icon: ClassVar[str]
    hint: ClassVar[str]

    def __init__(self, queries: MapQueries) -> None:
        self.queries = queries
        self.pinned: Hex | None = None

    def marks(self, here: Hex | None) -> list[Mark]:
        """`here` is the hex of the map that is pointed at. What the engine must work out follows later."""
        origin = self.pinned or here
        marks = self.look(origin, None if here == origin else here)
        return [Outline(frozenset([origin]), WHITE), *marks] if origin else []

    def put_away(self) -> None:
        self.pinned = None
        self.queries.clear()

    def look(self, origin: Hex | None, target: Hex | None) -> list[Mark]:
        """Start the queries, and give any marks that need none."""
        raise NotImplementedError


class Sight(Measure):
    id, title, shortcut, icon = "sight", "Line of Sight", "O", "eye"
    hint = "Hexes that cannot be seen are dark. Click a hex, then point at another to see what is in the way."

    def look(self, origin: Hex | None, target: Hex | None) -> list[Mark]:
        self.queries.show("field", _hidden_from, origin)
        self.queries.show("line", _sight_line, origin, target)
        return []


class Ruler(Measure):
    id, title, shortcut, icon = "ruler", "Ruler", "U", "ruler"
    hint = "Drag from hex to hex, or click one and point at another, to count the hexes between."

    def look(self, origin: Hex | None, target: Hex | None) -> list[Mark]:
        if origin is None or target is None:
            return []
        return [
            Tint(line(origin, target)[1:], WHITE, 0.3),
            Line(origin, target),
            Chip(target, counted(origin.distance(target), "hex")),
        ]


def _hidden_from(survey: "Survey", origin: Hex) -> list[Mark]:
    from hexwright.engine.authoring.survey import FARTHEST_SIGHT

    around = set(filter(survey.setup.scenario.on_map, disc(origin, FARTHEST_SIGHT)))
    return [Tint(frozenset(around - survey.visible_from(origin) - {origin}), _SHADOW, 0.5)]


def _sight_line(survey: "Survey", origin: Hex, target: Hex) -> list[Mark]:
    """The line, what is in its way, and the attack if it is one between enemies."""
    sight = survey.sight(origin, target)
    if not sight.clear:
        return [
            Outline(frozenset(sight.blockers), RED),
            Tint(frozenset(sight.blockers), RED, 0.3),
            Line(origin, target, RED, dashed=True),
            Chip(target, "Out of sight", RED),
        ]
    words = f"In sight at {origin.distance(target)}"
    if dice := survey.opening_dice(origin, target):
        words += f" · {counted(dice, 'die')}"
    return [Line(origin, target, WHITE), Chip(target, words)]
