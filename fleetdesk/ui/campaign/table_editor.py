"""The editor of one house table."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QComboBox,
    QHeaderView,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from fleetdesk.rules.house import Row, TableSpec
from fleetdesk.rules.refusal import Refusal
from fleetdesk.ui.widgets import STRETCH, Text, button, column, row, set_up

if TYPE_CHECKING:
    pass


class TableEditor(QWidget):
    def __init__(self, spec: TableSpec, rows: tuple[Row, ...]) -> None:
        super().__init__()
        self.spec = spec
        self.table = set_up(QTableWidget(0, 4), accessibleName=spec.title, tabKeyNavigation=False)
        self.table.setHorizontalHeaderLabels(["From", "To", "Effect", "In the log"])
        self.table.verticalHeader().hide()
        self.table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.table.horizontalHeader().setStretchLastSection(True)
        add = button("Add a row", lambda: self._add(spec.rows[-1]))
        remove = button("Remove the row", lambda: self.table.removeRow(self.table.currentRow()), "The one selected")
        self._reset = button("Reset", lambda: self.show_rows(spec.rows), "Put back the table as it came")
        origin = Text(f"{spec.dice} · {'a house table' if spec.house else 'from the rules'}", muted=True)
        self.setLayout(
            column(
                row(Text(spec.title, bold=True), origin, STRETCH), self.table, row(add, remove, STRETCH, self._reset)
            )
        )
        self.show_rows(rows)

    def show_rows(self, rows: tuple[Row, ...]) -> None:
        self.table.setRowCount(0)
        for each in rows:
            self._add(each)
        self.table.setCurrentCell(0, 0)

    def _add(self, added: Row) -> None:
        place, effect = self.table.rowCount(), set_up(QComboBox(), accessibleName="Effect")
        self.table.insertRow(place)
        effect.addItems(self.spec.effects)
        effect.setCurrentText(added.effect)
        self.table.setCellWidget(place, 2, effect)
        for cell, value in ((0, added.low), (1, added.high), (3, added.words)):
            item = QTableWidgetItem()
            item.setData(Qt.ItemDataRole.EditRole, value)
            self.table.setItem(place, cell, item)
        self.table.setCurrentCell(place, 0)

    def rows(self) -> tuple[Row, ...]:
        model, found = self.table.model(), []
        for place in range(self.table.rowCount()):
            low, high, _, words = (model.index(place, cell).data() for cell in range(4))
            effect = self.table.cellWidget(place, 2)
            assert isinstance(effect, QComboBox)
            if len(words) > 200:
                raise Refusal(f"{self.spec.title}: a row's words are longer than 200 letters.")
            found.append(Row(low, high, effect.currentText(), words))
        return tuple(sorted(found, key=lambda each: each.low))
