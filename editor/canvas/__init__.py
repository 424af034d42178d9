"""The map on screen: the view, the tools that it hands input to, and the marks laid over it."""

from hexwright.editor.art.sprites import Layer
from hexwright.editor.canvas.tool import Pointer, Tool
from hexwright.editor.canvas.view import MapView

__all__ = ["Layer", "MapView", "Pointer", "Tool"]
