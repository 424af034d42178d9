"""Python runs this first. Compiling source is most of the wait for a game, and these spare a third of it."""

import gc
import zipimport


def _get_filename(self: zipimport.zipimporter, name: str) -> str:
    """The usual one compiles a module only to tell its name. Pyodide's library is a zip of sources."""
    return f"{self.archive}/{name.replace('.', '/')}{'/__init__' * self.is_package(name)}.py"


zipimport.zipimporter.get_filename = _get_filename  # type: ignore[method-assign, assignment]
gc.set_threshold(100_000)
