"""The Week plan tab: use and upkeep for each of a group's vehicles, with the odds that they give."""

from typing import TYPE_CHECKING, Any

from PySide6.QtWidgets import QSpinBox, QTabWidget

from fleetdesk.controller import vehicles
from fleetdesk.rules.fields import fields_of
from fleetdesk.rules.records import Vehicle
from fleetdesk.rules.report import Tone
from fleetdesk.rules.system import SYSTEMS, RuleSystem
from fleetdesk.ui.editors import Ask
from fleetdesk.ui.field_grid import FieldEditing, field_cell
from fleetdesk.ui.grid import Cell, Column, Grid
from fleetdesk.ui.panels.tabs import Panel
from fleetdesk.ui.widgets import Text, column, literal, row, set_up

if TYPE_CHECKING:
    from fleetdesk.ui.window import Window

EMPTY = "No vehicle in this group is in use."


class PlanGrid(Grid):
    """For one rule system, which names the columns."""

    def __init__(self, panel: "PlanPanel", system: RuleSystem) -> None:
        self.main, self.system = panel.main, system
        known = fields_of(system.condition) | fields_of(Vehicle)
        self.fields = [known[name] for name in system.plan_fields]
        columns = [Column("Vehicle", names=True)]
        for spec in self.fields:
            numbers = spec.kind in (int, float) and not spec.refers
            title = spec.short or spec.title
            width = 2 if spec.kind is bool else min(6, len(f"{spec.high or 0:,.0f}") + 1) if numbers else 12
            columns.append(Column(title, width, hint=" ".join(filter(None, (f"{spec.title}.", spec.hint)))))
        columns += [Column(title, width, numbers=True) for title, width in system.outlook_columns]
        super().__init__(f"Week plan, {system.title}", columns, self._cells, EMPTY)
        self.horizontalHeader().setMinimumSectionSize(36)
        self.setAlternatingRowColors(True)
        FieldEditing(self.main, self, self._ask, self._store, panel.show_note)

    def _cells(self, key: int) -> list[Cell]:
        world = self.main.world
        vehicle = world.vehicles[key]
        plan = [field_cell(world, spec, vehicles.value_of(world, vehicle, spec.name)) for spec in self.fields]
        outlook = [Cell(fact.value, fact.why, fact.tone) for fact in self.system.outlook(world, vehicle).facts]
        return [Cell(vehicle.name, tone=Tone.PLAIN), *plan, *outlook]

    def _ask(self, key: int, column: int) -> Ask:
        spec = self.fields[column - 1]
        return Ask(spec, vehicles.value_of(self.main.world, self.main.world.vehicles[key], spec.name))

    def _store(self, keys: list[int], name: str, value: Any) -> object:
        return vehicles.edit_vehicles(self.main.desk, keys, {name: value})


class PlanPanel(Panel):
    MANUAL = "planning"

    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self.note, self.shortfall = Text(elide=True), Text(problem=True, bold=True, elide=True)
        self.reserve = set_up(
            QSpinBox(), maximum=99_999, prefix="keep ", suffix=" h spare", accessibleName="Hours to keep spare"
        )
        self.reserve.setToolTip("Hours that Suggest leaves for repairs")
        self.suggest = window.commands.button("suggest", "Suggest")
        self.pages = QTabWidget(documentMode=True, tabBarAutoHide=True, tabPosition=QTabWidget.TabPosition.South)
        self.grids = {key: PlanGrid(self, system) for key, system in SYSTEMS.items()}
        self._shown: list[str] = []
        self._for: object = None
        top = row((self.note, 1), (self.shortfall, 1), self.reserve, self.suggest)
        self.setLayout(column(top, (self.pages, 1)))

    def refresh(self) -> None:
        world, group = self.main.world, self.main.group_id
        members = sorted(world.vehicles.of(group or 0), key=lambda vehicle: vehicle.priority)
        by_rules = {key: [each.id for each in members if each.active and each.rules == key] for key in self.grids}
        shown = [key for key, keys in by_rules.items() if keys] or list(self.grids)[-1:]
        if shown != self._shown:
            self._shown = shown
            self.pages.clear()
            for key in shown:
                self.pages.addTab(self.grids[key], literal(SYSTEMS[key].title))
        for key, grid in self.grids.items():
            grid.show_rows(by_rules[key])
        if self._for != self.main.selection:
            self._for = self.main.selection
            self._follow(by_rules)
        for widget in (self.reserve, self.suggest):
            widget.setHidden(bool(self.main.commands.why_not(self.main.commands.all["suggest"])))
        self.show_note()

    def _follow(self, by_rules: dict[str, list[int]]) -> None:
        for key in self.main.selection.vehicles[:1]:
            rules = self.main.world.vehicles[key].rules
            if key in by_rules[rules]:
                self.pages.setCurrentWidget(self.grids[rules])
                self.grids[rules].selectRow(by_rules[rules].index(key))

    def show_note(self) -> None:
        world, group = self.main.world, self.main.group_id
        notes = [note for key in self._shown if group and (note := SYSTEMS[key].plan_note(world, world.groups[group]))]
        short = [note for note in notes if note.tone >= Tone.POOR]
        words = " ".join(f"{note.label}: {note.value}" for note in short or notes)
        self.shortfall.show_text(words if short else "")
        self.note.show_text("" if short else words or "Click a blue value to change it.")
