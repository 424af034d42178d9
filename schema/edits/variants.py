"""Switching variants on and setting their parameters."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from hexwright.schema.base.codecs import Context, Name
from hexwright.schema.base.data import Data, freeze, thaw
from hexwright.schema.base.problems import HexwrightError, quoted, suggestion
from hexwright.schema.base.records import changed
from hexwright.schema.catalog import library
from hexwright.schema.catalog.layers import readable_variant, variant_of
from hexwright.schema.catalog.structure import structure_problems
from hexwright.schema.edits.references import name_from, relinked
from hexwright.schema.model.scenario import Scenario
from hexwright.schema.model.variants import VariantUse


def _ids(scenario: Scenario) -> list[str]:
    """The id of each variant that a scenario lists. One in a file goes by the id inside."""
    found = ((use, readable_variant(use, scenario.folder)) for use in scenario.variants)
    return [variant.id if variant and variant.id else use.id for use, variant in found]


def _with_use(scenario: Scenario, number: int, use: VariantUse) -> Scenario:
    return changed(scenario, variants=(*scenario.variants[:number], use, *scenario.variants[number + 1 :]))


def meant_by(scenario: Scenario, typed: str) -> str:
    """The id for what was typed. A variant's name, such as `Night attack`, counts only if it is nothing's id."""
    read = partial(Name().read, context=Context())
    id_ = read(typed)
    if id_ in _ids(scenario) or library.find("variant", id_, scenario.folder):
        return id_
    return next((each for each, name in library.names("variant").items() if read(name) == id_), id_)


def switch_on(scenario: Scenario, name: str) -> Scenario:
    """Switch on a variant by its id or path, after any others. Raises `FileError` if there is none."""
    name, ids = Name().read(name, Context()), _ids(scenario)
    if name in ids:
        return _with_use(scenario, ids.index(name), replace(scenario.variants[ids.index(name)], enabled=True))
    variant, _ = variant_of(VariantUse(use=name), scenario.folder)
    return _with_use(scenario, ids.index(variant.id) if variant.id in ids else len(ids), VariantUse(use=name))


def id_of(scenario: Scenario, name: str) -> str:
    """The id of the variant that an id or a path stands for."""
    name = Name().read(name, Context())
    return name if name in _ids(scenario) else variant_of(VariantUse(use=name), scenario.folder)[0].id


def set_parameter(scenario: Scenario, variant_id: str, parameter: str, value: Data) -> Scenario:
    """Set a parameter of a variant that the scenario lists. Raises `HexwrightError` if it cannot be that."""
    ids = _ids(scenario)
    if variant_id not in ids:
        hint = suggestion(variant_id, ids) if ids else "Switch it on first."
        raise HexwrightError(f"The scenario has no variant called {quoted(variant_id)} in force. {hint}")
    use = scenario.variants[ids.index(variant_id)]
    variant, _ = variant_of(use, scenario.folder)
    parameter = parameter if parameter in variant.parameters else parameter.replace("-", "_")
    if parameter not in variant.parameters:
        hint = suggestion(parameter, variant.parameters)
        raise HexwrightError(f"{variant.title} has no parameter called {quoted(parameter)}. {hint}")
    settings = variant.tidy({**use.settings, parameter: value})
    form = {"type": "object", "properties": {parameter: variant.form()["properties"][parameter]}}
    for problem in structure_problems({parameter: thaw(settings[parameter])}, form):
        raise HexwrightError(f"{variant.title}: {problem.message}")
    return _with_use(scenario, ids.index(variant_id), changed(use, settings=freeze(settings)))


def variants_in_force(scenario: Scenario) -> list[str]:
    return [name for name, use in zip(_ids(scenario), scenario.variants, strict=True) if use.enabled]


def rehomed(scenario: Scenario, folder: Path) -> Scenario:
    """The scenario as it must be to be saved in another folder: the files that it names stay put."""
    return replace(relinked(scenario, partial(name_from, folder)), folder=str(folder.absolute()))


def embed(scenario: Scenario, number: int) -> Scenario:
    """Copy a listed variant into the scenario, which then no longer needs its file."""
    use = scenario.variants[number]
    return _with_use(scenario, number, changed(use, use="", embedded=variant_of(use, scenario.folder)[0]))


def without_parameter(scenario: Scenario, number: int, name: str) -> Scenario:
    """Take a parameter from an embedded variant. Its rules keep the value that it has in this scenario."""
    use = scenario.variants[number]
    assert use.embedded
    others = {key: each for key, each in use.embedded.parameters.items() if key != name}
    alone = replace(use.embedded, parameters={name: use.embedded.parameters[name]})
    variant = changed(use.embedded, parameters=freeze(others), rules=alone.changes(use.settings))
    settings = freeze({key: value for key, value in use.settings.items() if key != name})
    return _with_use(scenario, number, changed(use, embedded=variant, settings=settings))
