"""Commands for vehicles, groups and crew, whichever rules they follow."""

from functools import partial
from typing import TYPE_CHECKING

from fleetdesk.controller import groups
from fleetdesk.controller import vehicles as operations
from fleetdesk.rules.records import Fate
from fleetdesk.rules.refusal import refuse
from fleetdesk.rules.travel import cannot_leave
from fleetdesk.ui.actions import GROUP, UPKEEP, VEHICLE, Action, a_group, a_vehicle, vehicles
from fleetdesk.ui.fleet import crew, group_forms, parting, places, repair_crew, vehicle_forms

if TYPE_CHECKING:
    from fleetdesk.ui.window import Window


def _not_in_service(window: "Window") -> None:
    every = all(window.world.vehicles[key].fate is Fate.OWNED for key in window.vehicle_ids())
    refuse("It is in the fleet already. Tick Former under the list to see those that have left." if every else None)


def _may_leave(window: "Window") -> None:
    refuse(cannot_leave(window.group()))


def _mothball(window: "Window") -> None:
    keys = window.vehicle_ids()
    operations.edit_vehicles(window.desk, keys, {"mothballed": not window.world.vehicles[keys[0]].mothballed})


def _pause(window: "Window") -> None:
    groups.pause_group(window.desk, window.group().id, paused=window.group().paused_at is None)


ACTIONS = [
    Action("add_vehicle", VEHICLE, 0, "&Add by hand…", vehicle_forms.add_vehicle, shortcut="Ctrl+Shift+N"),
    Action("edit_vehicle", VEHICLE, 1, "&Edit…", vehicle_forms.edit_vehicles, vehicles, "Ctrl+E", button=True),
    Action(
        "copy_vehicle",
        VEHICLE,
        1,
        "&Copy",
        lambda window: operations.copy_vehicles(window.desk, window.vehicle_ids()),
        vehicles,
        "Ctrl+Shift+D",
        "Another of the same design, wear and plan",
    ),
    Action("move_vehicle", VEHICLE, 1, "&Move to another group…", parting.move_vehicles, vehicles, "Ctrl+M"),
    Action("mothball", VEHICLE, 1, "Mot&hball, or bring back", _mothball, vehicles),
    Action("sell", VEHICLE, 8, "&Sell…", parting.sell_vehicles, vehicles),
    Action(
        "retire",
        VEHICLE,
        8,
        "&Retire",
        partial(parting.set_fate, fate=Fate.RETIRED),
        vehicles,
        hint="Its history is kept",
    ),
    Action(
        "write_off",
        VEHICLE,
        8,
        "&Write off as a wreck",
        partial(parting.set_fate, fate=Fate.WRECK),
        vehicles,
        hint="It stays in the list, for parts",
    ),
    Action("lose", VEHICLE, 8, "Mark as &lost", partial(parting.set_fate, fate=Fate.LOST), vehicles),
    Action(
        "restore_vehicle",
        VEHICLE,
        8,
        "Re&turn to service",
        partial(parting.set_fate, fate=Fate.OWNED),
        _not_in_service,
        button=True,
    ),
    Action(
        "repair",
        UPKEEP,
        0,
        "&Repair…",
        repair_crew.repair,
        repair_crew.broken_subject,
        "Ctrl+R",
        "Choose a repair crew",
        button=True,
        on_system=True,
    ),
    Action(
        "mend_all",
        GROUP,
        1,
        "Mend &all",
        repair_crew.mend_all,
        a_group,
        "Ctrl+Shift+R",
        "Queue every repair in the group, for the best crew",
        button=True,
    ),
    Action("overrule", UPKEEP, 9, "Set an&y value…", vehicle_forms.overrule, a_vehicle, hint="Logged as your ruling"),
    Action("add_group", GROUP, 0, "&New group…", group_forms.add_group),
    Action(
        "edit_group",
        GROUP,
        0,
        "&Edit group…",
        group_forms.edit_group,
        a_group,
        "Ctrl+G",
        "Its name, place, orders and costs",
        button=True,
    ),
    Action("travel", GROUP, 1, "&Travel to…", places.travel, _may_leave, "Ctrl+T", button=True),
    Action(
        "edit_place",
        GROUP,
        1,
        "Edit this &place…",
        places.edit_place,
        a_group,
        hint="Its port, fuel and parts",
        button=True,
    ),
    Action("add_crew", GROUP, 2, "Add &crew…", crew.add_crew, a_group),
    Action("tools", GROUP, 2, "T&ools and shops…", crew.edit_tools, a_group),
    Action("income", GROUP, 3, "&Income…", partial(group_forms.book, sign=1), a_group),
    Action("expense", GROUP, 3, "E&xpense…", partial(group_forms.book, sign=-1), a_group),
    Action("pause", GROUP, 8, "Pa&use, or resume", _pause, a_group, hint="No time passes for a paused group"),
    Action(
        "disband", GROUP, 8, "&Disband", lambda window: groups.disband_group(window.desk, window.group().id), a_group
    ),
]
