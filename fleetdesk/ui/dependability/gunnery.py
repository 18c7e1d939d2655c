"""The part of the encounter panel in which shots are typed or fired at the target."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QComboBox, QLineEdit, QSpinBox, QWidget

from fleetdesk.controller import encounter
from fleetdesk.controller.desk import Desk
from fleetdesk.rules.dependability.attacks import GRAMMAR
from fleetdesk.rules.dependability.classes import Zone
from fleetdesk.rules.dependability.state import Standing
from fleetdesk.ui.dependability.keys import keyed
from fleetdesk.ui.widgets import Text, column, holding, row, set_up

if TYPE_CHECKING:
    from fleetdesk.ui.dependability.panel import EncounterPanel

STEPS = {Qt.Key.Key_Up.value: -1, Qt.Key.Key_Down.value: 1}


class ShotEntry(QLineEdit):
    """Her hands stay here: Up and Down choose the target, and with nothing typed, undo is the campaign's."""

    def __init__(self, panel: "EncounterPanel") -> None:
        super().__init__(placeholderText="Type the damage, then Enter", maxLength=200)
        set_up(self, objectName="shots", accessibleName="Shots")
        self.panel = panel

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in STEPS:
            self.panel.step_target(STEPS[event.key()])
        elif event.matches(QKeySequence.StandardKey.Undo) and not self.text():
            self.panel.attempt(Desk.undo)
        elif event.matches(QKeySequence.StandardKey.Redo) and not self.text():
            self.panel.attempt(Desk.redo)
        else:
            super().keyPressEvent(event)


class Gunnery(QWidget):
    def __init__(self, panel: "EncounterPanel") -> None:
        super().__init__()
        set_up(self, objectName="well")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.panel, self.shooter = panel, 0
        self._ready: dict[int, int] = {}  # Cannon, by attacker.
        self.aimed, self.entry = Text(bold=True, elide=True), ShotEntry(panel)
        self.zone = set_up(QComboBox(), objectName="zone", accessibleName="Zone struck", minimumContentsLength=9)
        self.attacker = set_up(QComboBox(), objectName="attacker", accessibleName="Attacker", minimumContentsLength=12)
        self.attacker.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.cannons = set_up(QSpinBox(minimum=1, suffix=" cannon"), objectName="cannons", accessibleName="Cannon")
        self._fire = holding(row(Text("or from"), self.attacker, self.cannons, keyed("&Fire", self._open_fire)))
        lines = row((self.aimed, 1), self.zone), row((self.entry, 1), self._fire), Text(GRAMMAR, muted=True, elide=True)
        self.setLayout(column(*lines, margin=8, spacing=4))
        self.entry.returnPressed.connect(self._take_shots)
        self.attacker.activated.connect(self._choose_attacker)

    def aim(self, target: Standing, others: list[Standing]) -> None:
        """The attacker is the `shooter`, else the first of another group."""
        self.aimed.setText(f"Shots at {target.vehicle.name}, defence {target.defence}")
        self.zone.clear()
        for zone in target.shields:
            self.zone.addItem(f"Strikes {zone}", zone.value)
        self.zone.setCurrentIndex(self.zone.findData(target.combatant.struck.value))
        self.zone.setVisible(bool(target.shields))
        armed, shown = [each for each in others if each.build.pattern.cannons], self.attacker.currentData()
        self._ready = {each.vehicle.id: each.cannons for each in armed}
        self.attacker.clear()
        for each in sorted(armed, key=lambda each: each.vehicle.group == target.vehicle.group):
            self.attacker.addItem(each.vehicle.name, each.vehicle.id)
        self.attacker.setCurrentIndex(max(0, self.attacker.findData(self.shooter)))
        self._fire.setVisible(bool(armed))
        if armed:
            self._count_cannon(keep=self.attacker.currentData() == shown)

    def _choose_attacker(self) -> None:
        self.shooter = self.attacker.currentData()
        self._count_cannon()

    def _count_cannon(self, *, keep: bool = False) -> None:
        """All that are ready, unless she has chosen fewer."""
        fewer = keep and self.cannons.value() < self.cannons.maximum()
        self.cannons.setMaximum(max(1, self._ready[self.attacker.currentData()]))
        if not fewer:
            self.cannons.setValue(self.cannons.maximum())

    def _struck(self) -> Zone | None:
        return Zone(self.zone.currentData()) if self.zone.count() else None

    def _take_shots(self) -> None:
        shots = self.panel.target, self.entry.text(), self._struck()
        self.panel.attempt(lambda desk: encounter.take_shots(desk, *shots), self.entry.clear)

    def _open_fire(self) -> None:
        volley = self.attacker.currentData(), self.panel.target, self.cannons.value(), self._struck()
        self.panel.attempt(lambda desk: encounter.fire(desk, *volley))
