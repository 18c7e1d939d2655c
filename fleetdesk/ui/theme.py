"""Colours, type and icons. Light and dark follow the system."""

from functools import cache
from importlib.resources import files
from typing import NamedTuple

from PySide6.QtCore import QDir, Qt
from PySide6.QtGui import QColor, QFont, QIcon, QPalette
from PySide6.QtWidgets import QApplication

from fleetdesk.rules.report import Tone


class Colours(NamedTuple):
    window: str
    base: str
    stripe: str
    line: str
    ink: str
    muted: str
    accent: str
    link: str
    selected: str
    good: str
    fair: str
    poor: str
    down: str
    notice: str
    refusal: str
    edge: str


LIGHT = Colours(
    *("#eef1f5", "#ffffff", "#f6f8fa", "#d3d9e1", "#1b2533", "#5b6878", "#1a6fc4", "#155fab", "#d9e9fa"),
    *("#1d7f4f", "#946300", "#bf4b0c", "#c0263a", "#fff5dc", "#fde8ea", "#bcc5d1"),
)
DARK = Colours(
    *("#1b212a", "#242c37", "#29323e", "#3a4554", "#e6ebf1", "#9ba8b8", "#2873c4", "#7db8f5", "#2b4668"),
    *("#58c792", "#e3b94e", "#f5945a", "#ff7b88", "#3d3520", "#47262c", "#4d5a6c"),
)
BAR, BAR_INK, BAR_MUTED, BAR_HOVER = "#17263a", "#e9eff5", "#a9b8ca", "#2a3e58"

current = LIGHT
QDir.addSearchPath("icons", str(files("fleetdesk.resources") / "icons"))


