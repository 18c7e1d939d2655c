"""Looks after the open campaign's file while the referee does nothing about it."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer

from fleetdesk.rules.refusal import Refusal

if TYPE_CHECKING:
    from fleetdesk.ui.window import Window

TICK = 3000  # Milliseconds.


class Keeper(QObject):
    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self.main, self._path = window, window.desk.path
        self._told = ""
        self._timer = QTimer(self, interval=TICK)
        self._timer.timeout.connect(self.tick)
        self._timer.start()

    def tick(self) -> None:
        from fleetdesk.controller import backups

        window = self.main
        if window.is_running or window.dialog is not None:
            return
        trouble = self._leave(window.desk.path)
        try:
            if window.desk.file.touched:
                window.desk.catch_up()
            trouble = backups.keep_up(self._path) or trouble
        except Refusal as refusal:
            trouble = str(refusal)
        if trouble and trouble != self._told:
            window.refuse(trouble)
        self._told = trouble

    def _leave(self, going_to: Path | None) -> str:
        from fleetdesk.controller import backups

        left, self._path = self._path, going_to or self._path
        return "" if left == going_to else backups.keep_up(left, leaving=True)

    def close(self) -> None:
        self._timer.stop()
        self._leave(self.main.desk.path)
        self._leave(None)
