"""What a wheel, two fingers or a pinch asks of a view, so that all views answer alike."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QNativeGestureEvent, QWheelEvent

NOTCH = 120
"""One click of a wheel, in Qt's eighths of a degree."""


def is_trackpad(event: QWheelEvent) -> bool:
    # The device is not asked, since Qt takes some mice for trackpads. A Mac gives pixels for a wheel's notch too.
    turn = event.angleDelta()
    is_notch = not turn.isNull() and turn.x() % NOTCH == turn.y() % NOTCH == 0
    return event.phase() != Qt.ScrollPhase.NoScrollPhase or not (event.pixelDelta().isNull() or is_notch)


def pan_of(event: QWheelEvent) -> QPoint | None:
    """The pixels to move a map by, or None if it is to be zoomed."""
    turn = event.angleDelta()
    if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
        return None
    if is_trackpad(event):
        return turn if event.pixelDelta().isNull() else event.pixelDelta()
    return QPoint(turn.x(), 0) if abs(turn.x()) > abs(turn.y()) else None


def notches_of(event: QWheelEvent) -> float:
    """How far to zoom in. A trackpad's glide, after the fingers have lifted, does not count."""
    return 0 if event.phase() == Qt.ScrollPhase.ScrollMomentum else event.angleDelta().y() / NOTCH


def pinch_of(event: QNativeGestureEvent) -> float | None:
    """The factor to zoom by, if the gesture is a pinch."""
    return 1 + event.value() if event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture else None
