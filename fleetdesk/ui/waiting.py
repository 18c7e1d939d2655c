"""Work that outlasts a blink shows its progress, and can be cancelled."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from PySide6.QtCore import QDeadlineTimer, Qt
from PySide6.QtWidgets import QApplication, QProgressDialog

from fleetdesk.store.progress import Cancelled, Pulse
from fleetdesk.ui.widgets import set_up

if TYPE_CHECKING:
    from fleetdesk.ui.window import Window

PATIENCE, FRAME = 250, 30  # Milliseconds.
STEPS = 1000


def _show(window: "Window", words: str) -> QProgressDialog:
    dialog = QProgressDialog(words, "Cancel", 0, 0, window.dialog or window)
    set_up(dialog, windowTitle="Fleetdesk", autoClose=False, autoReset=False, minimumWidth=380)
    dialog.setWindowModality(Qt.WindowModality.ApplicationModal)
    dialog.show()
    return dialog


@contextmanager
def waiting(window: "Window", words: str) -> Iterator[Pulse]:
    """Yields a pulse for the work to call. The window paints meanwhile, but only Cancel can be pressed."""
    dialog: QProgressDialog | None = None
    due = QDeadlineTimer(PATIENCE)

    def pulse(done: float | None = None, /) -> None:
        nonlocal dialog
        if due.hasExpired():
            dialog = dialog or _show(window, words)
            dialog.setMaximum(0 if done is None else STEPS)
            dialog.setValue(round((done or 0) * STEPS))
            QApplication.processEvents()
            due.setRemainingTime(FRAME)
        if dialog is not None and dialog.wasCanceled():
            raise Cancelled

    try:
        yield pulse
    finally:
        if dialog is not None:
            dialog.hide()
            dialog.deleteLater()
