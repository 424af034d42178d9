"""Python runs this first. Compiling source is most of the wait for a game, so less is compiled, and only once."""

import gc
import marshal
import os
import sys
import zipimport
from importlib.machinery import SourceFileLoader
from importlib.util import source_hash
from types import CodeType, ModuleType

_UNUSED = ("asyncio", "pyodide.webloop", "pyodide.code", "pyodide._package_loader", "platformdirs", "yaml")
"""They are imported, but the page awaits nothing, installs nothing and opens no files."""
_KEPT = "/compiled"
"""What `newly_compiled` gave on an earlier visit, to this page or to another."""


class _Empty(ModuleType):
    """A module in which each name is an empty class."""

    SITE_PACKAGES = DSO_DIR = os  # Pyodide asks these for their names, and any object has one.

    def __getattr__(self, name: str) -> type:
        if name.startswith("__"):
            raise AttributeError(name)
        return type(name, (Exception,), {})


def _get_filename(self: zipimport.zipimporter, name: str) -> str:
    """The usual one compiles a module only to tell its name. Pyodide's library is a zip of sources."""
    return f"{self.archive}/{name.replace('.', '/')}{'/__init__' * self.is_package(name)}.py"


def _kept() -> dict[str, tuple[bytes, CodeType]]:
    """By path, with the hash of the source. Another Python's code is never read."""
    try:
        with open(_KEPT, "rb") as file:  # noqa: PTH123 (pathlib would have to be compiled first)
            version, _, code = file.read().partition(b"\0")
        return dict(marshal.loads(code)) if version == sys.version.encode() else {}
    except (OSError, EOFError, ValueError, TypeError):
        return {}


def _compile(path: str, source: bytes) -> CodeType:
    digest = source_hash(source)
    if path not in _compiled or _compiled[path][0] != digest:
        _compiled[path] = digest, compile(source, path, "exec", dont_inherit=True)
        _new.add(path)
    return _compiled[path][1]


def newly_compiled() -> bytes | None:
    if not _new:
        return None
    _new.clear()
    return sys.version.encode() + b"\0" + marshal.dumps(_compiled)


gc.set_threshold(100_000)
_compiled, _new = _kept(), set[str]()
sys.modules.update({name: _Empty(name) for name in _UNUSED})
zipimport.zipimporter.get_filename = _get_filename  # type: ignore[method-assign, assignment]
zipimport._compile_source = _compile  # type: ignore[attr-defined]
SourceFileLoader.source_to_code = lambda _, source, path, *__, **___: _compile(path, source)  # type: ignore[method-assign]
