"""How a row of the vehicle list looks. State is a word and a shape, as well as a colour."""

from collections.abc import Mapping
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QHelpEvent, QPainter
from PySide6.QtWidgets import QAbstractItemView, QStyledItemDelegate, QStyleOptionViewItem, QToolTip

from fleetdesk.rules.report import Glance, Tone, tone_of
from fleetdesk.ui import theme
from fleetdesk.ui.grid import Index
from fleetdesk.ui.lettering import RIGHT, face, write
from fleetdesk.ui.widgets import tip

KEY = Qt.ItemDataRole.UserRole.value + 1
PIPS, PIP, GAP = 10, 6, 8
MARKS = {
    Tone.FAIR: ((0, -4.5), (4.5, 0), (0, 4.5), (-4.5, 0)),
    Tone.POOR: ((0, -4.5), (4.5, 4), (-4.5, 4)),
    Tone.DOWN: ((-4, -4), (4, -4), (4, 4), (-4, 4)),
}


class GroupRow(NamedTuple):
    name: str
    whereabouts: str
    state: str
    order: str
    searched: str

    @property
    def spoken(self) -> str:
        return f"{self.name}, {self.whereabouts}, {self.state}"


class VehicleRow(NamedTuple):
    name: str
    glance: Glance
    hidden: bool
    order: str
    words: str
    notes: str

    @property
    def searched(self) -> str:
        return f"{self.words}\n{self.notes}"

    @property
    def spoken(self) -> str:
        return f"{self.name}, {self.glance.reading}, {self.glance.status}{', hidden' * self.hidden}"


def paint_mark(painter: QPainter, centre: QPointF, tone: Tone) -> None:
    colour = theme.tone_colour(tone)
    painter.setPen(colour if tone <= Tone.PLAIN else Qt.PenStyle.NoPen)
    painter.setBrush(Qt.BrushStyle.NoBrush if tone <= Tone.PLAIN else colour)
    if tone in MARKS:
        painter.drawPolygon([centre + QPointF(*corner) for corner in MARKS[tone]])
    else:
        painter.drawEllipse(centre, 3.7, 3.7)


class RowPainter(QStyledItemDelegate):
    def __init__(self, view: QAbstractItemView, rows: Mapping[int, GroupRow | VehicleRow]) -> None:
        super().__init__(view)
        self._view, self._rows = view, rows
        self._plain, self._bold, self._small = map(face, (theme.font(), theme.font(1.05, bold=True), theme.font(0.9)))
        self._line = self._plain[1].height()

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(200, 2 * self._line + 4)

    def helpEvent(self, event: QHelpEvent, view: QAbstractItemView, option: QStyleOptionViewItem, index: Index) -> bool:
        if event.type() is QEvent.Type.ToolTip and index.isValid():
            QToolTip.showText(event.globalPos(), tip(index.data()), view)
        return index.isValid()

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row, area, c = self._rows.get(index.data(KEY)), option.rect, theme.current
        if row is None:
            return
        painter.save()
        # Asked of the view, since merely importing QStyle for its flags takes a tenth as long as Qt does to start.
        if self._view.selectionModel().isSelected(index):
            painter.fillRect(area, theme.colour(c.selected))
        if self._view.hasFocus() and self._view.currentIndex() == index:
            painter.fillRect(area.right() - 1, area.top(), 2, area.height(), theme.colour(c.link))
        top = QRect(area.left() + 4, area.top() + 2, area.width() - 12, self._line)
        bottom, ink, muted = top.translated(0, self._line - 1), theme.colour(c.ink), theme.colour(c.muted)
        if isinstance(row, GroupRow):
            taken = write(painter, top, row.state, self._small, muted, RIGHT) + GAP
            write(painter, top.adjusted(0, 0, -taken, 0), row.name, self._bold, ink, name=True)
            write(painter, bottom, row.whereabouts, self._small, muted)
        else:
            self._paint_vehicle(painter, top, bottom, row)
        painter.restore()

    def _paint_vehicle(self, painter: QPainter, top: QRect, bottom: QRect, row: VehicleRow) -> None:
        seen, c = row.glance, theme.current
        muted, idle, bar = theme.colour(c.muted), seen.tone is Tone.IDLE, PIPS * PIP
        if seen.level is not None:
            lit, fill = round(seen.level * PIPS), muted if idle else theme.tone_colour(tone_of(seen.level))
            for pip in range(PIPS):
                place = QRectF(top.right() - bar + 2 + pip * PIP, top.center().y() - 3, PIP - 1, 9)
                painter.fillRect(place, fill if pip < lit else theme.colour(c.line))
        ink = muted if idle else theme.colour(c.ink)
        write(painter, top.adjusted(0, 0, -bar - 6, 0), row.name, self._plain, ink, name=True)
        taken = write(painter, bottom, seen.reading, self._small, muted, RIGHT) + GAP
        colour = muted if seen.tone <= Tone.GOOD else theme.tone_colour(seen.tone)
        write(painter, bottom.adjusted(14, 0, -taken, 0), seen.status + " · hidden" * row.hidden, self._small, colour)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        paint_mark(painter, QPointF(bottom.left() + 5, bottom.center().y() + 1.5), seen.tone)
