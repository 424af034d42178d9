"""The large scoreboard, for a projector or a second display. It is drawn to fill whatever size it has."""

from math import ceil

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QGuiApplication, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from hexwright.editor.art import ink
from hexwright.editor.art.palette import livery
from hexwright.engine.core.game import Game
from hexwright.engine.play import event_text
from hexwright.engine.rules.hosted import roster, standings
from hexwright.engine.rules.hosted.standings import Standing

_HEIGHT, _MARGIN, _GAP = 900, 44, 28
"""It is laid out at this height, and scaled."""
_TOP, _BOTTOM = 250, 816
_PER_COLUMN, _MOST_COLUMNS = 12, 3
_NIGHT, _PLATE, _CREAM, _DIM, _GOLD = "#161b20", "#232a31", "#fbf5e0", "#a3adb5", "#f2c13d"
_LEFT, _RIGHT, _MIDDLE = (
    Qt.AlignmentFlag.AlignVCenter | across
    for across in (Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignRight, Qt.AlignmentFlag.AlignHCenter)
)
_NOT_IN = {"waiting": "waiting", "out": "out"}


def _write(
    painter: QPainter, text: str, box: QRectF, style: ink.Type, colour: str, to: Qt.AlignmentFlag = _LEFT
) -> None:
    painter.setFont(ink.font(style))
    painter.setPen(QColor(colour))
    painter.drawText(box, to | Qt.TextFlag.TextSingleLine, ink.elided(text, style, box.width()))


def _plate(painter: QPainter, box: QRectF, colour: str, rim: str = "") -> None:
    shape = ink.rounded(box.x(), box.y(), box.width(), box.height(), min(10, box.height() / 5))
    ink.fill(painter, shape, colour)
    if rim:
        ink.stroke(painter, shape, rim, 3)


