"""Design mode: the palette, the tools and the commands that change the map."""

from hexwright.editor.design.mode import DesignMode

__all__ = ["DesignMode"]
