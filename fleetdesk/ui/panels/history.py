"""The History tab: a vehicle's condition, breakdowns and cost over time."""

from bisect import bisect_right
from collections.abc import Callable
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, QTimer
from PySide6.QtGui import QColor, QHelpEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QToolTip

from fleetdesk.controller.career import career_of
from fleetdesk.rules.calendar import WEEK
from fleetdesk.rules.report import Tone
from fleetdesk.rules.words import money, number, sentence
from fleetdesk.ui import theme
from fleetdesk.ui.lettering import LEFT, RIGHT
from fleetdesk.ui.panels.tabs import Panel
from fleetdesk.ui.widgets import tip

if TYPE_CHECKING:
    from fleetdesk.ui.window import Window

MARGIN, DATES = 96, 5


class Series(NamedTuple):
    title: str
    points: list[tuple[int, int]]
    words: Callable[[int], str]
    tone: Tone

    def at(self, time: float) -> int:
        place = bisect_right(self.points, time, key=lambda point: point[0])
        return self.points[place - 1][1] if place else 0


class HistoryPanel(Panel):
    MANUAL = "travel-and-money"

    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self.setAccessibleName("History chart")
        self.series: list[Series] = []
        self._span = (0, WEEK)
        self._idle = QTimer(self, singleShot=True)
        self._idle.timeout.connect(self.refresh)

    def refresh(self) -> None:
        self.series, vehicles = [], self.main.selection.vehicles
        if len(vehicles) == 1:
            career, now = career_of(self.main.desk, vehicles[0]), self.main.world.campaign.now
            if career.read_on(self.main.desk):
                self._idle.start()
            self.series = [
                Series(sentence(career.reading), career.readings, number, Tone.FAIR),
                Series("Breakdowns so far", career.breakdowns, number, Tone.DOWN),
                Series("Upkeep so far", career.cost, money, Tone.GOOD),
            ]
            first = min((each.points[0][0] for each in self.series if each.points), default=now)
            self._span = first, max(now, first + WEEK)
        self.setAccessibleDescription(self._words(self._span[1]))
        self.update()

    def _words(self, time: float) -> str:
        return "\n".join(f"{each.title}: {each.words(each.at(time))}" for each in self.series)

    def _plot(self) -> QRectF:
        return QRectF(self.rect()).adjusted(MARGIN, 4, -16, -self.fontMetrics().height() - 8)

    def _time(self, x: float) -> float:
        (first, last), plot = self._span, self._plot()
        return first + (last - first) * min(1, max(0, (x - plot.left()) / plot.width()))

    def paintEvent(self, event: QPaintEvent) -> None:
        c, plot, line = theme.current, self._plot(), self.fontMetrics().height()
        with QPainter(self) as painter:
            painter.setPen(theme.colour(c.line))
            painter.setBrush(theme.colour(c.base))
            painter.drawRect(self.rect().adjusted(0, 0, -1, -1))
            painter.setPen(theme.colour(c.muted))
            if not self.series:
                painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, "Select one vehicle to see its history.")
                return
            for step in range(DATES):
                x = plot.left() + plot.width() * step / (DATES - 1)
                left = x - 100 * step / (DATES - 1)
                side = LEFT if not step else RIGHT if step == DATES - 1 else Qt.AlignmentFlag.AlignCenter
                date = self.main.world.campaign.date(round(self._time(x)))
                painter.drawText(QRectF(left, plot.bottom() + 3, 100, line), side, date)
            height = plot.height() / len(self.series)
            for place, series in enumerate(self.series):
                self._paint(
                    painter,
                    QRectF(plot.left(), plot.top() + place * height + line + 6, plot.width(), height - line - 8),
                    series,
                )

    def _paint(self, painter: QPainter, area: QRectF, series: Series) -> None:
        c, line, now = theme.current, self.fontMetrics().height(), self.main.world.campaign.now
        values = [value for _, value in series.points]
        low, high = min([0, *values]), max([1, *values])
        painter.setPen(theme.colour(c.ink))
        painter.setFont(theme.font(bold=True))
        painter.drawText(
            QRectF(area.left(), area.top() - line - 3, area.width(), line),
            LEFT,
            f"{series.title}: {series.words(series.at(now))}",
        )
        painter.setFont(self.font())
        for value, y in ((high, area.top()), (low, area.bottom())):
            painter.setPen(theme.colour(c.line))
            painter.drawLine(QPointF(area.left(), y), QPointF(area.right(), y))
            painter.setPen(theme.colour(c.muted))
            painter.drawText(QRectF(0, y - line / 2, area.left() - 6, line), RIGHT, series.words(value))
        first, last = self._span
        steps: dict[int, float] = {}  # At most one for each pixel, however long the campaign.
        points = series.points[:: len(series.points) // round(area.width()) + 1]
        for time, value in [(first, series.at(first)), *points, (now, series.at(now))]:
            x = round(area.left() + area.width() * (time - first) / (last - first))
            steps[x] = area.bottom() - area.height() * (value - low) / (high - low)
        xs = list(steps)
        curve = [QPointF(x, steps[at]) for before, x in pairwise([xs[0], *xs]) for at in (before, x)]
        shade = QColor(theme.tone_colour(series.tone))
        shade.setAlpha(40)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(shade)
        painter.drawPolygon([QPointF(xs[0], area.bottom()), *curve, QPointF(xs[-1], area.bottom())])
        painter.setPen(QPen(theme.tone_colour(series.tone), 2))
        painter.drawPolyline(curve)

    def event(self, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent) or not self.series:
            return super().event(event)
        time = self._time(event.pos().x())
        QToolTip.showText(
            event.globalPos(), tip(f"{self.main.world.campaign.date(round(time))}\n{self._words(time)}"), self
        )
        return True
