"""The marks that make up a page, and the one painter for preview, printer, PDF and picture."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from fleetdesk.rules.report import Gauge
from fleetdesk.sheets.dial import ASPECT, paint_dial
from fleetdesk.sheets.lettering import BODY, INK, MUTED, Style, font

BOX, BOX_PITCH, FIVES_GAP = 78, 96, 26
TRACK = "#d5d8dc"


class Text(NamedTuple):
    x: float
    y: float  # The baseline.
    text: str
    style: Style


class Bar(NamedTuple):
    """A filled rectangle: a rule, if it is thin."""

    x: float
    y: float
    width: float
    height: float
    colour: str


class Tab(NamedTuple):
    """A bar with a slanted end."""

    x: float
    y: float
    width: float
    height: float
    colour: str


class Boxes(NamedTuple):
    """In a row, in fives."""

    x: float
    y: float
    boxes: int
    ticked: int


class Dial(NamedTuple):
    x: float
    y: float
    size: float
    gauge: Gauge


class Shifted(NamedTuple):
    y: float
    marks: "list[Mark]"


Mark = Text | Bar | Tab | Boxes | Dial | Shifted


class Page(NamedTuple):
    size: QSizeF
    marks: list[Mark]


def placed(marks: Iterable[Mark], top: float = 0) -> Iterator[tuple[float, Mark]]:
    """Each mark that is drawn, with how far down its origin lies."""
    for mark in marks:
        if isinstance(mark, Shifted):
            yield from placed(mark.marks, top + mark.y)
        else:
            yield top, mark


@cache
def _colour(name: str) -> QColor:
    return QColor(name)


def paint_page(painter: QPainter, page: Page, target: QRectF) -> None:
    """As large as fits the target. Like marks are drawn together, since a change of pen or font is slow."""
    bars: dict[str, list[QRectF]] = {}
    lettered: list[tuple[float, Text | Dial]] = []
    tabs, boxes, crosses = [], [], []
    for top, mark in placed(page.marks):
        if isinstance(mark, (Text, Dial)):
            lettered.append((top, mark))
        elif isinstance(mark, Bar):
            bars.setdefault(mark.colour, []).append(QRectF(mark.x, top + mark.y, mark.width, mark.height))
        elif isinstance(mark, Boxes):
            row = [
                QRectF(mark.x + n * BOX_PITCH + n // 5 * FIVES_GAP, top + mark.y, BOX, BOX) for n in range(mark.boxes)
            ]
            boxes += row
            for box in row[: mark.ticked]:
                crosses += [QLineF(box.topLeft(), box.bottomRight()), QLineF(box.bottomLeft(), box.topRight())]
        elif isinstance(mark, Tab):
            tabs.append(mark._replace(y=top + mark.y))
    scale = min(target.width() / page.size.width(), target.height() / page.size.height())
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.translate(target.topLeft())
    painter.scale(scale, scale)
    painter.setPen(Qt.PenStyle.NoPen)
    for colour in sorted(bars, key=lambda name: -_colour(name).lightness()):  # Rules lie over tints.
        painter.setBrush(_colour(colour))
        painter.drawRects(bars[colour])
    for x, y, width, height, colour in tabs:
        painter.setBrush(_colour(colour))
        corners = (x, y), (x + width, y), (x + width + height * 0.6, y + height), (x, y + height)
        painter.drawConvexPolygon([QPointF(*corner) for corner in corners])
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.setPen(QPen(_colour(INK), 6, j=Qt.PenJoinStyle.MiterJoin))
    painter.drawRects(boxes)
    painter.setPen(QPen(_colour(INK), 12, c=Qt.PenCapStyle.RoundCap))
    painter.drawLines(crosses)
    _paint_lettered(painter, lettered)
    painter.restore()


def _paint_lettered(painter: QPainter, marks: list[tuple[float, Text | Dial]]) -> None:
    """In reading order, which is what a PDF's reader selects and speaks."""
    last, colour, ink = None, "", _colour(INK)
    for top, mark in marks:
        style = mark.style if isinstance(mark, Text) else BODY
        if style != last:
            last = style
            painter.setFont(font(style.size, style.bold))
            if style.colour != colour:
                colour = style.colour
                painter.setPen(_colour(colour))
        if isinstance(mark, Text):
            painter.drawText(QPointF(mark.x, top + mark.y), mark.text)
        else:
            area = QRectF(mark.x, top + mark.y, mark.size, mark.size * ASPECT)
            paint_dial(painter, area, mark.gauge, fill=ink, track=_colour(TRACK), ink=ink, muted=_colour(MUTED))
