"""Dialogs that fill in an operation. Each is rehearsed as she types, so she sees a refusal before she confirms."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QGridLayout,
    QLayout,
    QLineEdit,
    QSpinBox,
    QWidget,
)

from fleetdesk.rules.refusal import Refusal, Waivable
from fleetdesk.rules.report import Fact
from fleetdesk.rules.world import World
from fleetdesk.ui.editors import Ask, Editor
from fleetdesk.ui.widgets import STRETCH, Part, Text, button, column, holding, row, set_up, tip, window_title

if TYPE_CHECKING:
    from fleetdesk.ui.window import Window

Values = dict[str, Any]
PROBLEMS_SHOWN, PROBLEMS_HINTED = 6, 30  # A convoy may have hundreds, which would push the buttons off the screen.


def _first(lines: list[str], most: int) -> str:
    return "\n".join(lines if len(lines) <= most + 1 else [*lines[:most], f"And {len(lines) - most:,} more."])


class Form(QWidget):
    """Labelled editors. A string among the asks is a heading."""

    def __init__(self, world: World, asked: Sequence[Ask | str], group: int | None = None) -> None:
        super().__init__()
        self.editors: dict[str, Editor] = {}
        self.rows = QFormLayout(self)
        self.rows.setContentsMargins(0, 0, 0, 0)
        self.rows.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self._lines: dict[str, int] = {}
        for one in asked:
            if isinstance(one, str):
                self.rows.addRow(Text(one, bold=True))
                continue
            editor = self.editors[one.field.name] = Editor(world, one, group)
            self._lines[one.field.name] = self.rows.rowCount()
            unit = "" if one.parse or one.field.unit == "date" else one.field.unit
            if isinstance(editor.widget, QCheckBox):
                self.rows.addRow(editor.widget)
            else:
                line: Any = editor.widget
                if one.field.kind in (int, float) and not isinstance(line, QComboBox):
                    # Room for the longest number or the word for none, so that a form's numbers line up.
                    line.setFixedWidth(
                        line.fontMetrics().horizontalAdvance("0" * (24 if len(one.field.blank) > 14 else 16))
                    )
                    line = row(line, Text(unit, muted=True), STRETCH)
                self.rows.addRow(Text(one.field.title), line)

    def values(self) -> Values:
        return {name: editor.get() for name, editor in self.editors.items()}

    def show_field(self, name: str, visible: bool) -> None:
        self.rows.setRowVisible(self._lines[name], visible)


class Facts(QWidget):
    """Labels and values, each with its reason on hover."""

    def __init__(self) -> None:
        super().__init__()
        set_up(self, objectName="well")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self._grid = QGridLayout(self)
        self._grid.setColumnStretch(1, 1)
        self._grid.setHorizontalSpacing(14)
        self._lines: list[tuple[Text, Text]] = []
        self.facts: Sequence[Fact] = ()

    def show_facts(self, facts: Sequence[Fact]) -> None:
        self.facts = facts
        while len(self._lines) < len(facts):
            label, value = Text(muted=True), Text(wrap=True)
            value.setAlignment(Qt.AlignmentFlag.AlignTop)
            self._grid.addWidget(label, len(self._lines), 0, Qt.AlignmentFlag.AlignTop)
            self._grid.addWidget(value, len(self._lines), 1)
            self._lines.append((label, value))
        for place, (label, value) in enumerate(self._lines):
            fact = facts[place] if place < len(facts) else Fact("", "")
            label.show_text(fact.label, fact.why)
            value.show_text(fact.value, fact.why)
        self.setHidden(not facts)


class Dialog(QDialog):
    """Closing it is never consent. It holds ids and not records, which undo and reloading replace."""

    def __init__(self, window: "Window", title: str, over: QWidget | None = None) -> None:
        super().__init__(window.dialog or over or window)
        self.main = window
        self.setWindowTitle(window_title(title))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        # The window's own keys do not reach a dialog.
        QShortcut(QKeySequence("F1"), self, lambda: window.commands.all["manual"].run(window))

    def lay_out(self, *parts: Part) -> None:
        layout = column(*parts, margin=14, spacing=10)
        layout.addStrut(400)
        self.setLayout(layout)


class FormDialog(Dialog):
    """`submit` calls an operation with the values. `preview` says what would come of them.

    The values hold `waive`, which is offered whenever the operation refuses on a rule that can be waived.
    """

    def __init__(
        self,
        window: "Window",
        title: str,
        *columns: Sequence[Ask | str],
        submit: Callable[[Values], object],
        preview: Callable[[Values], Sequence[Fact]] | None = None,
        verb: str = "Save",
        intro: str = "",
        body: QWidget | QLayout | None = None,
        rehearse: bool = True,
    ) -> None:
        super().__init__(window, title)
        self._submit, self._preview, self._rehearse = submit, preview, rehearse
        self.forms = [Form(window.world, asked, window.group_id) for asked in columns]
        self.editors = {name: editor for form in self.forms for name, editor in form.editors.items()}
        self.facts, self.problem = Facts(), Text(problem=True, wrap=True)
        self.waive = set_up(QCheckBox("Waive this, as the referee's ruling"), objectName="waive")
        self.confirm = button(verb, self._confirm, primary=True)
        self.buttons = QDialogButtonBox()
        self.buttons.addButton(self.confirm, QDialogButtonBox.ButtonRole.ActionRole)
        self.buttons.addButton(button("Cancel", self.reject), QDialogButtonBox.ButtonRole.RejectRole)
        self.lay_out(
            *([Text(intro, muted=True, wrap=True)] if intro else []),
            *([(body, 1)] if body is not None else []),
            row(*(holding(column(form, None)) for form in self.forms), spacing=24),
            self.facts,
            self.problem,
            self.waive,
            self.buttons,
        )
        self.confirm.setDefault(True)
        for hidden in (self.facts, self.problem, self.waive):
            hidden.hide()
        for editor in self.editors.values():
            editor.changed.connect(self.review)
        self.waive.toggled.connect(self.review)
        self._opening: Values | None = None

    def values(self) -> Values:
        return {name: editor.get() for name, editor in self.editors.items()} | {"waive": self.waive.isChecked()}

    def when_changed(self, name: str, react: Callable[[Any], object]) -> None:
        """For a field that others depend on. `react` gets its value, before the dialog is reviewed."""
        editor = self.editors[name]
        editor.changed.disconnect(self.review)
        editor.changed.connect(lambda: react(editor.get()))
        editor.changed.connect(self.review)

    def changes(self, values: Values) -> Values:
        """Only those that she has changed since it opened."""
        return {name: values[name] for name in self.editors if values[name] != (self._opening or {}).get(name, ...)}

    def open(self) -> None:
        try:
            self._opening = self.values()
        except Refusal:
            self._opening = None
        if self._preview is not None:
            self.review()
        sized = self.testAttribute(Qt.WidgetAttribute.WA_Resized)
        super().open()
        if not sized and (layout := self.layout()) is not None and layout.hasHeightForWidth():
            # Qt guesses the height of wrapped text at a narrower width, which leaves a gap.
            self.resize(self.width(), layout.totalHeightForWidth(self.width()))
        self._fit()
        if self.focusWidget() is None:
            self.focusNextChild()
        if isinstance(first := self.focusWidget(), QLineEdit | QSpinBox):
            first.selectAll()

    def review(self) -> None:
        try:
            values = self.values()
            if self._preview is not None:
                self.facts.show_facts(self._preview(values))
            if self._rehearse:
                with self.main.desk.rehearsal():
                    self._submit(values)
        except Refusal as refusal:
            self._refused(refusal)
        else:
            self.problem.show_text("")
            self.confirm.setToolTip("")
            self.waive.setHidden(not self.waive.isChecked())
        self._fit()

    def _fit(self) -> None:
        """A dialog does not grow by itself for text that wraps."""
        if self.isVisible() and (layout := self.layout()) is not None:
            layout.activate()
            self.resize(self.width(), max(self.height(), layout.totalMinimumHeightForWidth(self.width())))

    def _refused(self, refusal: Refusal) -> None:
        lines = str(refusal).splitlines()
        self.problem.show_text(_first(lines, PROBLEMS_SHOWN), _first(lines, PROBLEMS_HINTED))
        self.confirm.setToolTip(tip(_first(lines, PROBLEMS_HINTED)))
        self.waive.setHidden(not (isinstance(refusal, Waivable) or self.waive.isChecked()))
        self._fit()

    def _confirm(self) -> None:
        self.main.attempt(lambda: self._submit(self.values()), done=self.accept, refused=self._refused)
