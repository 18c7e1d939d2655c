"""A seeded random walk over the real window: its commands, buttons, grids and dialogs, with awkward text and numbers.

QT_QPA_PLATFORM=offscreen python -m tests.safety.walk FIRST_SEED LAST_SEED [MOVES]
"""

import random
import sys
import traceback
from collections import Counter
from contextlib import contextmanager
from unittest.mock import patch

from PySide6.QtCore import QEvent, QPoint, Qt, qInstallMessageHandler
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QFileDialog,
    QHeaderView,
    QLineEdit,
    QPlainTextEdit,
    QTabBar,
    QWidget,
)

from fleetdesk.controller import campaigns, house
from fleetdesk.controller.desk import Desk
from fleetdesk.controller.folders import home
from fleetdesk.rules.dice import THROWS
from fleetdesk.ui import memory
from fleetdesk.ui.actions import UPKEEP
from fleetdesk.ui.printing.dialog import PrintDialog
from tests.safety import invariants, seeds, text
from tests.safety.moves import AWKWARD, EDGES, set_the_scene
from tests.test_cli import CARD
from tests.ui.driving import LEFT, open_window

TEXTS = [*AWKWARD, text.MARK, text.MARK, "", " ", "x" * 121, "y" * 30_000, "a\0b", "\u202eabc", "two\nlines"]
NUMBERS = [*map(str, EDGES), "0.5", "1e400", "nan", "-0", "1,5", "²", "٣", "9" * 5000, "365-9999", "001-0", "1/0"]
SMALL = ["1", "1", "2", "3", "5", "8", "12", "40"]
KINDS = (QAbstractButton, QComboBox, QAbstractSpinBox, QLineEdit, QPlainTextEdit, QAbstractItemView, QTabBar)
RARE = ("new", "open", "recent", "sample", "manual", "about")
KEYS = [getattr(Qt.Key, f"Key_{name}") for name in ("Return", "Down", "Delete", "Space", "Tab", "F2", "1", "Escape")]


