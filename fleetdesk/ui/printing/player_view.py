"""A read-only window for the players. It sees the campaign only as a players' sheet does.

It does not follow the referee's selection, which would show when she looks at something hidden.
"""

from html import escape
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QResizeEvent, QShortcut
from PySide6.QtWidgets import QTextBrowser, QWidget

from fleetdesk.controller.reading import Filter
from fleetdesk.rules.describe import describe, entry_subject
from fleetdesk.rules.report import Glance, Report, Tone
from fleetdesk.rules.words import sentence
from fleetdesk.sheets.news import news
from fleetdesk.sheets.scope import Scope, main_gauges
from fleetdesk.ui import theme
from fleetdesk.ui.gauges import Gauges
from fleetdesk.ui.grid import Cell, Column, Grid
from fleetdesk.ui.widgets import Text, button, column, holding, row, set_up, window_title

if TYPE_CHECKING:
    from fleetdesk.ui.window import Window

LOG_LINES = 40
NOTHING = Report(name="Nothing to show yet", glance=Glance(None, "", "", Tone.IDLE))


def _tinted(text: str, tone: Tone) -> str:
    return f"<span style='color: {theme.tone_colour(tone).name()}'>{escape(text)}</span>"


def _well(name: str, scale: float) -> QTextBrowser:
    well = set_up(QTextBrowser(), accessibleName=name, objectName="well", font=theme.font(scale), openLinks=False)
    well.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # The arrow keys always choose a vehicle.
    well.document().setDocumentMargin(8 * scale)
    return well


def _systems(report: Report) -> str:
    """The worst first."""
    rows = (
        f"<tr><td><b>{escape(line.name)}</b>&nbsp;&nbsp;&nbsp;</td><td>{_tinted(line.status, line.tone)}</td></tr>"
        for line in sorted(report.systems, key=lambda line: -line.tone)
    )
    return f"<table cellspacing=3>{''.join(rows)}</table>"


class Board(QWidget):
    """All that the view shows, at one size of type."""

    def __init__(self, view: "PlayerView", zoom: float) -> None:
        super().__init__()
        self.main, self.zoom, gap = view.main, zoom, round(14 * zoom)
        self.campaign, self.date = Text(scale=1.5 * zoom, elide=True), Text(scale=2 * zoom, bold=True)
        self.name, self.status = Text(scale=3.2 * zoom, bold=True, elide=True), Text(scale=2 * zoom, bold=True)
        self.about = Text(scale=1.3 * zoom, muted=True, wrap=True)
        self.alert = Text(scale=1.6 * zoom, bold=True, problem=True, wrap=True)
        self.gauges = Gauges(round(150 * zoom))
        self.systems, self.log = _well("Systems", 1.35 * zoom), _well("Log", 1.35 * zoom)
        self.fleet = Grid("Vehicles", [Column(""), Column("")], self._cells)
        self.fleet.scale_text(1.35 * zoom)
        self.fleet.setSelectionMode(Grid.SelectionMode.SingleSelection)
        self.fleet.selectionModel().currentRowChanged.connect(lambda index: view.feature(index.row()))
        whole = button("Full screen", view.toggle_full_screen, "F11")
        whole.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        bar = holding(row(self.date, (self.campaign, 1), whole, margin=gap, spacing=2 * gap), "bar")
        title = row((self.name, 1), self.status, spacing=gap)
        lower = row((self.systems, 2), (self.log, 3), spacing=gap)
        featured = column(column(title, self.about, self.alert, spacing=0), self.gauges, (lower, 1), spacing=gap)
        self.setLayout(column(bar, (row((self.fleet, 1), (featured, 3), margin=gap, spacing=gap), 1), spacing=0))

    def _report(self, key: int) -> Report:
        return describe(self.main.world, self.main.world.vehicles[key], referee=False)

    def _cells(self, key: int) -> list[Cell]:
        report = self._report(key)
        return [Cell(report.name), Cell(report.glance.status, tone=report.glance.tone)]

    def show_vehicle(self, key: int | None) -> None:
        report = NOTHING if key is None else self._report(key)
        self.name.setText(report.name)
        self.status.setText(sentence(report.glance.status))
        self.status.setStyleSheet(f"color: {theme.tone_colour(report.glance.tone).name()}")
        self.about.show_text("\n".join(filter(None, (report.summary, report.whereabouts))))
        self.alert.show_text(report.alert)
        self.gauges.show_gauges(main_gauges(report))
        self.systems.setHtml(_systems(report))

    def show_log(self) -> None:
        world = self.main.world
        unseen = [group.id for group in world.groups.values() if group.hidden]
        unseen += [vehicle.id for vehicle in world.vehicles.values() if vehicle.hidden]
        lines = [
            f"<p style='margin: 0 0 6px 0'>{_tinted(world.campaign.date(entry.at), Tone.IDLE)} "
            f"<b>{escape(entry_subject(world, entry))}</b> {_tinted(entry.event.text(), entry.event.TONE)}</p>"
            for entry in news(world, self.main.desk.file, Filter(unseen=unseen), LOG_LINES, referee=False)
        ]
        self.log.setHtml("".join(lines))


class PlayerView(QWidget):
    def __init__(self, window: "Window") -> None:
        super().__init__(window, Qt.WindowType.Window)
        self.main = window
        self.featured: int | None = None
        self.board = Board(self, 1)
        self._frame = column(self.board)
        self.setLayout(self._frame)
        self.setMinimumSize(640, 400)
        self.resize(1180, 660)
        QShortcut(QKeySequence("F11"), self, self.toggle_full_screen)
        QShortcut(
            QKeySequence.StandardKey.Cancel, self, lambda: self.showNormal() if self.isFullScreen() else self.close()
        )
        QShortcut(QKeySequence.StandardKey.Close, self, self.close)
        window.changed.connect(self.refresh)

    def toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def feature(self, place: int) -> None:
        if place >= 0 and (key := self.board.fleet.rows.keys[place]) != self.featured:
            self.featured = key
            self.board.show_vehicle(key)

    def refresh(self) -> None:
        if not self.isVisible():
            return
        world, board = self.main.world, self.board
        campaign, keys = world.campaign, [vehicle.id for vehicle in Scope(world, self.main.desk.file).vehicles]
        self.setWindowTitle(window_title(f"{campaign.name} – Player view"))
        board.campaign.setText(campaign.name)
        board.date.setText(f"{campaign.date(campaign.now)} {campaign.weekday(campaign.now)}")
        featured = self.featured = self.featured if self.featured in keys else next(iter(keys), None)
        board.fleet.show_rows(keys)
        if featured is not None:
            board.fleet.selectRow(keys.index(featured))
        board.show_vehicle(featured)
        board.show_log()

    def showEvent(self, event: object) -> None:
        self.refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        """The type grows with the window, in steps, so that a TV reads from across the room."""
        zoom = max(0.5, round(min(self.width() / 1280, self.height() / 720) * 4) / 4)
        if zoom != self.board.zoom:
            old, self.board = self.board, Board(self, zoom)
            self._frame.replaceWidget(old, self.board)
            old.hide()
            old.deleteLater()
            self.board.fleet.setFocus()
            self.refresh()
