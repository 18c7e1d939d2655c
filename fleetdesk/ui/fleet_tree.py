"""The view of the vehicle list, in which vehicles can be dragged onto a group or onto each other."""

from collections.abc import Callable
from typing import TYPE_CHECKING
from uuid import uuid4

from PySide6.QtCore import QMimeData, QRectF, Qt, Signal
from PySide6.QtGui import (
    QDrag,
    QDragEnterEvent,
    QDragLeaveEvent,
    QDragMoveEvent,
    QDropEvent,
    QPainter,
    QPaintEvent,
    QPen,
)
from PySide6.QtWidgets import QTreeView

from fleetdesk.controller import vehicles
from fleetdesk.rules.refusal import refuse
from fleetdesk.ui import theme
from fleetdesk.ui.actions import offered_by_folders
from fleetdesk.ui.fleet_rows import KEY
from fleetdesk.ui.lettering import paint_hint

if TYPE_CHECKING:
    from fleetdesk.ui.window import Window

# What a folder lists in `DROPS`. It gets the vehicles and the row that they fell on, and is true if it dealt with them.
Drop = Callable[["Window", list[int], int], bool]


def drop(window: "Window", keys: list[int], target: int) -> None:
    """Unless a folder has a better use for them, they join that row's group."""
    world = window.world
    offered: list[Drop] = offered_by_folders("DROPS")
    if not any(each(window, keys, target) for each in offered):
        group = world.groups.get(target) or world.groups[world.vehicles[target].group]
        there = all(world.vehicles[key].group == group.id for key in keys)
        refuse(f"{vehicles.named(world, keys)}: already in {group.name}. Drop on another group." if there else None)
        vehicles.move_vehicles(window.desk, keys, group.id)


class Tree(QTreeView):
    dropped = Signal(list, int)  # The ids of the vehicles, and of the row.

    def __init__(self) -> None:
        super().__init__()
        self.hint = ""
        # Ids mean nothing in another campaign, so no other window knows this type.
        self._mime_type = f"application/x-fleetdesk-{uuid4().hex}"
        self._target: int | None = None
        self.setDragEnabled(True)
        self.setAcceptDrops(True)
        self.setDropIndicatorShown(False)

    def dragged(self) -> QMimeData:
        """The selected vehicles."""
        rows = [index for index in self.selectedIndexes() if index.flags() & Qt.ItemFlag.ItemIsDragEnabled]
        data = QMimeData()
        data.setData(self._mime_type, " ".join(str(index.data(KEY)) for index in rows).encode())
        return data

    def startDrag(self, supportedActions: Qt.DropAction) -> None:
        drag = QDrag(self)
        drag.setMimeData(self.dragged())
        drag.setPixmap(self.viewport().grab(self.visualRect(self.currentIndex())))
        drag.exec(Qt.DropAction.MoveAction)

    def _keys(self, event: QDropEvent) -> list[int]:
        return [int(key) for key in bytes(event.mimeData().data(self._mime_type).data()).split()]

    def _aim(self, target: int | None) -> None:
        self._target = target
        self.viewport().update()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        # Anything else is left for the window, which imports cards.
        event.setAccepted(bool(self._keys(event)))

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        super().dragMoveEvent(event)  # It scrolls at the edges.
        target = self.indexAt(event.position().toPoint()).data(KEY)
        self._aim(None if target in self._keys(event) else target)
        event.setAccepted(self._target is not None)

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        super().dragLeaveEvent(event)
        self._aim(None)

    def dropEvent(self, event: QDropEvent) -> None:
        if self._target is not None:
            event.accept()
            self.dropped.emit(self._keys(event), self._target)
        self.dragLeaveEvent(QDragLeaveEvent())

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.model().rowCount():
            paint_hint(self, self.hint)
        if self._target is not None:
            flags = Qt.MatchFlag.MatchRecursive | Qt.MatchFlag.MatchExactly
            with QPainter(self.viewport()) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(QPen(theme.colour(theme.current.link), 2))
                for index in self.model().match(self.model().index(0, 0), KEY, self._target, 1, flags):
                    painter.drawRoundedRect(QRectF(self.visualRect(index)).adjusted(1, 1, -1, -1), 4, 4)
