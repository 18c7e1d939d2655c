"""The vehicle list: grouped, searched and sorted by Qt's own models, with a painted row for each."""

import re
from collections.abc import Iterable
from enum import StrEnum
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QItemSelection, QItemSelectionModel, QSortFilterProxyModel, Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut, QStandardItem, QStandardItemModel
from PySide6.QtWidgets import QAbstractItemView, QCheckBox, QComboBox, QWidget

from fleetdesk.controller.desk import Change
from fleetdesk.rules.describe import glance
from fleetdesk.rules.extension import carried
from fleetdesk.rules.records import Group, Place, Vehicle
from fleetdesk.rules.report import Glance, Tone
from fleetdesk.rules.travel import whereabouts
from fleetdesk.rules.words import count, sentence
from fleetdesk.ui.fleet_rows import KEY, GroupRow, RowPainter, VehicleRow
from fleetdesk.ui.fleet_tree import Tree, drop
from fleetdesk.ui.widgets import Line, column, row, set_up

if TYPE_CHECKING:
    from fleetdesk.ui.window import Window

SORT, SEARCH = KEY + 1, KEY + 2
FEW_ROWS = 60  # Past this, to make the list afresh is quicker than to move its rows.
FEW_CHANGES = 8  # Past this, to sort it all is quicker than to place each row.
DIGITS = re.compile(r"[0-9]+")


class Sorting(StrEnum):
    ATTENTION = "needs attention first"
    NAME = "by name"
    CONDITION = "worst condition first"
    PRIORITY = "in order of priority"


class Selection(NamedTuple):
    vehicles: tuple[int, ...] = ()
    groups: tuple[int, ...] = ()


def _sort_key(sorting: Sorting, vehicle: Vehicle, seen: Glance) -> str:
    name = DIGITS.sub(lambda digits: digits[0].zfill(8), vehicle.name.casefold())
    if sorting is Sorting.NAME:
        return name
    if sorting is Sorting.PRIORITY:
        return f"{vehicle.priority}{vehicle.id:012}"
    level = f"{seen.level or 0:.3f}"
    return f"{Tone.DOWN - seen.tone}{level}{name}" if sorting is Sorting.ATTENTION else level + name


