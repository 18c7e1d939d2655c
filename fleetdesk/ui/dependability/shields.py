"""A vehicle seen from above, with a control for each shield zone around it."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Generic, TypeVar

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QGridLayout, QSpinBox, QWidget

from fleetdesk.controller import dependability
from fleetdesk.rules.dependability.build import MOST
from fleetdesk.rules.dependability.classes import Zone
from fleetdesk.rules.report import Fact
from fleetdesk.rules.words import count, sentence
from fleetdesk.ui import theme
from fleetdesk.ui.dependability import selected
from fleetdesk.ui.forms import FormDialog
from fleetdesk.ui.widgets import set_up

if TYPE_CHECKING:
    from fleetdesk.ui.window import Window

W = TypeVar("W", bound=QWidget)
# The row and column of each zone's control, and the bearing of its arc.
PLACES = {
    Zone.FORE: (0, 1, 90),
    Zone.PORT: (1, 0, 180),
    Zone.STARBOARD: (1, 2, 0),
    Zone.AFT: (2, 1, 270),
    Zone.DORSAL: (0, 2, 45),
    Zone.VENTRAL: (2, 0, 225),
}
OUTLINE = ((0, -1), (0.26, -0.2), (0.72, 0.55), (0.72, 0.8), (0.24, 0.6), (0, 0.78))  # The starboard half.
SPANS = {2: 150, 4: 74, 6: 36}  # Degrees of arc, by the number of zones.


class Diagram(QWidget, Generic[W]):
    def __init__(self, control: Callable[[Zone], W], size: int = 92) -> None:
        super().__init__(accessibleName="Shields")
        self.controls = {zone: control(zone) for zone in Zone}
        self.points: Mapping[Zone, int] = {}
        self._up, self._size = True, size
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(3)
        self._grid.setRowMinimumHeight(1, size)
        self._grid.setColumnMinimumWidth(1, size)
        for side in (0, 2):
            self._grid.setColumnStretch(side, 1)
            self._grid.setColumnMinimumWidth(side, self.controls[Zone.STARBOARD].sizeHint().width())
        for zone, made in self.controls.items():
            row, column, _ = PLACES[zone]
            lean = (Qt.AlignmentFlag.AlignRight, Qt.AlignmentFlag.AlignHCenter, Qt.AlignmentFlag.AlignLeft)[column]
            self._grid.addWidget(made, row, column, lean | Qt.AlignmentFlag.AlignVCenter)

    def show_points(self, points: Mapping[Zone, int], *, up: bool = True) -> None:
        self.points, self._up = points, up
        for zone, made in self.controls.items():
            made.setVisible(zone in points)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        c, middle, radius = theme.current, QRectF(self._grid.cellRect(1, 1)).center(), self._size / 2 - 6
        ring = QRectF(middle.x() - radius, middle.y() - radius, 2 * radius, 2 * radius)
        half = [(x * radius * 0.62, y * radius * 0.62) for x, y in OUTLINE]
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.colour(c.muted))
            painter.drawPolygon([middle + QPointF(x, y) for x, y in (*half, *((-x, y) for x, y in reversed(half)))])
            for zone, points in self.points.items():
                lit, span = points and self._up, SPANS[len(self.points)]
                width = 2 + 8 * points / sum(self.points.values()) if lit else 1.5
                style = Qt.PenStyle.SolidLine if lit else Qt.PenStyle.DotLine
                painter.setPen(QPen(theme.colour(c.link if lit else c.muted), width, style, Qt.PenCapStyle.FlatCap))
                painter.drawArc(ring, (PLACES[zone][2] - span // 2) * 16, span * 16)


class SplitDiagram(Diagram[QSpinBox]):
    """She types each zone's points."""

    def __init__(self, changed: Callable[[], object]) -> None:
        super().__init__(self._spin)
        self._changed = changed
        for spin in self.controls.values():
            spin.valueChanged.connect(self._edited)

    @staticmethod
    def _spin(zone: Zone) -> QSpinBox:
        spin = QSpinBox(maximum=MOST, prefix=f"{sentence(zone)} ")
        return set_up(spin, objectName=zone.value, accessibleName=f"Shields {zone}")

    def set_split(self, points: Mapping[Zone, int]) -> None:
        for zone, held in points.items():
            self.controls[zone].blockSignals(True)
            self.controls[zone].setValue(held)
            self.controls[zone].blockSignals(False)
        self.show_points(points)

    def split(self) -> list[int]:
        return list(self.points.values())

    def _edited(self) -> None:
        self.show_points({zone: self.controls[zone].value() for zone in self.points})
        self._changed()


def split_dialog(
    window: "Window", title: str, points: Mapping[Zone, int], submit: Callable[[list[int]], object]
) -> FormDialog:
    whole, diagram = sum(points.values()), SplitDiagram(lambda: dialog.review())
    diagram.set_split(points)
    dialog: FormDialog = FormDialog(
        window,
        title,
        submit=lambda values: submit(diagram.split()),
        preview=lambda values: [Fact("Placed", f"{sum(diagram.split())} of {count(whole, 'point')}")],
        body=diagram,
    )
    return dialog


def set_usual_split(window: "Window") -> None:
    standing = selected(window)
    build, key = standing.build, standing.vehicle.id
    split_dialog(
        window,
        f"Usual shields of {standing.vehicle.name}",
        dict(zip(build.pattern.zones, build.split, strict=True)),
        lambda split: dependability.set_usual_split(window.desk, key, split),
    ).open()
