"""The Map menu's commands for the board as a whole."""

from collections.abc import Iterator
from functools import partial

from hexwright.editor.art.sprites import Layer
from hexwright.editor.modes.design.board_dialogs import BoardDialog, FaceDialog, ResizeDialog, SectionsDialog
from hexwright.editor.modes.design.state import DesignState
from hexwright.editor.shell.commands import Command
from hexwright.editor.shell.document import Selection
from hexwright.schema.edits import board, terrain
from hexwright.schema.edits.losses import Edited


class BoardCommands:
    """Most of these ignore layer locks, since a locked layer must still move with the board."""

    def __init__(self, state: DesignState) -> None:
        self._state = state

    def commands(self) -> Iterator[Command]:
        state = self._state
        shape = partial(Command, menu="Map", section=30)
        hint = "Add or remove rows and columns at any edge."
        yield shape("design.resize", "Resize Board…", partial(self._ask, ResizeDialog), hint=hint)
        yield shape("design.crop", "Crop to Selection", self._crop, enabled=lambda: bool(state.selected))
        yield shape(
            "design.void",
            "Take Hexes off the Board",
            lambda: state.edit_asking("Take hexes off", board.void_hexes(state.scenario, state.selected)),
            hint="Make the selected hexes void, to give the map any outline.",
            enabled=lambda: any(map(state.scenario.on_map, state.selected)),
        )
        yield shape(
            "design.restore",
            "Put Hexes Back",
            lambda: state.edit("Put hexes back", board.restore_hexes(state.scenario, state.selected)),
            hint="Make the selected void hexes part of the board again.",
            enabled=lambda: not state.selected.isdisjoint(terrain.voids(state.scenario)),
        )
        look = partial(Command, menu="Map", section=35)
        hint = "Countryside, beach, winter or desert."
        yield look("design.face", "Change Face…", partial(self._ask, FaceDialog), hint=hint)
        yield look("design.sections", "Move Section Lines…", self._move_sections)
        turn = partial(Command, menu="Map", section=40)
        flip = partial(self._flip, "Flip left to right")
        yield turn("design.flip", "Flip Left to Right", flip)
        hint = "The sides change seats too, so each keeps its own edge."
        flip = partial(self._flip, "Flip top to bottom", top_to_bottom=True)
        yield turn("design.flip-down", "Flip Top to Bottom", flip, hint=hint)
        hint = "Each side takes over the other's units, objectives, seat, hand and turn."
        swap, has_two = self._swap_sides, lambda: len(state.scenario.sides) == 2
        yield turn("design.swap-sides", "Swap Sides", swap, hint=hint, enabled=has_two)

    def _flip(self, name: str, *, top_to_bottom: bool = False) -> None:
        self._apply(name, board.flip(self._state.scenario, top_to_bottom=top_to_bottom))

    def _swap_sides(self) -> None:
        self._apply("Swap sides", Edited(board.swap_sides(self._state.scenario)))

    def _crop(self) -> None:
        scenario = self._state.scenario
        self._apply("Crop", board.resize(scenario, board.margins_round(scenario.board, self._state.selected)))

    def _move_sections(self) -> None:
        self._state.view.set_layer_visible(Layer.SECTION_LINES, True)
        self._ask(SectionsDialog)

    def _ask(self, kind: type[BoardDialog]) -> None:
        dialog = kind(self._state)
        dialog.show_result()
        try:
            # Declining the losses reopens the dialog with its values kept.
            while dialog.exec() and not self._apply(dialog.step, dialog.edited()):
                pass
        finally:
            dialog.deleteLater()

    def _apply(self, name: str, edited: Edited) -> bool:
        state = self._state
        if edited.scenario == state.scenario:
            return True
        return state.agreed(name, edited.lost) and state.document.edit(
            name, edited.scenario, selection=Selection()
        )
