"""What the editor remembers between runs. Nothing wrong with the file ever stops it."""

import contextlib
import json
from typing import Any, TypeVar

from hexwright.schema.base.problems import FileError
from hexwright.schema.catalog import library
from hexwright.schema.storage.files import read_utf8
from hexwright.schema.storage.locks import locked
from hexwright.schema.storage.saving import write_atomically

T = TypeVar("T")


class Settings:
    """Values that JSON can hold, by name."""

    def __init__(self) -> None:
        self.path = library.home() / "settings.json"
        self._values = self._read()

    def _read(self) -> dict[str, Any]:
        try:
            values = json.loads(read_utf8(self.path))
        except FileError:
            return {}
        except (ValueError, RecursionError):
            # The next change would write over a file that the user might easily repair.
            with contextlib.suppress(OSError):
                self.path.replace(self.path.with_name("settings.damaged.json"))
            return {}
        return values if isinstance(values, dict) else {}

    def get(self, name: str, default: T) -> T:
        """The value, or the default if there is none of the default's type."""
        value: T = self._values.get(name, default)
        return value if type(value) is type(default) else default

    def set(self, name: str, value: object) -> None:
        self._values[name] = value
        with contextlib.suppress(OSError, FileError), locked(self.path):
            # Another window may have written its own since we last read.
            self._values = {**self._values, **self._read(), name: value}
            self.path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(self.path, json.dumps(self._values, indent=1))
