"""Commands for modules, pods and their carriers."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from fleetdesk.rules.modules import state
from fleetdesk.rules.modules.figures import KEY
from fleetdesk.rules.refusal import refuse
from fleetdesk.ui.actions import UPKEEP, VEHICLE, Action, Check, a_group, later
from fleetdesk.ui.modules.diagram import BerthView

if TYPE_CHECKING:
    from fleetdesk.ui.window import Window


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


def _dialog(key: str, text: str, path: str, needs: Check, menu: str = VEHICLE, **more: Any) -> Action:
    """`path` names a module here, and what in it makes the dialog."""
    make: Callable[[Window], Any] = later(__name__, *path.split("."))
    section = 4 if menu == VEHICLE else 1
    return Action(key, menu, section, text, lambda window: make(window).open(), needs, manual=KEY, **more)


CONDITION_VIEWS = [BerthView]
DROPS = [_drop]
ACTIONS = [
    _dialog("berths", "Berths &for modules and pods…", "berths.BerthsDialog", _may_carry, hint="Where it carries them"),
    _dialog("new_module", "New mod&ule or pod…", "designer.NewModuleDialog", a_group),
    _dialog("redesign_module", "Redesi&gn this module…", "designer.RedesignDialog", _a_module),
    _dialog("loadout", "L&oadout…", "loadout.LoadoutDialog", _a_carrier, hint="Swap its modules and pods", button=True),
    _dialog("attach", "Attach to a sh&ip…", "swaps.attach_dialog", _a_module, button=True),
    _dialog("detach", "Detach…", "swaps.detach_dialog", _attached, button=True),
    _dialog(
        "surface_hit",
        "Surface h&it…",
        "hits.surface_hit_dialog",
        _laden,
        UPKEEP,
        hint="It may strike a module, but never a pod",
        within="battle_damage",
    ),
]
