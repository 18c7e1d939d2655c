"""What Reliability keeps."""

from enum import StrEnum
from typing import Annotated, ClassVar

from msgspec import Meta

from fleetdesk.rules.fields import about
from fleetdesk.rules.records import Count, GroupId, Time, VehicleId
from fleetdesk.rules.reliability.machines import MACHINES, POINT, TEAR, WEAR
from fleetdesk.rules.reliability.tables import Effect
from fleetdesk.rules.table import Record

Kind = Annotated[str, Meta(pattern=f"^({'|'.join(MACHINES)})$")]
Points = Annotated[int, Meta(ge=0, le=1000)]
Remainder = Annotated[int, Meta(ge=0, lt=POINT)]
Load = Annotated[int, about("Load", 0, 100, "The share of full power, such as of top speed.", unit="%", short="Load %")]
HoursADay = Annotated[float, about("Hours a day", 0, 24, unit="h a day")]
Km = Annotated[float, about("Distance", 0, 1e6, "Spread over the week's days of use.", unit="km a week", blank="–")]
Far = Annotated[float, about("Distance", 0, 1000, "Spread over the week's days of use.", blank="–")]


class ReliabilityCondition(Record, kw_only=True):
    OWNER: ClassVar[str] = "vehicle"

    vehicle: VehicleId
    lifespan: Points
    drivespan: Points
    durability: Points
    wear: Annotated[int, about("Wear Points toward the next loss", 0, WEAR.points - 1)] = 0
    tear: Annotated[int, about("Tear Points toward the next loss", 0, TEAR.points - 1)] = 0
    # Ticks toward the next point, for each kind of plant and drive.
    hydrocarbon: Remainder = 0
    nuclear: Remainder = 0
    fusion: Remainder = 0
    cell: Remainder = 0
    contact: Remainder = 0
    thrust: Remainder = 0
    maneuver: Remainder = 0
    jump: Remainder = 0
    throws: Count = 0  # Numbers each throw and what comes of it, so that those of one minute differ.
    in_combat: Annotated[bool, about("In combat", hint="No malfunction strikes until the combat is over.")] = False
    # The plan. The main plant runs for the vehicle's hours, and a drive that it lacks has None.
    load: Load = 100
    contact_km: Annotated[Km, about("Contact suspension", short="Contact km")] | None = None
    thrust_km: Annotated[Km, about("Thrust suspension", short="Thrust km")] | None = None
    au: Annotated[Far, about("Maneuver drive", unit="AU a week", short="AU")] | None = None
    parsecs: Annotated[Far, about("Jump drive", unit="pc a week", short="pc")] | None = None
    # Overhauls
    annual_due: Annotated[Time, about("Annual overhaul due", unit="date")] = 0
    work_done: Count = 0  # Engineer-minutes that the crew have put in.
    parts_in_hand: Count = 0  # Credits' worth, set aside for their overhaul.
    rolls_time: Annotated[
        bool, about("Roll each task's time", hint="3D6 hours less the DMs, in place of a flat 8.")
    ] = False
    pushes_on: Annotated[bool, about("Go straight on after a task, on a Determination roll")] = False

    @property
    def reliability(self) -> int:
        return self.lifespan + self.drivespan + self.durability


class OtherPlant(Record, kw_only=True):
    """The plan for a plant beside the main one."""

    OWNER: ClassVar[str] = "vehicle"

    vehicle: VehicleId
    plant: Kind
    hours_a_day: HoursADay = 0.0
    load: Load = 100


class Hold(StrEnum):
    MOMENT = "for a better moment"
    ARRIVAL = "until it arrives"


class Countdown(Record, kw_only=True):
    """A malfunction to come. The referee's secret."""

    OWNER: ClassVar[str] = "vehicle"

    vehicle: VehicleId
    throw: Count
    machine: Kind  # What earned the latest point.
    left: Count  # Wear or Tear Points. At 0 it is due.
    held: Hold | None = None


class Malfunction(Record, kw_only=True):
    """One that has struck, and is not yet repaired."""

    OWNER: ClassVar[str] = "vehicle"

    vehicle: VehicleId
    throw: Count
    machine: Kind
    effect: Effect
    words: str
    work: Count = 0  # Person-minutes for the next try.

    @property
    def key(self) -> str:
        return f"{self.machine} {self.throw}"


class TripLeg(Record, kw_only=True):
    """One machine's part in a trip, which is kept while a ruling interrupts it."""

    OWNER: ClassVar[str] = "vehicle"

    vehicle: VehicleId
    machine: Kind
    ticks: Count
    left: Count


class Warranty(Record, kw_only=True):
    """It ends with whichever limit comes first."""

    OWNER: ClassVar[str] = "vehicle"

    vehicle: VehicleId
    ends: Time | None = None
    range_left: Count | None = None  # In the ticks of a contact suspension.
    overhaul: bool = True  # The free one is still to come.


class Materials(Record, kw_only=True):
    """Parts and sheet metal in a group's hold."""

    OWNER: ClassVar[str] = "group"

    group: GroupId
    worth: Count = 0
