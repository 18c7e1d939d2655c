"""The Condition tab: one vehicle's report, or the state of several."""

from collections import Counter
from typing import TYPE_CHECKING

from PySide6.QtCore import QModelIndex, QPoint, Qt
from PySide6.QtWidgets import QAbstractItemView, QMenu, QPushButton

from fleetdesk.rules import jobs
from fleetdesk.rules.describe import describe, glance
from fleetdesk.rules.report import Fact, Gauge, Glance, Report, Section, SystemLine, Tone
from fleetdesk.rules.system import rules_of
from fleetdesk.rules.travel import whereabouts
from fleetdesk.rules.words import count, money
from fleetdesk.ui import actions
from fleetdesk.ui.gauges import Gauges
from fleetdesk.ui.grid import Cell, Column, Grid
from fleetdesk.ui.header import purse_words
from fleetdesk.ui.panels.tabs import Panel
from fleetdesk.ui.widgets import STRETCH, Text, button, column, row

if TYPE_CHECKING:
    from fleetdesk.ui.window import Window

MAX_BOXES, MAX_BUTTONS, LINK = 8, 6, 3
MAX_GAUGES = 14  # Two rows. More would push the window past the foot of a laptop's screen.
STATES = (
    ("Running", (Tone.GOOD,)),
    ("Troubled", (Tone.FAIR, Tone.POOR)),
    ("Down", (Tone.DOWN,)),
    ("Laid up", (Tone.IDLE, Tone.PLAIN)),
)


def boxes(line: SystemLine) -> str:
    if line.boxes > MAX_BOXES:
        return f"{line.ticked} of {line.capacity or line.boxes}"
    return f"{'■' * line.ticked}{'□' * (line.boxes - line.ticked)} {line.capacity}".strip()


def _dials(report: Report) -> list[Gauge]:
    """If there are too many, those of the least worn systems go: their lines say the same."""
    names = {line.name for line in report.systems}
    spare = sorted((gauge for gauge in reversed(report.gauges) if gauge.label in names), key=lambda gauge: gauge.level)
    dropped = spare[: max(0, len(report.gauges) - MAX_GAUGES)]
    return [gauge for gauge in report.gauges if gauge not in dropped]


