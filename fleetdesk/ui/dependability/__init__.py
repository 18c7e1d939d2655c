"""Commands for vehicles under Dependability. Their dialogs are imported when first used."""

from functools import partial
from typing import TYPE_CHECKING, Any

from fleetdesk.controller import dependability
from fleetdesk.rules.dependability.classes import ARCHETYPES, KEY
from fleetdesk.rules.dependability.state import Standing
from fleetdesk.rules.dependability.upkeep import cannot_double
from fleetdesk.rules.dependability.yard import mid_encounter
from fleetdesk.rules.refusal import refuse
from fleetdesk.ui.actions import GROUP, RUN, UPKEEP, VEHICLE, Action, Check, a_group, later

if TYPE_CHECKING:
    from fleetdesk.ui.window import Window


_opens = partial(later, __name__)


def selected(window: "Window") -> Standing:
    return Standing(window.world, window.vehicle(KEY))


def _damaged(window: "Window") -> None:
    refuse(None if selected(window).condition.damage else "It has all its hit points.")


def _in_arrears(window: "Window") -> None:
    refuse(None if selected(window).skipped_days else "No day's upkeep has been skipped.")


def _shielded(window: "Window") -> None:
    refuse(None if selected(window).build.shields else "It has no shields.")


def _starting_vehicle(archetype: str, window: "Window") -> None:
    dependability.add_starting_vehicle(window.desk, archetype)


def _upkeep(key: str, text: str, needs: Check, **more: Any) -> Action:
    return Action(key, UPKEEP, 1, text, _opens("paying", key), needs, rules=KEY, **more)


_encounter = _opens("panel", "open_encounter")

ACTIONS = [
    Action(
        "build_vehicle",
        VEHICLE,
        0,
        "&Build a d20 vehicle…",
        _opens("builder", "build_vehicle"),
        shortcut="Ctrl+Shift+B",
        hint="Roll up a vehicle under Dependability",
        manual=KEY,
    ),
    *(
        Action(
            f"starting_{kind}",
            VEHICLE,
            0,
            f"Roll a {archetype}'s {kind}",
            partial(_starting_vehicle, archetype),
            hint="The archetype's starting vehicle, in a group of its own",
        )
        for archetype, kind in ARCHETYPES.items()
    ),
    Action(
        "encounter",
        RUN,
        5,
        "&Encounter…",
        _encounter,
        shortcut="F9",
        hint="A fight or a chase, under Dependability",
        manual=KEY,
    ),
    Action("to_encounter", UPKEEP, 0, "E&ncounter…", _encounter, hint="A fight or a chase", rules=KEY, button=True),
    _upkeep("repair_hit_points", "Repair &hit points…", _damaged, button=True, on_system=True),
    _upkeep("pay_arrears", "Pay &arrears…", _in_arrears, button=True),
    _upkeep("double_upkeep", "&Double today's upkeep…", lambda window: refuse(cannot_double(selected(window)))),
    _upkeep("upgrade", "&Upgrade or trade…", lambda window: refuse(mid_encounter(selected(window))), button=True),
    Action(
        "usual_shields",
        UPKEEP,
        1,
        "Usual &shield split…",
        _opens("shields", "set_usual_split"),
        _shielded,
        rules=KEY,
        on_system=True,
    ),
    Action("bank", GROUP, 4, "Chips and the ban&k…", _opens("bank", "visit_bank"), a_group, manual=KEY),
    Action(
        "pay_bill", GROUP, 4, "Pay a &bill, in credits or chips…", _opens("paying", "pay_bill"), a_group, manual=KEY
    ),
]