class FleetList(QWidget):
    selected = Signal()

    def __init__(self, window: "Window") -> None:
        super().__init__()
        self.main = window
        self.rows: dict[int, GroupRow | VehicleRow] = {}
        self._items: dict[int, QStandardItem] = {}
        self._shape: dict[int, int] = {}
        self._quiet, self._order = False, Sorting.ATTENTION
        self.model = QStandardItemModel(self)
        self.proxy = QSortFilterProxyModel(self, sortRole=SORT, filterRole=SEARCH)
        self.proxy.setRecursiveFilteringEnabled(True)
        self.proxy.setFilterCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        self.proxy.setSourceModel(self.model)
        self.search = set_up(
            Line(), placeholderText="Search the fleet", clearButtonEnabled=True, accessibleName="Search"
        )
        self.sorting = set_up(QComboBox(), accessibleName="Order of the fleet")
        self.sorting.addItems([sentence(sorting) for sorting in Sorting])
        self.former = set_up(QCheckBox("Former"), toolTip="Also list vehicles that were sold, retired or lost")
        self.tree = tree = set_up(
            Tree(), accessibleName="Fleet", headerHidden=True, uniformRowHeights=True, indentation=14
        )
        tree.setModel(self.proxy)
        tree.setItemDelegate(RowPainter(tree, self.rows))
        tree.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        tree.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        tree.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.setLayout(column(self.search, (tree, 1), row((self.sorting, 1), self.former)))
        self.search.textChanged.connect(self._filter)
        QShortcut(
            QKeySequence.StandardKey.Cancel, self.search, self._end_search, context=Qt.ShortcutContext.WidgetShortcut
        )
        self.search.returnPressed.connect(self._to_first)
        self.sorting.currentIndexChanged.connect(self.rebuild)
        self.former.toggled.connect(self.rebuild)
        tree.dropped.connect(
            lambda keys, target: window.attempt(lambda: drop(window, keys, target)), Qt.ConnectionType.QueuedConnection
        )
        tree.selectionModel().selectionChanged.connect(self._selection_changed)

    def _listed(self) -> dict[int, int]:
        """By each row's id: its parent's, or 0."""
        world, former = self.main.world, self.former.isChecked()
        groups = {group.id for group in world.groups.values() if former or not group.disbanded}
        vehicles = {each.id: each for each in world.vehicles.values() if former or each.present}
        parents = {key: each.carrier if each.carrier in vehicles else each.group for key, each in vehicles.items()}
        return dict.fromkeys(sorted(groups), 0) | parents

    def rebuild(self) -> None:
        kept, known, self._order = self.selection(), self._items, tuple(Sorting)[self.sorting.currentIndex()]
        closed = {key for key, item in known.items() if item.hasChildren() and not self._is_open(item)}
        self._quiet, self._shape = True, self._listed()
        self.model.clear()
        self.rows.clear()
        self._items = {}
        self._make(self._shape)
        items = self._items
        for key, parent in self._shape.items():
            if parent:
                items[parent].appendRow(items[key])
        self.model.invisibleRootItem().appendRows([items[key] for key, parent in self._shape.items() if not parent])
        self.proxy.sort(0)
        self.tree.expandAll()
        for key in closed & items.keys():
            self.tree.collapse(self.proxy.mapFromSource(items[key].index()))
        self._explain_emptiness()
        self.select([key for key in (*kept.vehicles, *kept.groups) if key in items])

    def _make(self, keys: Iterable[int]) -> None:
        for key in keys:
            item = self._items[key] = QStandardItem()
            item.setData(key, KEY)
            item.setDragEnabled(key in self.main.world.vehicles)
            self._update(key)

    def _reshape(self, shape: dict[int, int], moved: list[int]) -> None:
        """Add, move and remove these rows alone."""
        kept, items, root = self.selection(), self._items, self.model.invisibleRootItem()
        self._quiet = True
        for key in [key for key in moved if key in items]:
            items.get(self._shape[key], root).takeRow(items[key].row())
        self._make([key for key in moved if key not in items])
        for key in moved:
            if key in shape:
                items.get(shape[key], root).appendRow(items[key])
            else:
                del items[key], self.rows[key]
        self._shape = shape
        for opened in {each for key in moved if key in shape for each in (key, shape[key]) if each}:
            self.tree.expand(self.proxy.mapFromSource(items[opened].index()))
        self._explain_emptiness()
        self.select([*kept.vehicles, *kept.groups])

    def _is_open(self, item: QStandardItem) -> bool:
        index = self.proxy.mapFromSource(item.index())
        return not index.isValid() or self.tree.isExpanded(index)

    def _update(self, key: int) -> None:
        world, item = self.main.world, self._items[key]
        made: GroupRow | VehicleRow
        if key in world.groups:
            group = world.groups[key]
            size = count(sum(vehicle.present for vehicle in world.vehicles.of(key)), "vehicle")
            state = "paused" if group.paused_at is not None else "hidden" if group.hidden else size
            made = GroupRow(group.name, whereabouts(world, group), state, f"{key:012}", group.name)
        else:
            vehicle = world.vehicles[key]
            seen, design = glance(world, vehicle), world.card(vehicle).name
            words = f"{vehicle.name}\n{design}\n{world.groups[vehicle.group].name}\n{seen.status}\n{seen.reading}"
            made = VehicleRow(
                vehicle.name, seen, vehicle.hidden, _sort_key(self._order, vehicle, seen), words, vehicle.notes
            )
        if self.rows.get(key) != made:
            self.rows[key] = made
            item.setText(made.spoken)
            item.setData(made.searched, SEARCH)
            item.setData(made.order, SORT)

    def refresh(self, change: Change) -> None:
        shape = self._listed() if Vehicle in change.edits or Group in change.edits else self._shape
        moved = [] if shape == self._shape else sorted({key for key, _ in shape.items() ^ self._shape.items()})
        if change.reloaded or len(moved) > FEW_ROWS:
            self.rebuild()
            return
        touched = [key for key in self._touched(change) if key in self._items and key in shape]
        many, self._quiet = len(touched) > FEW_CHANGES, True
        self.model.blockSignals(many)
        for key in touched:
            self._update(key)
        self.model.blockSignals(False)
        if many:
            self.proxy.invalidate()
        if moved:
            self._reshape(shape, moved)
        if touched and self.search.text():
            self.tree.expandAll()
        self._quiet = False

    def _touched(self, change: Change) -> set[int]:
        if change.changed_the_date or Place in change.edits:
            return set(self._items)
        world = self.main.world
        rows = (row for pairs in change.edits.values() for pair in pairs for row in pair if row is not None)
        # A vehicle as it was names the group and the carrier that it has left.
        found = (row if isinstance(row, Vehicle) else world.vehicles.get(getattr(row, "vehicle", 0)) for row in rows)
        touched = {key for each in found if each for key in (each.id, each.group, each.carrier) if key}
        for group in {each.id for pair in change.edits.get(Group, ()) for each in pair if each}:
            touched |= {group, *(vehicle.id for vehicle in world.vehicles.of(group))}
        # A carrier and what it carries each depend on the other.
        return touched | {
            each.id for key in touched if key in world.vehicles for each in carried(world, world.vehicles[key])
        }

    def _filter(self, text: str) -> None:
        kept, self._quiet = self.selection(), True
        self.proxy.setFilterFixedString(text.strip())
        self.proxy.sort(0)
        self.tree.expandAll()
        self._explain_emptiness()
        self.select([*kept.vehicles, *kept.groups])

    def _explain_emptiness(self) -> None:
        self.tree.hint = "Nothing matches the search." if self._items else "No vehicles yet."

    def _end_search(self) -> None:
        self.search.clear()
        self.tree.setFocus()

    def _to_first(self) -> None:
        self.select([])
        self.tree.setFocus()

    def selection(self) -> Selection:
        keys = [index.data(KEY) for index in self.tree.selectionModel().selectedIndexes()]
        groups = tuple(key for key in keys if isinstance(self.rows.get(key), GroupRow))
        return Selection(tuple(key for key in keys if isinstance(self.rows.get(key), VehicleRow)), groups)

    def select(self, keys: list[int]) -> None:
        """If none of them is listed, the first vehicle that is."""
        indexes = [self.proxy.mapFromSource(self._items[key].index()) for key in keys if key in self._items]
        indexes = [index for index in indexes if index.isValid()]
        if not indexes and (top := self.proxy.index(0, 0)).isValid():
            indexes = [self.proxy.index(0, 0, top) if self.proxy.rowCount(top) else top]
        chosen, self._quiet = QItemSelection(), True
        for index in indexes:
            chosen.select(index, index)
        model, flag = self.tree.selectionModel(), QItemSelectionModel.SelectionFlag
        model.select(chosen, flag.ClearAndSelect)
        if indexes:
            model.setCurrentIndex(indexes[0], flag.NoUpdate)
        self._quiet = False
        self.selected.emit()

    def _selection_changed(self) -> None:
        if not self._quiet:
            self.selected.emit()
