"""Looks through all that the window shows for the referee's text taken as markup."""

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QGroupBox,
    QHeaderView,
    QLabel,
    QTabBar,
    QTextEdit,
    QWidget,
)

from fleetdesk.rules.fields import fields_of

MARK = "<u>Q&A</u>'%1[*]=/"
TAG, LOST_TAG = "<u>Q", "Q&A'%1"
ROWS_SEEN = 12


def mark_everything(desk):
    with desk.step("Mark"):
        for record, table in desk.world.tables.items():
            for row in table.values():
                for name in {"name", "notes"} & fields_of(record).keys():
                    setattr(row, name, f"{MARK} {getattr(row, name)}")
        for design in desk.world.designs.values():
            card = design.card
            design.card = replace(card, name=f"{MARK} {card.name}", figures={MARK: MARK, **card.figures}, text=MARK)


def _rich_texts(widget):
    """Qt reads markup in these."""
    yield widget.toolTip()
    if isinstance(widget, QLabel) and widget.textFormat() is not Qt.TextFormat.PlainText:
        yield widget.text()
    if isinstance(widget, QTabBar):
        yield from map(widget.tabToolTip, range(widget.count()))
    if isinstance(widget, QAbstractItemView) and not isinstance(widget, QHeaderView) and (model := widget.model()):
        index = model.index(0, 0, widget.rootIndex())
        for _ in range(ROWS_SEEN):
            cells = [cell for place in range(12) if (cell := index.siblingAtColumn(place)).isValid()]
            yield from (cell.data(Qt.ItemDataRole.ToolTipRole) or "" for cell in cells)
            index = widget.indexBelow(index) if hasattr(widget, "indexBelow") else index.siblingAtRow(index.row() + 1)


def _captions(widget):
    """Qt reads & in these as the mark of a key."""
    if isinstance(widget, QAbstractButton) or (isinstance(widget, QLabel) and widget.buddy()):
        yield widget.text()
    if isinstance(widget, QGroupBox):
        yield widget.title()
    if isinstance(widget, QTabBar):
        yield from map(widget.tabText, range(widget.count()))


def misread():
    found = []
    for top in filter(QWidget.isVisible, QApplication.topLevelWidgets()):
        if "[*]" in top.windowTitle().replace("[*][*]", ""):
            found.append(("title", top.windowTitle()))
        widgets = [each for each in top.findChildren(QWidget) if each.isVisible()]
        actions = top.findChildren(QAction)
        rich = [*(text for each in widgets for text in _rich_texts(each)), *(each.toolTip() for each in actions)]
        captions = [*(text for each in widgets for text in _captions(each)), *(each.text() for each in actions)]
        pages = [each.toPlainText() for each in widgets if isinstance(each, QTextEdit)]
        plain = [each.text() for each in widgets if isinstance(each, QLabel) and not each.textFormat().value]
        found += [("markup", text) for text in rich if TAG in text]
        found += [("key", text) for text in captions if "Q&A" in text]
        found += [("page", text[:200]) for text in pages if LOST_TAG in text]
        found += [("escaped", text) for text in plain + pages if "Q&amp;A" in text or "Q&&A" in text]
    return found
