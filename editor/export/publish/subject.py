"""A scenario made ready to publish: in one language, as its reader may know it, with its rules in words."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from PySide6.QtCore import QDate, QLocale
from PySide6.QtGui import QIcon, QImage

from hexwright.editor.art import icons, ink
from hexwright.editor.art.palette import livery
from hexwright.editor.art.photos import read_image
from hexwright.editor.export.pictures import start_qt
from hexwright.editor.export.publish import knowledge, languages, usage
from hexwright.editor.export.publish.collection import Collection
from hexwright.editor.export.publish.options import Options
from hexwright.engine.authoring.rules_text import Line, rules_in_force
from hexwright.engine.language.formulas.nouns import Context
from hexwright.engine.rules.assemble import assemble
from hexwright.engine.text.describe import unit_title
from hexwright.engine.text.describe_rules import authors_words, own_words
from hexwright.schema.base.problems import FileError
from hexwright.schema.catalog import art_sets
from hexwright.schema.catalog.layers import HOUSE_RULES, layers_of
from hexwright.schema.model.features import has_objectives
from hexwright.schema.model.scenario import Medal, Scenario, Troops
from hexwright.schema.model.squads import CONCEALED, Control

Entry = tuple[Line, str, str]
"""A rule, its name and its words."""

_PICTURE_SIDE = 1400
_TROOP_ICONS = {"badges": icons.badge_icon, "figures": icons.figure_icon, "markers": icons.marker_icon}


def _in_light_and_dark(scenario: Scenario) -> Scenario:
    """The top side pale and the other dark, so that any printer tells them apart."""
    sides = []
    for side in scenario.sides:
        colour = livery(scenario, side.id).colour
        if side.seat == "top":
            colour = ink.mix(colour, ink.WHITE, 0.82)
        elif ink.is_light(colour):
            colour = ink.mix(colour, ink.BLACK, 0.55)
        sides.append(replace(side, colour=colour))
    return replace(scenario, sides=tuple(sides))


def variant_of(line: Line) -> str:
    """Where all is special anyway, it is worth saying only that a variant is the source."""
    return line.changed_by * (line.changed_by != HOUSE_RULES)


class Subject:
    def __init__(self, scenario: Scenario, options: Options) -> None:
        """Any draft will do. Raises `HexwrightError` if it lacks the side that the options name."""
        start_qt()
        self.options = options
        self.reader = knowledge.side_called(scenario, options.side) if options.side else None
        self.truth = assemble(scenario)
        """With nothing concealed. The rules and targets are the same for every reader."""
        if self.reader:
            scenario = knowledge.known_to(scenario, self.reader)
        self.scenario = _in_light_and_dark(scenario) if options.save_ink else scenario
        self.setup = self.truth if self.scenario is self.truth.scenario else assemble(self.scenario)
        self.rules = self.setup.rules
        self.context = Context(self.rules, self.truth.scenario, generated=options.generated)
        self.language = languages.language_for(scenario, options.language)
        self.briefing = languages.briefing_in(scenario, self.language)
        self.phrases = languages.phrases_in(self.language)
        self.title = ink.printable(self.briefing.title) or "Untitled"
        self.subtitle = ink.printable(self.briefing.subtitle)
        self.is_brief = (options.layout or scenario.sheet.layout) == "one-page"
        self.by_points = self.rules.victory.use == "points"
        self.warnings = [problem.message for problem in art_sets.problems(scenario)]
        self._icons: dict[object, QIcon] = {}

    def picture(self, name: str) -> QImage | None:
        """One that cannot be read gives a warning instead."""
        path = Path(self.scenario.folder, name.replace("\\", "/"))
        try:
            return read_image(path, _PICTURE_SIDE) if name else None
        except FileError as error:
            self.warnings.append(f"{error} {self.title} is printed without it.")
            return None

    @property
    def date(self) -> str:
        """The day of the battle, unless the subtitle gives it."""
        date = self.scenario.about.date
        if date[:4] in re.findall(r"\d{4}", self.subtitle):
            return ""
        pattern = "d. MMMM yyyy" if self.language.startswith("de") else "d MMMM yyyy"

        def spelt(found: re.Match[str]) -> str:
            day = QDate.fromString(found[0], "yyyy-MM-dd")
            return QLocale(self.language).toString(day, pattern) if day.isValid() else found[0]

        return re.sub(r"\b\d{4}-\d\d-\d\d\b", spelt, date)

    @cached_property
    def ruleset(self) -> str:
        return next((layer.title for layer in reversed(layers_of(self.scenario)) if layer.is_base), "")

    @property
    def game(self) -> str:
        """The ruleset, with the variants in force."""
        variants = (layer.title for layer in layers_of(self.scenario) if layer.variant)
        return " + ".join(filter(None, (self.ruleset, *variants)))

    @property
    def secret(self) -> str:
        return self.phrases["secret"].format(self.reader.title) if self.reader else ""

    @property
    def credits(self) -> list[str]:
        about = self.scenario.about
        pairs = ("by", about.author), ("licence", about.licence)
        return [self.phrases[key].format(words) for key, words in pairs if words]

    @cached_property
    def _lines(self) -> list[Line]:
        used = usage.used(self.setup)
        lines = rules_in_force(self.truth, generated=self.options.generated)
        return [line for line in lines if len(line.path) == 1 or line.path[:2] in used]

    def lines(self, *parts: str) -> Iterator[Line]:
        """The rules that this scenario can bring into play, from some parts of the rules."""
        return (line for part in parts for line in self._lines if line.path[0] == part)

    def entries(self, *tables: str) -> Iterator[Entry]:
        """Lines from tables of types or house rules, each with its entry's name and the rest of its words."""
        for line in (line for line in self.lines(*tables) if line.path[1:]):
            entry = getattr(self.rules, str(line.path[0]))[line.path[1]]
            name = authors_words(entry.name, self.context) if line.path[0] == "paragraphs" else entry.name
            words, about = line.text.removeprefix(f"{name}: "), own_words(entry, self.context)
            if about and words.startswith(("an insignia, with no rules", "no effect")):
                words = ""
            words = words if line.path[0] == "paragraphs" else words[:1].upper() + words[1:]
            yield line, name, f"{words} {about * (about not in words)}".strip()

    def counting(self, number: int, key: str) -> tuple[str, str]:
        """A number, and the form of a phrase that goes with it: for one, for two to four, or for more."""
        forms = self.phrases.get(key, key).split("|")
        return str(number), forms[0 if number == 1 else min(1, len(forms) - 1) if 2 <= number <= 4 else -1]

    def colour(self, side_id: str) -> str:
        return livery(self.scenario, side_id).colour

    def side_name(self, side_id: str) -> str:
        side = self.scenario.side(side_id)
        return side.title if side else side_id

    def unit_name(self, troops: Troops) -> str:
        if troops.type == CONCEALED and CONCEALED not in self.rules.units:
            return "Concealed unit"
        return unit_title(self.rules, troops)

    def unit_icon(self, troops: Troops, side_id: str) -> QIcon:
        key = troops.type, troops.badge, troops.figures, troops.squad, troops.country, side_id
        if key not in self._icons:
            self._icons[key] = icons.unit_icon(self.scenario, self.rules, troops, side_id)
        return self._icons[key]

    def medal_icon(self, medal: Medal) -> QIcon:
        """A flag where the map has one."""
        if has_objectives(self.rules) or medal.control != Control():
            return icons.flag_icon(self.scenario, medal)
        return icons.medal_icon(medal.kind, self.scenario, medal.side)

    @cached_property
    def _wearers(self) -> dict[str, str]:
        return {troops.type: side for side, troops in [*usage.troops_in(self.setup)][::-1]}

    def icon(self, table: str, name: str, exits: int | None = None) -> QIcon:
        """For any piece. A unit is in the colours of a side that has it. `exits` gives a river or road its shape."""
        if table == "units":
            return self.unit_icon(Troops(type=name), self._wearers.get(name, ""))
        if (key := (table, name, exits)) not in self._icons:
            self._icons[key] = (
                _TROOP_ICONS[table](self.rules, name)
                if table in _TROOP_ICONS
                else icons.GROUND_ICONS[table](
                    self.rules, name, self.scenario.board.face, *[exits] * (exits is not None)
                )
            )
        return self._icons[key]


def subjects_of(collection: Collection, options: Options) -> list[Subject]:
    return [Subject(scenario, options) for scenario in collection.scenarios]


def title_of(collection: Collection, subjects: Sequence[Subject]) -> str:
    usual = subjects[0].title if len(subjects) == 1 else subjects[0].phrases["scenarios"]
    return ink.printable(collection.title) or usual
