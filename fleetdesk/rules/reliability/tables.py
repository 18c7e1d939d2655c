"""Malfunctions and their tables. The source gives the hydrocarbon engine's; the rest are house tables of its shape."""

from enum import StrEnum
from typing import NamedTuple

from fleetdesk.rules.house import Row, TableSpec


class Effect(StrEnum):
    TOTAL = "total failure"
    SEVERE = "severe damage"
    MODERATE = "moderate damage"
    MINOR = "minor damage"
    SHUTDOWN = "shutdown"
    WASTE = "fuel +100%"
    MORE_WASTE = "fuel +200%"
    WEAK = "output −25%"
    WEAKER = "output −50%"


class Harm(NamedTuple):
    """What an effect does until it is repaired."""

    repair: str  # Its line in the house table of repairs.
    output: float = 1  # In quarters, which floats hold exactly.
    waste: int = 0  # Percent more fuel.
    damage: int = 0  # Out of MOST_DAMAGE.

    @property
    def words(self) -> str:
        if self.waste:
            return f"fuel +{self.waste}%"
        return f"output −{1 - self.output:.0%}" if self.output else "stopped"


MOST_DAMAGE = 4
HARM = {
    Effect.TOTAL: Harm("total", 0, damage=4),
    Effect.SEVERE: Harm("severe", 0, damage=3),
    Effect.MODERATE: Harm("moderate", 0.5, damage=2),
    Effect.MINOR: Harm("minor", 0.75, damage=1),
    Effect.SHUTDOWN: Harm("shutdown", 0),
    Effect.WASTE: Harm("tuning", waste=100),
    Effect.MORE_WASTE: Harm("tuning", waste=200),
    Effect.WEAK: Harm("tuning", 0.75),
    Effect.WEAKER: Harm("tuning", 0.5),
}
ROLLS = ((2, 2), (3, 3), (4, 5), (6, 7), (8, 8), (9, 9), (10, 10), (11, 11), (12, 12))


def _table(key: str, title: str, words: str, *, house: bool = True) -> TableSpec:
    results = zip(ROLLS, Effect, words.split("; "), strict=True)
    rows = tuple(Row(*rolls, effect.value, said) for rolls, effect, said in results)
    return TableSpec(f"{key} malfunction", f"{title} malfunctions", "2d6", tuple(map(str, Effect)), rows, house)


HYDROCARBON = _table(
    "hydrocarbon",
    "Hydrocarbon",
    "it seizes solid; a rod goes through the casing; a gasket blows; a valve burns; it coughs and dies; "
    "it runs rich; a fuel line leaks; it misfires; it loses compression",
    house=False,
)
NUCLEAR = _table(
    "nuclear",
    "Nuclear",
    "the core slumps; the primary loop bursts; a heat exchanger cracks; a coolant pump fails; it scrams; "
    "the fuel burns unevenly; the core is poisoned; a control rod sticks; a turbine trips",
)
FUSION = _table(
    "fusion",
    "Fusion",
    "the chamber wall burns through; a field coil quenches; an injector melts; a coolant line splits; "
    "the plasma goes out; the injectors drift; the bottle leaks plasma; the field wavers; a converter drops out",
)
CELL = _table(
    "cell",
    "Cell and battery",
    "the whole bank burns out; a stack ruptures; a bus bar melts; a cell shorts; the main breaker trips; "
    "charge leaks away; a short drains the bank; the terminals corrode; half the bank drops out",
)
CONTACT = _table(
    "contact",
    "Contact suspension",
    "the running gear collapses; the transmission shatters; an axle bends; a spring snaps; the drive train jams; "
    "a brake drags; a bearing binds; the clutch slips; the top gears are lost",
)
THRUST = _table(
    "thrust",
    "Thrust suspension",
    "the thrusters burn out; a thruster tears from its mount; a thruster cracks; a steering vane buckles; "
    "the cut-outs set it down; the thrusters fight each other; a duct splits; the trim wanders; a bank cuts out",
)
MANEUVER = _table(
    "maneuver",
    "Maneuver drive",
    "the plates shatter; a thrust frame gives way; a plate cracks; a power feed arcs; the interlocks trip; "
    "the plates fall out of phase; a feed bleeds power; the thrust flutters; half the plates go cold",
)
JUMP = _table(
    "jump",
    "Jump drive",
    "the coils fuse; the capacitors burst; a length of the hull grid burns; a governor fails; it will not charge; "
    "the coils run hot; the charge bleeds off; the field forms slowly; the field is ragged",
)
