"""The systems that a design has, what kind each is, and what each is worth."""

import re
from collections import Counter
from enum import Enum, auto
from math import ceil

from msgspec import Struct

from fleetdesk.rules.card import CARRIED, SPACEGOING, Card, Craft, Locomotion
from fleetdesk.rules.records import ToolKind
from fleetdesk.rules.skills import Skill, Skills

TONS_A_HIT = 500
MINORS_A_MAJOR = 4


class Nature(Enum):
    PLANT = auto()
    DRIVE = auto()
    SUSPENSION = auto()
    HULL = auto()
    MACHINERY = auto()
    GRAVITIC = auto()
    ELECTRONIC = auto()
    MECHANISM = auto()


MOVERS = (Nature.PLANT, Nature.DRIVE, Nature.SUSPENSION)
HEAVY_WORK = (Skill.MECHANIC, Skill.ENGINEERING)
SKILLS = {
    Nature.ELECTRONIC: (Skill.ELECTRONICS,),
    Nature.MECHANISM: (Skill.MACHINIST,),
    Nature.GRAVITIC: (*HEAVY_WORK, Skill.GRAVITICS),
}
TOOLS = {Nature.ELECTRONIC: ToolKind.ELECTRONIC, Nature.SUSPENSION: ToolKind.HEAVY, Nature.HULL: ToolKind.WELDING}

KNOWN = {
    "PP": ("Power plant", Nature.PLANT),
    "MD": ("Maneuver drive", Nature.DRIVE),
    "JD": ("Jump drive", Nature.DRIVE),
    "PROP": ("Propulsion", Nature.DRIVE),
    "SUSP": ("Suspension", Nature.SUSPENSION),
    "HULL": ("Hull", Nature.HULL),
    "FRAME": ("Internal structure", Nature.HULL),
    "FIT": ("Fittings", Nature.MACHINERY),
    "LS": ("Life support", Nature.MACHINERY),
    "ELS": ("Emergency life support", Nature.MACHINERY),
    "AG": ("Artificial gravity", Nature.GRAVITIC),
    "CG": ("Contra-grav", Nature.GRAVITIC),
    "FPP": ("Fuel purifier", Nature.MACHINERY),
    "SSR": ("Small staterooms", Nature.MACHINERY),
    "LSR": ("Large staterooms", Nature.MACHINERY),
    "SB": ("Sick bay", Nature.MACHINERY),
    "MT": ("Missile turret", Nature.MACHINERY),
    "SAND": ("Sandcaster", Nature.MACHINERY),
    "PLUMB": ("Plumbing", Nature.MACHINERY),
    "WORKS": ("Mechanism", Nature.MACHINERY),
    "MFD": ("Master fire director", Nature.ELECTRONIC),
    "LT": ("Laser turret", Nature.ELECTRONIC),
    "LB": ("Laser barbette", Nature.ELECTRONIC),
    "AEMS": ("Active sensors", Nature.ELECTRONIC),
    "PEMS": ("Passive sensors", Nature.ELECTRONIC),
    "EMM": ("EM masking", Nature.ELECTRONIC),
    "EMMR": ("EM masking radiator", Nature.ELECTRONIC),
    "COMP": ("Computer", Nature.ELECTRONIC),
    "COMM": ("Communicator", Nature.ELECTRONIC),
    "SENS": ("Sensors", Nature.ELECTRONIC),
    "CTRL": ("Controls", Nature.ELECTRONIC),
}
ELECTRONIC_WORDS = re.compile(
    r"(?<!syst)ems|emm|mfd|ecm|\bant|jam|sens|radar|ladar|radio|[lm]aser|(?<!ac)comm|comp(?!art)|avion|control|elec"
    r"|screen|damper|meson|paw|plasma|fusion gun|densit|neutrino|\b(?:l[lb]|aml|nd|nas)\b",
    re.IGNORECASE,
)
# House: what a surface hit on a ship can strike.
OUTSIDE_WORDS = re.compile(
    r"hull|(?<!syst)ems|\bemmr|\bant|sens|radar|ladar|(?<!ac)comm|radio|[lm]aser|turret|barbette|sand|grapple|hatch",
    re.IGNORECASE,
)
MECHANISM_WORDS = re.compile(r"machine ?gun|small arm|rifle|\b[hlm]?mg\b", re.IGNORECASE)


