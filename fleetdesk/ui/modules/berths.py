"""The dialog that gives a ship its berths."""

from contextlib import suppress
from itertools import count
from typing import TYPE_CHECKING, Annotated

from msgspec.structs import replace
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from fleetdesk.controller import modules
from fleetdesk.rules.fields import about, fields_of
from fleetdesk.rules.modules import construction, problems, report, state
from fleetdesk.rules.modules.figures import MAX_BERTHS, Berth, Figures, Kind, with_figures
from fleetdesk.rules.modules.records import ModuleRules
from fleetdesk.rules.refusal import Refusal
from fleetdesk.rules.report import Fact
from fleetdesk.ui.editors import Editor, ask, asks
from fleetdesk.ui.forms import FormDialog, Values
from fleetdesk.ui.modules.diagram import Diagram
from fleetdesk.ui.modules.layouts import keep_to_the_top, scrolling, tab_through
from fleetdesk.ui.widgets import STRETCH, Text, button, column, row, tip

if TYPE_CHECKING:
    from fleetdesk.ui.window import Window

COLUMNS = ("name", "takes", "tons", "varies", "integral", "grapples", "length")
FIGURES = ("hull", "multiplier", "material_volume", "supports", "makes", "draws", "computer")
AT_ONCE, PAUSE = 10, 20  # Lines, and milliseconds.
Whole = Annotated[float, about("Displacement", 0, 1e9, "The whole ship, with every berth filled.", unit="tons")]


class BerthLine:
    def __init__(self, dialog: "BerthsDialog", berth: Berth, was: str | None) -> None:
        self.was = was  # Its name when the dialog opened.
        self.editors = {one.field.name: Editor(dialog.main.world, one) for one in asks(berth, *COLUMNS)}
        self.remove = button("Remove", lambda: dialog.remove_line(self))
        self.widgets: list[QWidget] = [*(editor.widget for editor in self.editors.values()), self.remove]
        for name, editor in self.editors.items():
            editor.widget.setObjectName(f"berth_{name}")
            if isinstance(editor.widget, QCheckBox):
                editor.widget.setText("")
        self.editors["takes"].changed.connect(self._follow_kind)
        self._follow_kind()

    def _follow_kind(self) -> None:
        pod = self.editors["takes"].get() is Kind.POD
        if pod:
            self.editors["grapples"].set(False)
        for name in ("grapples", "length"):
            self.editors[name].widget.setEnabled(not pod)
            self.editors[name].widget.setToolTip(
                tip("Pods never need grapples." if pod else fields_of(Berth)[name].hint)
            )

    def berth(self) -> Berth:
        return Berth(**{name: editor.get() for name, editor in self.editors.items()})


