"""What modules and pods keep in a campaign. Each is also a vehicle, with its own condition."""

from typing import Annotated, ClassVar

from fleetdesk.rules.card import Name
from fleetdesk.rules.events import Noted
from fleetdesk.rules.fields import about
from fleetdesk.rules.records import VehicleId
from fleetdesk.rules.table import Record, Settings

HOUSE = "A house figure."


class ModuleRules(Settings, kw_only=True):
    TITLE: ClassVar[str] = "Modules and pods"

    grappled_hours: Annotated[int, about("A swap with grapples takes", 0, 1000, HOUSE, unit="h")] = 1
    bolted_hours: Annotated[int, about("A swap without grapples takes", 0, 1000, HOUSE, unit="h")] = 8
    computer_divisor: Annotated[int, about("The extra computer divides maintenance by", 1, 100, HOUSE)] = 4
    box_multiplier: Annotated[float, about("The surface multiplier of a box", 0.1, 100, HOUSE)] = 1.2


class Berthing(Record, kw_only=True):
    OWNER: ClassVar[str] = "vehicle"

    vehicle: VehicleId  # The carrier.
    berth: Name


class Mounting(Berthing, kw_only=True):
    """A berth that is filled."""

    module: VehicleId


class LoadoutLine(Berthing, kw_only=True):
    """What a named loadout has in one berth."""

    loadout: Annotated[Name, about("Loadout")]
    module: VehicleId | None = None


class ModuleNoted(Noted, frozen=True):
    KIND: ClassVar[str] = "module"


class ModuleNotedUnseen(ModuleNoted, frozen=True):
    """It names something that the players do not know of."""

    SECRET: ClassVar[bool] = True
