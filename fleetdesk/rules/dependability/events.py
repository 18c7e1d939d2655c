"""What happens to vehicles under Dependability."""

from typing import ClassVar

from fleetdesk.rules.dependability.classes import signed
from fleetdesk.rules.events import Event, Noted
from fleetdesk.rules.records import Milestone
from fleetdesk.rules.report import Tone
from fleetdesk.rules.words import CREDITS, count, money

# Events hold a place in this list, so add only at the end. Four each for a cheap, a middling and a dear day:
# first for cycles and cars, then for ships.
NEEDS = (
    *("A top-up for the cells", "Grit brushed out of the intakes", "A loose panel taped down", "A wipe and a look"),
    *("Fresh coolant", "A new drive belt", "The steering trued", "A cracked lamp replaced"),
    *("A rewound motor", "New brake coils", "A dead cell swapped out", "A whole new wiring loom"),
    *("A charge for the fuel cells", "A rattle traced and taped", "The air scrubbers rinsed", "A sticky hatch oiled"),
    *("New astrogation fluid", "Fresh void energy filters", "A coolant line patched", "The gyros rebalanced"),
    *("Weak solar panels replaced", "A thruster relined", "A burnt power coupling changed", "New seals all round"),
)
NEEDS_A_BAND, BANDS = 4, 3


class Rated(Event, frozen=True):
    """Gives its dependability afterwards, without what is temporary."""

    TELLS_WEAR: ClassVar[bool] = True
    READING: ClassVar[str] = "dependability"
    dependability: int
    words: str

    def text(self) -> str:
        return f"{self.words} Dependability {signed(self.dependability)}."


class ArrearsPaid(Rated, frozen=True):
    KIND: ClassVar[str] = "upkeep"
    TONE: ClassVar[Tone] = Tone.GOOD


class Upgraded(Rated, frozen=True):
    KIND: ClassVar[str] = "upgrade"
    TONE: ClassVar[Tone] = Tone.GOOD


class UpkeepPaid(Event, frozen=True):
    KIND: ClassVar[str] = "upkeep"
    need: int
    cost: int
    currency: str = CREDITS
    doubled: bool = False
    short: bool = False  # It was to be doubled.

    def text(self) -> str:
        paid = money(self.cost * (1 + self.doubled), self.currency)
        more = ", paid double: +1 dependability for the day" * self.doubled
        return f"{NEEDS[self.need]}: {paid}{more}.{' The purse did not stretch to double.' * self.short}"


class UpkeepDue(Event, frozen=True):
    KIND: ClassVar[str] = "upkeep"
    need: int
    cost: int
    currency: str = CREDITS

    def text(self) -> str:
        return f"Today it needs: {NEEDS[self.need].lower()}, for {money(self.cost, self.currency)}."


class UpkeepSkipped(Event, frozen=True):
    KIND: ClassVar[str] = "upkeep"
    TONE: ClassVar[Tone] = Tone.FAIR
    TELLS_WEAR: ClassVar[bool] = True
    READING: ClassVar[str] = "dependability"
    need: int
    cost: int
    dependability: int
    currency: str = CREDITS
    penniless: bool = False

    def text(self) -> str:
        why = "Upkeep skipped, as the purse is empty" if self.penniless else "Upkeep skipped"
        need = f"{NEEDS[self.need].lower()}, {money(self.cost, self.currency)}"
        return f"{why} ({need}). Dependability falls to {signed(self.dependability)}."


class UpkeepDoubled(Noted, frozen=True):
    KIND: ClassVar[str] = "upkeep"


class HitPointsRepaired(Noted, frozen=True):
    KIND: ClassVar[str] = "repair"
    TONE: ClassVar[Tone] = Tone.GOOD


class InEncounter(Noted, frozen=True):
    KIND: ClassVar[str] = "encounter"


class WentWell(InEncounter, frozen=True):
    TONE: ClassVar[Tone] = Tone.GOOD


class Disabled(InEncounter, frozen=True):
    TONE: ClassVar[Tone] = Tone.DOWN


class RoundBegan(Event, frozen=True):
    KIND: ClassVar[str] = "encounter"
    round: int

    def text(self) -> str:
        return "An encounter begins." if self.round == 1 else f"Round {self.round:,}."


class CheckFailed(Noted, frozen=True):
    KIND: ClassVar[str] = "failure"
    TONE: ClassVar[Tone] = Tone.POOR
    MILESTONE: ClassVar[Milestone | None] = Milestone.BREAKDOWN


class Fumbled(CheckFailed, frozen=True):
    TONE: ClassVar[Tone] = Tone.DOWN


class ShotLanded(Event, frozen=True):
    KIND: ClassVar[str] = "encounter"
    TONE: ClassVar[Tone] = Tone.FAIR
    damage: int
    critical: bool
    zone: str
    shields: int
    hull: int
    hit_points: int  # Left afterwards.
    attacker: str = ""

    def text(self) -> str:
        through = self.damage - self.shields - self.hull
        parts = [
            f"shields soak {self.shields}" * bool(self.shields),
            f"hull soaks {self.hull}" * bool(self.hull),
            f"{through:,} through, leaving {count(self.hit_points, 'hit point')}" * bool(through),
        ]
        what = " ".join(filter(None, ("Critical hit" if self.critical else "Hit", self.zone)))
        by = f" from {self.attacker}" * bool(self.attacker)
        return f"{what}{by} for {self.damage:,}: {'; '.join(filter(None, parts)) or 'no harm'}."
