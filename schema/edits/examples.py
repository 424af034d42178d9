"""Adding an example to a variant, wherever that is kept."""

from pathlib import Path

from hexwright.schema.base.records import changed, read_record, write_record
from hexwright.schema.catalog.layers import read_rules_file
from hexwright.schema.model.examples import Example
from hexwright.schema.model.scenario import Scenario
from hexwright.schema.model.variants import Variant
from hexwright.schema.storage.splice import splices
from hexwright.schema.storage.writing import to_yaml


def with_example(scenario: Scenario, number: int, example: Example) -> Scenario:
    """For a variant that is embedded."""
    uses = list(scenario.variants)
    variant = uses[number].embedded
    assert variant is not None
    uses[number] = changed(uses[number], embedded=changed(variant, examples=(*variant.examples, example)))
    return changed(scenario, variants=tuple(uses))


def file_with_example(path: Path, example: Example) -> str:
    """A variant's new text, with its comments where they can be kept. Raises `FileError`."""
    variant, source = read_rules_file(path, "variant")
    assert isinstance(variant, Variant)
    wanted = changed(variant, examples=(*variant.examples, example))
    for result in splices(source, write_record(variant), data := write_record(wanted)):
        if write_record(read_record(Variant, result.data)) == data:
            return result.text
    return to_yaml(data)
