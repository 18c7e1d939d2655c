"""A carrier in outline: its pods inside the hull, and its modules hung from the spine."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetrics,
    QHelpEvent,
    QMouseEvent,
    QPainter,
    QPainterPath,
    QPaintEvent,
    QPen,
)
from PySide6.QtWidgets import QToolTip, QWidget

from fleetdesk.rules.modules import report, state
from fleetdesk.rules.modules.figures import Kind
from fleetdesk.rules.modules.report import Slot
from fleetdesk.rules.report import Tone
from fleetdesk.ui import theme
from fleetdesk.ui.fleet_rows import paint_mark
from fleetdesk.ui.lettering import LEFT
from fleetdesk.ui.panels.tabs import Panel
from fleetdesk.ui.widgets import column, tip

if TYPE_CHECKING:
    from fleetdesk.ui.window import Window

NOSE, TAIL, SPINE, HANG, GAP = 30, 20, 6, 7, 6
WIDEST, NARROWEST_WITH_WORDS, NARROWEST_WITH_MARK = 240, 58, 12


def slot_words(slot: Slot) -> str:
    fact = report.slot_fact(slot)
    return " ".join(filter(None, (f"{fact.label}: {fact.value}.", fact.why)))


class Diagram(QWidget):
    chosen = Signal(str)  # A berth's name.

    def __init__(self, hint: str = "", *, bare: bool = False) -> None:
        """A `bare` one is of a design, in which no berth is filled or missed."""
        super().__init__(accessibleName="Berths")
        self.slots: Sequence[Slot] = ()
        self._hint, self._bare, self._line = hint, bare, self.fontMetrics().height()
        self.setFixedHeight(2 * self._line + SPINE + HANG + 12)

    def show_slots(self, slots: Sequence[Slot]) -> None:
        self.slots = sorted(slots, key=lambda slot: slot.berth.takes is Kind.MODULE)
        self.setAccessibleDescription(" ".join(map(slot_words, slots)))
        self.update()

    def _step(self) -> float:
        return min(WIDEST, (self.width() - NOSE - TAIL - GAP) / max(1, len(self.slots)))

    def places(self) -> list[tuple[QRectF, Slot]]:
        step, found = self._step(), []
        gap, tall = min(GAP, step / 4), self.height() - SPINE - HANG - 5
        for place, slot in enumerate(self.slots):
            outside = slot.berth.takes is Kind.MODULE
            top = SPINE + HANG + 3 if outside else (self.height() - tall) / 2
            found.append((QRectF(NOSE + place * step + outside * GAP, top, step - gap, tall), slot))
        return found

    def _hull(self) -> QPainterPath:
        pods = sum(slot.berth.takes is Kind.POD for slot in self.slots)
        top, bottom, middle = 2.0, self.height() - 2.0, self.height() / 2
        body = NOSE + pods * self._step()
        tail = NOSE + len(self.slots) * self._step() + GAP
        path = QPainterPath(QPointF(2, middle))
        path.cubicTo(4, top + 8, NOSE / 2, top, NOSE, top)
        corners = [(tail + 8, top), (tail + 8, top + 12), (tail + TAIL - 2, top + 6), (tail + TAIL - 2, bottom - 6)]
        corners += [(tail + 8, bottom - 12), (tail + 8, bottom), (tail, bottom), (tail, top + SPINE)]
        for corner in (*corners, (body, top + SPINE), (body, bottom), (NOSE, bottom)):
            path.lineTo(*corner)
        path.cubicTo(NOSE / 2, bottom, 4, bottom - 8, 2, middle)
        return path

    def paintEvent(self, event: QPaintEvent) -> None:
        c = theme.current
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(theme.colour(c.muted), 1))
            painter.setBrush(theme.colour(c.line))
            painter.drawPath(self._hull())
            for area, slot in self.places():
                if slot.berth.takes is Kind.MODULE:
                    self._paint_fixing(painter, area, slot)
                self._paint_slot(painter, area, slot)

    def _paint_fixing(self, painter: QPainter, area: QRectF, slot: Slot) -> None:
        """Two claws for grapples, or else a collar."""
        top, c = SPINE + 2, theme.current
        if slot.berth.grapples:
            painter.setPen(QPen(theme.colour(c.muted), 2, c=Qt.PenCapStyle.FlatCap))
            claw = min(5, area.width() / 8)
            for x in (area.left() + area.width() * 0.25, area.left() + area.width() * 0.75):
                fork = QPointF(x, top + HANG / 2 - 1)
                painter.drawLine(QPointF(x, top), fork)
                painter.drawPolyline([QPointF(x - claw, area.top()), fork, QPointF(x + claw, area.top())])
        else:
            painter.setPen(QPen(theme.colour(c.muted), 1))
            painter.setBrush(theme.colour(c.line))
            painter.drawRect(QRectF(area.left() + area.width() * 0.2, top, area.width() * 0.6, area.top() - top))

    def _paint_slot(self, painter: QPainter, area: QRectF, slot: Slot) -> None:
        (berth, module, seen), c = slot, theme.current
        tone = seen.tone if seen else Tone.DOWN if berth.integral and not self._bare else Tone.IDLE
        edge = theme.tone_colour(tone) if tone > Tone.GOOD or not module else theme.colour(c.link)
        painter.setPen(QPen(edge, 1.3, Qt.PenStyle.SolidLine if module else Qt.PenStyle.DashLine))
        sliver = area.width() <= NARROWEST_WITH_MARK
        painter.setBrush(edge if module and sliver else theme.colour(c.base if module else c.window))
        painter.drawRoundedRect(area, 4, 4)
        if area.width() < NARROWEST_WITH_WORDS:
            if module and not sliver:
                paint_mark(painter, area.center(), tone)
            return
        upper = QRectF(area.left() + 7, area.top() + 3, area.width() - 12, self._line)
        lower, muted = upper.translated(0, self._line - 1), theme.colour(c.muted)
        self._write(painter, upper, slot.bay.label, theme.font(0.85), muted)
        if module is None:
            words = (berth.takes.value if self._bare else "empty") + ", integral" * berth.integral
            self._write(painter, lower, words, theme.font(0.95), edge)
        else:
            self._write(painter, lower.adjusted(13, 0, 0, 0), module.name, theme.font(0.95), theme.colour(c.ink))
            paint_mark(painter, QPointF(lower.left() + 4.5, lower.center().y() + 0.5), tone)

    def _write(self, painter: QPainter, area: QRectF, text: str, font: QFont, colour: QColor) -> None:
        painter.setFont(font)
        painter.setPen(colour)
        text = QFontMetrics(font).elidedText(text, Qt.TextElideMode.ElideRight, int(area.width()))
        painter.drawText(area, LEFT.value | Qt.TextFlag.TextSingleLine.value, text)

    def _slot_at(self, point: QPointF) -> Slot | None:
        return next((slot for area, slot in self.places() if area.contains(point)), None)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() is Qt.MouseButton.LeftButton and (slot := self._slot_at(event.position())):
            self.chosen.emit(slot.berth.name)

    def event(self, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent):
            return super().event(event)
        slot = self._slot_at(QPointF(event.pos()))
        QToolTip.showText(event.globalPos(), tip(f"{slot_words(slot)}\n{self._hint}".strip()) if slot else "", self)
        return True


class BerthView(Panel):
    """On the Condition tab, for a vehicle that has berths."""

    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self.diagram = Diagram("Click to swap it.")
        self.diagram.setCursor(Qt.CursorShape.PointingHandCursor)
        self.diagram.chosen.connect(self._swap)
        self.setLayout(column(self.diagram))

    def refresh(self) -> None:
        world, (vehicles, groups) = self.main.world, self.main.selection
        carrier = world.vehicles[vehicles[0]] if len(vehicles) == 1 and not groups else None
        shown = carrier is not None and bool(state.figures_of(world, carrier).berths)
        if carrier is not None and shown:
            self.diagram.show_slots(report.slots(world, carrier, referee=True))
        self.setVisible(shown)

    def _swap(self, berth: str) -> None:
        from fleetdesk.ui.modules.loadout import LoadoutDialog

        self.main.commands.trigger("loadout")
        if isinstance(dialog := self.main.dialog, LoadoutDialog):
            dialog.go_to(berth)
