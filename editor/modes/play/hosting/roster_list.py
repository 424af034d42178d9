"""The players of an event in three groups: at the table in this turn's order, waiting, and out."""

from PySide6.QtCore import QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QBrush, QColor, QIcon
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from hexwright.editor.art.icons import unit_icon
from hexwright.editor.widgets.basic import emphasised, tip
from hexwright.engine.core.game import Game
from hexwright.engine.play import event_text
from hexwright.engine.rules.hosted import roster, standings
from hexwright.engine.rules.hosted.roster import NOBODY, Entrant
from hexwright.engine.rules.hosted.settings import rules_of

_PLAYER, _SHOWN = Qt.ItemDataRole.UserRole, Qt.ItemDataRole.UserRole + 1
_UP = QColor(242, 193, 61, 90)
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


def _groups(game: Game) -> dict[str, list[Entrant]]:
    if game.outcome():
        return {"Final standings": [player for _, player in standings.standings(game)]}
    in_order, queue = roster.order(game), roster.waiting(game)
    seated = in_order + [player for player in roster.seated(game) if player not in in_order]
    out = [player for _, player in standings.standings(game) if player.status == "out"]
    groups = {
        f"At the table: {len(seated)} of {rules_of(game).settings.seats}": seated,
        f"Waiting: {len(queue)}": queue,
        f"Out: {len(out)}": out,
    }
    return {title: players for title, players in groups.items() if players}


class RosterList(QTreeWidget):
    picked = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.player = NOBODY
        """The number of the player who is picked."""
        self.setAccessibleName("Players")
        self.setHeaderLabels(["Player", "Squad", "Points"])
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.setIconSize(QSize(20, 20))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setStyleSheet("QTreeWidget::item { height: 21px; }")
        header = self.header()
        header.setStretchLastSection(False)
        header.setSectionsMovable(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Interactive)
        header.resizeSection(0, self.fontMetrics().horizontalAdvance("Christopher") + 38)
        header.setSectionResizeMode(2, QHeaderView.ResizeMode.Fixed)
        header.resizeSection(2, self.fontMetrics().horizontalAdvance("Points") + 14)
        self.currentItemChanged.connect(self._pick)

    def _pick(self, item: QTreeWidgetItem | None) -> None:
        if item and item.data(0, _PLAYER) != NOBODY:
            self.player = item.data(0, _PLAYER)
            self.picked.emit()

    def show_game(self, game: Game) -> None:
        """Rows are written over, not made anew, so that the list holds still under the pointer."""
        lines: list[str | Entrant] = []
        for title, players in _groups(game).items():
            lines.append(title)
            lines += players
        up, current = roster.up(game), None
        with QSignalBlocker(self):
            while self.topLevelItemCount() > len(lines):
                self.takeTopLevelItem(len(lines))
            for place, line in enumerate(lines):
                item = self.topLevelItem(place) or QTreeWidgetItem(self)
                if isinstance(line, str):
                    self._write(item, NOBODY, (line, "", ""), bold=True)
                    continue
                self._show_player(item, game, line, is_up=line == up)
                current = item if line.number == self.player else current
            if current is None:
                self.player = NOBODY
                self.selectionModel().clear()
            elif current is not self.currentItem():
                self.setCurrentItem(current)

    def _show_player(self, item: QTreeWidgetItem, game: Game, player: Entrant, *, is_up: bool) -> None:
        squad = event_text.squad(game, player)
        self._write(item, player.number, (player.name, squad, str(player.points)), bold=is_up)
        side = game.setup.sides[player.side] if squad else None
        name = event_text.with_side(game, player) if side else player.name
        told = (name, squad, event_text.breakdown(player))
        for column in range(3):
            item.setToolTip(column, tip("\n".join(filter(None, told))))
            item.setBackground(column, QBrush(_UP) if is_up else QBrush())
        look = repr((side.id, player.squad)) if side and player.squad else ""
        if look != item.data(0, _SHOWN):
            item.setData(0, _SHOWN, look)
            setup, icon = game.setup, QIcon()
            if side and player.squad:
                icon = unit_icon(setup.scenario, setup.rules, player.squad.troops(), side.id)
            item.setIcon(0, icon)

    def _write(self, item: QTreeWidgetItem, player: int, texts: tuple[str, ...], *, bold: bool) -> None:
        heading, font = player == NOBODY, emphasised(self.font(), bold)
        item.setData(0, _PLAYER, player)
        item.setFirstColumnSpanned(heading)
        item.setFlags(
            Qt.ItemFlag.ItemIsEnabled | (Qt.ItemFlag.NoItemFlags if heading else Qt.ItemFlag.ItemIsSelectable)
        )
        item.setTextAlignment(2, _RIGHT)
        for column, text in enumerate(texts):
            item.setText(column, text)
            item.setFont(column, font)
            if heading:
                item.setToolTip(column, "")
                item.setBackground(column, self.palette().alternateBase())
        if heading:
            item.setIcon(0, QIcon())
            item.setData(0, _SHOWN, "")
