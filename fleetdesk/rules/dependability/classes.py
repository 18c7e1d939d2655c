"""The six classes of vehicle, and the dice that make and run each."""

from enum import StrEnum
from typing import NamedTuple

from fleetdesk.rules.card import Craft
from fleetdesk.rules.dice import dice_words

KEY = "dependability"
STARTING_DEPENDABILITY = 10


def signed(value: int) -> str:
    return f"{value:+,}".replace("-", "−")


class Formula(NamedTuple):
    dice: int
    sides: int
    plus: int = 0

    @property
    def low(self) -> int:
        return self.dice + self.plus

    @property
    def high(self) -> int:
        return self.dice * self.sides + self.plus

    @property
    def fixed_faces(self) -> tuple[int, ...]:
        """Each fixed value in the rules is its dice at half their sides."""
        return (self.sides // 2,) * self.dice

    def __str__(self) -> str:
        return dice_words(self.dice, self.sides) + signed(self.plus) * bool(self.plus) if self.dice else "none"


NONE = Formula(0, 0)


class VehicleClass(StrEnum):
    CYCLE = "cycle"
    CAR = "car"
    INTERCEPTOR = "interceptor"
    TRANSPORT = "transport"
    CRUISER = "cruiser"
    CARRIER = "carrier"


class Origin(StrEnum):
    """In the order of the d6."""

    GIFT = "a gift"
    WON = "won"
    STOLEN = "stolen"
    SALVAGED = "salvaged"
    EARNED = "earned"
    BOUGHT = "bought"


class Stat(StrEnum):
    """What dependability can be traded for. Each value is a field of a Build."""

    ARMOR_CLASS = "armor_class"
    HULL = "hull"
    HIT_DICE = "hit_dice"
    SHIELDS = "shields"
    CONTROL = "control"
    SPEED = "speed"

    @property
    def words(self) -> str:
        return self.replace("_", " ")


class Zone(StrEnum):
    FORE = "fore"
    PORT = "port"
    STARBOARD = "starboard"
    AFT = "aft"
    DORSAL = "dorsal"
    VENTRAL = "ventral"


ZONES = {0: (), 2: (Zone.FORE, Zone.AFT), 4: tuple(Zone)[:4], 6: tuple(Zone)}
ARCHETYPES = {"Terran Smuggler": VehicleClass.TRANSPORT}


class Pattern(NamedTuple):
    """A class's column of the table."""

    craft: Craft
    dice: dict[Stat, Formula]
    most_hit_dice: int
    zones: tuple[Zone, ...]
    upkeep: Formula
    cannon: Formula
    cannons: int
    upgrade: int  # The price of a point of dependability.


def _pattern(place: int, craft: Craft) -> Pattern:
    d = Formula
    rows = {
        Stat.ARMOR_CLASS: (d(1, 4, 10), d(1, 4, 11), d(1, 4, 12), d(1, 4, 14), d(1, 6, 16), d(1, 6, 18)),
        Stat.HULL: (NONE, d(1, 4), d(1, 4), d(1, 6), d(1, 6, 2), d(1, 6, 4)),
        Stat.HIT_DICE: (d(1, 4), d(2, 6), d(3, 8), d(4, 10), d(5, 12), d(6, 20)),
        Stat.SHIELDS: (NONE, NONE, d(1, 10), d(2, 10), d(3, 10), d(4, 10)),
        Stat.CONTROL: (d(1, 4), d(1, 6, -2), d(1, 6, -2), d(2, 4, -4), d(2, 4, -6), d(2, 4, -8)),
        Stat.SPEED: (d(1, 4, 1), d(1, 4, 2), d(1, 4, 4), d(1, 4, 6), d(1, 4, 6), d(1, 4, 6)),
    }
    return Pattern(
        craft,
        {stat: row[place] for stat, row in rows.items()},
        most_hit_dice=(2, 4, 6, 8, 10, 12)[place],
        zones=ZONES[(0, 0, 2, 4, 4, 6)[place]],
        upkeep=(d(1, 4), d(1, 6), d(1, 8), d(2, 6), d(2, 10), d(2, 20))[place],
        cannon=(NONE, NONE, d(1, 6), d(2, 6), d(3, 6), d(4, 6))[place],
        cannons=(0, 0, 1, 2, 4, 10)[place],
        upgrade=(25, 50, 100, 250, 500, 1000)[place],
    )


_CRAFT = (Craft.GRAV, Craft.GROUND, Craft.SPACECRAFT, Craft.STARSHIP, Craft.STARSHIP, Craft.STARSHIP)
PATTERNS = {kind: _pattern(place, _CRAFT[place]) for place, kind in enumerate(VehicleClass)}


def a_class(kind: VehicleClass) -> str:
    return f"{'an' if kind is VehicleClass.INTERCEPTOR else 'a'} {kind}"
