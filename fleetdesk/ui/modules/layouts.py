"""How the dialogs here are laid out."""

from collections.abc import Iterable
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QLayout, QScrollArea, QWidget

from fleetdesk.ui.forms import FormDialog
from fleetdesk.ui.widgets import STRETCH, column, holding


def scrolling(layout: QLayout) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(holding(column(layout, STRETCH)))
    return area


def tab_through(widgets: Iterable[QWidget]) -> None:
    """For widgets that join a dialog after its buttons."""
    for first, second in pairwise(widgets):
        QWidget.setTabOrder(first, second)


def keep_to_the_top(dialog: FormDialog) -> None:
    """For a preview that stands beside its form, and so has height to spare."""
    if (grid := dialog.facts.layout()) is not None:
        grid.setAlignment(Qt.AlignmentFlag.AlignTop)
