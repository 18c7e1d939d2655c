"""Driving the real window as a referee would: by clicks and keys."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QCheckBox,
    QComboBox,
    QFileDialog,
    QLineEdit,
    QListWidget,
    QPlainTextEdit,
    QWidget,
)

from fleetdesk.ui import theme
from fleetdesk.ui.actions import label
from fleetdesk.ui.fleet_rows import KEY
from fleetdesk.ui.window import Window

LEFT, NONE = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier


def open_window(desk, *, dark=False):
    app = QApplication.instance()
    app.setStyle("Fusion")
    theme.apply(app, dark=dark)
    window = Window(desk)
    window.show()
    window.activateWindow()
    QTest.qWaitForWindowExposed(window)
    return Referee(window)


class Referee:
    def __init__(self, window):
        self.window = window

    @property
    def desk(self):
        return self.window.desk

    @property
    def world(self):
        return self.window.world

    @property
    def dialog(self):
        return self.window.dialog

    @property
    def refusal(self):
        """What the dialog or the window is saying no with."""
        return self.dialog.problem.text() if hasattr(self.dialog, "problem") else self.window.refusal.text()

    def vehicle(self, name):
        return next(vehicle for vehicle in self.world.vehicles.values() if vehicle.name == name)

    def settle(self):
        QApplication.processEvents()
        while self.window.is_running:
            QApplication.processEvents()
        assert "Something went wrong" not in self.window.refusal.text(), self._error()

    def _error(self):
        from fleetdesk.controller.folders import home

        return (home() / "errors.log").read_text()

    def button(self, text):
        """The visible button whose text starts so, or whose name is that, in the top dialog or else the window."""
        buttons = [each for each in (self.dialog or self.window).findChildren(QAbstractButton) if each.isVisible()]
        texts = {each: each.text().replace("&&", "&") for each in buttons}
        found = [each for each in buttons if text in (texts[each], each.objectName())]
        found = found or [each for each in buttons if texts[each].startswith(text)]
        assert found, f"No button {text!r} among {list(texts.values())}"
        return found[0]

    def press(self, text):
        QTest.mouseClick(self.button(text), LEFT)
        self.settle()

    def menu(self, key):
        """Open the menu that holds a command, and click it."""
        action = self.window.commands.all[key]
        menu = self.window.commands.menus[action.menu]
        menu.popup(self.window.mapToGlobal(self.window.rect().topLeft()))
        item = next((item for item in menu.actions() if item.objectName() == key), None)
        assert item is not None, f"{label(action)} is not in the menu"
        assert not item.font().italic(), item.toolTip()
        QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(item).center())
        self.settle()

    def _focus(self):
        """With no window manager, nothing hands the keyboard back when a dialog closes."""
        active = QApplication.activeWindow()
        top = self.dialog or (active if active and active.isVisible() else self.window)
        if QApplication.activeWindow() is not top:
            top.activateWindow()
            QApplication.processEvents()
        return top.focusWidget() or top

    def key(self, key, modifier=NONE):
        QTest.keyClick(self._focus(), key, modifier)
        self.settle()

    def type(self, text):
        QTest.keyClicks(self._focus(), text)
        self.settle()

    def select(self, *names):
        """Click vehicles or groups in the list."""
        tree, rows = self.window.fleet.tree, self.window.fleet.rows
        for place, name in enumerate(names):
            key = next(key for key, row in rows.items() if row.name == name)
            flags = Qt.MatchFlag.MatchRecursive | Qt.MatchFlag.MatchExactly
            (index,) = tree.model().match(tree.model().index(0, 0), KEY, key, 1, flags)
            tree.scrollTo(index)
            modifier = Qt.KeyboardModifier.ControlModifier if place else NONE
            QTest.mouseClick(tree.viewport(), LEFT, modifier, tree.visualRect(index).center())
        self.settle()

    def listed(self):
        """The names in the list, top to bottom."""
        tree, names = self.window.fleet.tree, []
        index = tree.model().index(0, 0)
        while index.isValid():
            names.append(self.window.fleet.rows[index.data(KEY)].name)
            index = tree.indexBelow(index)
        return names

    def tab(self, title):
        bar = self.window.tabs.tabBar()
        place = next(place for place in range(bar.count()) if bar.tabText(place).replace("&&", "&") == title)
        QTest.mouseClick(bar, LEFT, pos=bar.tabRect(place).center())
        self.settle()
        return self.window.tabs.front

    def enter(self, widget, value):
        if isinstance(widget, QComboBox):
            texts = [widget.itemText(place).casefold() for place in range(widget.count())]
            wanted = next((place for place, text in enumerate(texts) if text.startswith(value.casefold())), None)
            assert wanted is not None, f"No {value!r} among {texts}"
            for _ in range(abs(steps := wanted - widget.currentIndex())):
                QTest.keyClick(widget, Qt.Key.Key_Down if steps > 0 else Qt.Key.Key_Up)
        elif isinstance(widget, QCheckBox):
            if widget.isChecked() != value:
                QTest.keyClick(widget, Qt.Key.Key_Space)
        else:
            widget.selectAll()
            QTest.keyClick(widget, Qt.Key.Key_Delete)
            if str(value).isascii():
                QTest.keyClicks(widget, str(value))
            else:
                widget.insertPlainText(value) if isinstance(widget, QPlainTextEdit) else widget.insert(value)
        self.settle()

    def fill(self, **values):
        """Fill in the top dialog's fields, by name."""
        for name, value in values.items():
            widget = self.dialog.findChild(QWidget, name)
            assert widget is not None, f"No field {name}"
            assert widget.isVisible(), f"{name} is hidden"
            self.enter(widget, value)

    def confirm(self):
        dialog = self.dialog
        QTest.mouseClick(dialog.confirm, LEFT)
        assert not dialog.isVisible() or dialog is not self.dialog, dialog.problem.text()
        self.settle()

    def do(self, key, **values):
        """Choose a command, fill in its dialog and confirm it."""
        self.menu(key)
        self.fill(**values)
        self.confirm()

    def facts(self):
        """The top dialog's preview."""
        return {fact.label: fact.value for fact in self.dialog.facts.facts}

    def choose_file(self, path):
        dialog = self.dialog
        assert isinstance(dialog, QFileDialog)
        name = dialog.findChild(QLineEdit, "fileNameEdit")
        name.setText(str(path))
        QTest.keyClick(name, Qt.Key.Key_Return)
        self.settle()

    def click_list(self, text):
        listing = self.dialog.findChild(QListWidget)
        (item,) = listing.findItems(text, Qt.MatchFlag.MatchExactly)
        QTest.mouseClick(listing.viewport(), LEFT, pos=listing.visualItemRect(item).center())
        self.settle()

    def click_cell(self, grid, row, column, *, double=False, modifier=NONE):
        index = grid.model().index(row, column)
        grid.scrollTo(index)
        place = grid.visualRect(index).center()
        QTest.mouseClick(grid.viewport(), LEFT, modifier, place)
        if double:
            QTest.mouseDClick(grid.viewport(), LEFT, modifier, place)
        self.settle()


def texts(grid):
    """What a grid shows, row by row."""
    model = grid.model()
    return [[model.index(row, col).data() for col in range(model.columnCount())] for row in range(model.rowCount())]
