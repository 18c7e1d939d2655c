"""Buttons that the keyboard reaches in one stroke."""

from collections.abc import Callable

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QPushButton

from fleetdesk.ui.widgets import button, set_up


def keyed(text: str, pressed: Callable[[], object], hint: str = "", *, primary: bool = False) -> QPushButton:
    """A button whose text marks its Alt key with &."""
    return set_up(button("", pressed, hint, primary=primary), text=text, objectName=text.replace("&", ""))


def with_key(made: QPushButton, keys: str) -> QPushButton:
    """For one whose text changes, which would clear a shortcut of its own."""
    QShortcut(QKeySequence(keys), made, made.click)
    return made
