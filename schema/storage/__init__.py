"""Reading and writing files without ever losing a user's work."""

from hexwright.schema.storage.files import read_text
from hexwright.schema.storage.saving import write_atomically
from hexwright.schema.storage.source import Source, parse_yaml
from hexwright.schema.storage.writing import to_yaml

__all__ = ["Source", "parse_yaml", "read_text", "to_yaml", "write_atomically"]
