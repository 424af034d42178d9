"""The manual's window: contents and search beside the page."""

from typing import Any

from PySide6.QtCore import QEvent, QPoint, QRect, QSignalBlocker, QSize, Qt, QUrl
from PySide6.QtGui import QColor, QDesktopServices, QImage, QKeySequence, QPalette, QShortcut, QTextDocument
from PySide6.QtWidgets import QDialog, QFrame, QTextBrowser, QTreeWidget, QTreeWidgetItem, QWidget

from hexwright.editor.dialogs.manual import pages
from hexwright.editor.widgets.basic import emphasised, push_button, search_box, tip
from hexwright.editor.widgets.dialogs import room_for
from hexwright.editor.widgets.layouts import column, holding, row

_TARGET = Qt.ItemDataRole.UserRole
_PICTURE_WIDTH = 640
_STYLE = """
h1 {{ font-size: xx-large; margin-bottom: 10px; }}
h2 {{ font-size: x-large; margin-top: 22px; margin-bottom: 6px; }}
h3 {{ font-size: large; margin-top: 16px; margin-bottom: 4px; }}
p, li {{ line-height: 120%; margin-top: 5px; margin-bottom: 5px; }}
p.picture {{ line-height: 100%; }}
a {{ color: {link}; }}
pre {{ background: {shade}; white-space: pre-wrap; margin-top: 8px; margin-bottom: 8px; }}
table {{ border-collapse: collapse; margin-top: 8px; margin-bottom: 8px; }}
th, td {{ border: 1px solid {line}; padding: 4px 8px; }}
th {{ background: {shade}; text-align: left; }}
"""


class _Browser(QTextBrowser):
    def __init__(self) -> None:
        super().__init__()
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setOpenLinks(False)
        self.document().setDocumentMargin(22)
        font = self.font()
        font.setPointSizeF(max(10.5, font.pointSizeF() + 1))
        self.document().setDefaultFont(font)
        self.anchorClicked.connect(self._follow)
        self.restyle()

    def restyle(self) -> None:
        role = QPalette.ColorRole
        roles = {"link": role.Link, "shade": role.AlternateBase, "line": role.Mid}
        colours = {name: QColor(self.palette().color(each)).name() for name, each in roles.items()}
        self.document().setDefaultStyleSheet(_STYLE.format(**colours))

    def open(self, url: QUrl) -> None:
        self.setSource(url, QTextDocument.ResourceType.HtmlResource)

    def _follow(self, url: QUrl) -> None:
        if url.scheme() in ("http", "https"):
            QDesktopServices.openUrl(url)
        else:
            self.open(QUrl(f"{url.path() or self.source().path()}#{url.fragment()}"))

    def loadResource(self, kind: int, name: QUrl | str) -> Any:
        file = QUrl(name).fileName()
        if kind != QTextDocument.ResourceType.ImageResource.value:
            return pages.page(file.removesuffix(".md")).html
        ratio = self.devicePixelRatioF()
        image = QImage(str(pages.folder() / file)).scaledToWidth(
            round(_PICTURE_WIDTH * ratio), Qt.TransformationMode.SmoothTransformation
        )
        image.setDevicePixelRatio(ratio)
        return image


class Reader(QDialog):
    """It stays open beside the editor, so that its steps can be followed."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.setWindowTitle("Hexwright's manual")
        self.browser, self.search = _Browser(), search_box("Search the manual", self._fill)
        self.list = QTreeWidget()
        self.search.returnPressed.connect(self._open_first)
        self.list.setHeaderHidden(True)
        self.list.setRootIsDecorated(False)
        self.list.setItemsExpandable(False)
        self.list.setIndentation(10)
        self.list.setStyleSheet("QTreeView::item { padding: 2px 4px; }")
        self.list.currentItemChanged.connect(self._open)
        self.list.itemClicked.connect(self._open)
        back = push_button("Back", self.browser.backward, "The page that you were on before.")
        back.setEnabled(False)
        self.browser.backwardAvailable.connect(back.setEnabled)
        self.browser.sourceChanged.connect(self._mark)
        QShortcut(QKeySequence.StandardKey.Find, self, self.search.setFocus)
        side = holding(column(row(self.search, back), self.list, margin=8), width=290)
        self.setLayout(row(side, self.browser, spacing=0))
        # Left to Qt, a tall window on a low screen has its title bar above the top edge.
        place = QRect(QPoint(), QSize(1060, 760).boundedTo(room_for(self)))
        place.moveCenter(self.screen().availableGeometry().center())
        self.setGeometry(place)
        self._fill()

    def go_to(self, page: str) -> None:
        self.search.clear()
        self.browser.open(QUrl(f"{page if page in pages.titles() else pages.CONTENTS}.md"))

    def _fill(self) -> None:
        query = self.search.text().strip()
        groups: dict[str, list[tuple[str, str]]] = {}
        if query:
            for section in pages.search(query):
                entry = (section.heading, f"{section.page}.md#{section.anchor}")
                groups.setdefault(pages.titles()[section.page], []).append(entry)
        else:
            for heading, titles in pages.contents().items():
                groups[heading] = [(title, f"{name}.md") for name, title in titles.items()]
        self.list.clear()
        for heading, entries in (groups or {"Nothing has all those words.": []}).items():
            group = QTreeWidgetItem(self.list, [heading])
            group.setFont(0, emphasised(group.font(0), bool(entries)))
            group.setFlags(Qt.ItemFlag.ItemIsEnabled)
            for title, target in entries:
                item = QTreeWidgetItem(group, [title])
                item.setData(0, _TARGET, target)
                item.setToolTip(0, tip(title))
        self.list.expandAll()
        self._mark(self.browser.source())

    def _items(self) -> list[QTreeWidgetItem]:
        every = self.list.findItems("", Qt.MatchFlag.MatchContains | Qt.MatchFlag.MatchRecursive)
        return [item for item in every if item.data(0, _TARGET)]

    def _open(self, item: QTreeWidgetItem | None) -> None:
        if item and (target := item.data(0, _TARGET)):
            self.browser.open(QUrl(target))

    def _open_first(self) -> None:
        for item in self._items()[:1]:
            self.list.setCurrentItem(item)

    def _mark(self, url: QUrl) -> None:
        """Show in the contents which page is open."""
        if not self.search.text().strip():
            with QSignalBlocker(self.list):
                self.list.clearSelection()
                for item in self._items():
                    if item.data(0, _TARGET) == url.fileName():
                        self.list.setCurrentItem(item)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange and self.isVisible():
            self.browser.restyle()
            self.browser.reload()
        super().changeEvent(event)
