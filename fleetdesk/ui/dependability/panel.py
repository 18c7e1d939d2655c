"""The encounter panel: a window of its own, for use in the middle of a scene."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QAbstractItemView, QCheckBox, QDialog, QWidget

from fleetdesk.controller import encounter
from fleetdesk.controller.desk import Desk
from fleetdesk.rules.dependability import report
from fleetdesk.rules.dependability.classes import KEY, signed
from fleetdesk.rules.dependability.encounter import current, in_order, opponents, to_act
from fleetdesk.rules.dependability.events import RoundBegan
from fleetdesk.rules.dependability.state import Standing, explain
from fleetdesk.rules.describe import entry_subject
from fleetdesk.rules.dice import Roll
from fleetdesk.rules.events import Entry
from fleetdesk.rules.refusal import Refusal
from fleetdesk.rules.report import Tone
from fleetdesk.ui.campaign.manual import open_manual
from fleetdesk.ui.dependability import scene_forms
from fleetdesk.ui.dependability.gunnery import Gunnery
from fleetdesk.ui.dependability.keys import keyed
from fleetdesk.ui.dependability.station import Station
from fleetdesk.ui.grid import Cell, Column, Grid
from fleetdesk.ui.panels.log import details
from fleetdesk.ui.widgets import STRETCH, Text, column, row, set_up, tip

if TYPE_CHECKING:
    from fleetdesk.ui.window import Window

COLUMNS = (
    Column("Turn", 5, hint="Whose turn it is, and who has had theirs."),
    Column("Init", 4, hint="Initiative. The highest acts first, and a tie goes to the faster."),
    Column("Vehicle", 19),
    Column("Hit points", 10),
    Column("Shields", 7),
    Column("Defence", 8),
    Column("Dep.", 5, hint="Dependability"),
    Column("State"),
)


def _roll_words(roll: Roll) -> str:
    return f"{roll.dice}: {sum(roll.faces)}" + signed(roll.modifier) * bool(roll.modifier)


class EncounterPanel(QWidget):
    """It holds nothing but the choice of target and attacker, so closing it changes nothing."""

    def __init__(self, window: "Window") -> None:
        super().__init__(window, Qt.WindowType.Window)
        set_up(self, windowTitle="Encounter")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.main, self.target = window, next(iter(window.selection.vehicles), 0)
        self.acting, self._open = 0, True
        self.round, self.problem = Text(scale=1.45, bold=True), Text(problem=True, wrap=True)
        self.turn = Text(scale=1.15, elide=True)
        self.order = Grid("Initiative order", COLUMNS, self._cells, "Nobody here is in service. Press Add.")
        self.order.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.story = Grid("What has happened", (Column("", 17), Column(""), Column("", 21)), self._story_cells)
        self.story.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
        self.real_dice = set_up(QCheckBox("Real &dice"), objectName="real_dice")
        self.real_dice.setToolTip(tip("The players roll checks and initiative, and you type what the die shows."))
        self.station, self.gunnery = Station(self), Gunnery(self)
        self._lay_out()
        self.real_dice.clicked.connect(
            lambda real: self.attempt(lambda desk: encounter.set_table_rolls(desk, real=real))
        )
        self.order.selectionModel().selectionChanged.connect(self._picked)
        self.order.clicked.connect(self.take_focus)
        keys = {
            QKeySequence.StandardKey.Undo: lambda: self.attempt(Desk.undo),
            QKeySequence.StandardKey.Redo: lambda: self.attempt(Desk.redo),
            QKeySequence.StandardKey.Close: self.close,
            QKeySequence.StandardKey.Cancel: self.close,
            QKeySequence.StandardKey.HelpContents: lambda: open_manual(window, KEY),
        }
        for key, act in keys.items():
            QShortcut(key, self).activated.connect(act)
        window.changed.connect(self.refresh)
        self.problem.hide()
        self.resize(1220, 650)
        self.refresh()

    def _lay_out(self) -> None:
        self.add = keyed("&Add…", lambda: self.open_dialog(scene_forms.join_dialog))
        self.undo = keyed("&Undo", lambda: self.attempt(Desk.undo))
        next_turn = keyed("Ne&xt turn", lambda: self.attempt(encounter.next_turn, self._take_aim), primary=True)
        next_round = keyed("&Next round", lambda: self.attempt(encounter.next_round, self._take_aim))
        initiative = keyed("&Initiative", lambda: self.attempt(encounter.roll_initiative))
        initiative.setToolTip(tip("Roll for those that have none or, if all have, afresh for all"))
        end = keyed("&End encounter", lambda: self.attempt(encounter.end), "Shields return and failures clear")
        self.done = keyed("Close", self.close, primary=True)
        self._while_open = (next_turn, next_round, initiative, end, self.order, self.real_dice)
        now = row(self.round, (self.turn, 1), spacing=14)
        turns = row(next_turn, next_round, initiative, self.add)
        top = row((now, 3), turns, STRETCH, self.real_dice, self.undo, end, self.done)
        left = column((self.order, 2), self.gunnery, self.problem, (self.story, 3))
        self.setLayout(column(top, (row((left, 1), self.station, spacing=14), 1), margin=10, spacing=8))

    # Showing

    def _standing(self, key: int) -> Standing:
        return Standing(self.main.world, self.main.world.vehicles[key])

    def refresh(self) -> None:
        scene, keys = current(self.main.world), [each.vehicle.id for each in in_order(self.main.world)]
        self.round.setText(f"Round {scene.round:,}" if scene else "The encounter is over")
        self.add.setText("&Add…" if scene else "&Begin another…")
        self.done.setVisible(scene is None)
        for widget in self._while_open:
            widget.setVisible(scene is not None)
        self.real_dice.setChecked(encounter.table_rolls(self.main.world))
        self.undo.setToolTip(self.main.commands.qt["undo"].toolTip())
        self.target = self.target if self.target in keys else next(iter(keys), 0)
        self._show_turn()
        self.order.show_rows(keys)
        self.story.show_rows(encounter.story(self.main.desk))
        self.show_target()
        if self._open != (scene is not None):
            self._open = scene is not None
            self._first_stop.setFocus()

    def _show_turn(self) -> None:
        """As a turn begins, its vehicle becomes the attacker."""
        acting = next((each.vehicle for each in to_act(self.main.world)), None)
        self.turn.setText(f"{acting.name} acts" if acting else "")
        if self.acting != (key := acting.id if acting else 0):
            self.acting = self.gunnery.shooter = key

    def show_target(self) -> None:
        for widget in (self.station, self.gunnery):
            widget.setVisible(bool(self.target))
        if not self.target:
            return
        standing, keys = self._standing(self.target), self.order.rows.keys
        if self.order.selected() != [self.target]:
            self.order.selectRow(keys.index(self.target))
        self.station.show_vehicle(standing)
        self.gunnery.aim(standing, [self._standing(key) for key in keys if key != self.target])

    def _cells(self, key: int) -> list[Cell]:
        standing = self._standing(key)
        initiative, tone = standing.combatant.initiative, report.glance(standing).tone
        shields = str(sum(standing.shields.values())) if standing.shields_up else "down"
        return [
            Cell("now", bold=True) if key == self.acting else Cell("done" * standing.combatant.acted, tone=Tone.IDLE),
            Cell("–" if initiative is None else str(initiative)),
            Cell(standing.vehicle.name, bold=key == self.acting),
            Cell(
                f"{standing.hit_points} of {standing.build.hit_points}",
                tone=Tone.POOR if standing.past_half else Tone.PLAIN,
            ),
            Cell(shields if standing.shields else "–"),
            Cell(str(standing.defence), explain(standing.defence_terms)),
            Cell(signed(standing.dependability), explain(standing.dependability_terms)),
            Cell(report.encounter_words(standing), tone=tone if tone > Tone.FAIR else Tone.PLAIN),
        ]

    def _story_cells(self, entry: Entry) -> list[Cell]:
        event = entry.event
        if isinstance(event, RoundBegan):
            return [Cell(f"Round {event.round:,}", bold=True), Cell(), Cell()]
        why, rolls = details(entry), " · ".join(map(_roll_words, entry.rolls))
        subject = Cell(entry_subject(self.main.world, entry))
        return [subject, Cell(event.text(), why, event.TONE), Cell(rolls, why, Tone.IDLE)]

    # Doing

    @property
    def _first_stop(self) -> QWidget:
        return self.gunnery.entry if self.target else self.add if self._open else self.done

    def take_focus(self) -> None:
        self.activateWindow()
        self._first_stop.setFocus()

    def attempt(self, act: Callable[[Desk], object], done: Callable[[], object] = lambda: None) -> None:
        def finish() -> None:
            done()
            self.take_focus()

        self.problem.show_text("")
        self.main.attempt(lambda: act(self.main.desk), done=finish, refused=self._refused, over=self)

    def _refused(self, why: Refusal) -> None:
        self.problem.show_text(str(why))

    def open_dialog(self, make: "Callable[[Window], QDialog]") -> None:
        def show() -> None:
            dialog = make(self.main)
            dialog.setParent(self, dialog.windowFlags())  # Else the main window is raised over the fight.
            dialog.finished.connect(self.take_focus, Qt.ConnectionType.QueuedConnection)
            dialog.setProperty("manual", KEY)
            dialog.open()

        self.main.attempt(show, refused=self._refused)

    def _take_aim(self) -> None:
        """Else Fire would turn the new attacker on a friend, or give its turn to an enemy."""
        marks = [mark for acting in to_act(self.main.world)[:1] for mark in opponents(acting)]
        if marks and self.target not in marks:
            self.target = marks[0]

    def step_target(self, step: int) -> None:
        keys = self.order.rows.keys
        self.order.selectRow((keys.index(self.target) + step) % len(keys))

    def _picked(self) -> None:
        if (keys := self.order.selected()) and keys != [self.target]:
            self.target = keys[0]
            self.show_target()


def _show_panel(window: "Window") -> None:
    panel = next((each for each in window.findChildren(EncounterPanel) if each.isVisible()), None)
    panel = panel or EncounterPanel(window)
    panel.show()
    panel.raise_()
    panel.take_focus()


def open_encounter(window: "Window") -> None:
    """Begin one, if none is open."""
    if current(window.world):
        _show_panel(window)
        return
    dialog = scene_forms.join_dialog(window)
    dialog.accepted.connect(lambda: _show_panel(window))
    dialog.open()
