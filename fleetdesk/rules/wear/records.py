"""What Wear Value keeps."""

from collections.abc import Iterable
from typing import Annotated, Any, ClassVar

from msgspec import Meta

from fleetdesk.rules.fields import about
from fleetdesk.rules.records import Count, CrewId, DesignId, GroupId, Time, VehicleId
from fleetdesk.rules.skills import Skill
from fleetdesk.rules.table import Record, Settings

MAX_WEAR = 10
BREAKDOWNS_A_POINT = 10

Wear = Annotated[int, about("Wear", 1, MAX_WEAR)]
Tally = Annotated[int, Meta(ge=0, le=10**7)]
Share = Annotated[int, Meta(ge=1, le=100, extra={"unit": "%"})]


class WearRules(Settings, kw_only=True):
    TITLE: ClassVar[str] = "Wear Value"
    QUIETER: ClassVar[dict[str, Any]] = {"periods_a_roll": 6}

    period_hours: Annotated[int, about("A period of ordinary use", 1, 24, unit="h")] = 8
    periods_a_roll: Annotated[int, about("Periods of use for each roll", 1, 100)] = 1
    by_component: Annotated[bool, about("New vehicles keep wear by component")] = False
    strikes_drive_on: Annotated[int, about("A breakdown strikes plant or drive on d10 up to", 0, 10)] = 8
    plant_share: Annotated[Share, about("The plant's share of the price")] = 25
    drives_share: Annotated[Share, about("The drives' share")] = 35
    hull_share: Annotated[Share, about("The hull's share")] = 15
    others_share: Annotated[Share, about("The other systems' share")] = 25
    part_price: Annotated[int, about("A part costs", 0, 10_000, unit="ten-thousandths of its system")] = 1
    least_part_price: Annotated[int, about("A part costs at least", 0, 10**6, unit="Cr")] = 50
    repair_days: Annotated[int, about("A permanent repair takes", 1, 365, unit="days")] = 7
    rebuild_days: Annotated[int, about("A rebuild takes", 1, 365, unit="days")] = 14
    overhaul_days: Annotated[int, about("The annual overhaul takes", 1, 365, unit="days")] = 14
    overhaul_price: Annotated[int, about("The annual overhaul costs", 0, 1000, unit="thousandths of the price")] = 1
    trouble_on: Annotated[int, about("Misjump or drive failure on 2D6 from", 2, 40)] = 13
    parts_in_a_donor: Annotated[int, about("Parts to be had from a donor's system", 1, 1000)] = 20


class Wearing(Record, kw_only=True):
    """What has a wear value: a whole vehicle or, by the optional rule, each of its systems."""

    OWNER: ClassVar[str] = "vehicle"

    vehicle: VehicleId
    wear: Wear = 1
    breakdowns: Annotated[int, about("Breakdowns toward the next point", 0, BREAKDOWNS_A_POINT - 1)] = 0
    rebuilds: Annotated[Tally, about("Times rebuilt")] = 0
    worn_out: bool = False


class WearCondition(Wearing, kw_only=True):
    by_component: Annotated[bool, about("Wear by component")] = False
    planned_hours: Annotated[
        float, about("Maintenance", 0, 1e9, "Hours a week, from the next week.", unit="h", short="Maint. h")
    ] = 0.0
    locked: Annotated[bool, about("Lock", hint="Suggest leaves these hours alone.")] = False
    keeper: Annotated[CrewId, about("Maintained by", blank="whole crew")] | None = None
    skill: Annotated[Skill, about("Skill for saves")] = Skill.MECHANIC
    harsh: Annotated[bool, about("Harsh conditions", hint="Holding the roll at 0 takes one more multiple.")] = False
    sudden: Annotated[bool, about("Its trouble comes without warning")] = False
    # This week
    multiple: Annotated[Tally, about("Multiples of maintenance done this week")] = 1
    kept_by: CrewId | None = None
    cascade: Annotated[bool, about("In a cascade")] = False
    pressing_on: bool = False
    use_until_save: Count | None = None  # Minutes, while reduced load puts a save off past the present period.
    period_ends: Time = 0  # Of a period that it was stopped at the start of. If it runs before then, it rolls.
    periods_unrolled: Count = 0
    # Starships
    fuel: Annotated[float, about("Fuel aboard", 0, 1e9, unit="tons")] = 0.0
    raw_fuel: Annotated[bool, about("Its fuel is unpurified")] = False
    overhaul_due: Annotated[Time, about("Overhaul due", unit="date")] = 0
    drives_checked: bool = False
    astray: str = ""  # Where a misjump is taking it. The referee's secret until it comes out.
    # Wrecks
    stripped: Annotated[bool, about("Stripped: nothing left to salvage")] = False


class System(Wearing, kw_only=True):
    """A system has a row once something has happened to it. What never changes is in its `Component`."""

    code: str
    majors: Annotated[Tally, about("Major results to repair")] = 0
    minors: Annotated[Tally, about("Minor results to repair")] = 0
    jury_rigs: Annotated[Tally, about("Jury-rigs")] = 0
    destroyed: bool = False
    substandard: Annotated[Tally, about("Substandard parts fitted")] = 0
    unreplaced: Annotated[Tally, about("Parts missing from its kit")] = 0
    short: Annotated[bool, about("Waits for a part")] = False
    taken: Annotated[Tally, about("Parts taken for other vehicles")] = 0
    work: Annotated[Tally, about("The repair takes", unit="person-minutes")] = 0
    parts: Annotated[Tally, about("Parts that the repair needs")] = 0
    # Only hits from battle can destroy it, and only breakdowns count toward wear.
    battle_majors: Count = 0
    battle_minors: Count = 0
    unmended_breakdowns: Count = 0

    @property
    def out(self) -> bool:
        return bool(outages([self]))


def outages(systems: Iterable[System]) -> list[System]:
    found = []
    for system in systems:
        if system.majors or system.minors or system.destroyed or system.taken or system.worn_out:
            found.append(system)
    return found


class Spare(Record, kw_only=True):
    """Parts in a group's stores, beyond the kits."""

    OWNER: ClassVar[str] = "group"

    group: GroupId
    design: DesignId
    code: str
    count: Tally = 0


class SalvageAttempt(Record, kw_only=True):
    """How many of the parts that a system now lacks have had their one try on this donor, and failed."""

    OWNER: ClassVar[str] = "vehicle"

    vehicle: VehicleId
    code: str
    donor: VehicleId
    failed: Count = 0
