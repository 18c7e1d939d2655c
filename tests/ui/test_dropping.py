from PySide6.QtCore import QMimeData, QPointF, Qt
from PySide6.QtGui import QDragEnterEvent, QDragMoveEvent, QDropEvent
from PySide6.QtWidgets import QApplication

from tests.test_cli import CARD
from tests.ui.driving import LEFT, NONE

COPY, MOVE = Qt.DropAction.CopyAction, Qt.DropAction.MoveAction


def test_a_dropped_card_is_copied_so_that_its_source_keeps_it(referee):
    data = QMimeData()
    data.setText(CARD)
    for kind in (QDragEnterEvent, QDragMoveEvent, QDropEvent):
        event = kind(QPointF(9, 9), COPY | MOVE, data, LEFT, NONE)
        event.setDropAction(MOVE)
        QApplication.sendEvent(referee.window, event)
        assert (event.isAccepted(), event.dropAction()) == (True, COPY)
    referee.settle()
    assert referee.dialog.windowTitle() == "Review the import"
