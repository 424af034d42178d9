"""Export for the Memoir '44 editor."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from frozendict import frozendict

from hexwright.editor.export.formats.base import Exporter
from hexwright.schema.catalog.outputs import Kind, write_output


class M44Exporter(Exporter):
    id, title = "m44", "Export as .m44…"
    hint = "Save a copy for the Memoir '44 editor."
    suffixes = frozendict({".m44": "Memoir '44 scenario"})

    @cached_property
    def _exported(self) -> tuple[bytes, Sequence[str]]:
        from hexwright.engine.authoring.m44 import export_m44

        return export_m44(self.scenario)

    def losses(self) -> Sequence[str]:
        return self._exported[1]

    def write(self, path: Path) -> str:
        write_output(path, self._exported[0], Kind.M44)
        return f"Saved {self.scenario.title} as {path}."
