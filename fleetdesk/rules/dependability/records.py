"""What a campaign stores for Dependability, and its house rules."""

from enum import StrEnum
from typing import Annotated, ClassVar

from fleetdesk.rules.dependability.classes import Zone
from fleetdesk.rules.fields import about
from fleetdesk.rules.house import Row, TableSpec
from fleetdesk.rules.records import Count, GroupId, Time, VehicleId
from fleetdesk.rules.table import Record, Settings
from fleetdesk.rules.words import CREDITS

CHIPS = "chips"
Bonus = Annotated[int, about("Bonus", -99, 99)]


class Upkeep(StrEnum):
    PAY = "pay"
    DOUBLE = "pay double"
    SKIP = "skip"
    ASK = "ask each day"


class Purse(StrEnum):
    CREDITS = "credits"
    CHIPS = "chips"


CURRENCY = {Purse.CREDITS: CREDITS, Purse.CHIPS: CHIPS}


class Mishap(StrEnum):
    """The effects that the failure table can have."""

    SPEED = "speed halved"
    CONTROL = "control falls"
    SHIELDS = "shields drop"
    CANNON = "a cannon jams"
    ATTACKS = "attacks suffer"
    DAMAGE = "a hit die of damage"
    STORY = "words only"


FAILURES = TableSpec(
    "dependability failures",
    "Dependability failures",
    "d6",
    tuple(mishap.value for mishap in Mishap),
    (
        Row(1, 1, Mishap.SPEED.value, "The engines choke"),
        Row(2, 2, Mishap.CONTROL.value, "The controls go slack"),
        Row(3, 3, Mishap.SHIELDS.value, "The shield generator trips"),
        Row(4, 4, Mishap.CANNON.value, "A power feed seizes"),
        Row(5, 5, Mishap.ATTACKS.value, "The targeting display drifts"),
        Row(6, 6, Mishap.DAMAGE.value, "Something tears loose inside"),
    ),
)


class DependabilityRules(Settings, kw_only=True):
    TITLE: ClassVar[str] = "Dependability"

    repair_price: Annotated[int, about("Price of a hit point", 0, 10**6, "As written, 25.", unit="Cr")] = 25
    speed_rate: Annotated[int, about("Speed for a point of dependability", 1, 10, "A house figure.")] = 1
    control_loss: Annotated[int, about("Control lost to a failure", 0, 20, "A house figure.")] = 2
    attack_loss: Annotated[int, about("Attack bonus lost to a failure", 0, 20, "A house figure.")] = 2
    mend_target: Annotated[int, about("Engineering check to mend a failure", 1, 99, "A house figure.")] = 15
    bank_rate: Annotated[int, about("A bank gives, for 100 chips", 1, 1000, "A house figure.", unit="Cr")] = 100


class DependabilityCondition(Record, kw_only=True):
    OWNER: ClassVar[str] = "vehicle"

    vehicle: VehicleId
    damage: Annotated[int, about("Damage", 0, 240, "Hit points lost. Setting it calls for no check.")] = 0
    upkeep: Annotated[
        Upkeep, about("Daily upkeep", hint="Double gives +1 for the day. Each skipped day is −1 until it is paid.")
    ] = Upkeep.PAY
    purse: Annotated[Purse, about("Paid in", hint="Chips buy upkeep on the black market.")] = Purse.CREDITS
    paid_today: Count = 0  # The latest day's cost, if it was paid.
    doubled: Annotated[bool, about("Today's upkeep was doubled")] = False
    dexterity: Annotated[
        Bonus, about("Pilot's DEX modifier", hint="Defence adds the lower of this and control.", short="Pilot's DEX")
    ] = 0
    gunner: Annotated[Bonus, about("Gunners' attack bonus", short="Gunners")] = 0
    targeting: Annotated[Bonus, about("Cannons' targeting bonus", short="Targeting")] = 0
    engineering: Annotated[
        Bonus, about("Engineering bonus", hint="INT and skill, to jury-rig and to mend.", short="Engineering")
    ] = 0
    charisma: Annotated[Bonus, about("CHA bonus", hint="To talk for time.", short="CHA")] = 0


CREW_FIELDS = ("dexterity", "gunner", "targeting", "engineering", "charisma")


class Arrears(Record, kw_only=True):
    """Skipped days of one cost. Years of neglect are thus a few rows."""

    OWNER: ClassVar[str] = "vehicle"

    vehicle: VehicleId
    cost: Count
    days: Count


class Encounter(Record, kw_only=True):
    """There is at most one."""

    began: Time
    round: Count = 1
    foes: GroupId | None = None  # The group of those made for this scene alone.


class Combatant(Record, kw_only=True):
    """All that is temporary about a vehicle in the encounter."""

    OWNER: ClassVar[str] = "vehicle"

    vehicle: VehicleId
    initiative: Annotated[int, about("Initiative", -999, 999, blank="not rolled")] | None = None
    shut_down: Annotated[int, about("Shut down for", 0, 99, unit="rounds")] = 0
    escape: Annotated[int, about("Gets away in", 0, 99, "0 if it is not running for it.", unit="rounds")] = 0
    away: Annotated[bool, about("Has got away")] = False
    acted: bool = False  # Its turn in this round is over.
    passed: bool = False
    boons: Count = 0  # Points from natural 20s, not yet placed.
    waived: Annotated[int, about("Checks waived", 0, 99, "So many of its next checks need no roll.")] = 0
    guns_offline: Annotated[bool, about("Guns offline")] = False
    on_initiative: Annotated[Bonus, about("To initiative")] = 0
    on_checks: Annotated[Bonus, about("To dependability")] = 0
    on_attacks: Annotated[Bonus, about("To attacks")] = 0
    armor_class: Annotated[Bonus, about("To armor class")] = 0
    hull: Annotated[Bonus, about("To hull")] = 0
    control: Annotated[Bonus, about("To control")] = 0
    speed: Annotated[Bonus, about("To speed")] = 0
    extra_dice: Count = 0
    extra_hit_points: Annotated[int, about("Extra hit points", 0, 999, "Lost first, and never repaired.")] = 0
    struck: Zone = Zone.FORE  # Where the next shot lands, unless it says otherwise.
    fore: Count = 0
    port: Count = 0
    starboard: Count = 0
    aft: Count = 0
    dorsal: Count = 0
    ventral: Count = 0


MODIFIERS = ("on_initiative", "on_checks", "on_attacks", "armor_class", "hull", "control", "speed")


class SystemFailure(Record, kw_only=True):
    """It lasts until it is mended, or the encounter ends."""

    OWNER: ClassVar[str] = "vehicle"

    vehicle: VehicleId
    mishap: Mishap
