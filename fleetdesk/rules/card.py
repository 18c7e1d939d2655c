"""A design card: what is known of a design, whichever rules it will run under."""

from enum import StrEnum
from typing import Annotated, Any

from msgspec import Meta, Struct

MAX_CREDITS = 10**15
MAX_TECH_LEVEL = 33

Name = Annotated[str, Meta(min_length=1, max_length=120, title="Name")]
TechLevel = Annotated[int, Meta(ge=0, le=MAX_TECH_LEVEL, title="Tech level")]
Capacity = Annotated[str, Meta(pattern=r"^[1-9][0-9]{0,6}[Hh]$")]


class Craft(StrEnum):
    STARSHIP = "starship"
    SPACECRAFT = "spacecraft"
    GROUND = "ground vehicle"
    GRAV = "grav vehicle"
    AIRCRAFT = "aircraft"
    BOAT = "boat"
    OCEAN_SHIP = "ocean ship"
    PLANT = "power plant"
    WEAPON = "large weapon"
    SENSOR = "sensor"
    MODULE = "module"
    POD = "pod"


class Power(StrEnum):
    HYDROCARBON = "hydrocarbon"
    NUCLEAR = "nuclear"
    FUSION = "fusion"
    CELL = "cell"
    SOLAR = "solar"


class Locomotion(StrEnum):
    CONTACT = "contact"
    THRUST = "thrust"
    MANEUVER = "maneuver"
    JUMP = "jump"


SPACEGOING = frozenset({Craft.STARSHIP, Craft.SPACECRAFT})
CARRIED = frozenset({Craft.MODULE, Craft.POD})
CONTINUOUS = SPACEGOING | CARRIED | {Craft.OCEAN_SHIP, Craft.PLANT}


class Card(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """None, or an empty collection, means that the card does not say."""

    name: Name
    rules: Annotated[str, Meta(description="The key of the rule system for the card's own game")] | None = None
    craft: Annotated[Craft, Meta(title="Kind")] | None = None
    tech_level: TechLevel | None = None
    tons: Annotated[float, Meta(ge=0, le=1e9, title="Displacement", extra={"unit": "tons"})] | None = None
    price: Annotated[int, Meta(ge=0, le=MAX_CREDITS, title="Price", extra={"unit": "Cr"})] | None = None
    maintenance_hours: Annotated[float, Meta(ge=0, le=1e7, title="Maintenance", extra={"unit": "h a week"})] | None = (
        None
    )
    power: Annotated[tuple[Power, ...], Meta(title="Power")] = ()
    locomotion: Annotated[tuple[Locomotion, ...], Meta(title="Locomotion")] = ()
    systems: Annotated[dict[Name, Capacity], Meta(title="Systems", max_length=200)] = {}
    jump: Annotated[int, Meta(ge=0, le=36, title="Jump rating")] | None = None
    fuel: Annotated[float, Meta(ge=0, le=1e9, title="Fuel tanks", extra={"unit": "tons"})] | None = None
    jump_fuel: Annotated[float, Meta(ge=0, le=1e9, title="Fuel for a full jump", extra={"unit": "tons"})] | None = None
    purifier: Annotated[bool, Meta(title="Fuel purifier")] = False
    crew: Annotated[int, Meta(ge=0, le=10**7, title="Crew")] | None = None
    engineers: Annotated[int, Meta(ge=0, le=10**7, title="Engineers")] | None = None
    # Figures that no rule uses but a sheet shows, such as {"G-rating": "4"}.
    figures: dict[str, str] = {}
    # What one rule system or extension alone understands, under its key.
    extras: dict[str, dict[str, Any]] = {}
    text: str = ""

    @property
    def continuous(self) -> bool:
        """Built to run day and night."""
        return self.craft in CONTINUOUS

    @property
    def jumps(self) -> bool:
        return bool(self.jump) or Locomotion.JUMP in self.locomotion or self.craft is Craft.STARSHIP

    @property
    def tanks(self) -> float | None:
        """House: a card that gives only its jump fuel has tanks for that much."""
        return self.jump_fuel if self.fuel is None else self.fuel
