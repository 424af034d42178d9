"""An author's own words for a rule, or a group of rules."""

from hexwright.schema.base.data import KeyPath
from hexwright.schema.base.records import Record, entry, record


@record
class Paragraph(Record):
    name: str = entry("", "Its title on the sheet.", title="Title")
    text: str = entry("", "The rule in your own words. A {parameter} is filled in.", long=True)
    covers: tuple[str, ...] = entry(
        (),
        "The ids of the rules, counters, markers and cards whose generated sentences it replaces. "
        "Left out, all that its variant adds or changes.",
    )

    def stands_for(self, path: KeyPath) -> bool:
        """`covers` gives an id in any table, or the start of a path, such as `badges.elite.modifiers`."""
        dotted = ".".join(map(str, path)) + "."
        return any(each in path[1::2] or dotted.startswith(f"{each}.") for each in self.covers)
