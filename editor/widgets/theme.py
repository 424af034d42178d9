"""The light and the dark theme."""

from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication

THEMES = {"system": "System Theme", "light": "Light Theme", "dark": "Dark Theme"}


class Colours(NamedTuple):
    window: str
    base: str
    raised: str
    line: str
    hover: str
    text: str
    quiet: str
    accent: str
    on_accent: str
    wash: str
    """A paler accent."""
    link: str
    warning: str
    banner: str


LIGHT = Colours(
    window="#f4f2ed",
    base="#ffffff",
    raised="#fbfaf7",
    line="#d3cfc4",
    hover="#e6e3da",
    text="#23262a",
    quiet="#67665f",
    accent="#3d6b4a",
    on_accent="#ffffff",
    wash="#d5e2d3",
    link="#2f6140",
    warning="#b3261e",
    banner="#fdf0c6",
)
DARK = Colours(
    window="#2c3035",
    base="#1f2226",
    raised="#363b41",
    line="#464c54",
    hover="#3c424a",
    text="#e8e6e1",
    quiet="#a3a7ad",
    accent="#4f8560",
    on_accent="#ffffff",
    wash="#3a5444",
    link="#94cfa4",
    warning="#ff9d8f",
    banner="#54471f",
)

_SHEET = """
QMainWindow::separator {{ background: {line}; width: 1px; height: 1px; }}
QMainWindow::separator:hover {{ background: {accent}; }}
QMenuBar {{ background: {window}; }}
QMenuBar::item {{ padding: 4px 9px; background: transparent; }}
QMenuBar::item:selected {{ background: {hover}; }}
QToolBar {{ background: {window}; border: 0; border-bottom: 1px solid {line}; padding: 2px 4px; }}
QToolBar::separator {{ background: {line}; width: 1px; margin: 6px 5px; }}
QToolBar > QToolButton {{ border: 1px solid transparent; border-radius: 5px; padding: 3px; }}
QToolBar > QToolButton:hover {{ background: {hover}; }}
QToolBar > QToolButton:checked {{ background: {wash}; border-color: {accent}; }}
QToolBar > QToolButton#qt_toolbar_ext_button {{ padding: 0; }}
QStatusBar {{ border-top: 1px solid {line}; }}
QStatusBar::item {{ border: 0; }}
QDockWidget::title {{ background: {window}; padding: 5px 8px; }}
QTabBar {{ qproperty-drawBase: 0; }}
QTabBar::tab {{ padding: 6px 8px; color: {quiet}; background: {window}; border-bottom: 2px solid {window}; }}
QTabBar::tab:hover {{ color: {text}; }}
QTabBar::tab:selected {{ color: {text}; border-bottom-color: {accent}; }}
QTabBar#documents::tab {{ padding: 6px 4px 6px 12px; max-width: 240px; }}
QDialogButtonBox {{ dialogbuttonbox-buttons-have-icons: 0; }}
QPushButton {{ border: 1px solid {line}; border-radius: 4px; padding: 4px 12px; background: {raised}; }}
QPushButton:hover, QPushButton:focus {{ border-color: {accent}; }}
QPushButton:pressed, QPushButton:checked {{ background: {wash}; }}
QPushButton:disabled {{ background: {window}; }}
QPushButton::menu-indicator {{ subcontrol-position: right center; right: 4px; }}
QDialogButtonBox QPushButton {{ min-width: 60px; padding: 5px 12px; }}
QDialogButtonBox QPushButton:default:enabled {{ background: {accent}; color: {on_accent}; }}
QScrollBar {{ background: transparent; }}
QScrollBar:vertical {{ width: 10px; }}
QScrollBar:horizontal {{ height: 10px; }}
QScrollBar::handle {{ background: {line}; border-radius: 3px; margin: 2px; }}
QScrollBar::handle:vertical {{ min-height: 28px; }}
QScrollBar::handle:horizontal {{ min-width: 28px; }}
QScrollBar::handle:hover {{ background: {quiet}; }}
QScrollBar[role="steady"]::handle:disabled {{ background: transparent; }}
QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
QScrollBar::add-page, QScrollBar::sub-page {{ background: none; }}
QCheckBox::indicator:unchecked, QListView::indicator:unchecked, QTreeView::indicator:unchecked {{
    width: 12px; height: 12px; border: 1px solid {quiet}; border-radius: 2px; background: {base};
}}
QToolTip {{ color: {text}; background: {raised}; border: 1px solid {line}; padding: 4px; }}
QLabel[role="title"] {{ font-size: 24pt; font-weight: 700; }}
QLabel[role="subtitle"] {{ font-size: 13pt; font-weight: 700; }}
QLabel[role="heading"], QLabel[role="total"] {{ font-weight: 700; }}
QLabel[role="quiet"] {{ color: {quiet}; }}
QLabel[role="warning"] {{ color: {warning}; }}
QListWidget[role="tray"] {{ background: transparent; }}
QListWidget[role="sidebar"] {{ background: transparent; outline: 0; }}
QListWidget[role="sidebar"]::item {{ padding: 0 6px; border-radius: 5px; }}
QListWidget[role="sidebar"]::item:hover:enabled {{ background: {hover}; }}
QListWidget[role="sidebar"]::item:selected:enabled {{ background: {wash}; color: {text}; }}
QPushButton[role="menu"] {{ padding-right: 22px; }}
QPushButton[role="picker"] {{ text-align: left; padding: 4px 22px 4px 9px; }}
QPushButton[role="link"] {{ border: 0; background: none; color: {link}; padding: 3px 2px; text-align: left; }}
QPushButton[role="link"]:hover, QPushButton[role="link"]:focus {{ text-decoration: underline; }}
QPushButton[role="primary"], QPushButton[role="large"] {{ border-radius: 6px; padding: 7px 16px; }}
QPushButton[role="primary"] {{
    background: {accent}; border-color: {accent}; color: {on_accent}; font-weight: 700;
}}
QPushButton[role="primary"]:hover, QPushButton[role="primary"]:focus {{ border-color: {text}; }}
QPushButton[role="primary"]:disabled {{ background: {window}; border-color: {line}; color: {quiet}; }}
#modes {{ background: {hover}; border-radius: 6px; }}
#modes QPushButton {{ border: 0; background: none; padding: 5px 16px; font-weight: 700; color: {quiet}; }}
#modes QPushButton:hover {{ color: {text}; }}
#modes QPushButton:checked {{ background: {accent}; color: {on_accent}; }}
QFrame#card {{ background: {raised}; border: 1px solid {line}; border-radius: 8px; }}
QFrame#card:hover {{ border-color: {accent}; }}
#banner {{ background: {banner}; }}
"""


