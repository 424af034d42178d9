"""Export of a module for VASSAL, in which people play a scenario online."""

import logging
from collections.abc import Sequence
from pathlib import Path

from frozendict import frozendict

from hexwright.editor.export.formats.base import Exporter
from hexwright.schema.base.problems import HexwrightError
from hexwright.schema.catalog import art_sets
from hexwright.schema.catalog.outputs import FileKind, check_output, write_output
from hexwright.schema.catalog.rulebook import rules_for

MAX_PIECES = 20_000

_MODULE = FileKind("a VASSAL module", rb"PK\x03\x04.*buildFile\.xml", remade=True)


class VassalExporter(Exporter):
    id, title = "vassal", "Export for VASSAL…"
    hint = "Save a module with the map, units, cards, dice and briefing, to play online in VASSAL."
    suffixes = frozendict({".vmod": "VASSAL module"})
    takes = ("language", "generated")

    def losses(self) -> Sequence[str]:
        scenario, rules = self.scenario, rules_for(self.scenario)
        placed = (
            scenario.units,
            scenario.obstacles,
            scenario.medals,
            *(g.units for g in scenario.reinforcements),
        )
        cards = sum(card.count for card in rules.cards.values())
        cards += sum(len(deck.cards) * deck.copies for deck in rules.decks.values())
        if (count := sum(map(len, placed)) + cards) > MAX_PIECES:
            raise HexwrightError(
                f"{scenario.title} has {count:,} units, obstacles, medals and cards. "
                f"A VASSAL module can have {MAX_PIECES:,}."
            )
        return ()

    def write(self, path: Path) -> str:
        from hexwright.editor.export.publish.languages import require_language
        from hexwright.editor.export.vassal.module import module_of

        require_language([self.scenario], self.options.language)
        check_output(path, _MODULE)
        write_output(path, module_of(self.scenario, self.options), _MODULE)
        for problem in art_sets.problems(self.scenario):
            logging.getLogger(__name__).warning("%s", problem.message)
        return f"Saved {self.scenario.title} as {path}. Each player opens it in VASSAL 3.7 or later."