def _style(c: Colours) -> str:
    return f"""
    #bar {{ background: {BAR}; border: 0; padding: 4px 8px; spacing: 4px; }}
    #bar QLabel {{ color: {BAR_INK}; }}
    #bar QLabel[muted="true"] {{ color: {BAR_MUTED}; }}
    #bar QToolButton {{ color: {BAR_INK}; border: 1px solid transparent; border-radius: 5px; padding: 5px 7px; }}
    #bar QToolButton:hover {{ background: {BAR_HOVER}; }}
    #bar QToolButton:focus {{ border-color: {BAR_INK}; }}
    #bar QToolButton#run_week {{ background: {c.accent}; color: white; font-weight: 600; padding: 5px 12px; }}
    QPushButton {{ background: {c.base}; border: 1px solid {c.edge}; border-radius: 4px; padding: 4px 11px; }}
    QPushButton:hover {{ background: {c.selected}; }}
    QPushButton:focus {{ border-color: {c.link}; background: {c.selected}; outline: 0; }}
    QPushButton:disabled {{ color: {c.muted}; background: {c.window}; }}
    QPushButton[primary="true"]:enabled {{ background: {c.accent}; border-color: {c.accent}; color: white; }}
    QPushButton[primary="true"]:focus {{ border-color: {c.ink}; }}
    QLabel[muted="true"] {{ color: {c.muted}; }}
    QLabel[problem="true"] {{ color: {c.down}; }}
    #waiting {{ background: {c.notice}; border: 1px solid {c.fair}; border-radius: 5px; }}
    #refusal {{ background: {c.refusal}; border-bottom: 1px solid {c.down}; }}
    #well {{ background: {c.base}; border: 1px solid {c.line}; border-radius: 5px; }}
    QComboBox, QLineEdit, QAbstractSpinBox {{
        background: {c.base}; border: 1px solid {c.edge}; border-radius: 4px; padding: 2px 3px;
    }}
    QComboBox {{ padding-left: 5px; combobox-popup: 0; }}
    QAbstractSpinBox {{ padding-top: 0; padding-bottom: 1px; }}
    QComboBox:disabled, QLineEdit:disabled, QAbstractSpinBox:disabled {{ background: {c.window}; }}
    QComboBox:focus {{ background: {c.selected}; }}
    QComboBox::drop-down, QAbstractSpinBox::up-button, QAbstractSpinBox::down-button {{ border: 0; width: 18px; }}
    QComboBox::down-arrow, QAbstractSpinBox::down-arrow {{ image: url(icons:down.svg); width: 11px; }}
    QAbstractSpinBox::up-arrow {{ image: url(icons:up.svg); width: 11px; }}
    QTableView QComboBox, QTableView QLineEdit, QTableView QAbstractSpinBox {{ border-radius: 0; padding: 0 1px; }}
    QTableView, QListView, QTreeView, QTextEdit, #table {{ border: 1px solid {c.line}; }}
    QPlainTextEdit {{ background: {c.base}; border: 1px solid {c.edge}; border-radius: 4px; padding: 1px 3px; }}
    QComboBox:focus, QLineEdit:focus, QAbstractSpinBox:focus, QTableView:focus, QListView:focus, QTreeView:focus,
    QTextEdit:focus, QPlainTextEdit:focus {{ border-color: {c.link}; }}
    QScrollBar {{ background: {c.base}; }}
    QScrollBar:vertical {{ width: 12px; }}
    QScrollBar:horizontal {{ height: 12px; }}
    QScrollBar::handle {{ background: {c.edge}; border-radius: 3px; margin: 3px; }}
    QScrollBar::handle:vertical {{ min-height: 28px; }}
    QScrollBar::handle:horizontal {{ min-width: 28px; }}
    QScrollBar::handle:hover {{ background: {c.muted}; }}
    QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
    QScrollBar::add-page, QScrollBar::sub-page {{ background: none; }}
    QCheckBox:focus {{ background: {c.selected}; }}
    QSplitter::handle {{ image: none; }}
    QCheckBox::indicator, QAbstractItemView::indicator {{
        width: 12px; height: 12px; border: 1px solid {c.muted}; border-radius: 2px; background: {c.base};
    }}
    QCheckBox::indicator:checked, QAbstractItemView::indicator:checked {{
        border-color: {c.accent}; background: {c.accent}; image: url(icons:tick.svg);
    }}
    QCheckBox::indicator:checked:disabled {{ border-color: {c.muted}; background: {c.muted}; }}
    QCheckBox::indicator:focus {{ border-color: {c.ink}; }}
    QTabWidget::pane {{ border: 0; border-top: 1px solid {c.line}; }}
    QTabBar::tab {{ color: {c.muted}; border: 0; border-bottom: 2px solid transparent; padding: 6px 13px; }}
    QTabBar::tab:selected {{ color: {c.ink}; border-bottom-color: {c.link}; }}
    QTabBar::tab:hover, QTabBar::tab:selected:focus {{ background: {c.selected}; }}
    QHeaderView::section {{
        background: {c.stripe}; color: {c.muted}; border: 0; border-bottom: 1px solid {c.line}; padding: 3px 4px;
    }}
    """


def apply(app: QApplication, *, dark: bool | None = None) -> None:
    global current
    if dark is None:
        dark = app.styleHints().colorScheme() == Qt.ColorScheme.Dark
    c = current = DARK if dark else LIGHT
    palette, role = QPalette(QColor(c.base), QColor(c.window)), QPalette.ColorRole
    roles = {
        c.ink: (role.WindowText, role.Text, role.ButtonText, role.ToolTipText, role.HighlightedText),
        c.base: (role.Base, role.ToolTipBase),
        c.stripe: (role.AlternateBase,),
        c.selected: (role.Highlight,),
        c.muted: (role.PlaceholderText,),
        c.link: (role.Link, role.Accent),
        c.line: (role.Mid,),
    }
    for name, uses in roles.items():
        for use in uses:
            palette.setColor(use, QColor(name))
    for use in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, use, QColor(c.muted))
    app.setPalette(palette)
    app.setStyleSheet(_style(c))


@cache
def colour(name: str) -> QColor:
    return QColor(name)


def tone_colour(tone: Tone) -> QColor:
    c = current
    return colour((c.muted, c.ink, c.good, c.fair, c.poor, c.down)[tone])


def font(scale: float = 1, *, bold: bool = False) -> QFont:
    made = QApplication.font()
    made.setPointSizeF(made.pointSizeF() * scale)
    made.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    return made


def icon(name: str) -> QIcon:
    return QIcon(f"icons:{name}.svg")
