"""Commands for vehicles under Wear Value."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from fleetdesk.controller import wear
from fleetdesk.rules.card import SPACEGOING, Craft
from fleetdesk.rules.records import Fate, Vehicle
from fleetdesk.rules.refusal import refuse
from fleetdesk.rules.wear import parts, tanks, yard
from fleetdesk.rules.wear.state import KEY, systems
from fleetdesk.ui.actions import GROUP, UPKEEP, Action, Check, a_vehicle
from fleetdesk.ui.panels.tabs import PLAN
from fleetdesk.ui.wear import damage, port, supply

if TYPE_CHECKING:
    from fleetdesk.ui.window import Window


def _has_plan(window: "Window") -> None:
    planned = any(vehicle.rules == KEY and vehicle.active for vehicle in window.world.vehicles.of(window.group().id))
    refuse(None if planned else "No vehicle in this group needs maintenance hours.")


def _suggest(window: "Window") -> None:
    reserve = window.tabs.turn_to(PLAN).reserve.value()  # type: ignore[attr-defined]
    change = wear.suggest_hours(window.desk, [window.group().id], reserve)
    if not change.edits:
        change.name = "The plan is already the best for these hours"


def _owned(window: "Window") -> Vehicle:
    refuse(yard.not_in_fleet(window.vehicle(KEY)))
    return window.vehicle(KEY)


def _at_hand(window: "Window") -> None:
    refuse(None if window.vehicle(KEY).present else yard.not_in_fleet(window.vehicle(KEY)))


def _a_wreck(window: "Window") -> None:
    refuse(None if window.vehicle(KEY).fate is Fate.WRECK else "Select a wreck.")


def _kits_want(window: "Window") -> None:
    chosen = [window.world.vehicles[key] for key in window.vehicle_ids(KEY)]
    refuse(next(filter(None, map(yard.not_in_fleet, chosen)), None))
    rows = (system for vehicle in chosen for system in systems(window.world, vehicle))
    refuse(None if any(map(parts.wanted, rows)) else "Every kit is full.")


def _needs_yard(window: "Window") -> None:
    refuse(*yard.quote_repair(window.world, window.vehicle(KEY)).bars)


def _would_gain(window: "Window") -> None:
    refuse(yard.past_rebuilding(window.world, _owned(window)))


def _spacegoing(window: "Window") -> None:
    card = window.world.card(_owned(window))
    refuse(None if card.craft in SPACEGOING or card.jumps else "This is for spacecraft.")


def _can_purify(window: "Window") -> None:
    _spacegoing(window)
    refuse(tanks.cannot_purify(window.world, window.vehicle(KEY)))


def _purify(window: "Window") -> None:
    wear.purify(window.desk, window.vehicle(KEY).id)


def _starship(window: "Window") -> None:
    refuse(None if window.world.card(_owned(window)).jumps else "This is for starships.")


def _aircraft(window: "Window") -> None:
    refuse(None if window.world.card(_owned(window)).craft is Craft.AIRCRAFT else "This is for aircraft.")


def _upkeep(
    key: str, section: int, text: str, run: "Callable[[Window], object]", needs: Check | None = _owned, **more: Any
) -> Action:
    return Action(key, UPKEEP, section, text, run, needs, rules=KEY, **more)


ACTIONS = [
    Action(
        "suggest",
        GROUP,
        1,
        "&Suggest the week's hours",
        _suggest,
        _has_plan,
        "Ctrl+U",
        "Share the crew's hours for the fewest breakdowns",
    ),
    _upkeep(
        "service",
        0,
        "Shut down and &service",
        lambda window: wear.service(window.desk, window.vehicle_ids(KEY)),
        None,
        hint="Its maintenance hours now, which ends a cascade",
    ),
    _upkeep("battle_damage", 1, "&Battle damage…", damage.battle_damage, _at_hand, shortcut="Ctrl+B", button=True),
    _upkeep("landing", 1, "Aircraft &landing…", damage.landing, _aircraft),
    _upkeep("roll_wreck", 1, "Roll up a &wreck…", damage.roll_wreck, _at_hand, hint="To salvage parts from"),
    _upkeep("strip", 1, "Strip it for parts…", supply.salvage, _a_wreck, button=True, on_system=True),
    _upkeep("restock", 2, "Restock its &kits…", supply.restock, _kits_want, button=True),
    _upkeep("buy_parts", 2, "Buy &parts…", supply.buy_parts, on_system=True, within="repair"),
    _upkeep("salvage", 2, "Sal&vage parts…", supply.salvage, on_system=True, within="repair"),
    _upkeep("fabricate", 2, "&Make parts…", supply.fabricate, on_system=True, within="repair"),
    _upkeep(
        "replace_substandard",
        2,
        "Replace substa&ndard parts…",
        supply.replace_substandard,
        supply.substandard,
        on_system=True,
    ),
    _upkeep("yard_repair", 3, "Permanen&t repair…", port.repair, _needs_yard, button=True, on_system=True),
    _upkeep("rebuild", 3, "Reb&uild…", port.rebuild, _would_gain, button=True, on_system=True),
    _upkeep("overhaul", 3, "&Annual overhaul…", port.overhaul, _starship),
    _upkeep("refuel", 3, "Re&fuel…", port.refuel, _spacegoing, button=True),
    _upkeep("purify", 3, "Purify its fuel", _purify, _can_purify, button=True),
    _upkeep("force_breakdown", 9, "F&orce a breakdown…", damage.force_breakdown, on_system=True),
    _upkeep("cancel_breakdown", 9, "&Cancel a breakdown…", damage.cancel_breakdown, damage.cancellable, on_system=True),
    _upkeep("overrule_system", 9, "S&et a system's values…", damage.overrule_system, a_vehicle, on_system=True),
]
