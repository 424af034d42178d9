"""Examples: a staged position, some actions and what should come of them, kept beside the rules that they show."""

from hexwright.schema.base.records import Record, entry, record


@record
class Example(Record):
    name: str = entry("", "What it shows.", required=True)
