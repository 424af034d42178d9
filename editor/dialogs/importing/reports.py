"""What the import commands and their dialogs share. It needs no Qt."""

from collections import Counter

from hexwright.engine.authoring.survey import Survey
from hexwright.engine.base.words import counted, listed
from hexwright.schema.base.problems import HexwrightError, quoted
from hexwright.schema.formats.forces.importing import ForcesImport, Name
from hexwright.schema.formats.forces.placing import Room
from hexwright.schema.model.scenario import Scenario


def room_in(scenario: Scenario) -> Room:
    try:
        survey = Survey(scenario)
    except HexwrightError:
        # A draft whose rules are broken can still be given its forces.
        return Room(1, lambda troops, place: False)
    return Room(survey.setup.combat.stacking, lambda troops, place: bool(survey.barred(troops, place)))


def forces_in_words(result: ForcesImport) -> str:
    by_side = Counter[str]()
    for entry in result.entries:
        if entry.side and entry.units:
            by_side[entry.side.title] += entry.units
    return listed(f"{counted(number, 'unit')} for {side}" for side, number in by_side.items()) or "no units"


def question_of(name: Name) -> str:
    if name.topic == "type":
        return f"What type of unit is {quoted(name.text)}?"
    return f"Which side is {quoted(name.text)}?" if name.text else "Which side are the rows that name none?"
