"""A row of painted gauges."""

from collections.abc import Sequence
from math import ceil

from PySide6.QtCore import QEvent, QRectF, QSize
from PySide6.QtGui import QHelpEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from fleetdesk.rules.report import Gauge
from fleetdesk.sheets.dial import ASPECT, paint_dial
from fleetdesk.ui import theme
from fleetdesk.ui.widgets import tip


class Gauges(QWidget):
    """They wrap onto more lines when there are many."""

    def __init__(self, size: int = 88) -> None:
        super().__init__(accessibleName="Gauges")
        self.gauges: Sequence[Gauge] = ()
        self._size = size
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def show_gauges(self, gauges: Sequence[Gauge]) -> None:
        if gauges == self.gauges:
            return
        self.gauges = gauges
        self.setAccessibleDescription("; ".join(f"{each.label} {each.reading} {each.caption}" for each in gauges))
        self._fit()
        self.update()

    def _cell(self) -> QSize:
        roomy = len(self.gauges) * self._size * 1.12 <= self.width()
        size = self._size if roomy else self._size * 0.75
        return QSize(round(size * 1.12), round(size * ASPECT) + 6)

    def _across(self) -> int:
        return max(1, self.width() // self._cell().width())

    def _fit(self) -> None:
        self.setFixedHeight(ceil(len(self.gauges) / self._across()) * self._cell().height())

    def _places(self) -> list[tuple[QRectF, Gauge]]:
        cell, across = self._cell(), self._across()
        width = min(cell.width() * 1.25, self.width() / min(across, len(self.gauges) or 1))
        return [
            (QRectF(place % across * width, place // across * cell.height() + 2, width, cell.height() - 6), gauge)
            for place, gauge in enumerate(self.gauges)
        ]

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def paintEvent(self, event: QPaintEvent) -> None:
        c = theme.current
        track, ink, muted = map(theme.colour, (c.line, c.ink, c.muted))
        with QPainter(self) as painter:
            for area, gauge in self._places():
                paint_dial(painter, area, gauge, fill=theme.tone_colour(gauge.tone), track=track, ink=ink, muted=muted)

    def event(self, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent):
            return super().event(event)
        why = next((gauge.why for area, gauge in self._places() if area.contains(event.pos())), "")
        QToolTip.showText(event.globalPos(), tip(why), self)
        return True
