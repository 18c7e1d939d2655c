"""Making a vehicle as one makes a character."""

import re
from functools import partial
from typing import TYPE_CHECKING, Annotated

from PySide6.QtWidgets import QGridLayout, QLineEdit, QSpinBox, QWidget

from fleetdesk.controller import dependability
from fleetdesk.rules.card import Name
from fleetdesk.rules.dependability.build import Build, fixed_value, rate, traded, untraded, with_split
from fleetdesk.rules.dependability.classes import PATTERNS, STARTING_DEPENDABILITY, Origin, Stat, VehicleClass
from fleetdesk.rules.dependability.records import DependabilityRules
from fleetdesk.rules.dependability.report import class_facts, dependability_gauge
from fleetdesk.rules.dependability.state import explain
from fleetdesk.rules.fields import about
from fleetdesk.rules.refusal import Refusal
from fleetdesk.rules.report import Fact
from fleetdesk.rules.words import sentence
from fleetdesk.ui.dependability.keys import keyed
from fleetdesk.ui.dependability.shields import SplitDiagram
from fleetdesk.ui.editors import ask
from fleetdesk.ui.fleet.vehicle_forms import NewGroup
from fleetdesk.ui.forms import Form, FormDialog, Values
from fleetdesk.ui.gauges import Gauges
from fleetdesk.ui.widgets import STRETCH, Text, button, column, holding, row, set_up, tip

if TYPE_CHECKING:
    from fleetdesk.ui.window import Window

MOST_POINTS = 99
HEADINGS = {1: "Dice", 2: "Rolled or typed", 5: "Points spent", 6: "Each buys", 7: "Result"}
TRADE_HINT = "Points of dependability to spend on this. Below 0, it is sold for dependability."


class StatLine:
    def __init__(self, builder: "Builder", stat: Stat) -> None:
        self.stat, title = stat, sentence(stat.words)
        self.dice, self.rate, self.result = Text(muted=True), Text(muted=True), Text(bold=True)
        self.entry = set_up(QLineEdit(), objectName=stat.value, accessibleName=title, maxLength=60, minimumWidth=110)
        self.entry.setToolTip("Each die, with spaces between" if stat is Stat.HIT_DICE else "The total")
        self.roll = set_up(button("Roll", partial(builder.roll, stat)), objectName=f"roll_{stat}")
        self.fixed = set_up(
            button("Fixed", partial(builder.fix, stat), "Take its fixed value"), objectName=f"fix_{stat}"
        )
        self.trade = QSpinBox(minimum=-MOST_POINTS, maximum=MOST_POINTS)
        set_up(
            self.trade, objectName=f"trade_{stat}", accessibleName=f"Points on {stat.words}", toolTip=tip(TRADE_HINT)
        )
        self.widgets = (Text(title), self.dice, self.entry, self.roll, self.fixed, self.trade, self.rate, self.result)

    def show_numbers(self, numbers: tuple[int, ...]) -> None:
        self.entry.setText(" ".join(map(str, numbers)))

    def numbers(self) -> list[int]:
        words = re.findall(r"[^\s,+]+", self.entry.text().replace("−", "-"))
        if wrong := [word for word in words if not re.fullmatch(r"-?[0-9]{1,4}", word)]:
            raise Refusal(f"{sentence(self.stat.words)} takes whole numbers, not “{wrong[0]}”.")
        return [int(word) for word in words]


