"""The encounter's dialogs: who takes part, and the referee's rulings."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated

from PySide6.QtCore import QTimer

from fleetdesk.controller import encounter
from fleetdesk.rules.dependability.checks import JURY_RIG
from fleetdesk.rules.dependability.classes import KEY, VehicleClass
from fleetdesk.rules.dependability.encounter import MOST_COMBATANTS, current, engaged
from fleetdesk.rules.dependability.records import CREW_FIELDS, MODIFIERS
from fleetdesk.rules.dependability.state import Standing
from fleetdesk.rules.fields import about
from fleetdesk.ui.dependability.keys import keyed
from fleetdesk.ui.dependability.shields import split_dialog
from fleetdesk.ui.editors import ask, asks
from fleetdesk.ui.forms import FormDialog, Values
from fleetdesk.ui.grid import Cell, Column, Grid
from fleetdesk.ui.widgets import STRETCH, row

if TYPE_CHECKING:
    from fleetdesk.ui.window import Window

STATE = ("initiative", "escape", "away", "shut_down", "waived", "guns_offline", "extra_hit_points")


def join_dialog(window: "Window") -> FormDialog:
    world, begun = window.world, current(window.world) is not None
    kept = (vehicle for vehicle in world.vehicles.values() if vehicle.rules == KEY and vehicle.active)
    free = dict.fromkeys(vehicle.id for vehicle in kept if not Standing(world, vehicle).engaged)
    ticked = dict.fromkeys(key for key in window.scope() if key in free)

    def cells(key: int) -> list[Cell]:
        vehicle = window.world.vehicles[key]
        kind, group = Standing(window.world, vehicle).build.vehicle_class, window.world.groups[vehicle.group]
        return [Cell(vehicle.name, checked=key in ticked), Cell(kind), Cell(group.name)]

    def tick(place: int, column: int, checked: bool) -> None:
        key = grid.rows.keys[place]
        ticked.setdefault(key) if checked else ticked.pop(key, None)
        grid.show_rows(grid.rows.keys)

    def submit(values: Values) -> None:
        del values["waive"]
        encounter.join(window.desk, list(ticked), **values)

    columns = (Column("Vehicle"), Column("Class", 11), Column("Group", 20))
    grid = Grid("Vehicles", columns, cells, "No other vehicle follows Dependability. Build one, or choose a foe.")
    grid.show_rows(list(ticked | free))
    grid.rows.ticked.connect(tick)
    foe = about("A foe", hint="With its class's fixed values, hidden from the players, for this scene.", blank="none")
    asked = [
        ask("foe", Annotated[VehicleClass, foe] | None),
        ask("foes", Annotated[int, about("How many", 1, MOST_COMBATANTS)], 1),
        ask("combat", Annotated[bool, about("This is combat, so each makes its check")], True),
        ask("initiative", Annotated[bool, about("Roll initiative now")], True),
    ]
    title, verb = ("Add to the encounter", "Add") if begun else ("Begin an encounter", "Begin")
    dialog = FormDialog(window, title, asked, submit=submit, verb=verb, body=grid, rehearse=False)
    # The window turns to any new vehicle, but a foe is gone when the scene is.
    kept_selected = [*window.selection.vehicles, *window.selection.groups]
    dialog.accepted.connect(lambda: QTimer.singleShot(0, window, lambda: window.fleet.select(kept_selected)))
    dialog.when_changed("foe", lambda foe: dialog.forms[0].show_field("foes", foe is not None))
    dialog.forms[0].show_field("foes", False)
    dialog.resize(540, 420)
    return dialog


def ruling_dialog(window: "Window", key: int) -> FormDialog:
    standing = engaged(window.world, key)

    def submit(values: Values) -> None:
        changes = dialog.changes(values)
        encounter.rule(window.desk, key, changes, clear_failures=changes.pop("clear_failures", False))

    def jury_rig() -> None:
        for name, value in JURY_RIG.items():
            dialog.editors[name].set(value)

    clear = [ask("clear_failures", Annotated[bool, about("Clear its failures")])] * bool(standing.failures)
    dialog: FormDialog = FormDialog(
        window,
        f"A ruling on {standing.vehicle.name}",
        ["For this encounter", *asks(standing.combatant, *STATE), *clear],
        ["Modifiers", *asks(standing.combatant, *MODIFIERS)],
        ["Its crew, from now on", *asks(standing.condition, *CREW_FIELDS)],
        submit=submit,
        verb="Rule",
        body=row(keyed("Reroute &power: +4 initiative, a check waived, guns offline", jury_rig), STRETCH),
    )
    dialog.setMinimumWidth(860)
    dialog.editors["escape"].widget.setFocus()
    return dialog


def shift_dialog(window: "Window", key: int) -> FormDialog:
    standing = engaged(window.world, key)
    title = f"Shift the shields of {standing.vehicle.name}"
    return split_dialog(window, title, standing.shields, lambda split: encounter.shift_shields(window.desk, key, split))


Opener = Callable[["Window", int], FormDialog]
