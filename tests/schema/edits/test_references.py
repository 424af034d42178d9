import re

from hexwright.schema.base.codecs import ListOf, MapOf, Text
from hexwright.schema.base.records import RecordOf, fields_of
from hexwright.schema.edits.references import references
from hexwright.schema.model.scenario import Scenario, read_scenario


def naming_files(kind, path=()):
    """A scenario's data with every field filled in that is declared or described as naming a file."""
    data = {}
    for key, field in fields_of(kind).items():
        codec = field.codec.item if isinstance(field.codec, ListOf) else field.codec
        says_so = isinstance(codec, Text) and re.search(r"'s file|its file|path of", field.spec.description)
        if key != "embedded" and isinstance(codec, RecordOf) and not isinstance(field.codec, MapOf):
            value = naming_files(codec.kind, (*path, key))
        else:
            value = f"{'-'.join((*path, key))}.yaml" if says_so or field.spec.refers == "ruleset" else None
        if value:
            data[key] = [value] if isinstance(field.codec, ListOf) else value
    return data


def test_every_field_that_names_a_file_is_a_reference():
    """Packing, checking and Save As follow only those."""
    data = naming_files(Scenario)
    named = set(re.findall(r"[\w-]+\.yaml", str(data)))
    assert len(named) >= 3 and {each.name for each in references(read_scenario(data))} == named
