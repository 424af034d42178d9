"""Commands to hide and lock the map's layers."""

from collections.abc import Callable, Iterator
from functools import partial

from hexwright.editor.art.guides import unused_guides
from hexwright.editor.art.sprites import Layer
from hexwright.editor.canvas.view import MapView
from hexwright.editor.shell.commands import Command
from hexwright.editor.shell.protocol import Shell
from hexwright.editor.widgets.settings import Settings

GUIDES = (Layer.HEX_LABELS, Layer.SECTION_LINES)
"""Not things that tools put down, so there is nothing to lock. Hiding them is a taste, and is remembered."""
M44_NUMBERING = "m44-numbering"


def restore_layers(settings: Settings, view: MapView) -> None:
    """Show the guides as they were last left, but not those that the rules, now or later, have no use for."""
    unused = frozenset(GUIDES)

    def follow_rules() -> None:
        nonlocal unused
        before, unused = unused, unused_guides(view.rules)
        for layer in before ^ unused:
            view.set_layer_visible(layer, layer not in unused and settings.get(show_id(layer), True))

    for layer in GUIDES:
        view.set_layer_visible(layer, False)
    follow_rules()
    view.rules_changed.connect(follow_rules)
    view.number_from_bottom(settings.get(M44_NUMBERING, False))


def hidden_layers(view: MapView) -> list[Layer]:
    return [layer for layer in Layer if not view.is_layer_visible(layer)]


def show_id(layer: Layer) -> str:
    return f"show-{layer.name.lower().replace('_', '-')}"


def lock_id(layer: Layer) -> str:
    return show_id(layer).replace("show", "lock", 1)


def layer_commands(shell: Shell, changed: Callable[[], object]) -> Iterator[Command]:
    def shown(layer: Layer) -> bool:
        return bool(shell.view and shell.view.is_layer_visible(layer))

    def locked(layer: Layer) -> bool:
        return bool(shell.document and layer in shell.document.locked)

    def toggle_shown(layer: Layer) -> None:
        if shell.view:
            shell.view.set_layer_visible(layer, not shown(layer))
            if layer in GUIDES and layer not in unused_guides(shell.view.rules):
                shell.settings.set(show_id(layer), shown(layer))
            changed()

    def toggle_lock(layer: Layer) -> None:
        if shell.document:
            shell.document.lock(layer, not locked(layer))

    for layer in Layer:
        name = " ".join(word if word == "and" else word.capitalize() for word in layer.value.split())
        show, is_shown = partial(toggle_shown, layer), partial(shown, layer)
        yield Command(show_id(layer), f"Show {name}", show, "View/Show Layers", 10, checked=is_shown)
        if layer not in GUIDES:
            lock, is_locked = partial(toggle_lock, layer), partial(locked, layer)
            yield Command(lock_id(layer), f"Lock {name}", lock, "View/Lock Layers", 10, checked=is_locked)
