"""One table for every panel. It is handed keys, and works out a row's cells only when the row is seen."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from msgspec import Struct
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from fleetdesk.controller.folders import report_error
from fleetdesk.rules.refusal import Refusal
from fleetdesk.rules.report import Tone
from fleetdesk.ui import theme
from fleetdesk.ui.lettering import LEFT, RIGHT, face, paint_hint, write
from fleetdesk.ui.widgets import is_enter, set_up, tip

Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()
Role = Qt.ItemDataRole
DISPLAY, TOOLTIP, ALIGNMENT, CHECKED = (
    role.value for role in (Role.DisplayRole, Role.ToolTipRole, Role.TextAlignmentRole, Role.CheckStateRole)
)
PLAIN_FLAGS = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
EDIT_FLAGS = PLAIN_FLAGS | Qt.ItemFlag.ItemIsEditable
CHECK_FLAGS = PLAIN_FLAGS | Qt.ItemFlag.ItemIsUserCheckable


class Column(NamedTuple):
    title: str
    width: int = 0  # In letters. 0 shares what is left.
    numbers: bool = False
    hint: str = ""
    names: bool = False


class Cell(Struct, frozen=True, gc=False):
    text: str = ""
    why: str = ""
    tone: Tone = Tone.PLAIN
    bold: bool = False
    link: bool = False  # It can be edited, or does something when clicked.
    editable: bool = False
    checked: bool | None = None


class GridModel(QAbstractTableModel):
    ticked = Signal(int, int, bool)  # Row, column, state.

    def __init__(self, grid: "Grid", columns: Sequence[Column], cells: Callable[[Any], Sequence[Cell]]) -> None:
        super().__init__(grid)
        self.columns, self._cells = columns, cells
        self.keys: list[Any] = []
        self.known: dict[int, Sequence[Cell]] = {}
        self.more: Callable[[Any], Sequence[Any]] | None = None  # The page after a key.

    def cells(self, row: int) -> Sequence[Cell]:
        if row not in self.known:
            try:
                self.known[row] = self._cells(self.keys[row])
            except Exception as error:  # Raised through Qt's painting, it would crash the process.
                words = str(error) if isinstance(error, Refusal) else report_error(error)
                self.known[row] = [Cell("?", words, Tone.POOR)] * len(self.columns)
        return self.known[row]

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.keys)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def data(self, index: Index, role: int = DISPLAY) -> Any:
        if role not in (DISPLAY, CHECKED, TOOLTIP) or not index.isValid():
            return None
        cell = self.cells(index.row())[index.column()]
        if role == DISPLAY:
            return cell.text
        if role == CHECKED:
            return None if cell.checked is None else 2 * cell.checked
        return tip(cell.why or (cell.text if len(cell.text) > 12 else ""))

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = DISPLAY) -> Any:
        if role not in (DISPLAY, TOOLTIP, ALIGNMENT) or orientation is Qt.Orientation.Vertical:
            return None
        column = self.columns[section]
        if role == ALIGNMENT:
            return RIGHT if column.numbers else LEFT
        return column.title if role == DISPLAY else tip(column.hint)

    def flags(self, index: Index) -> Qt.ItemFlag:
        if not index.isValid():
            return Qt.ItemFlag.NoItemFlags
        cell = self.cells(index.row())[index.column()]
        return CHECK_FLAGS if cell.checked is not None else EDIT_FLAGS if cell.editable else PLAIN_FLAGS

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        if role == CHECKED and index.isValid():
            self.ticked.emit(index.row(), index.column(), Qt.CheckState(value) is Qt.CheckState.Checked)
        return role == CHECKED

    def canFetchMore(self, parent: Index = ROOT) -> bool:
        return self.more is not None and bool(self.keys) and not parent.isValid()

    def fetchMore(self, parent: Index = ROOT) -> None:
        if self.more is None or not self.keys:
            return
        if not (page := self.more(self.keys[-1])):
            self.more = None
            return
        self.beginInsertRows(ROOT, len(self.keys), len(self.keys) + len(page) - 1)
        self.keys += page
        self.endInsertRows()


class CellPainter(QStyledItemDelegate):
    """For a line of text. Qt's own asks the model seven questions about each cell, and is left the rest."""

    def __init__(self, grid: "Grid") -> None:
        super().__init__(grid)
        self.grid = grid

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        grid, area, c, place = self.grid, option.rect, theme.current, index.column()
        cell, column = grid.rows.cells(index.row())[place], grid.rows.columns[place]
        if cell.checked is not None or grid.wordWrap():
            super().paint(painter, option, index)
            return
        if grid.selectionModel().isSelected(index):
            painter.fillRect(area, theme.colour(c.selected))
        if cell.text:
            colour = theme.colour(c.link) if cell.link else theme.tone_colour(cell.tone)
            side, inside = RIGHT if column.numbers else LEFT, area.adjusted(4, 0, -4, 0)
            write(painter, inside, cell.text, grid.faces[cell.bold], colour, side, name=column.names)
        if grid.hasFocus() and grid.currentIndex() == index:
            painter.setPen(theme.colour(c.link if cell.editable else c.line))
            painter.drawRect(area.adjusted(0, 0, -1, -1))


