"""The log, newest first, with every roll."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QComboBox, QToolTip, QWidget

from fleetdesk.controller import reading
from fleetdesk.controller.desk import Change
from fleetdesk.rules.calendar import DAY
from fleetdesk.rules.describe import entry_subject
from fleetdesk.rules.events import Entry, WeekBegan
from fleetdesk.rules.refusal import Refusal
from fleetdesk.rules.report import Tone
from fleetdesk.rules.words import sentence
from fleetdesk.ui.grid import Cell, Column, Grid
from fleetdesk.ui.widgets import Line, Text, column, holding, row, set_up, tip

if TYPE_CHECKING:
    from fleetdesk.ui.window import Window

WHOLE_FLEET, GROUP, SELECTION = range(3)
FIRST_PAGE = 60


def details(entry: Entry) -> str:
    rolls = (f"{roll.text()}. {roll.kind.rule}" for roll in entry.rolls)
    return "\n".join([entry.event.text(), *["For your eyes only."] * entry.event.SECRET, *rolls])


class LogPanel(QWidget):
    def __init__(self, window: "Window") -> None:
        super().__init__()
        self.main = window
        self.scope, self.kind = (
            set_up(QComboBox(), accessibleName="Whose events"),
            set_up(QComboBox(), accessibleName="Kind of event"),
        )
        self.scope.addItems(["Whole fleet", "This group", "Selected vehicles"])
        self._visiting = False  # The filters were set by `go_to`, and last only until something new happens.
        self._kinds = {"Every kind": None, "Not routine": reading.notable()}
        self._kinds |= {sentence(kind): reading.names_of(kind) for kind in reading.kinds()}
        self.kind.addItems(list(self._kinds))
        self.since = set_up(Line(), placeholderText="From date", accessibleName="From date", maximumWidth=92)
        self.until = set_up(Line(), placeholderText="To date", accessibleName="To date", maximumWidth=92)
        self.summary = Text(muted=True, elide=True)
        self.grid = Grid("Log", (Column("", 15), Column("", 17, names=True), Column(""), Column("", 34)), self._cells)
        digest = window.commands.button("digest")
        filters = (self.scope, self.kind, self.since, self.until)
        self.setLayout(
            column(
                row(Text("Log", bold=True), (holding(row(self.summary)), 1), digest, *filters),
                (self.grid, 1),
                spacing=4,
            )
        )
        for combo in (self.scope, self.kind):
            combo.currentIndexChanged.connect(self._load)
        for date in (self.since, self.until):
            date.textChanged.connect(self._load)
        self.grid.chosen.connect(self._explain)

    def _filter(self) -> reading.Filter:
        campaign, scope = self.main.world.campaign, self.scope.currentIndex()
        since, until = self.since.text().strip(), self.until.text().strip()
        return reading.Filter(
            vehicles=self.main.scope() if scope == SELECTION else None,
            group=self.main.group_id if scope == GROUP else None,
            names=self._kinds[self.kind.currentText()],
            since=campaign.start_of(since) if since else None,
            until=campaign.start_of(until) + DAY if until else None,
        )

    def _load(self) -> None:
        desk = self.main.desk
        try:
            only = self._filter()
            found = reading.entries(desk, only, limit=FIRST_PAGE)
        except Refusal as refusal:
            self.grid.empty = str(refusal)
            self.grid.show_rows([])
            return
        self.grid.empty = "Nothing has happened yet." if only == reading.Filter() else "Nothing matches these filters."
        self.grid.show_rows(found, lambda last: reading.entries(desk, only, past=last.id))

    def refresh(self, change: Change) -> None:
        if not (change.logged or change.rewound or change.reloaded):
            self.grid.redraw()
            return
        if self._visiting and change.logged:
            self._visiting = False
            self.until.clear()
            self.scope.setCurrentIndex(WHOLE_FLEET)
        self._load()
        if self.main.is_running:
            self.summary.setText("Running…")
        elif not self.main.world.campaign.now:
            self.summary.show_text("Press Run week to begin." * bool(self.main.world.vehicles))
        elif change.reloaded or change.changed_the_date or any(logged[3].MILESTONE for logged in change.logged):
            try:
                self.summary.show_text(reading.summary(self.main.desk))
            except Refusal as refusal:
                self.summary.show_text(str(refusal))

    def follow_selection(self) -> None:
        if self.scope.currentIndex() != WHOLE_FLEET:
            self._load()

    def go_to(self, entry: Entry) -> None:
        """Show an entry among what led to it."""
        self.kind.setCurrentIndex(0)
        self.scope.setCurrentIndex(SELECTION if entry.vehicle else GROUP)
        if entry.vehicle:
            self.main.fleet.select([entry.vehicle])
            if entry.vehicle not in self.main.selection.vehicles:
                self.scope.setCurrentIndex(WHOLE_FLEET)
        self._visiting = True
        self.since.clear()
        self.until.setText(self.main.world.campaign.date(entry.at))
        model = self.grid.rows
        while model.canFetchMore() and model.keys[-1].id > entry.id:
            model.fetchMore()
        if entry in model.keys:
            self.grid.selectRow(model.keys.index(entry))
            self.grid.setFocus()

    def _cells(self, entry: Entry) -> list[Cell]:
        world, event, why = self.main.world, entry.event, details(entry)
        if isinstance(event, WeekBegan):
            return [Cell(world.campaign.date(entry.at), bold=True), Cell(), Cell(event.text(), bold=True), Cell()]
        return [
            Cell(world.campaign.moment(entry.at), tone=Tone.IDLE),
            Cell(entry_subject(world, entry)),
            Cell(event.text() + " (secret)" * event.SECRET, why, event.TONE),
            Cell(" · ".join(roll.text() for roll in entry.rolls), why, Tone.IDLE),
        ]

    def _explain(self, entry: Entry) -> None:
        place = self.grid.visualRect(self.grid.currentIndex()).bottomLeft()
        QToolTip.showText(self.grid.viewport().mapToGlobal(place), tip(details(entry)), self.grid)
