"""The kinds of plant and drive, and how fast each earns its points."""

from fractions import Fraction
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from fleetdesk.rules.card import CARRIED, SPACEGOING, Card, Craft, Locomotion, Power
from fleetdesk.rules.house import TableSpec
from fleetdesk.rules.reliability import tables
from fleetdesk.rules.skills import Skill, Skills
from fleetdesk.rules.words import number

# Use is counted in ticks. This many to a point makes whole numbers of a metre, and of a minute at 1% load.
POINT = 45_000_000


class Track(NamedTuple):
    """Wear or Tear. Its words are also fields of a craft's condition."""

    pool: str
    span: str
    points: int  # In each point of its span.
    kinds: tuple[str, ...]


WEAR = Track("wear", "lifespan", 120, ("hydrocarbon", "nuclear", "fusion", "cell"))
TEAR = Track("tear", "drivespan", 100, ("contact", "thrust", "maneuver", "jump"))


class Machine(Struct, frozen=True):
    key: str  # Also the field that holds its remainder.
    name: str
    track: Track
    per_point: Fraction
    unit: str
    skills: Skills
    table: TableSpec
    planned: str = ""  # For a drive: the field that holds its distance a week.
    usual: float = 0  # And that distance in a new plan.

    def ticks(self, amount: float) -> int:
        return round(amount * (POINT * self.per_point.denominator // self.per_point.numerator))

    def amount(self, ticks: int) -> str:
        exact = ticks * self.per_point / POINT
        return f"{number(round(exact) if exact > 1000 else float(exact))} {self.unit}"


_MECHANIC, _ENGINEER = (Skill.MECHANIC,), (Skill.ENGINEERING,)
_ELECTRICIAN, _FLIER = (Skill.ELECTRONICS, Skill.ENGINEERING), (Skill.GRAVITICS, Skill.MECHANIC)
MACHINES = {
    machine.key: machine
    for machine in (
        Machine("hydrocarbon", "Hydrocarbon engine", WEAR, Fraction(1), "h", _MECHANIC, tables.HYDROCARBON),
        Machine("nuclear", "Nuclear plant", WEAR, Fraction(2), "h", _ENGINEER, tables.NUCLEAR),
        Machine("fusion", "Fusion plant", WEAR, Fraction(5, 2), "h", _ENGINEER, tables.FUSION),
        Machine("cell", "Cells or batteries", WEAR, Fraction(3), "h", _ELECTRICIAN, tables.CELL),
        Machine(
            "contact", "Contact suspension", TEAR, Fraction(1000), "km", _MECHANIC, tables.CONTACT, "contact_km", 2000
        ),
        Machine("thrust", "Thrust suspension", TEAR, Fraction(5000), "km", _FLIER, tables.THRUST, "thrust_km", 10_000),
        Machine("maneuver", "Maneuver drive", TEAR, Fraction(1), "AU", _ENGINEER, tables.MANEUVER, "au", 2),
        Machine("jump", "Jump drive", TEAR, Fraction(1), "pc", _ENGINEER, tables.JUMP, "parsecs", 1),
    )
}
JUMP, ROAD = MACHINES["jump"], MACHINES["contact"]
SOLAR = replace(MACHINES["cell"], name="Solar cells")


class Fittings(NamedTuple):
    plants: tuple[Machine, ...]  # The first is the main one.
    drives: tuple[Machine, ...]
    by_key: dict[str, Machine]


def fittings_of(card: Card) -> Fittings:
    cell = MACHINES["cell"] if Power.CELL in card.power else SOLAR
    kinds = (*card.locomotion, *[Locomotion.JUMP] * card.jumps)
    # House: many games' ships have no other kind of plant, and so their cards do not name it.
    powers = card.power or [Power.FUSION] * (card.craft in SPACEGOING)
    listed = [cell if power in (Power.CELL, Power.SOLAR) else MACHINES[power] for power in powers]
    by_key = {machine.key: machine for machine in (*listed, *(MACHINES[kind] for kind in kinds))}
    plants, drives = (tuple(each for each in by_key.values() if each.track is track) for track in (WEAR, TEAR))
    return Fittings(plants, drives, by_key)


UNPOWERED = CARRIED | {Craft.WEAPON, Craft.SENSOR}
UNDRIVEN = UNPOWERED | {Craft.PLANT, Craft.BOAT, Craft.OCEAN_SHIP}  # The rules give no Tear for travel by water.


def unstated(card: Card) -> dict[str, str]:
    """By the card's key: what such a craft ought to have, and the result of its leaving that out."""
    fitted, found = fittings_of(card), {}
    if not fitted.plants and card.craft not in UNPOWERED:
        found["power"] = "The card names no power plant. Until it does, no Wear Points count."
    if not fitted.drives and card.craft not in UNDRIVEN:
        found["locomotion"] = "The card names no drive. Until it does, no Tear Points count."
    return found