class Grid(QTableView):
    chosen = Signal(object)  # A row's key, by double click or Enter.

    def __init__(
        self, name: str, columns: Sequence[Column], cells: Callable[[Any], Sequence[Cell]], empty: str = ""
    ) -> None:
        super().__init__()
        set_up(self, accessibleName=name, showGrid=False, wordWrap=False, tabKeyNavigation=False)
        self.rows, self.empty = GridModel(self, columns, cells), empty
        self.setModel(self.rows)
        self.setItemDelegate(CellPainter(self))
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(1)
        self.scale_text(1)
        header = self.horizontalHeader()
        header.setHighlightSections(False)
        header.setSectionsClickable(False)
        header.setHidden(not any(column.title for column in columns))
        metrics = self.fontMetrics()
        letter = metrics.horizontalAdvance("0")
        for place, column in enumerate(columns):
            header.resizeSection(place, max(column.width * letter, metrics.horizontalAdvance(column.title) + 4) + 10)
            header.setSectionResizeMode(place, QHeaderView.ResizeMode(0 if column.width else 1))
        self.doubleClicked.connect(self._choose)

    def scale_text(self, scale: float) -> None:
        self.faces = face(theme.font(scale)), face(theme.font(scale, bold=True))
        self.setFont(self.faces[0][0])
        self.verticalHeader().setDefaultSectionSize(round(self.fontMetrics().height() * 1.3))

    def show_rows(self, keys: Sequence[Any], more: Callable[[Any], Sequence[Any]] | None = None) -> None:
        """If the keys are the same, so are the selection and the place."""
        model = self.rows
        model.more = more
        if keys and list(keys) == model.keys:
            self.redraw()
            return
        model.beginResetModel()
        model.keys, model.known = list(keys), {}
        model.endResetModel()

    def redraw(self) -> None:
        """Work out the rows in sight afresh, and paint those that differ."""
        model, viewport, height = self.rows, self.viewport(), self.verticalHeader().defaultSectionSize()
        drawn, model.known = model.known, {}
        in_sight = viewport.height() // height + 2 if self.isVisible() else 0
        for row in range(max(0, self.rowAt(0)), len(model.keys))[:in_sight]:
            if drawn.get(row) != model.cells(row):
                viewport.update(0, self.rowViewportPosition(row), viewport.width(), height)

    def selected(self) -> list[Any]:
        spans = self.selectionModel().selection()
        rows = sorted({row for span in spans for row in range(span.top(), span.bottom() + 1)})  # type: ignore[attr-defined]
        return [self.rows.keys[row] for row in rows]

    def _choose(self, index: QModelIndex) -> None:
        if index.isValid() and not self.rows.cells(index.row())[index.column()].editable:
            self.chosen.emit(self.rows.keys[index.row()])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        index = self.currentIndex()
        if not is_enter(event) or self.state() == self.State.EditingState:
            super().keyPressEvent(event)
        elif index.isValid() and self.rows.cells(index.row())[index.column()].editable:
            self.edit(index)
        elif self.isWindow() or not self.window().isModal():
            self._choose(index)
        else:
            event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.rows.keys:
            paint_hint(self, self.empty)
