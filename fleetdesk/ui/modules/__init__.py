"""Commands for modules, pods and their carriers."""

from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING

from fleetdesk.rules.modules import state
from fleetdesk.rules.refusal import refuse
from fleetdesk.ui.actions import UPKEEP, VEHICLE, Action, a_group
from fleetdesk.ui.modules.diagram import BerthView

if TYPE_CHECKING:
    from fleetdesk.ui.window import Window


def _opens(module: str, dialog: str) -> "Callable[[Window], object]":
    """The dialogs are imported when first wanted."""
    return lambda window: getattr(import_module(f"{__name__}.{module}"), dialog)(window).open()


def _may_carry(window: "Window") -> None:
    refuse("A module or pod cannot have berths." if state.is_module(window.world, window.vehicle()) else None)


def _a_carrier(window: "Window") -> None:
    berths = state.figures_of(window.world, window.vehicle()).berths
    refuse(None if berths else "This is for a ship with berths. Give it some with Vehicle, Berths.")


def _a_module(window: "Window") -> None:
    refuse(None if state.is_module(window.world, window.vehicle()) else "Select a module or a pod.")


def _attached(window: "Window") -> None:
    every = all(window.world.vehicles[key].carrier for key in window.vehicle_ids())
    refuse(None if every else "Select modules or pods that are attached to a ship.")


def _laden(window: "Window") -> None:
    refuse(None if state.aboard(window.world, window.vehicle()) else "This is for a ship that carries modules or pods.")


def _drop(window: "Window", keys: list[int], target: int) -> bool:
    if not all(state.is_module(window.world, window.world.vehicles[key]) for key in keys):
        return False
    from fleetdesk.ui.modules.swaps import take_drop

    return take_drop(window, keys, target)


CONDITION_VIEWS = [BerthView]
DROPS = [_drop]
ACTIONS = [
    Action(
        "berths",
        VEHICLE,
        4,
        "Berths &for modules and pods…",
        _opens("berths", "BerthsDialog"),
        _may_carry,
        hint="Design the places where it carries them",
    ),
    Action("new_module", VEHICLE, 4, "New mod&ule or pod…", _opens("designer", "NewModuleDialog"), a_group),
    Action("redesign_module", VEHICLE, 4, "Redesi&gn this module…", _opens("designer", "RedesignDialog"), _a_module),
    Action(
        "loadout",
        VEHICLE,
        4,
        "L&oadout…",
        _opens("loadout", "LoadoutDialog"),
        _a_carrier,
        hint="Swap its modules and pods, or change its mission in one step",
        button=True,
    ),
    Action("attach", VEHICLE, 4, "Attach to a sh&ip…", _opens("swaps", "attach_dialog"), _a_module, button=True),
    Action("detach", VEHICLE, 4, "Detach…", _opens("swaps", "detach_dialog"), _attached, button=True),
    Action(
        "surface_hit",
        UPKEEP,
        1,
        "Surface h&it…",
        _opens("hits", "surface_hit_dialog"),
        _laden,
        hint="It may strike a module, but never a pod",
        within="battle_damage",
    ),
]
