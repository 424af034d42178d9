"""Export of a page in which people play a scenario in their browser."""

from collections.abc import Sequence
from pathlib import Path

from frozendict import frozendict

from hexwright.editor.export.formats.base import Exporter
from hexwright.schema.catalog.outputs import Kind, check_output


class PlayableExporter(Exporter):
    id, title = "playable", "Export a Playable Page…"
    hint = "Save one file in which anyone can play this scenario in a browser, with its house rules enforced."
    suffixes = frozendict({".html": "Playable web page"})
    takes = ("language", "generated")

    def losses(self) -> Sequence[str]:
        from hexwright.editor.export.playable.checking import playable_setups

        playable_setups([self.scenario], lambda _: None)
        return ()

    def write(self, path: Path) -> str:
        from hexwright.editor.export.playable.page import save_playable
        from hexwright.editor.export.publish.collection import Collection, Entry
        from hexwright.editor.export.publish.languages import require_language

        require_language([self.scenario], self.options.language)
        check_output(path, Kind.PAGE)
        warnings = save_playable(Collection((Entry(self.scenario),)), self.options, path)
        return "\n".join((f"Saved {self.scenario.title} as {path}. Send it to your playtesters.", *warnings))
