"""Copying or exporting a large campaign takes seconds, and the window must not seem dead meanwhile."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from PySide6.QtCore import QDeadlineTimer, QEventLoop, Qt
from PySide6.QtWidgets import QApplication, QProgressBar

from fleetdesk.ui.forms import Dialog
from fleetdesk.ui.widgets import Text

if TYPE_CHECKING:
    from fleetdesk.ui.window import Window

PATIENCE, FRAME = 300, 30  # Milliseconds.


@contextmanager
def waiting(window: "Window", words: str) -> Iterator[Callable[[], None]]:
    """Yields a pulse for the work to call. Clicks and keys wait until it is done."""
    dialog, due = Dialog(window, "Fleetdesk"), QDeadlineTimer(PATIENCE)
    dialog.lay_out(Text(words), QProgressBar(maximum=0, textVisible=False))
    dialog.setWindowModality(Qt.WindowModality.ApplicationModal)

    def pulse() -> None:
        if due.hasExpired():
            dialog.show()
            QApplication.processEvents(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
            due.setRemainingTime(FRAME)

    try:
        yield pulse
    finally:
        dialog.reject()