def _palette(colours: Colours) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(colours.raised), QColor(colours.window))
    texts = (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)
    for roles, colour in (
        (texts, colours.text),
        ((role.Base,), colours.base),
        ((role.AlternateBase, role.Window), colours.window),
        ((role.Button,), colours.raised if colours is LIGHT else colours.window),
        ((role.ToolTipBase,), colours.raised),
        ((role.Mid,), colours.line),
        ((role.PlaceholderText,), colours.quiet),
        ((role.Highlight, role.Accent), colours.accent),
        ((role.HighlightedText,), colours.on_accent),
        ((role.Link,), colours.link),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    faded = QColor(colours.quiet)
    faded.setAlpha(150)
    for each in texts:
        palette.setColor(QPalette.ColorGroup.Disabled, each, faded)
    return palette


def apply_theme(theme: str) -> None:
    """Apply one of `THEMES` to the whole application."""
    app, hints = QApplication.instance(), QGuiApplication.styleHints()
    assert isinstance(app, QApplication)
    if app.property("theme") != theme:
        app.setProperty("theme", theme)
        schemes = {"light": Qt.ColorScheme.Light, "dark": Qt.ColorScheme.Dark}
        hints.setColorScheme(schemes.get(theme, Qt.ColorScheme.Unknown))
    dark = theme == "dark" or (theme != "light" and hints.colorScheme() == Qt.ColorScheme.Dark)
    colours = DARK if dark else LIGHT
    sheet = _SHEET.format(**colours._asdict())
    if app.styleSheet() != sheet:
        if not app.styleSheet():
            app.setStyle("Fusion")
        # Widgets under a style sheet do not hear of a new palette.
        app.setStyleSheet("")
        app.setPalette(_palette(colours))
        app.setStyleSheet(sheet)
