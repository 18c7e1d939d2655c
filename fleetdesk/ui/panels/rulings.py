"""The rulings panel. Choices wait here, in the file too, until the referee makes them."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QPushButton, QWidget

from fleetdesk.controller import running
from fleetdesk.controller.desk import Change
from fleetdesk.rules import jobs, rulings
from fleetdesk.rules.records import RealRoll, Ruling
from fleetdesk.rules.refusal import refuse
from fleetdesk.rules.words import count
from fleetdesk.ui.fleet.repair_crew import open_repair_crew
from fleetdesk.ui.panels.real_dice import roll_entry, roll_words, typed_total
from fleetdesk.ui.widgets import STRETCH, Text, button, column, holding, literal, row, set_up, tip

if TYPE_CHECKING:
    from fleetdesk.ui.window import Window

SHOWN, MAX_CHOICES, MAX_LABEL = 3, 4, 44


class Offer(NamedTuple):
    label: str
    hint: str
    act: Callable[[], object]


class RulingRow(QWidget):
    def __init__(self, window: "Window") -> None:
        super().__init__()
        self.main = window
        self.offers: list[Offer] = []
        self.who, self.what = Text(bold=True, elide=True), Text(elide=True)
        self.who.setMaximumWidth(170)
        self.buttons: list[QPushButton] = [button("", partial(self.choose, place)) for place in range(MAX_CHOICES)]
        self.setLayout(row(self.who, (self.what, 1), *self.buttons, spacing=5))

    def show_ruling(self, ruling: Ruling) -> None:
        window, key, vehicle, subject = self.main, ruling.id, ruling.vehicle, ruling.subject
        question = rulings.question(window.world, ruling)
        self.offers = [
            Offer(each.label, each.refusal or each.hint, partial(self._answer, key, each.key))
            for each in question.choices
        ]
        if ruling.kind == jobs.REPAIR:
            self.offers.insert(1, Offer("Choose crew…", "", lambda: open_repair_crew(window, vehicle, subject)))
        self.who.show_text(window.world.vehicles[vehicle].name)
        self.what.show_text(question.text)
        for place, made in enumerate(self.buttons):
            made.setHidden(place >= len(self.offers))
            if place < len(self.offers):
                label, hint, _ = self.offers[place]
                made.setText(literal(label if len(label) <= MAX_LABEL else f"{label[: MAX_LABEL - 16]}…{label[-15:]}"))
                made.setToolTip(tip(f"{label}. {hint} (Key {place + 1})"))

    def _answer(self, ruling: int, choice: str) -> None:
        running.answer(self.main.desk, {ruling: choice})

    def choose(self, place: int) -> None:
        if place < len(self.offers):
            self.main.attempt(self.offers[place].act)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if Qt.Key.Key_1 <= event.key() < Qt.Key.Key_1 + MAX_CHOICES:
            self.choose(event.key() - Qt.Key.Key_1)
        else:
            super().keyPressEvent(event)


class RulingsPanel(QWidget):
    """Hidden, and not even built, until something waits."""

    def __init__(self, window: "Window") -> None:
        super().__init__()
        set_up(self, objectName="waiting", accessibleName="Rulings")
        self.main = window
        self.rows: list[RulingRow] = []
        self._roll: int | None = None
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.hide()

    def _build(self) -> None:
        window = self.main
        self.title, self.more = Text(bold=True), Text(muted=True, elide=True)
        self.usual = button("First choice for all", partial(window.attempt, self._answer_all), "For all that wait now")
        self.unattended = window.commands.button("run_unattended")
        self.stay = button("Stop here", window.stop_running, "The run will not go on when these are answered")
        self.rows = [RulingRow(window) for _ in range(SHOWN)]
        self.roller, self.roll_text, self.entry = Text(bold=True, elide=True), Text(elide=True), roll_entry()
        self.entry.setFixedWidth(self.entry.fontMetrics().horizontalAdvance(self.entry.placeholderText()) + 24)
        self.entry.returnPressed.connect(partial(window.attempt, self._give_roll))
        self._roll_row = holding(row(self.roller, (self.roll_text, 1), self.entry))
        top = row(self.title, self.more, STRETCH, self.usual, self.unattended, self.stay, spacing=5)
        self.setLayout(column(top, self._roll_row, *self.rows, margin=6, spacing=4))

    def refresh(self, change: Change) -> None:
        world = self.main.world
        waiting, rolls = rulings.waiting(world), rulings.waiting_rolls(world)
        if (not waiting and not rolls) or world.campaign.unattended:
            if self.isAncestorOf(self.main.focusWidget()):
                self.main.fleet.tree.setFocus()
            self.hide()
            return
        if not self.rows:
            self._build()
        selected = set(self.main.selection.vehicles)
        shown = [] if rolls else sorted(waiting, key=lambda ruling: ruling.vehicle not in selected)[:SHOWN]
        for place, each in enumerate(self.rows):
            each.setHidden(place >= len(shown))
            if place < len(shown):
                each.show_ruling(shown[place])
        self._show_roll(rolls[0] if rolls else None)
        self.title.setText(
            f"{count(len(rolls), 'roll')} to make" if rolls else f"{count(len(waiting), 'ruling')} to make"
        )
        hidden = len(waiting) - len(shown)
        self.more.show_text(
            f"{hidden} more below these; select a vehicle to see its own first" if hidden and not rolls else ""
        )
        self.usual.setHidden(len(waiting) < 2 or bool(rolls))
        self.stay.setHidden(world.campaign.run_until <= world.campaign.now)
        self.show()
        if change.edits.keys() & {Ruling, RealRoll}:
            self.take_focus()

    def _show_roll(self, roll: RealRoll | None) -> None:
        self._roll_row.setHidden(roll is None)
        if roll is not None and roll.id != self._roll:
            self.entry.clear()
        self._roll = roll.id if roll else None
        if roll is not None:
            self.roller.show_text(self.main.world.vehicles[roll.vehicle].name)
            self.roll_text.show_text(roll_words(roll))

    def take_focus(self) -> None:
        refuse("No ruling is waiting." if self.isHidden() else None)
        (self.entry if self._roll else self.rows[0].buttons[0]).setFocus()

    def _give_roll(self) -> None:
        self.entry.selectAll()
        running.give_roll(self.main.desk, self._roll or 0, typed_total(self.entry.text()))

    def _answer_all(self) -> None:
        world = self.main.world
        choices = {ruling.id: rulings.question(world, ruling).choices[0].key for ruling in rulings.waiting(world)}
        running.answer(self.main.desk, choices)