class Builder(QWidget):
    def __init__(self, window: "Window") -> None:
        super().__init__()
        self.main, self.dice = window, dependability.BuildDice(window.desk)
        who = [
            ask("name", Name, "New vehicle"),
            ask("vehicle_class", Annotated[VehicleClass, about("Class")], VehicleClass.TRANSPORT),
            ask("origin", Annotated[Origin, about("Origin")] | None),
        ]
        where = [ask("group", NewGroup, window.group_id), ask("copies", Annotated[int, about("Copies", 1, 1000)], 1)]
        self.who, self.where = Form(window.world, who), Form(window.world, where)
        rolls = row(
            keyed("Roll &origin", self._roll_origin),
            keyed("&Roll all", self._roll_all, "Its origin and every statistic"),
            keyed("All &fixed", self._start_over),
            STRETCH,
        )
        self.lines = {stat: StatLine(self, stat) for stat in Stat}
        self.gauge, self.total = Gauges(104), Text(muted=True, wrap=True)
        self.gauge.setFixedWidth(130)
        self.shields, self.placed = SplitDiagram(self._review), Text(muted=True)
        self._shielded: object = None  # What the diagram was last filled for.
        self.dialog = FormDialog(
            window, "Build a vehicle", submit=self._add, preview=self._preview, verb="Build", body=self, rehearse=False
        )
        below = row(
            self.gauge,
            (column(Text("Running total", bold=True), self.total, STRETCH), 1),
            column(Text("Usual shield split", bold=True), self.placed, STRETCH),
            self.shields,
            spacing=14,
        )
        top = row((self.who, 1), (holding(column(self.where, rolls)), 1), spacing=24)
        self.setLayout(column(top, self._table(), below, STRETCH, spacing=14))
        self.who.editors["vehicle_class"].changed.connect(self._start_over)
        self.who.editors["name"].changed.connect(self._review)
        for line in self.lines.values():
            line.entry.textEdited.connect(self._review)
            line.trade.valueChanged.connect(self._settle)
        self._start_over()

    def _table(self) -> QGridLayout:
        grid = QGridLayout()
        grid.setHorizontalSpacing(8)
        grid.setVerticalSpacing(4)
        for place, heading in HEADINGS.items():
            grid.addWidget(Text(heading, muted=True), 0, place)
        for number, line in enumerate(self.lines.values(), 1):
            for place, widget in enumerate(line.widgets):
                grid.addWidget(widget, number, place)
        for place, width in {1: 60, 7: 170}.items():
            grid.setColumnMinimumWidth(place, width)
        return grid

    @property
    def kind(self) -> VehicleClass:
        return VehicleClass(self.who.editors["vehicle_class"].get())

    def _start_over(self) -> None:
        for stat, line in self.lines.items():
            dice = PATTERNS[self.kind].dice[stat]
            line.dice.setText(str(dice))
            line.rate.setText("a die" if stat is Stat.HIT_DICE else str(rate(stat, self._rules)))
            for widget in (line.entry, line.roll, line.fixed):
                widget.setEnabled(dice.dice > 0)
            line.show_numbers(fixed_value(self.kind, stat))
            line.trade.blockSignals(True)
            line.trade.setValue(0)
            line.trade.blockSignals(False)
        self._review()

    def roll(self, stat: Stat) -> None:
        self.lines[stat].show_numbers(self.dice.statistic(self.kind, stat))
        self._settle()

    def fix(self, stat: Stat) -> None:
        self.lines[stat].show_numbers(fixed_value(self.kind, stat))
        self._settle()

    def _roll_origin(self) -> None:
        self.who.editors["origin"].set(self.dice.origin())

    def _roll_all(self) -> None:
        self._roll_origin()
        for stat in Stat:
            self.roll(stat)

    @property
    def _rules(self) -> DependabilityRules:
        return self.main.world.single(DependabilityRules)

    def _untyped_die(self, place: int) -> int:
        raise Refusal(f"Hit die {place + 1} is bought but not given. Type it after the others, or press Roll.")

    def _traded(self, *, rolling: bool = False) -> Build:
        values = {stat: line.numbers() for stat, line in self.lines.items()}
        points = {stat: line.trade.value() for stat, line in self.lines.items()}
        roll = (lambda place: self.dice.hit_die(self.kind)) if rolling else self._untyped_die
        return traded(untraded(self.kind, self.who.editors["origin"].get(), values), points, self._rules, roll)

    def _settle(self) -> None:
        """A hit die is rolled as it is bought, and stays in its box, so buying it again restores it."""
        try:
            build = self._traded(rolling=True)
        except Refusal:
            pass  # The review says why.
        else:
            self.lines[Stat.HIT_DICE].show_numbers(build.hit_dice + build.sold_dice)
        self._review()

    def _review(self) -> None:
        self.dialog.review()

    def _preview(self, values: Values) -> list[Fact]:
        build = self._traded()
        for stat, line in self.lines.items():
            line.result.setText(build.shown(stat))
        spent = [(-line.trade.value(), f"for {stat.words}") for stat, line in self.lines.items()]
        why = explain([(STARTING_DEPENDABILITY, "to start"), *spent])
        self.gauge.show_gauges([dependability_gauge(build.dependability, why)])
        self.total.setText(why)
        if self._shielded != (build.vehicle_class, build.shields):
            self._shielded = (build.vehicle_class, build.shields)
            self.shields.set_split(dict(zip(build.pattern.zones, build.split, strict=True)))
        placed = f"{sum(self.shields.split())} of {build.shields} placed"
        self.placed.setText(placed if build.pattern.zones else "It has no shields.")
        with_split(build, self.shields.split())
        self.who.values()
        return class_facts(build.pattern)

    def _add(self, values: Values) -> None:
        build = with_split(self._traded(), self.shields.split())
        dependability.add_built(self.main.desk, self.who.values()["name"], build, **self.where.values())


def build_vehicle(window: "Window") -> None:
    builder = Builder(window)
    builder.dialog.setMinimumWidth(860)
    builder.who.editors["name"].widget.setFocus()
    builder.dialog.open()
