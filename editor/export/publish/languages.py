"""A scenario's words, and a sheet's own, in a chosen language."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cache
from importlib import resources

import yaml

from hexwright.engine.base.words import listed
from hexwright.schema.base.problems import HexwrightError, quoted
from hexwright.schema.base.records import fields_of
from hexwright.schema.model.scenario import Briefing, Scenario


def _bare(code: str) -> str:
    """`fr` for `fr-CA` or `FR`."""
    return re.split("[-_]", code.strip().lower())[0]


def language_for(scenario: Scenario, wanted: str) -> str:
    """The nearest of a scenario's languages to the one that is wanted, or else its own."""
    same = [code for code in scenario.text if code.lower() == wanted.lower()]
    near = [code for code in scenario.text if _bare(code) == _bare(wanted)]
    return next(iter(same + near), scenario.language)


def languages_of(scenarios: Iterable[Scenario]) -> list[str]:
    return list(dict.fromkeys(code for each in scenarios for code in (each.language, *each.text)))


def require_language(scenarios: Iterable[Scenario], wanted: str) -> None:
    known = languages_of(scenarios)
    if wanted and _bare(wanted) not in map(_bare, known):
        raise HexwrightError(f"There is no text in the language {quoted(wanted)}, only in {listed(known)}.")


def briefing_in(scenario: Scenario, language: str) -> Briefing:
    """What has not been translated comes from the scenario's own language, so that no rule is lost."""
    translated = scenario.text.get(language, Briefing())
    names = (field.name for field in fields_of(Briefing).values())
    given = {name: text for name in names if (text := getattr(translated, name)).strip()}
    return replace(scenario.briefing, **given)


@cache
def _all_phrases() -> Mapping[str, Mapping[str, str]]:
    text = (resources.files(__package__) / "phrases.yaml").read_text("utf-8")
    table: Mapping[str, Mapping[str, str]] = yaml.load(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    return table


def phrases_in(language: str) -> Mapping[str, str]:
    return _all_phrases().get(_bare(language), _all_phrases()["en"])
