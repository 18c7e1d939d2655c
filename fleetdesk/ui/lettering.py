"""Painting words in lists and grids."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter
from PySide6.QtWidgets import QAbstractItemView

from fleetdesk.ui import theme

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
ONE_LINE = {side: side.value | Qt.TextFlag.TextSingleLine.value for side in (LEFT, RIGHT)}
CUT = (Qt.TextElideMode.ElideRight, Qt.TextElideMode.ElideMiddle)
Face = tuple[QFont, QFontMetrics]


def face(font: QFont) -> Face:
    return font, QFontMetrics(font)


def write(
    painter: QPainter,
    area: QRect,
    text: str,
    face: Face,
    colour: QColor,
    side: Qt.AlignmentFlag = LEFT,
    *,
    name: bool = False,
) -> int:
    """One line, cut short to fit: a name in the middle, since copies differ at the end. Returns its width."""
    painter.setFont(face[0])
    painter.setPen(colour)
    return painter.drawText(area, ONE_LINE[side], face[1].elidedText(text, CUT[name], area.width())).width()


def paint_hint(view: QAbstractItemView, words: str) -> None:
    """An empty list says what to do next."""
    with QPainter(view.viewport()) as painter:
        painter.setPen(theme.colour(theme.current.muted))
        area = view.viewport().rect().adjusted(16, 0, -16, 0)
        painter.drawText(area, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, words)