class Walker:
    def __init__(self, folder, seed):
        self.chance, self.folder, self.moves, self.done = random.Random(seed), folder / "files", [], Counter()
        self.folder.mkdir()
        (self.folder / "card.txt").write_text(CARD.replace("Kestrel", text.MARK))
        memory.settings().setValue("folder", str(self.folder))
        QApplication.clipboard().setText(CARD)
        campaigns.create(folder / "walk.fleet", seed=seed, sample=True)
        desk = Desk(folder / "walk.fleet")
        set_the_scene(desk)
        if seed % 2:
            text.mark_everything(desk)
        if seed % 3 == 0:
            house.set_house_rules(desk, real_dice=[key for key, throw in THROWS.items() if throw.for_players])
        self.referee = open_window(desk)
        self.window = self.referee.window
        self.done.update(dict.fromkeys(self.window.commands.all.keys() - {"quit"}, 0))

    def close(self):
        while self.window.dialog:
            self.window.dialog.reject()
        self.window.close()
        self.window.desk.close()
        self.window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        QApplication.clipboard().clear()

    def note(self, *words):
        self.moves.append(" ".join(f"{word!s:.60}" for word in words))

    def move(self):
        window, luck = self.window, self.chance.random()
        if popup := QApplication.activePopupWidget():
            self.note("popup")
            for key in [Qt.Key.Key_Down] * self.chance.randint(0, 4) + [Qt.Key.Key_Return, Qt.Key.Key_Escape]:
                if QApplication.activePopupWidget() is popup:
                    QTest.keyClick(popup, key)
        elif isinstance(window.dialog, QFileDialog):
            self.choose_file(window.dialog)
        elif window.dialog:
            self.in_dialog(window.dialog, luck)
        elif luck < 0.2:
            keys = list(window.fleet.rows)
            chosen = self.chance.sample(keys, min(len(keys), self.chance.choice([1, 1, 1, 1, 2, 0])))
            self.note("select", chosen)
            window.fleet.search.clear()
            window.fleet.select(chosen)
        elif luck < 0.65:
            self.command()
        else:
            others = [top for top in QApplication.topLevelWidgets() if top.isVisible() and top is not window]
            self.poke(self.chance.choice([window.tabs, window.tabs, window.rulings, window, *others]))
        self.settle()

    def settle(self):
        for _ in range(3):
            QApplication.processEvents()
        if self.window.is_running:
            self.window.stop_running()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def command(self):
        commands = self.window.commands
        keys = [key for key, action in commands.all.items() if key != "quit"]
        if self.chance.random() < 0.93:
            keys = [key for key in keys if key not in RARE and not commands.why_not(commands.all[key])]
        # Most commands suit any vehicle, and would crowd out those for its own rules.
        particular = [key for key in keys if commands.all[key].rules or commands.all[key].menu == UPKEEP]
        key = self.chance.choice(self.chance.choice([keys, keys, particular or keys, ["run_week", "run_day"]]))
        self.note("command", key)
        self.done[key] += not commands.why_not(commands.all[key])
        commands.qt[key].trigger()

    def choose_file(self, dialog):
        """Only ever in the walk's own folder."""
        there = sorted(self.folder.iterdir())
        new = self.folder / f"{self.chance.choice(['a', 'b & %1', 'c.txt'])}"
        path = self.chance.choice([new, *there] if dialog.acceptMode() is QFileDialog.AcceptMode.AcceptSave else there)
        self.note("file", path.name)
        dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)
        self.referee.choose_file(self.folder if dialog.fileMode() is QFileDialog.FileMode.Directory else path)

    def in_dialog(self, dialog, luck):
        default = [each for each in self.controls(dialog) if each.property("primary")]
        if luck < 0.1:
            self.note("close", dialog.windowTitle())
            dialog.reject()
        elif luck < 0.35 and default:
            self.work(self.chance.choice(default))
        else:
            self.poke(dialog)

    def controls(self, area):
        found = [each for each in area.findChildren(QWidget) if isinstance(each, KINDS)]
        found = [each for each in found if each.isVisible() and each.isEnabled() and each.window() is area.window()]
        return [each for each in found if not isinstance(each, QHeaderView) and not isinstance(each.parent(), KINDS)]

    def poke(self, area):
        if controls := self.controls(area):
            self.work(self.chance.choice(controls))

    def work(self, widget):
        chance, name = self.chance, f"{type(widget).__name__} {widget.objectName() or widget.accessibleName()}"
        if isinstance(widget, QAbstractButton):
            self.note(name, widget.text())
            widget.click()
        elif isinstance(widget, QComboBox | QTabBar):
            place = chance.randrange(max(1, widget.count()))
            self.note(name, place)
            widget.setCurrentIndex(place)
        elif isinstance(widget, QAbstractSpinBox):
            value = chance.choice([widget.minimum(), widget.maximum(), 1, 2, 3, widget.value() + 1])
            self.note(name, value)
            widget.setValue(value)
        elif isinstance(widget, QAbstractItemView):
            self.in_view(widget, name)
        elif not widget.isReadOnly():
            typed = chance.choice(chance.choice([TEXTS, NUMBERS, SMALL, SMALL]))
            self.note(name, repr(typed))
            widget.selectAll()
            widget.insert(typed) if isinstance(widget, QLineEdit) else widget.insertPlainText(typed)
            if chance.random() < (0.1 if self.window.dialog else 0.7):
                QTest.keyClick(widget, Qt.Key.Key_Return)

    def in_view(self, view, name):
        area, chance = view.viewport().rect(), self.chance
        points = (QPoint(chance.randrange(area.width()), chance.randrange(area.height())) for _ in range(9))
        point = next((point for point in points if view.indexAt(point).isValid()), area.center())
        how = chance.choice(["click", "click", "double", "menu", *chance.sample(KEYS, 2)])
        self.note(name, point, how)
        QTest.mouseClick(view.viewport(), LEFT, pos=point)
        if how == "double":
            QTest.mouseDClick(view.viewport(), LEFT, pos=point)
        elif how == "menu":
            view.customContextMenuRequested.emit(point)
        elif how != "click":
            QTest.keyClick(view, how)

    def check(self, complaints):
        errors = home() / "errors.log"
        assert not errors.exists(), "{1} \n{0}".format(*errors.read_text()[-1500:].strip().rsplit("\n", 1))
        assert not complaints, complaints[0]
        assert not self.window.world.edits(), f"changed outside a step: {self.window.world.edits()}"
        assert "is damaged" not in self.window.refusal.text(), self.window.refusal.text()
        assert not (found := text.misread()), found[0]


@contextmanager
def watching():
    """Collects Qt's warnings and errors in slots, and keeps the walk from any real printer."""
    complaints = []

    def warned(kind, context, words):
        if "This plugin does not support" not in words:
            complaints.append(words)

    def failed(kind, error, trace):
        complaints.append(f"{error!r:.200}\n{''.join(traceback.format_exception(error, limit=-5))}")

    before = qInstallMessageHandler(warned)
    try:
        with patch.object(sys, "excepthook", failed), patch.object(PrintDialog, "_choose_printer", lambda self: None):
            yield complaints
    finally:
        qInstallMessageHandler(before)


def walk(folder, seed, moves):
    """Returns how often each command was given."""
    with watching() as complaints:
        walker = Walker(folder, seed)
        try:
            for _ in range(moves):
                walker.move()
                walker.check(complaints)
            invariants.check_all(walker.window.desk)
        except Exception as error:
            error.add_note(f"Seed {seed}, move {len(walker.moves)}: {' | '.join(walker.moves[-8:])}")
            raise
        finally:
            walker.close()
        assert not complaints, complaints[0]
    return walker.done


if __name__ == "__main__":
    app = QApplication([])
    seeds.main(walk, 400)