class BigBoard(QWidget):
    def __init__(self, owner: QWidget) -> None:
        super().__init__(owner, Qt.WindowType.Window)
        self.setWindowTitle("Scoreboard (F11 for the full screen)")
        self.setAccessibleName("Scoreboard")
        self.setMinimumSize(480, 270)
        self.resize(1024, 576)
        self._owner = owner
        self.game: Game | None = None

    def show_game(self, game: Game) -> None:
        self.game = game
        self.update()

    def put_up(self) -> None:
        """Over the whole of another display if there is one, and else as a window."""
        others = [screen for screen in QGuiApplication.screens() if screen is not self._owner.screen()]
        if others and not self.isVisible():
            self.setScreen(others[0])
            self.setGeometry(others[0].geometry())
            self.showFullScreen()
            self._owner.activateWindow()
        else:
            self.show()
            self.raise_()

    def _toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_F11 or (event.key() == Qt.Key.Key_Escape and self.isFullScreen()):
            self._toggle_full_screen()
        elif event.key() == Qt.Key.Key_Escape:
            self.close()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._toggle_full_screen()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(_NIGHT))
            if self.game is None:
                return
            ink.sharpen(painter)
            scale = min(self.height() / _HEIGHT, self.width() / (_HEIGHT * 4 / 3))
            painter.translate(0, (self.height() - _HEIGHT * scale) / 2)
            painter.scale(scale, scale)
            width = self.width() / scale - 2 * _MARGIN
            self._paint_head(painter, self.game, width)
            self._paint_standings(painter, self.game, width)
            self._paint_foot(painter, self.game, width)

    def _colour(self, game: Game, side: int) -> str:
        return livery(game.setup.scenario, game.setup.sides[side].id).colour

    def _paint_head(self, painter: QPainter, game: Game, width: float) -> None:
        line = QRectF(_MARGIN, 16, width, 86)
        turn, style = event_text.turn(game), ink.Type(42)
        _write(painter, turn, line, style, _GOLD, _RIGHT)
        line.setWidth(width - ink.text_width(turn, style) - _GAP)
        _write(painter, game.setup.scenario.title, line, ink.Type(54, serif=True), _CREAM)
        whole, up, later = QRectF(_MARGIN, 110, width, 116), roster.up(game), roster.still_to_go(game)
        if up is None:
            _plate(painter, whole, _PLATE, _GOLD * bool(game.outcome()))
            idle = "A new turn is about to start" if game.round else "Sign up with the referee"
            text = standings.headline(game) if game.outcome() else idle
            _write(painter, text, whole.adjusted(_GAP, 0, -_GAP, 0), ink.Type(60), _CREAM, _MIDDLE)
            return
        half = (width - _GAP) / 2
        for place, (title, player) in enumerate((("UP NOW", up), ("NEXT", later[0] if later else None))):
            box = QRectF(_MARGIN + place * (half + _GAP), whole.y(), half, whole.height())
            _plate(painter, box, _PLATE, _GOLD * (player is up))
            side = f"  ·  {game.setup.sides[player.side].title.upper()}" if player else ""
            light = _GOLD if player is up else _DIM
            _write(painter, title + side, box.adjusted(24, 8, -24, -78), ink.Type(22), light)
            name, colour = (
                (player.name, _CREAM) if player else (event_text.after_this_turn(game).capitalize(), _DIM)
            )
            _write(painter, name, box.adjusted(24, 36, -24, -6), ink.Type(58), colour)

    def _paint_standings(self, painter: QPainter, game: Game, width: float) -> None:
        shown = standings.standings(game)[: _PER_COLUMN * _MOST_COLUMNS]
        columns = 1 if len(shown) <= 8 else max(2, ceil(len(shown) / _PER_COLUMN))
        lines = max(6, ceil(len(shown) / columns))
        wide, high = (width - _GAP * (columns - 1)) / columns, (_BOTTOM - _TOP) / lines
        for place, standing in enumerate(shown):
            across, down = divmod(place, lines)
            box = QRectF(_MARGIN + across * (wide + _GAP), _TOP + down * high, wide, high - 6)
            self._paint_player(painter, game, standing, box)

    def _paint_player(self, painter: QPainter, game: Game, standing: Standing, box: QRectF) -> None:
        rank, player = standing
        size = round(min(box.height() * 0.58, box.width() / 15))
        big, small = ink.Type(size), ink.Type(max(16, round(size * 0.52)), bold=False)
        leads, over = rank == 1 and player.points > 0, bool(game.outcome())
        _plate(painter, box, _PLATE)
        if player.side >= 0 and (over or player.status == "seated"):
            _plate(painter, QRectF(box.x(), box.y(), 12, box.height()), self._colour(game, player.side))
        inner = box.adjusted(20, 0, -18, 0)
        margin = QRectF(inner.x(), inner.y(), size * 1.25, inner.height())
        _write(painter, str(rank), margin, big, _GOLD if leads else _DIM, _RIGHT)
        _write(painter, str(player.points), inner, big, _GOLD if leads else _CREAM, _RIGHT)
        inner.adjust(size * 1.8, 0, -max(size * 1.9, ink.text_width(str(player.points), big) + 14), 0)
        side = game.setup.sides[player.side].title if player.side >= 0 else ""
        state = ink.elided(side if over else _NOT_IN.get(player.status, side), small, inner.width() / 3)
        _write(painter, state, inner, small, _DIM, _RIGHT)
        inner.adjust(0, 0, -ink.text_width(state, small) - 12, 0)
        _write(painter, player.name, inner, big, _CREAM)

    def _paint_foot(self, painter: QPainter, game: Game, width: float) -> None:
        line, style = QRectF(_MARGIN, _BOTTOM + 8, width, 56), ink.Type(28, bold=False)
        pairs = zip(game.setup.sides, game.scores, strict=True)
        sides = ink.elided("   ·   ".join(f"{side.title} {score}" for side, score in pairs), style, width / 2)
        _write(painter, sides, line, style, _DIM, _RIGHT)
        line.setWidth(width - ink.text_width(sides, style) - 2 * _GAP)
        queue = ", ".join(player.name for player in roster.waiting(game)) * (not game.outcome())
        unseen = len(standings.standings(game)) - _PER_COLUMN * _MOST_COLUMNS
        said = [f"And {unseen} more." * (unseen > 0), f"Waiting: {queue}" * bool(queue)]
        _write(painter, " ".join(said), line, style, _CREAM)
