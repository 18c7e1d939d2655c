"""The main window: it holds the open campaign and the selection, and is the one way from a press to the controller."""

from collections.abc import Callable, Sequence
from itertools import pairwise

from PySide6.QtCore import QDeadlineTimer, QEvent, QPoint, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDragMoveEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QDialog, QMainWindow, QMenu, QSplitter, QWidget

from fleetdesk.controller import running
from fleetdesk.controller.desk import Change, Desk, RollWanted
from fleetdesk.controller.folders import report_error
from fleetdesk.rules.records import Group, RealRoll, Ruling, Vehicle
from fleetdesk.rules.refusal import Refusal
from fleetdesk.rules.system import SYSTEMS
from fleetdesk.rules.table import Record
from fleetdesk.rules.world import World
from fleetdesk.store.progress import Cancelled
from fleetdesk.ui import actions, memory
from fleetdesk.ui.fleet_list import FleetList, Selection
from fleetdesk.ui.header import Header
from fleetdesk.ui.panels.log import LogPanel
from fleetdesk.ui.panels.rulings import RulingsPanel
from fleetdesk.ui.panels.tabs import Tabs
from fleetdesk.ui.panels.welcome import Welcome
from fleetdesk.ui.widgets import Text, button, column, holding, in_reading_order, row, set_up, window_title

SLICE = 0.15  # Seconds.
TITLE_BAR = 48
REDRAW = 1000  # Milliseconds between full redraws, in a long run.


