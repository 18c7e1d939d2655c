"""A gauge's dial, the same on screen and on paper."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen

from fleetdesk.rules.report import Gauge

START, SWEEP = 225, 270  # Degrees: clockwise from the lower left.
ASPECT = 1.06  # Height over width, of the dial with its label.


def paint_dial(
    painter: QPainter, rect: QRectF, gauge: Gauge, *, fill: QColor, track: QColor, ink: QColor, muted: QColor
) -> None:
    """As large as fits, centred. The label may use the whole width of `rect`."""
    size = min(rect.width(), rect.height() / ASPECT)
    left, top, stroke = rect.center().x() - size / 2, rect.center().y() - size * ASPECT / 2, size * 0.09
    ring = QRectF(left, top, size, size).adjusted(stroke / 2, stroke / 2, -stroke / 2, -stroke / 2)
    level = min(1.0, max(0.0, gauge.level))
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    if gauge.segments:
        step, lit = SWEEP / gauge.segments, round(level * gauge.segments)
        gap = min(4.0, step / 4)
        arcs = [(n * step + gap / 2, step - gap, fill if n < lit else track) for n in range(gauge.segments)]
    else:
        arcs = [(0, SWEEP, track), (0, SWEEP * level, fill)]
    for start, span, colour in arcs:
        if span:
            painter.setPen(QPen(colour, stroke, Qt.PenStyle.SolidLine, Qt.PenCapStyle.FlatCap))
            painter.drawArc(ring, round((START - start) * 16), round(-span * 16))
    middle = 0.45 if gauge.caption else 0.5
    _line(painter, _band(rect, top + size * middle, size * 0.66, size * 0.28), gauge.reading, ink, bold=True)
    _line(painter, _band(rect, top + size * 0.67, size * 0.58, size * 0.125), gauge.caption, muted)
    _line(painter, _band(rect, top + size * 0.96, rect.width(), size * 0.14), gauge.label, ink, bold=True)
    painter.restore()


def _band(rect: QRectF, middle: float, width: float, height: float) -> QRectF:
    return QRectF(rect.center().x() - width / 2, middle - height / 2, width, height)


def _line(painter: QPainter, band: QRectF, text: str, colour: QColor, *, bold: bool = False) -> None:
    """Type as tall as the band, made smaller if it would be too wide."""
    if not text:
        return
    font = QFont(painter.font())
    font.setBold(bold)
    font.setPixelSize(max(1, round(band.height())))
    width = QFontMetricsF(font, painter.device()).horizontalAdvance(text)
    if width > band.width():
        font.setPixelSize(max(1, int(font.pixelSize() * band.width() / width)))
    painter.setFont(font)
    painter.setPen(colour)
    painter.drawText(band, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip | Qt.TextFlag.TextSingleLine, text)
