"""Commands, declared once as data. Each folder here lists its own in `ACTIONS`, which make the menus and buttons."""

from collections.abc import Callable, Iterable
from importlib import import_module
from typing import TYPE_CHECKING, Any

from msgspec import Struct
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QPushButton

import fleetdesk.ui
from fleetdesk.rules.refusal import Refusal
from fleetdesk.rules.system import SYSTEMS
from fleetdesk.rules.systems import import_folders
from fleetdesk.ui import theme
from fleetdesk.ui.widgets import button, set_up, tip

if TYPE_CHECKING:
    from fleetdesk.ui.window import Window

FILE, EDIT, RUN, VEHICLE, UPKEEP, GROUP, VIEW, HELP = MENUS = (
    *("&File", "&Edit", "&Run", "&Vehicle"),
    *("&Upkeep", "&Group", "&Window", "&Help"),
)
Check = Callable[["Window"], object]


class Action(Struct, frozen=True):
    """`run` and `needs` raise a Refusal to say why not, so no command ever fails in silence."""

    key: str
    menu: str
    section: int  # Its place in the menu. A line comes between sections.
    text: str
    run: Callable[["Window"], object]
    needs: Check | None = None
    shortcut: str = ""
    hint: str = ""
    icon: str = ""
    rules: str = ""  # In the Upkeep menu only while a vehicle under these rules is selected.
    button: bool = False  # Also on the Condition tab, whenever its needs are met.
    on_system: bool = False  # Also in the menu of a system's line.
    within: str = ""  # Also a button in the dialog of the command with this key, whenever its needs are met.
    manual: str = ""  # The page for F1 in its dialog, if not that of its `rules`.


def later(package: str, module: str, function: str) -> Callable[["Window"], object]:
    """A command's `run`, whose module is imported when it is first used."""
    return lambda window: getattr(import_module(f"{package}.{module}"), function)(window)


def a_vehicle(window: "Window") -> object:
    return window.vehicle()


def vehicles(window: "Window") -> object:
    return window.vehicle_ids()


def a_group(window: "Window") -> object:
    return window.group()


def offered_by_folders(name: str) -> list[Any]:
    """All that the folders here list under a name, such as `ACTIONS`."""
    return [each for folder in import_folders(fleetdesk.ui) for each in getattr(folder, name, ())]


class Commands:
    def __init__(self, window: "Window") -> None:
        self.main = window
        found: list[Action] = offered_by_folders("ACTIONS")
        self.all = {action.key: action for action in sorted(found, key=lambda action: action.section)}
        self.qt = {key: self._make(action) for key, action in self.all.items()}
        window.addActions([action for action in self.qt.values() if not action.shortcut().isEmpty()])
        self.menus = {title: window.menuBar().addMenu(title) for title in MENUS}
        for title, menu in self.menus.items():
            menu.aboutToShow.connect(lambda title=title: self._fill_bar_menu(title))

    def _make(self, action: Action) -> QAction:
        made = set_up(QAction(action.text, self.main), objectName=action.key)
        made.setShortcuts(QKeySequence.listFromString(action.shortcut) if action.shortcut else [])
        made.setToolTip(self.hint(action))
        if action.icon:
            made.setIcon(theme.icon(action.icon))
            made.setIconVisibleInMenu(False)
        made.triggered.connect(lambda: self.trigger(action.key))
        return made

    def hint(self, action: Action) -> str:
        keys = QKeySequence(action.shortcut.split("; ")[0]).toString(QKeySequence.SequenceFormat.NativeText)
        return tip((action.hint or label(action).rstrip("…")) + (f" ({keys})" if keys else ""))

    def why_not(self, action: Action) -> str | None:
        try:
            if action.rules:
                self.main.vehicle_ids(action.rules)
            if action.needs is not None:
                action.needs(self.main)
        except Refusal as refusal:
            return str(refusal)
        return None

    def trigger(self, key: str) -> None:
        action = self.all[key]
        if why := self.why_not(action):
            self.main.refuse(why)
        else:
            self.main.attempt(lambda: action.run(self.main))
            page = action.manual or (SYSTEMS[action.rules].manual if action.rules else "")
            if page and (dialog := self.main.dialog):
                dialog.setProperty("manual", page)

    def relevant(self, actions: Iterable[Action]) -> list[Action]:
        """Without those for rules that no selected vehicle follows."""
        rules = {self.main.world.vehicles[key].rules for key in self.main.selection.vehicles} or SYSTEMS
        return [action for action in actions if not action.rules or action.rules in rules]

    def _fill_bar_menu(self, title: str) -> None:
        actions = [action for action in self.all.values() if action.menu == title]
        if title == UPKEEP:
            shown = self.relevant(actions)
            actions = shown if self.main.selection.vehicles else [action for action in shown if not action.rules]
        self.fill(self.menus[title], actions)

    def fill(self, menu: QMenu, actions: Iterable[Action]) -> QMenu:
        """What cannot be done now is in italics. It says why on hover, and when chosen, so the keyboard can ask too."""
        menu.clear()
        menu.setToolTipsVisible(True)
        last, italic = None, menu.font()
        italic.setItalic(True)
        for action in actions:
            if last not in (None, (action.menu, action.section)):
                menu.addSeparator()
            last, real, why = (action.menu, action.section), self.qt[action.key], self.why_not(action)
            keys = real.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
            item = menu.addAction(real.text() + (f"\t{keys}" if keys else ""), real.trigger)
            item.setObjectName(action.key)
            item.setFont(italic if why else menu.font())
            item.setToolTip(tip(why) if why else self.hint(action))
        return menu

    def button(self, key: str, text: str = "") -> QPushButton:
        action = self.all[key]
        made = button(text or label(action), lambda: self.trigger(key))
        made.setToolTip(self.hint(action))
        made.setObjectName(key)
        return made


def label(action: Action) -> str:
    """Its text without the mark for its key."""
    return action.text.replace("&&", "\0").replace("&", "").replace("\0", "&")
