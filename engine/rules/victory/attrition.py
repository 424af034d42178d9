"""Victory by attrition: each unit is worth points, and a side's target comes from the enemy's whole worth."""

import math
from collections.abc import Mapping

from frozendict import frozendict

from hexwright.engine.base.words import counted, listed
from hexwright.engine.core.pieces import Piece
from hexwright.engine.core.setup import Setup
from hexwright.engine.language.effects.house_rules import house_rules_of
from hexwright.engine.language.formulas.english import plainly
from hexwright.engine.rules.victory.medals import Medals, MedalSettings
from hexwright.schema.base.records import entry, record
from hexwright.schema.model.scripts import formula


@record
class AttritionSettings(MedalSettings):
    values: Mapping[str, int] = entry(
        frozendict(infantry=1, armor=2, cavalry=2, artillery=3),
        "What a unit of each class is worth, unless it or its type has a value of its own. Others are worth 1.",
    )
    target: str = formula(
        "A side's target, from the `total` of its opponent and its `own`.", "ceil(total / 2) + 1"
    )
    count_reinforcements: bool = entry(True, "Reinforcements and paradrops count towards a side's total.")


class Attrition(Medals):
    title = "Attrition"
    unit = "point"
    Settings = AttritionSettings
    settings: AttritionSettings

    def __init__(self, setup: Setup, settings: AttritionSettings) -> None:
        super().__init__(setup, settings)
        self.totals = [self._total(side) for side in (0, 1)]
        """Each side's units, plus the objectives that its opponent can take."""
        sums = ({"total": self.totals[1 - side], "own": self.totals[side]} for side in (0, 1))
        path = ("rules", "victory", "with", "target")
        formulas = house_rules_of(setup).formulas
        targets = (formulas.arithmetic(settings.target, each, "The target", path) for each in sums)
        self._targets = [max(1, math.ceil(target)) for target in targets]

    def _total(self, side: int) -> int:
        later = {number for column in self.setup.arrivals.columns for number in column.pieces}
        pieces = [p for p in self.setup.pieces if self.settings.count_reinforcements or p.number not in later]
        return sum(self.worth(piece) for piece in pieces if piece.side == side) + self.objectives.on_offer(
            1 - side
        )

    def target(self, side: int) -> int:
        return self._targets[side]

    def worth(self, piece: Piece) -> int:
        own = piece.kind.value if piece.troops.value is None else piece.troops.value
        return self.settings.values.get(piece.kind.unit_class, 1) if own is None else own

    def reckoning(self, side: int) -> str:
        return f"own total {self.totals[side]}"

    def sentences(self) -> list[str]:
        classes = {kind.unit_class for kind in self.setup.rules.units.values()}
        values = listed(f"{name} {value}" for name, value in self.settings.values.items() if name in classes)
        return [
            f"Eliminating a unit scores its value: {values}. Objectives score as they would medals.",
            f"A side's target is {plainly(self.settings.target)}, from its opponent's total.",
            *(
                f"{side.title}: a total of {self.totals[number]}; "
                f"wins at once on {counted(self.target(number), self.unit)}."
                for number, side in enumerate(self.setup.sides)
            ),
        ]
