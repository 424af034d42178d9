"""Copying a rules file to another place, where the ruleset that it extends may have another name."""

from pathlib import Path

from hexwright.schema.base.records import Record, changed, read_record, write_record
from hexwright.schema.catalog.layers import NO_RULESET, read_rules_file
from hexwright.schema.edits.references import Reference, Rename
from hexwright.schema.model.rules import Ruleset
from hexwright.schema.storage.source import Source, parse_yaml
from hexwright.schema.storage.splice import splices
from hexwright.schema.storage.writing import to_yaml


def base_of(path: Path, kind: str) -> Reference | None:
    """The ruleset that a rules file extends. Raises `FileError` if the file cannot be read."""
    rules = read_rules_file(path, kind)[0]
    if isinstance(rules, Ruleset) and rules.extends not in ("", NO_RULESET):
        return Reference("ruleset", rules.extends, str(path.absolute().parent))
    return None


def relinked_rules(path: Path, kind: str, rename: Rename) -> Source:
    """A rules file with its comments, and a new name for what it extends."""
    rules, source = read_rules_file(path, kind)
    base = base_of(path, kind)
    if base is None or (name := rename(base)) == base.name:
        return source
    return rewritten(source, rules, changed(rules, extends=name))


def rewritten(source: Source, old: Record, new: Record) -> Source:
    """The text of a rules file once it is changed, with its comments wherever they can be kept."""
    for result in splices(source, write_record(old), write_record(new)):
        if read_record(type(new), result.data) == new:
            return result
    return parse_yaml(to_yaml(write_record(new)))
