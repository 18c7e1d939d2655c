"""Editing fields in a grid's cells."""

from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QAbstractItemModel, QModelIndex, QTimer
from PySide6.QtWidgets import QAbstractItemView, QComboBox, QStyleOptionViewItem, QWidget

from fleetdesk.rules.fields import Field
from fleetdesk.rules.refusal import Refusal
from fleetdesk.rules.report import Tone
from fleetdesk.rules.world import World
from fleetdesk.ui.editors import Ask, Editor, shown
from fleetdesk.ui.grid import Cell, CellPainter, Grid, Index

if TYPE_CHECKING:
    from fleetdesk.ui.window import Window


def field_cell(world: World, spec: Field, value: Any) -> Cell:
    if spec.kind is bool:
        return Cell(why=spec.hint, checked=value)
    blank = value is None
    return Cell(shown(world, spec, value), spec.hint, Tone.IDLE if blank else Tone.PLAIN, link=not blank, editable=True)


class FieldEditing(CellPainter):
    """An edit in one of several selected rows applies to them all. The other cells follow as she types."""

    def __init__(
        self,
        window: "Window",
        grid: Grid,
        ask: Callable[[Any, int], Ask],
        store: Callable[[list[Any], str, Any], object],
        rehearsed: Callable[[], None] = lambda: None,
    ) -> None:
        """`ask` takes a key and a column; `store` takes keys, a field's name and its value."""
        super().__init__(grid)
        self.main, self._ask, self._store, self._rehearsed = window, ask, store, rehearsed
        self._editor: Editor | None = None
        self._keys: list[Any] = []
        grid.setItemDelegate(self)
        trigger = QAbstractItemView.EditTrigger
        grid.setEditTriggers(trigger.DoubleClicked | trigger.EditKeyPressed | trigger.AnyKeyPressed)
        grid.clicked.connect(self._clicked)
        grid.rows.ticked.connect(self._tick)
        self.closeEditor.connect(self._closed)

    def _clicked(self, index: QModelIndex) -> None:
        """Qt's own edit on a click waits to see if it is a double one, and drops what is typed meanwhile."""
        editable = self.grid.rows.cells(index.row())[index.column()].editable
        if editable and self._editor is None and len(self.grid.selected()) == 1:
            self.grid.edit(index)

    def _affected(self, row: int) -> list[Any]:
        key, selected = self.grid.rows.keys[row], self.grid.selected()
        return selected if key in selected else [key]

    def _tick(self, row: int, column: int, state: bool) -> None:
        name = self._ask(self.grid.rows.keys[row], column).field.name
        self.main.attempt(lambda: self._store(self._affected(row), name, state))

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        asked = self._ask(self.grid.rows.keys[index.row()], index.column())
        editor = self._editor = Editor(self.main.world, asked, self.main.group_id)
        self._keys = self._affected(index.row())
        widget = editor.widget
        widget.setParent(parent)
        editor.changed.connect(self._follow)
        if isinstance(widget, QComboBox):
            widget.view().setMinimumWidth(widget.view().sizeHintForColumn(0) + 24)
            widget.activated.connect(self._picked)
            QTimer.singleShot(0, widget, widget.showPopup)
        return widget

    def _picked(self) -> None:
        if self._editor is not None:
            widget = self._editor.widget
            self.commitData.emit(widget)
            self.closeEditor.emit(widget)

    def _follow(self) -> None:
        if self._editor is None:
            return
        with suppress(Refusal), self.main.desk.rehearsal():  # It may be half typed.
            self._store(self._keys, self._editor.asked.field.name, self._editor.get())
            self.grid.redraw()
            self._rehearsed()

    def _closed(self) -> None:
        self._editor = None
        self.grid.redraw()
        self._rehearsed()

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        """The editor was made with its value."""

    def setModelData(self, widget: QWidget, model: QAbstractItemModel, index: Index) -> None:
        if (editor := self._editor) is not None:
            self.main.attempt(lambda: self._store(self._keys, editor.asked.field.name, editor.get()))
