"""Long work can be cancelled at any point, and all is then as it was."""

from itertools import count

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QPushButton

from fleetdesk.controller import backups
from fleetdesk.store import file, history
from fleetdesk.ui import waiting
from tests.safety import invariants
from tests.support import run

CANCELLED = "Cancelled. Nothing was changed."


@pytest.fixture
def cancel_at(monkeypatch):
    """As in a large campaign. The returned function has Cancel clicked at the nth frame of the next long work."""
    for module, name, value in (
        *((waiting, "PATIENCE", 0), (waiting, "FRAME", 0)),
        *((file, "PAGES_AT_ONCE", 50), (file, "PULSE_EVERY", 4000), (history, "PART", 60)),
    ):
        monkeypatch.setattr(module, name, value)

    def cancel_at(referee, frame):
        frames = count()

        class Events:
            @staticmethod
            def processEvents():
                if next(frames) == frame:
                    QTest.mouseClick(referee.dialog.findChild(QPushButton), Qt.MouseButton.LeftButton)

        monkeypatch.setattr(waiting, "QApplication", Events)

    return cancel_at


def everything(desk):
    return invariants.state(desk.world), invariants.history(desk), desk.step_names()


def checkpoint(referee, _):
    referee.menu("checkpoint")
    referee.fill(name="b")
    referee.press("Make it")


def restore(referee, _):
    referee.menu("backups")
    referee.press("Restore")


def saving(key, name):
    def save(referee, folder):
        referee.menu(key)
        referee.choose_file(folder / name)

    return save


WORK = {
    "undo": lambda referee, _: referee.menu("undo"),
    "redo": lambda referee, _: referee.menu("redo"),
    "digest": lambda referee, _: referee.menu("digest"),
    "checkpoint": checkpoint,
    "restore": restore,
    "copy": saving("save_copy", "copy.fleet"),
    "ledger": saving("export_ledger", "ledger.csv"),
}


@pytest.mark.parametrize("work", WORK)
def test_cancelling_changes_nothing(referee, cancel_at, tmp_path, work):
    desk, folder = referee.desk, tmp_path / "out"
    folder.mkdir()
    kept = backups.checkpoint(desk.path, "a")
    run(desk)
    run(desk)
    desk.undo()
    before = everything(desk)
    for frame in (2**power - 1 for power in count()):
        referee.window.status.setText("")
        cancel_at(referee, frame)
        WORK[work](referee, folder)
        if referee.window.status.text() != CANCELLED:
            break
        assert everything(desk) == before
        assert backups.listed(desk.path) == [kept]
        assert not list(folder.iterdir())
        if referee.dialog:
            referee.dialog.reject()
    assert frame > 1
    assert not referee.window.refusal.text()
