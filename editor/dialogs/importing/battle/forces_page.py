"""The step that reads the table, and fits the scale to it."""

from collections.abc import Mapping
from contextlib import suppress
from typing import ClassVar

from hexwright.editor.dialogs.importing.battle.grid import fitted_site, gazetteer_of
from hexwright.editor.dialogs.importing.battle.plan import Battle, Muster, attack_of, mustered
from hexwright.editor.dialogs.importing.forces_dialog import ForcesDialog
from hexwright.editor.dialogs.importing.ground_dialog import GroundDialog
from hexwright.editor.shell.protocol import Shell
from hexwright.schema.base.problems import HexwrightError
from hexwright.schema.catalog.rulebook import rules_for
from hexwright.schema.formats.forces.rows import ForcesTable
from hexwright.schema.formats.geo.drafting import Draft
from hexwright.schema.model.scenario import Scenario, blank_scenario
from hexwright.schema.model.underlays import Site


class ForcesPage(ForcesDialog):
    switches: ClassVar[Mapping[str, str]] = {}

    def __init__(self, shell: Shell, ground: GroundDialog) -> None:
        self._ground = ground
        self._drawn: Draft | None = None
        self._fitted_for: ForcesTable | None = None
        self._fitted = Site(hex_size=0)
        """The grid as it was last fitted. Any other size or turn is the designer's, and stays."""
        self.muster: Muster | None = None
        super().__init__(shell, blank_scenario())

    @property
    def is_current(self) -> bool:
        return self._drawn is self._ground.draft

    def follow_ground(self) -> None:
        drawn = self._ground.draft if self._ground.is_ready else None
        if drawn and drawn is not self._drawn:
            self._drawn, self._scenario, self._rules = drawn, drawn.scenario, rules_for(drawn.scenario)
            self.rows.rules = self._rules
            if self._choices.mapping != self._ground.request.mapping:
                # Another ruleset has other types and another scale.
                self._fitted_for, self.meanings = None, {}
                self._choose(mapping=self._ground.request.mapping, ratios={}, answers={})
            else:
                self._choose()

    def _add(self, table: ForcesTable) -> None:
        drawn, extract, request, choices = (
            self._drawn,
            self._ground.extract,
            self._ground.request,
            self._choices,
        )
        if not drawn or not extract:
            return
        is_new = table is not self._fitted_for
        size = is_new and request.site.hex_size in (request.mapping.hex_size, self._fitted.hex_size)
        turn = is_new and request.site.turn in (0, self._fitted.turn)

        def job() -> tuple[Muster, Site, Scenario]:
            muster = mustered(table, drawn.scenario, gazetteer_of(extract, drawn), choices)
            preview = muster.scenario
            with suppress(HexwrightError):
                preview = Battle(attack_of(muster)).scenario()
            return muster, fitted_site(muster, extract, request, size=size, turn=turn), preview

        def done(found: tuple[Muster, Site, Scenario]) -> None:
            self.muster, site, preview = found
            if not self.muster.forces.questions:
                self._fitted_for = table
                if site != request.site:
                    self._fitted = site
                    self._ground.wish(site=site)
            self._show(self.muster.forces, self.muster.choices)
            self.map.show_scenario(preview, rules_for(preview))
            self._sum_up(self.muster)

        self.work("forces", job, done)

    def _sum_up(self, muster: Muster) -> None:
        forces, site = muster.forces, muster.ground.site or Site()
        if forces.questions or forces.faults:
            return
        try:
            muster.check()
        except HexwrightError as error:
            self.report(str(error), forces.notes, sound=False)
        else:
            turned = f", turned by {site.turn:g}°" * bool(site.turn)
            lost = ["Units whose place is not picked are set up with the rest."] * any(
                it.lost for it in forces.entries
            )
            self.report(
                f"That makes {self.summary}, on hexes of {site.hex_size:g} m{turned}.", [*lost, *forces.notes]
            )
