"""Commands for craft under Reliability."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from fleetdesk.controller import vehicles
from fleetdesk.rules.refusal import refuse
from fleetdesk.rules.reliability import failures, overhaul, repair
from fleetdesk.rules.reliability.machines import unstated
from fleetdesk.rules.reliability.points import KEY
from fleetdesk.rules.reliability.state import condition_of, fittings, malfunctions
from fleetdesk.ui.actions import UPKEEP, Action, Check, later

if TYPE_CHECKING:
    from fleetdesk.ui.window import Window

SOUND = "It has no malfunction."


def _fitted(window: "Window") -> None:
    has = fittings(window.world, window.vehicle(KEY)).by_key
    refuse(None if has else "Its card names no plant and no drive. Name them first, or add them under Edit.")


def _unstated(window: "Window") -> None:
    lacking = window.world.derived(window.world.vehicles[window.vehicle_ids(KEY)[0]], unstated)
    refuse(None if lacking else "Its card lacks neither. Change them under Edit.")


def _in_combat(window: "Window") -> list[bool]:
    return [condition_of(window.world, window.world.vehicles[key]).in_combat for key in window.vehicle_ids(KEY)]


def _fighting(window: "Window") -> None:
    refuse(None if any(_in_combat(window)) else "It is not in combat.")


def _at_peace(window: "Window") -> None:
    refuse("It is in combat already." if all(_in_combat(window)) else None)


def _set_combat(*, on: bool) -> "Callable[[Window], object]":
    return lambda window: vehicles.edit_vehicles(window.desk, window.vehicle_ids(KEY), {"in_combat": on})


def _pending(window: "Window") -> None:
    refuse(None if failures.countdowns(window.world, window.vehicle(KEY)) else "No malfunction is pending.")


def _broken(window: "Window") -> None:
    refuse(None if malfunctions(window.world, window.vehicle(KEY)) else SOUND)


def _for_the_port(window: "Window") -> None:
    _broken(window)
    refuse(None if repair.outstanding(window.world, window.vehicle(KEY)) else "It is beyond repair, or in hand.")


def _can_overhaul(window: "Window") -> None:
    for vehicle in (window.world.vehicles[key] for key in window.vehicle_ids(KEY)):
        overhaul.needs(window.world, vehicle)
        refuse(overhaul.under_way(window.world, vehicle))


def _crew_can_overhaul(window: "Window") -> None:
    _can_overhaul(window)
    crew = window.world.crew.of(window.vehicle(KEY).group)
    refuse(None if crew else "The group has no crew. Add some under Crew & stores.")


def _dialog(path: str, section: int, text: str, needs: Check | None = _fitted, **more: Any) -> Action:
    """`path` names a module here and a function in it, which is imported when first used."""
    module, name = path.split(".")
    return Action(name, UPKEEP, section, text, later(__name__, module, name), needs, rules=KEY, **more)


ACTIONS = [
    _dialog("designer.name_machines", 0, "Name &its plant and drive…", _unstated, button=True, on_system=True),
    _dialog("use.make_trip", 0, "One-off &trip…", button=True, hint="Hours and distances outside the plan"),
    _dialog("use.plan_use", 0, "Plants and &drives in use…", hint="The plan for each, with load"),
    Action(
        "enter_combat",
        UPKEEP,
        1,
        "Go into &combat",
        _set_combat(on=True),
        _at_peace,
        hint="No malfunction strikes until the combat ends",
        rules=KEY,
    ),
    Action("leave_combat", UPKEEP, 1, "&End the combat", _set_combat(on=False), _fighting, rules=KEY, button=True),
    _dialog("trouble.pending_malfunctions", 1, "&Pending malfunctions…", _pending, button=True),
    _dialog("yard.port_repair", 3, "Rep&air in port…", _for_the_port, button=True, on_system=True),
    _dialog("yard.port_overhaul", 3, "&Overhaul in port…", _can_overhaul, button=True),
    _dialog("yard.crew_overhaul", 3, "Over&haul by the crew…", _crew_can_overhaul),
    _dialog("yard.buy_materials", 3, "&Buy parts and materials…", None, hint="For work where none are sold"),
    _dialog("use.pay_for_fuel", 3, "Pay for f&uel…", hint="With what any malfunction wastes"),
    _dialog("yard.warranty", 3, "&Warranty…", None),
    _dialog("designer.reliability_designer", 4, "Reliability desi&gner…", None, hint="Buy, sell and split its points"),
    _dialog("trouble.force_malfunction", 9, "&Force a malfunction…", on_system=True),
    _dialog("trouble.cancel_malfunction", 9, "Ca&ncel a malfunction…", _broken, on_system=True),
]
