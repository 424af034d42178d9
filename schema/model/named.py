"""What every entry in a table of types has."""

from collections.abc import Mapping

from hexwright.schema.base.records import Record, entry, record


@record
class Named(Record):
    name: str = entry("", "What players call it.")
    extends: str = entry("", "Another of its kind to start from. Give only what differs.", refers="id")
    description: str = entry("", "A line about it, for players.")
    look: str = entry("", "The picture that it is drawn with.", refers="look")


def lineage(name: str, types: Mapping[str, Named]) -> list[str]:
    """A type's id, and then those of the types that it extends."""
    found: list[str] = []
    while name and name not in found:
        found.append(name)
        name = types[name].extends if name in types else ""
    return found
