"""The side of the encounter panel that shows one vehicle, and all that it can do."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QPushButton, QWidget

from fleetdesk.controller import encounter
from fleetdesk.rules.dependability import report
from fleetdesk.rules.dependability.build import rate
from fleetdesk.rules.dependability.checks import Ploy, Trigger, boon_problem
from fleetdesk.rules.dependability.classes import Stat, Zone, signed
from fleetdesk.rules.dependability.state import Standing
from fleetdesk.rules.words import sentence
from fleetdesk.ui.dependability import scene_forms
from fleetdesk.ui.dependability.keys import keyed, with_key
from fleetdesk.ui.dependability.shields import Diagram
from fleetdesk.ui.gauges import Gauges
from fleetdesk.ui.widgets import STRETCH, Text, button, column, holding, literal, row, set_up, tip

if TYPE_CHECKING:
    from fleetdesk.ui.dependability.panel import EncounterPanel

WIDTH = 410
ZONE_KEYS = dict(zip(Zone, ("Up", "Left", "Right", "Down", "PgUp", "PgDown"), strict=True))


def in_columns(widgets: Sequence[QWidget], across: int) -> QGridLayout:
    grid = QGridLayout()
    grid.setSpacing(4)
    for place, widget in enumerate(widgets):
        grid.addWidget(widget, *divmod(place, across))
    return grid


class Station(QWidget):
    def __init__(self, panel: "EncounterPanel") -> None:
        super().__init__()
        self.panel = panel
        self.setFixedWidth(WIDTH)
        self.name, self.state = Text(scale=1.3, bold=True, elide=True), Text(elide=True)
        self.gauges, self.figures = Gauges(84), [Text() for _ in range(4)]
        self.shields = Diagram(self._zone_button, 78)
        self._zone_hint = Text("Press a zone, or Alt and its arrow, to throw all shields there.", muted=True)
        self._zone_hint.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.boons = {
            stat: with_key(button("", partial(self._do, encounter.place_boon, stat)), f"Alt+{place}")
            for place, stat in enumerate(Stat, 1)
        }
        boons = column(
            Text("A natural 20. Put its point on (Alt+1 to 6):", bold=True),
            in_columns([*self.boons.values()], 3),
            margin=6,
        )
        self._boons = holding(boons, "waiting")
        self._failures: list[int] = []
        self.mend = keyed("&Mend", self._mend)
        self.split = keyed("&Split shields…", partial(self._open, scene_forms.shift_dialog), "Some to each zone")
        acts = [
            keyed("Under &pressure", partial(self._do, encounter.check, Trigger.PRESSURE), "A dependability check"),
            keyed("Enters &combat", partial(self._do, encounter.check, Trigger.COMBAT), "A dependability check"),
            self.split,
            keyed("&Talk for time", partial(self._do, encounter.try_ploy, Ploy.TALK), "A CHA check. You rule on it."),
            keyed("&Jury-rig", partial(self._do, encounter.try_ploy, Ploy.JURY_RIG), "An engineering check. You rule."),
            keyed("&Ruling…", partial(self._open, scene_forms.ruling_dialog), "Modifiers, its escape, its crew"),
        ]
        self.other_failure = keyed("&Other failure", self._next_failure, "Choose which to mend")
        leave = keyed("&Leave", partial(self._do, encounter.leave), "Take it out of the encounter")
        self.setLayout(
            column(
                row((self.name, 1), leave),
                self.state,
                self.gauges,
                row(STRETCH, *self.figures, STRETCH, spacing=16),
                self.shields,
                self._zone_hint,
                STRETCH,
                self._boons,
                row((self.mend, 1), self.other_failure, spacing=4),
                in_columns(acts, 3),
            )
        )

    def _zone_button(self, zone: Zone) -> QPushButton:
        keys, shift = f"Alt+{ZONE_KEYS[zone]}", partial(self._do, encounter.shift_shields, zone)
        made = button(f"{sentence(zone)} 00", shift, f"All shields {zone} ({keys})")
        return set_up(with_key(made, keys), objectName=f"all_{zone}")

    def _do(self, operation: Callable[..., object], *arguments: object) -> None:
        key = self.panel.target
        self.panel.attempt(lambda desk: operation(desk, key, *arguments))

    def _open(self, make: scene_forms.Opener) -> None:
        self.panel.open_dialog(lambda window: make(window, self.panel.target))

    def _mend(self) -> None:
        failure = self._failures[0]
        self.panel.attempt(lambda desk: encounter.mend(desk, failure))

    def _next_failure(self) -> None:
        self._failures.append(self._failures.pop(0))
        self.panel.show_target()

    def show_vehicle(self, standing: Standing) -> None:
        self.name.show_text(standing.vehicle.name)
        self.state.show_text(sentence(report.encounter_words(standing)))
        self.gauges.show_gauges(report.gauges(standing))
        for label, fact in zip(self.figures, report.fighting_facts(standing), strict=True):
            label.show_text(f"{fact.label} {fact.value}", fact.why)
        shields = standing.shields
        for zone, points in shields.items():
            self.shields.controls[zone].setText(f"{sentence(zone)} {points}")
        self.shields.show_points(shields, up=standing.shields_up)
        self.shields.setVisible(bool(shields))
        self._zone_hint.setVisible(standing.shields_up and any(shields.values()))
        self._boons.setVisible(standing.combatant.boons > 0)
        for stat, made in self.boons.items():
            made.setText("A hit die" if stat is Stat.HIT_DICE else f"+{rate(stat, standing.rules)} {stat.words}")
            problem = boon_problem(standing, stat)
            set_up(made, enabled=not problem, toolTip=tip(problem or "Until the encounter ends"))
        self._show_failures(standing)

    def _show_failures(self, standing: Standing) -> None:
        mishaps = {failure.id: failure.mishap for failure in standing.failures}
        if set(self._failures) != mishaps.keys():
            self._failures = list(mishaps)
        self.mend.setVisible(bool(mishaps))
        self.other_failure.setVisible(len(mishaps) > 1)
        if mishaps:
            odds = f"d20 {signed(standing.condition.engineering)} for {standing.rules.mend_target}"
            self.mend.setText(f"&Mend: {literal(standing.mishap_words(mishaps[self._failures[0]]))} ({odds})")