class Component(Struct, frozen=True, gc=False):
    code: str
    name: str
    nature: Nature
    capacity: int
    in_majors: bool  # Rated in major hits, not minor.
    house: bool  # The card did not rate it.
    vital: bool  # The vehicle needs it to move.
    mover: bool  # The plant, a drive or the suspension.
    electronic: bool
    skills: Skills
    tools: ToolKind

    @property
    def rating(self) -> str:
        return f"{self.capacity}{'H' if self.in_majors else 'h'}"

    @property
    def outside(self) -> bool:
        return bool(OUTSIDE_WORDS.search(f"{self.code} {self.name}"))

    @property
    def capacity_in_minors(self) -> int:
        return self.capacity * (MINORS_A_MAJOR if self.in_majors else 1)


Layout = dict[str, Component]


def _unlisted(card: Card) -> list[str]:
    """The systems that a vehicle of its kind has, whether or not its card rates them."""
    if card.craft in SPACEGOING:
        drives = ["MD"] * (Locomotion.MANEUVER in card.locomotion or not card.locomotion) + ["JD"] * card.jumps
        listed = " ".join(card.systems).upper()
        others = [code for code, sign in (("COMP", "COMP"), ("COMM", "COMM"), ("SENS", "EMS")) if sign not in listed]
        return ["PP", *drives, "HULL", "LS", *["FPP"] * card.purifier, *others, "PLUMB"]
    if card.craft in CARRIED:
        return [*["PP"] * bool(card.power), "FIT", "HULL" if card.craft is Craft.MODULE else "FRAME"]
    special = {Craft.PLANT: ["PP", "CTRL"], Craft.WEAPON: ["WORKS", "CTRL"], Craft.SENSOR: ["SENS"]}
    if card.craft in special:
        return [*special[card.craft], "HULL"]
    drive = "PROP" if card.craft in (Craft.AIRCRAFT, Craft.BOAT, Craft.OCEAN_SHIP) else "SUSP"
    return ["PP", drive, "HULL", "CTRL", "COMM"]


def _identify(code: str) -> tuple[str, Nature]:
    if code in KNOWN:
        return KNOWN[code]
    if MECHANISM_WORDS.search(code):
        return code, Nature.MECHANISM
    return code, Nature.ELECTRONIC if ELECTRONIC_WORDS.search(code) else Nature.MACHINERY


CODES = {word.casefold(): code for code, (name, _) in KNOWN.items() for word in (code, name)}
CODES |= {"drive": "MD", "heplar": "MD", "thrusters": "MD", "fp": "FPP", "sickbay": "SB", "comms": "COMM"}


def layout(card: Card) -> Layout:
    rated = {CODES.get(code.casefold(), code): rating for code, rating in card.systems.items()}
    codes = list(dict.fromkeys([*_unlisted(card), *rated]))
    found = []
    for code in codes:
        name, nature = _identify(code)
        mover = nature in MOVERS
        rating = rated.get(code) or (f"{max(1, ceil((card.tons or 0) / TONS_A_HIT))}H" if mover else "1h")
        vital = (mover and (code != "JD" or "MD" not in codes)) or (code == codes[0])
        lifts = nature is Nature.SUSPENSION and card.craft is Craft.GRAV
        skills = SKILLS.get(Nature.GRAVITIC if lifts else nature, HEAVY_WORK)
        tools = TOOLS.get(nature, ToolKind.MECHANICAL)
        capacity, house, electronic = int(rating[:-1]), mover and code not in rated, nature is Nature.ELECTRONIC
        found.append(
            Component(code, name, nature, capacity, rating[-1] == "H", house, vital, mover, electronic, skills, tools)
        )
    return {component.code: component for component in sorted(found, key=lambda component: not component.mover)}


def prices(card: Card, plant: int, drives: int, hull: int, others: int) -> dict[str, int]:
    """Cards give no component prices, so the vehicle's is shared out."""
    kinds = {Nature.PLANT: 0, Nature.DRIVE: 1, Nature.SUSPENSION: 1, Nature.HULL: 2}
    classes = {code: kinds.get(component.nature, 3) for code, component in layout(card).items()}
    members, shares = Counter(classes.values()), (plant, drives, hull, others)
    whole = sum(shares[kind] for kind in members)
    return {code: (card.price or 0) * shares[kind] // (whole * members[kind]) for code, kind in classes.items()}


def breakable(card: Card) -> tuple[list[Component], list[Component]]:
    """The plant and drives, and the other systems. A hull does not break down."""
    parts = [part for part in layout(card).values() if part.nature is not Nature.HULL]
    return [part for part in parts if part.mover], [part for part in parts if not part.mover]
