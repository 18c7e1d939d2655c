"""The kinds of plant and drive, and how fast each earns its points."""

from fractions import Fraction
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from fleetdesk.rules.card import Card, Locomotion, Power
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
        return f"{number(float(ticks * self.per_point / POINT))} {self.unit}"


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
    """What a card states, and no more."""

    plants: tuple[Machine, ...]  # The first is the main one.
    drives: tuple[Machine, ...]
    by_key: dict[str, Machine]


def fittings_of(card: Card) -> Fittings:
    cell = MACHINES["cell"] if Power.CELL in card.power else SOLAR
    kinds = (*card.locomotion, *[Locomotion.JUMP] * card.jumps)
    listed = [cell if power in (Power.CELL, Power.SOLAR) else MACHINES[power] for power in card.power]
    by_key = {machine.key: machine for machine in (*listed, *(MACHINES[kind] for kind in kinds))}
    plants, drives = (tuple(each for each in by_key.values() if each.track is track) for track in (WEAR, TEAR))
    return Fittings(plants, drives, by_key)