class ConditionPanel(Panel):
    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self.report: Report | None = None
        self._vehicle: int | None = None
        self._lines: dict[str, SystemLine] = {}
        self._mendable: set[str] = set()
        self.name, self.summary = Text(scale=1.45, bold=True, elide=True), Text(muted=True, elide=True)
        self.alert, self.gauges = Text(problem=True, bold=True, elide=True), Gauges()
        # A folder's own pictures of a vehicle. Each hides itself when it has nothing to show.
        self.views: list[Panel] = [view(window) for view in actions.offered_by_folders("CONDITION_VIEWS")]
        columns = (Column("System", 21, names=True), Column("Hits", 13), Column("State"), Column("", 8))
        self.systems = Grid("Systems", columns, self._system_cells)
        self.systems.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.systems.setMinimumHeight(1)  # It gives way to the rulings, so that the window need not grow.
        self.systems.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.facts = Grid("Details", (Column("", 19), Column("")), self._fact_cells)
        self.facts.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
        self._buttons: dict[str, QPushButton] = {}
        self._bar = row(spacing=4)
        self.more = button("More ▾", self._show_more, "All that can be done to it")
        self.summary.setAlignment(Qt.AlignmentFlag.AlignBottom)
        self.summary.setContentsMargins(0, 0, 0, 2)
        self.setLayout(
            column(
                row(self.name, (self.summary, 1), self.alert, spacing=12),
                (row((column(self.gauges, *self.views, (self.systems, 1)), 3), (self.facts, 2), spacing=8), 1),
                row(self._bar, self.more, STRETCH, spacing=4),
            )
        )
        self.systems.clicked.connect(self._clicked)
        self.systems.chosen.connect(self._open_line)
        self.systems.customContextMenuRequested.connect(self._line_menu)

    @property
    def system_key(self) -> str:
        return next(iter(self.systems.selected()), "") if self._vehicle else ""

    def refresh(self) -> None:
        world, (vehicles, groups) = self.main.world, self.main.selection
        vehicle = world.vehicles[vehicles[0]] if len(vehicles) == 1 and not groups else None
        if (vehicle and vehicle.id) != self._vehicle:
            self.systems.clearSelection()
        self._vehicle = vehicle.id if vehicle else None
        report = self.report = describe(world, vehicle, referee=True) if vehicle else self._overview()
        tasks = rules_of(vehicle).repairs(world, vehicle) if vehicle else []
        self._mendable = {task.subject for task in tasks}
        self.name.show_text(report.name)
        self.summary.setText(report.summary)
        self.alert.show_text(report.alert)
        self.gauges.show_gauges(_dials(report))
        for view in self.views:
            view.refresh()
        self._lines = {line.key: line for line in sorted(report.systems, key=lambda line: -line.tone)}
        self.systems.empty = "" if vehicle else self._nothing_to_show()
        self.systems.horizontalHeader().setVisible(vehicle is not None)
        self.systems.show_rows(list(self._lines))
        notes = [Section("Your notes", [Fact("", line) for line in report.notes.splitlines()])] if report.notes else []
        self.facts.show_rows([part for each in (*report.sections, *notes) for part in (each.title, *each.facts)])
        self._offer_buttons()

    def _nothing_to_show(self) -> str:
        if self.main.scope():
            return "Nothing here needs attention."
        return "No vehicles are here. Press Import, or choose Vehicle ▸ Add by hand."

    def _overview(self) -> Report:
        world, scope, groups = self.main.world, self.main.scope(), self.main.selection.groups
        seen = {key: glance(world, world.vehicles[key]) for key in scope}
        tones = Counter(each.tone for each in seen.values())
        report = Report(glance=Glance(None, "", "", Tone.PLAIN), name=count(len(scope), "vehicle") if scope else "")
        for label, wanted in STATES if scope else ():
            number = sum(tones[tone] for tone in wanted)
            report.gauges.append(Gauge(label, f"{number:,}", f"of {len(scope):,}", number / len(scope), wanted[0]))
        for key, each in seen.items():
            if each.tone > Tone.GOOD:
                report.systems.append(
                    SystemLine(
                        str(key), world.vehicles[key].name, "", 0, 0, f"{each.status} · {each.reading}", each.tone
                    )
                )
        worth = sum(rules_of(world.vehicles[key]).value(world, world.vehicles[key]) for key in scope)
        facts = [Fact("Worth", money(worth), "The sum of their true values.")] if scope else []
        if len(groups) == 1 and not self.main.selection.vehicles:
            group = world.groups[groups[0]]
            report.name, report.summary, report.notes = group.name, whereabouts(world, group), group.notes
            people = sum(crew.headcount for crew in world.crew.of(group.id))
            facts += [Fact("Purse", purse_words(world, group.id)), Fact("Crew", count(people, "person", "people"))]
        report.sections = [Section("In all", facts)] if facts else []
        return report

    def _system_cells(self, key: str) -> list[Cell]:
        line, world = self._lines[key], self.main.world
        link = ""
        if self._vehicle and key in self._mendable:
            link = "Crew…" if jobs.job_for(world, world.vehicles[self._vehicle], jobs.REPAIR, key) else "Repair…"
        hurt = line.tone if line.tone > Tone.GOOD else Tone.IDLE
        return [
            Cell(line.name, line.why),
            Cell(
                boxes(line),
                f"{line.ticked} of {line.capacity or line.boxes}. {line.why}",
                hurt if line.ticked else Tone.IDLE,
            ),
            Cell(line.status, f"{line.status}\n{line.why}", hurt),
            Cell(link, "Choose who mends it" * bool(link), bold=True, link=True),
        ]

    def _fact_cells(self, part: str | Fact) -> list[Cell]:
        if isinstance(part, str):
            return [Cell(part, bold=True), Cell()]
        why = "\n".join(filter(None, (f"{part.label}: {part.value}" if part.label else part.value, part.why)))
        return [Cell(part.label, why, Tone.IDLE), Cell(part.value, why, part.tone)]

    def _offered(self) -> list[actions.Action]:
        menus = (actions.UPKEEP, actions.VEHICLE) if self.main.selection.vehicles else (actions.GROUP,)
        every = self.main.commands.all.values()
        return self.main.commands.relevant(action for menu in menus for action in every if action.menu == menu)

    def _offer_buttons(self) -> None:
        commands = self.main.commands
        wanted = [action.key for action in self._offered() if action.button and not commands.why_not(action)]
        wanted = wanted[:MAX_BUTTONS]
        if wanted == [key for key, made in self._buttons.items() if not made.isHidden()]:
            return
        if any(made.hasFocus() for made in self._buttons.values()):
            self.main.fleet.tree.setFocus()
        for made in self._buttons.values():
            made.hide()
        for key in wanted:
            made = self._buttons[key] = self._buttons.pop(key) if key in self._buttons else commands.button(key)
            self._bar.addWidget(made)
            made.show()

    def _pop_up(self, offered: list[actions.Action], where: QPoint) -> None:
        menu = self.main.commands.fill(QMenu(self), offered)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.popup(where)

    def _show_more(self) -> None:
        offered = self._offered()
        upkeep = [action for action in offered if action.menu == actions.UPKEEP]
        self._pop_up(upkeep or offered, self.more.mapToGlobal(self.more.rect().bottomLeft()))

    def _line_menu(self, point: QPoint) -> None:
        if self._vehicle:
            self._pop_up(
                [each for each in self._offered() if each.on_system], self.systems.viewport().mapToGlobal(point)
            )

    def _clicked(self, index: QModelIndex) -> None:
        if index.column() == LINK and self.system_key in self._mendable:
            self.main.commands.trigger("repair")

    def _open_line(self, key: str) -> None:
        if self._vehicle is None:
            self.main.fleet.select([int(key)])
        elif key in self._mendable:
            self.main.commands.trigger("repair")
        else:
            self._line_menu(self.systems.visualRect(self.systems.currentIndex()).center())