class BerthsDialog(FormDialog):
    def __init__(self, window: "Window") -> None:
        world, carrier = window.world, window.vehicle()
        self._carrier, stated = carrier.id, state.figures_of(world, carrier)
        self.lines: list[BerthLine] = []
        self.diagram, self._table = Diagram(bare=True), QGridLayout()
        self._table.setHorizontalSpacing(12)
        self._table.setVerticalSpacing(3)
        for place, name in enumerate(COLUMNS):
            spec, head = fields_of(Berth)[name], Text(muted=True)
            head.show_text(spec.title, spec.hint)
            self._table.addWidget(head, 0, place)
            self._table.setColumnStretch(place, 0 if spec.kind is bool else 3 if name == "name" else 1)
        self._rows, self._area = count(1), scrolling(self._table)
        self._area.setMinimumHeight(84)
        self.add = button("Add a berth", self._add, "Another like the last")
        lower = row(spacing=16)
        super().__init__(
            window,
            f"Berths of {carrier.name}",
            [ask("tons", Whole | None, world.card(carrier).tons), *asks(stated, *FIGURES)],
            submit=self._save,
            preview=self._facts,
            body=column(self.diagram, (self._area, 1), row(self.add, STRETCH), lower, spacing=8),
        )
        lower.addLayout(column(self.forms[0], STRETCH), 2)
        lower.addWidget(self.facts, 3)
        keep_to_the_top(self)
        self._unlined = stated.berths
        self._line_up()
        if not stated.berths:
            self._add()
        self.setMinimumWidth(900)
        self.resize(900, 630)

    def _line_up(self, many: int = AT_ONCE) -> None:
        """The rest get their lines in idle moments, so that a great carrier's dialog opens at once."""
        for berth in self._unlined[:many]:
            self._add_line(berth, berth.name)
        self._unlined = self._unlined[many:]
        self._count_lines()
        if self._unlined:
            QTimer.singleShot(PAUSE, self, self._line_up)

    def _add(self) -> None:
        self._line_up(MAX_BERTHS)
        taken = {line.editors["name"].widget.property("text") for line in self.lines}
        name = next(name for place in count(len(self.lines) + 1) if (name := f"Berth {place}") not in taken)
        whole = self.main.world.card(self.main.world.vehicles[self._carrier]).tons or 100
        line = self._add_line(Berth(name=name, tons=max(0.01, round(whole / 10, 2)), grapples=True), None)
        for last in self.lines[-2:-1]:
            for key in COLUMNS[1:]:
                editor = last.editors[key]
                with suppress(Refusal):
                    line.editors[key].set(editor.get())
        self._count_lines()
        self.review()
        line.widgets[0].setFocus()
        QTimer.singleShot(0, self._area, lambda: self._area.verticalScrollBar().setValue(2**30))

    def _add_line(self, berth: Berth, was: str | None) -> BerthLine:
        line, at = BerthLine(self, berth, was), next(self._rows)
        for place, widget in enumerate(line.widgets):
            ticks = isinstance(widget, QCheckBox)
            self._table.addWidget(widget, at, place, Qt.AlignmentFlag.AlignCenter if ticks else Qt.AlignmentFlag(0))
        for editor in line.editors.values():
            editor.changed.connect(self.review)
        self.lines.append(line)
        return line

    def remove_line(self, line: BerthLine) -> None:
        self.lines.remove(line)
        for widget in line.widgets:
            widget.hide()
            widget.deleteLater()
        self._count_lines()
        self.add.setFocus()
        self.review()

    def _count_lines(self) -> None:
        room = len(self.lines) + len(self._unlined) < MAX_BERTHS
        self.add.setEnabled(room)
        self.add.setToolTip("Another like the last" if room else f"A ship has at most {MAX_BERTHS} berths.")
        chain = [*(widget for line in self.lines for widget in line.widgets), self.add]
        tab_through([*chain, *(editor.widget for editor in self.editors.values()), self.waive])

    def _figures(self, values: Values) -> Figures:
        berths = (*(line.berth() for line in self.lines), *self._unlined)
        return Figures(berths=berths, **{name: values[name] for name in FIGURES})

    def _facts(self, values: Values) -> list[Fact]:
        world, stated = self.main.world, self._figures(values)
        carrier = world.vehicles[self._carrier]
        card = with_figures(replace(world.card(carrier), tons=values["tons"]), stated)
        self.diagram.show_slots([report.Slot(berth) for berth in stated.berths])
        if problems.card_problems(card) or not stated.berths:
            return [Fact("Figures", "They come once it has a displacement, and berths that it can hold.")]
        flows = [(state.figures_of(world, each), True) for each in state.aboard(world, carrier).values()]
        return [
            *construction.carrier_facts(card, world.single(ModuleRules)),
            construction.power_fact(state.balance(stated, flows)),
        ]

    def _save(self, values: Values) -> None:
        stated = self._figures(values)
        were = [*(line.was for line in self.lines), *(berth.name for berth in self._unlined)]
        renamed = {was: berth.name for was, berth in zip(were, stated.berths, strict=True) if was}
        modules.design_berths(self.main.desk, self._carrier, values["tons"], stated, renamed, waive=values["waive"])
