"""Every house rule in one place: settings, tables, and which rolls the players make."""

from functools import partial
from itertools import groupby
from typing import TYPE_CHECKING, Annotated

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QComboBox,
    QDialogButtonBox,
    QFrame,
    QHeaderView,
    QListWidget,
    QScrollArea,
    QStackedWidget,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from fleetdesk.controller import house
from fleetdesk.rules.dice import THROWS, Throw, dice_words
from fleetdesk.rules.fields import about, fields_of
from fleetdesk.rules.house import Row, TableSpec, table_for
from fleetdesk.rules.records import RealDice
from fleetdesk.rules.refusal import Refusal
from fleetdesk.rules.system import SYSTEMS, rules_of
from fleetdesk.rules.table import Settings, record_types
from fleetdesk.ui.editors import Ask, ask, asks
from fleetdesk.ui.forms import Form, FormDialog, Values
from fleetdesk.ui.widgets import STRETCH, Text, button, column, holding, row, set_up

if TYPE_CHECKING:
    from fleetdesk.ui.window import Window

QUIETER = "Wear Value rolls once in six periods, so a maintained ship at wear 5 breaks down about once a month"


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
        remove = button("Remove the row", lambda: self.table.removeRow(self.table.currentRow()))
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


def _scrolling(*parts: QWidget) -> QScrollArea:
    area = set_up(QScrollArea(), widgetResizable=True, frameShape=QFrame.Shape.NoFrame)
    area.setWidget(holding(column(*parts, STRETCH, margin=4)))
    return area


def _dice_form(window: "Window") -> Form:
    real = {kind.throw for kind in window.world.table(RealDice).values()}
    games = {
        each: system.title
        for system in SYSTEMS.values()
        for each in vars(system.throws).values()
        if isinstance(each, Throw)
    }
    offered = sorted(
        (each for each in THROWS.values() if each.for_players), key=lambda each: games.get(each, ""), reverse=True
    )
    fields: list[Ask | str] = []
    for game, throws in groupby(offered, lambda each: games.get(each, "Any rules")):
        fields.append(game)
        for each in throws:
            title = about(f"{each.label} ({dice_words(each.count, each.sides)})", hint=each.rule)
            fields.append(ask(each.key, Annotated[bool, title], each.key in real))
    return Form(window.world, fields)


def open_house_rules(window: "Window") -> None:
    world = window.world
    forms = {page: Form(world, asks(world.single(page), *list(fields_of(page))[1:])) for page in record_types(Settings)}
    tables = [TableEditor(spec, table_for(world, spec).rows) for system in SYSTEMS.values() for spec in system.tables]
    dice, contents, pages = (
        _dice_form(window),
        set_up(QListWidget(), accessibleName="Pages", maximumWidth=220),
        QStackedWidget(),
    )
    how = Text("The run stops for each of these, and you type what the players rolled.", muted=True, wrap=True)
    listed: list[tuple[str, QWidget]] = [(page.TITLE, _scrolling(form)) for page, form in forms.items()]
    listed += [("Real dice", _scrolling(how, dice)), *((editor.spec.title, editor) for editor in tables)]
    for title, page in listed:
        contents.addItem(title)
        pages.addWidget(page)
    contents.currentRowChanged.connect(pages.setCurrentIndex)
    followed = [rules_of(world.vehicles[key]).title for key in window.scope()[:1]]
    contents.setCurrentRow(next((place for place, (title, _) in enumerate(listed) if title in followed), 0))

    def submit(_: Values) -> None:
        real = [key for key, ticked in dice.values().items() if ticked]
        settings = {page: form.values() for page, form in forms.items()}
        house.set_house_rules(window.desk, settings, [(editor.spec, editor.rows()) for editor in tables], real)

    def use_preset(*, quieter: bool) -> None:
        for page, form in forms.items():
            for name, value in house.preset(page, quieter=quieter).items():
                form.editors[name].set(value)
        for editor in tables:
            editor.show_rows(editor.spec.rows)

    intro = "A change applies from now on, and is written in the log."
    dialog = FormDialog(window, "House rules", submit=submit, intro=intro, body=row(contents, (pages, 1), spacing=12))
    for text, hint, quieter in (
        ("As written", "Every setting and table as it came", False),
        ("Quieter", QUIETER, True),
    ):
        preset = button(text, partial(use_preset, quieter=quieter), hint)
        dialog.buttons.addButton(preset, QDialogButtonBox.ButtonRole.ResetRole)
    dialog.resize(860, 600)
    dialog.open()