class Window(QMainWindow):
    changed = Signal(Change)  # Once the window shows it.

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        set_up(self, acceptDrops=True)
        self.desk: Desk = desk
        self.selection = Selection()
        self._pending: Change | None = None
        self._welcome: QWidget | None = None
        self._holding = False
        self._redraw = QDeadlineTimer()
        self._clock = QTimer(self, singleShot=True)
        self._clock.timeout.connect(self._run_on)
        self.commands = actions.Commands(self)
        self.header, self.fleet = Header(self), FleetList(self)
        self.tabs, self.rulings, self.log = Tabs(self), RulingsPanel(self), LogPanel(self)
        self.refusal, self.status = Text(wrap=True), Text(muted=True, elide=True)
        self._banner = holding(row((self.refusal, 1), button("Dismiss", lambda: self.refuse("")), margin=7), "refusal")
        self._banner.hide()
        self._lay_out()
        self.header.cancel.clicked.connect(self.stop_running)
        self.fleet.selected.connect(self._select)
        self.fleet.tree.customContextMenuRequested.connect(self._fleet_menu)
        self.show_campaign(desk)

    def _lay_out(self) -> None:
        self.addToolBar(self.header)
        right = set_up(QSplitter(Qt.Orientation.Vertical), objectName="down", childrenCollapsible=False, handleWidth=6)
        self._upper = column(self.tabs)
        right.addWidget(holding(self._upper))
        right.addWidget(holding(column(self.rulings, (self.log, 1))))
        whole = set_up(QSplitter(), objectName="across", childrenCollapsible=False, handleWidth=8)
        whole.addWidget(self.fleet)
        whole.addWidget(right)
        whole.setStretchFactor(1, 1)
        whole.setSizes([270, 1000])
        right.setSizes([385, 215])
        body = column((whole, 1), self.status, margin=8, spacing=3)
        body.setContentsMargins(8, 8, 8, 3)
        self.setCentralWidget(holding(column(self._banner, (body, 1), spacing=0)))
        self.resize(1280, 720)
        if self.screen().availableGeometry().height() < self.height() + TITLE_BAR:
            self.setWindowState(Qt.WindowState.WindowMaximized)
        memory.restore_layout(self, [whole, right])
        self._splitters = [whole, right]

    # The campaign

    @property
    def world(self) -> World:
        return self.desk.world

    def show_campaign(self, desk: Desk) -> None:
        if desk is not self.desk:
            self._clock.stop()
            self.desk.close()
        self.desk, self.selection = desk, Selection()
        desk.listeners.append(self._heard)
        memory.remember_campaign(desk.path)
        self._show(Change(reloaded=True))
        self.status.setText(f"Every change is saved at once to {desk.path}")
        self.fleet.tree.setFocus()

    def _heard(self, change: Change) -> None:
        """A press may make several changes, and the window is drawn once for them all."""
        if self._pending is None:
            self._pending = Change()
        self._pending.absorb(change)
        if not self._holding:
            self._flush()

    def _flush(self) -> None:
        if (
            self.is_running
            and self._pending is not None
            and not self._pending.reloaded
            and not self._redraw.hasExpired()
        ):
            # Drawing a large fleet takes as long as running two of its days, so most slices show only the date.
            self.header.refresh()
            return
        change, self._pending = self._pending, None
        if change is not None:
            self._show(change)

    def _show(self, change: Change) -> None:
        world = self.world
        vehicles, groups = self.selection
        self.selection = Selection(
            tuple(key for key in vehicles if key in world.vehicles), tuple(key for key in groups if key in world.groups)
        )
        self.setWindowTitle(window_title(f"{world.campaign.name} – Fleetdesk"))
        self.fleet.blockSignals(True)
        self.fleet.refresh(change)
        new: Sequence[Record] = change.added(Vehicle) if Vehicle in change.edits else change.added(Group)
        if new and not change.rewound:
            self.fleet.select([new[0].id])
        self.fleet.blockSignals(False)
        self.selection = self.fleet.selection()
        self.header.refresh()
        self.header.name_steps()
        self._show_tabs(bool(world.groups))
        self.rulings.refresh(change)
        self.log.refresh(change)
        self.changed.emit(change)
        self._redraw.setRemainingTime(REDRAW)

    def _show_tabs(self, wanted: bool) -> None:
        if not wanted and self._welcome is None:
            self._upper.addWidget(welcome := Welcome(self))
            self._welcome = welcome
        if self._welcome is not None:
            self._welcome.setHidden(wanted)
            self.tabs.setVisible(wanted)
        self.tabs.refresh()

    # The selection. These refuse, saying what to select.

    def _select(self) -> None:
        if (selection := self.fleet.selection()) != self.selection:
            self.selection = selection
            self.header.refresh()
            self.tabs.refresh()
            self.rulings.refresh(Change())
            self.log.follow_selection()

    @property
    def group_id(self) -> int | None:
        vehicles, groups = self.selection
        return self.world.vehicles[vehicles[0]].group if vehicles else groups[0] if groups else None

    def group(self) -> Group:
        if self.group_id is None:
            raise Refusal("Select a group in the list first, or add one from the Group menu.")
        return self.world.groups[self.group_id]

    def vehicle_ids(self, rules: str = "") -> list[int]:
        found = [key for key in self.selection.vehicles if rules in ("", self.world.vehicles[key].rules)]
        if not found:
            raise Refusal(f"Select a vehicle{f' under {SYSTEMS[rules].title}' if rules else ''} in the list first.")
        return found

    def vehicle(self, rules: str = "") -> Vehicle:
        first, *others = self.vehicle_ids(rules)
        if others:
            raise Refusal("This is for one vehicle at a time. Select just one.")
        return self.world.vehicles[first]

    def scope(self) -> list[int]:
        """The selected vehicles, and all those of the selected groups."""
        members = (vehicle for group in self.selection.groups for vehicle in self.world.vehicles.of(group))
        return list(dict.fromkeys([*self.selection.vehicles, *(vehicle.id for vehicle in members if vehicle.present)]))

    @property
    def system_key(self) -> str:
        """The line chosen among the selected vehicle's systems, if any."""
        return self.tabs.condition.system_key

    @property
    def dialog(self) -> QDialog | None:
        """The topmost that is open."""
        return next(
            (each for each in reversed(self.findChildren(QDialog)) if each.isVisible() and each.isModal()), None
        )

    def _fleet_menu(self, point: QPoint) -> None:
        wanted = (actions.VEHICLE,) if self.selection.vehicles else (actions.GROUP,)
        offered = self.commands.relevant(action for action in self.commands.all.values() if action.menu in wanted)
        menu = self.commands.fill(QMenu(self), offered)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.popup(self.fleet.tree.viewport().mapToGlobal(point))

    # Doing things

    def refuse(self, why: str) -> None:
        self.refusal.setText(why if len(why) < 900 else f"{why[:900]}…")
        self._banner.setVisible(bool(why))

    @property
    def is_running(self) -> bool:
        return self._clock.isActive()

    def attempt(
        self,
        act: Callable[[], object],
        *,
        done: Callable[[], object] | None = None,
        refused: Callable[[Refusal], object] | None = None,
        over: QWidget | None = None,  # The window that she is in, if not this: a real roll is asked for there.
    ) -> None:
        """Do something that may call operations. A refusal or an error becomes a message, and the window stays up."""
        holding_already, self._holding = self._holding, True
        self._redraw.setRemainingTime(REDRAW)
        try:
            if self.is_running:
                raise Refusal("The clock is running. Wait for it, or press Cancel.")
            self.refuse("")
            act()
            self.world.given.clear()
            if done is not None:
                done()
            self._after(self._pending)
        except RollWanted as wanted:
            from fleetdesk.ui.panels.real_dice import ask_for_roll

            ask_for_roll(self, wanted, lambda: self.attempt(act, done=done, refused=refused, over=over), over)
        except Refusal as refusal:
            self.world.given.clear()
            self.refuse(str(refusal)) if refused is None else refused(refusal)
        except Cancelled:
            self.status.setText("Cancelled. Nothing was changed.")
        except Exception as error:
            self.fail(error)
        finally:
            self._holding = holding_already
        if not self._holding:
            self._flush()

    def attempt_soon(self, act: Callable[[], object]) -> None:
        """From a dialog that is closing. Showing progress runs the event loop, which would delete it in mid-call."""
        QTimer.singleShot(0, self, lambda: self.attempt(act))

    def fail(self, error: BaseException) -> None:
        self.refuse(str(error) if isinstance(error, Refusal) else report_error(error))

    def _after(self, change: Change | None) -> None:
        if change is None or not change.name:
            return
        if change.rewound:
            self.status.setText(f"{'Undone' if change.name == self.desk.step_names()[1] else 'Redone'}: {change.name}")
            return
        said = change.logged[-1][3].text() if 0 < len(change.logged) < 4 else ""
        self.status.setText(f"{change.name}. {said}")
        # Answering the last ruling, by whatever means, lets the run go on.
        if change.edits.keys() & {Ruling, RealRoll} or running.set_going(change):
            self._keep_running()

    def _keep_running(self) -> None:
        """What is left of a run goes on from the event loop, so that the window stays alive."""
        if running.can_go_on(self.world):
            self._clock.start()

    def _run_on(self) -> None:
        self._holding = True
        try:
            running.run_slice(self.desk, SLICE)
            self._keep_running()
        except Exception as error:
            self.fail(error)
        self._holding = False
        self._flush()

    def stop_running(self) -> None:
        self._clock.stop()
        self.attempt(lambda: running.cancel(self.desk))

    # Events

    def focusNextPrevChild(self, forward: bool) -> bool:
        # Panels and buttons are made when first needed, so Qt's order, which is that of making, is no use.
        for pair in pairwise([*in_reading_order(self.header), *in_reading_order(self.centralWidget())]):
            self.setTabOrder(*pair)
        return super().focusNextPrevChild(forward)

    def changeEvent(self, event: QEvent) -> None:
        returned = event.type() is QEvent.Type.ActivationChange and QApplication.activeWindow() is self
        if returned and self.isVisible() and not self._holding:
            try:
                self.desk.catch_up()
            except Refusal as refusal:
                self.refuse(str(refusal))
        super().changeEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        self._accept_as_a_copy(event)

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        self._accept_as_a_copy(event)

    def _accept_as_a_copy(self, event: QDropEvent) -> None:
        """Told that it was a move, as editors propose, the other program would delete what was dragged."""
        event.setDropAction(Qt.DropAction.CopyAction)
        event.setAccepted(event.mimeData().hasUrls() or event.mimeData().hasText())

    def dropEvent(self, event: QDropEvent) -> None:
        from fleetdesk.ui.importing import take_drop

        self._accept_as_a_copy(event)
        self.attempt(lambda: take_drop(self, event.mimeData()))

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.is_running:
            self.stop_running()
        memory.save_layout(self, self._splitters)
        super().closeEvent(event)
