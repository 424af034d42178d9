"""Rolling on a designer's table."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from hexwright.engine.base.cache import Memo
from hexwright.engine.core.actions import Event
from hexwright.engine.language.effects.runaway import count_firing
from hexwright.engine.language.effects.running import Instruction, run, within
from hexwright.engine.language.formulas.compiler import Compiler
from hexwright.engine.language.formulas.values import NUMBER, TRUTH, Scope
from hexwright.schema.model.tables import ends, row_for

if TYPE_CHECKING:
    from hexwright.engine.language.effects.scripts import Scripts

_REROLLS = 200
"""After so many rolls that no row accepts, a table gives nothing."""


def rolling_on(name: str, scripts: "Scripts", compiler: Compiler) -> Instruction:
    table, path, formulas = scripts.rules.tables[name], ("rules", "tables", name), scripts.formulas
    title = scripts.credit(path, table.name)
    plus = formulas.optional(compiler, table.plus, NUMBER, table.name, (*path, "plus"))
    compiler = compiler.with_names("rolled")
    rows = [
        (
            formulas.optional(compiler, row.condition, TRUTH, table.name, (*path, "rows", number, "if")),
            scripts.compile(row.do, compiler, table.name, (*path, "rows", number)),
        )
        for number, row in enumerate(table.rows)
    ]
    faces, (low, high) = tuple(map(str, range(1, table.die + 1))), ends(table)
    row_of: Memo[int, int | None] = Memo(lambda total: row_for(table, total))

    def roll(scope: Scope) -> None:
        game = scope.game
        count_firing(game, table.name)
        for _ in range(_REROLLS):
            dice = game.roll(table.dice, faces)
            added = int(plus(scope)) if plus else 0
            total = sum(map(int, dice)) + added
            if (number := row_of[max(low, min(high, total)) if plus else total]) is None:
                return
            row, (applies, script), tally = table.rows[number], rows[number], f"table.{name}.{number}"
            case = replace(scope, values={**scope.values, "rolled": total}, depth=scope.depth + 1)
            spent = row.limit is not None and game.state.get(tally, 0) >= row.limit
            if not spent and (applies is None or applies(case)):
                game.state[tally] = game.state.get(tally, 0) + 1
                shown = (*dice, f"{added:+}") if added else dice
                game.emit(Event("table", scope.side, words=shown, text=f"{title}: {row.name or total}"))
                run(game, (partial(within, script), roll) if row.reroll else script, case)
                return

    return roll
