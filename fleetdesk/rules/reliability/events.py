"""What Reliability writes in the log. No event for the table depends on how a failure throw fell."""

from typing import ClassVar

from fleetdesk.rules.events import Event, Noted
from fleetdesk.rules.records import Milestone
from fleetdesk.rules.report import Tone
from fleetdesk.rules.words import count, duration, money


class PointsStand(Event, frozen=True):
    KIND: ClassVar[str] = "wear"
    TELLS_WEAR: ClassVar[bool] = True
    READING: ClassVar[str] = "reliability"
    reliability: int
    lifespan: int
    drivespan: int
    durability: int

    @property
    def points(self) -> str:
        return f"Lifespan {self.lifespan}, Drivespan {self.drivespan} and Durability {self.durability}"

    def text(self) -> str:
        return f"Stands at {self.points}."


class JoinedWithPoints(PointsStand, frozen=True):
    def text(self) -> str:
        return f"Joins the campaign with {self.points}."


class PointsRestored(PointsStand, frozen=True):
    KIND: ClassVar[str] = "overhaul"
    TONE: ClassVar[Tone] = Tone.GOOD
    MILESTONE: ClassVar[Milestone | None] = Milestone.REPAIR

    def text(self) -> str:
        return f"The overhaul is done: it has {self.points} again."


class PointLost(Event, frozen=True):
    KIND: ClassVar[str] = "wear"
    TELLS_WEAR: ClassVar[bool] = True
    READING: ClassVar[str] = "reliability"
    reliability: int
    what: str
    left: int

    def text(self) -> str:
        return f"{self.what.capitalize()} falls to {self.left}."


class SpanSpent(PointLost, frozen=True):
    TONE: ClassVar[Tone] = Tone.POOR

    def text(self) -> str:
        return f"Its {self.what.capitalize()} is used up. Until it is overhauled, it may malfunction."


class FailureThrown(Event, frozen=True):
    KIND: ClassVar[str] = "failure throw"
    SECRET: ClassVar[bool] = True
    pool: str
    delay: int = 0

    def text(self) -> str:
        if not self.delay:
            return f"It passes a failure throw for {self.pool.capitalize()}."
        return f"It fails a throw: a malfunction is {self.delay} {self.pool.capitalize()} Points away."


class MalfunctionDue(Noted, frozen=True):
    KIND: ClassVar[str] = "failure throw"
    SECRET: ClassVar[bool] = True


class Malfunctioned(Event, frozen=True):
    KIND: ClassVar[str] = "malfunction"
    TONE: ClassVar[Tone] = Tone.DOWN
    MILESTONE: ClassVar[Milestone | None] = Milestone.BREAKDOWN
    machine: str
    effect: str
    words: str

    def text(self) -> str:
        return f"{self.machine}: {self.words} ({self.effect})." if self.words else f"{self.machine}: {self.effect}."


class MalfunctionMended(Event, frozen=True):
    KIND: ClassVar[str] = "repair"
    TONE: ClassVar[Tone] = Tone.GOOD
    MILESTONE: ClassVar[Milestone | None] = Milestone.REPAIR
    machine: str
    effect: str
    who: str
    parts: int = 0

    def text(self) -> str:
        parts = f", with {money(self.parts)} of parts" if self.parts else ""
        return f"{self.who} repairs the {self.machine.lower()} ({self.effect}){parts}."


class MalfunctionStays(Event, frozen=True):
    KIND: ClassVar[str] = "repair"
    TONE: ClassVar[Tone] = Tone.FAIR
    machine: str
    who: str
    work: int

    def text(self) -> str:
        return f"{self.who} fails to repair the {self.machine.lower()}. Another try is {duration(self.work)} of work."


class TripMade(Noted, frozen=True):
    KIND: ClassVar[str] = "travel"


class CombatNoted(Noted, frozen=True):
    KIND: ClassVar[str] = "combat"


class MaterialsStowed(Noted, frozen=True):
    KIND: ClassVar[str] = "parts"


class PortRepairOrdered(Noted, frozen=True):
    KIND: ClassVar[str] = "yard"


class OverhaulNoted(Noted, frozen=True):
    """Its price and its hours follow from the points lost."""

    KIND: ClassVar[str] = "overhaul"
    TELLS_WEAR: ClassVar[bool] = True


class OverhaulWorked(Event, frozen=True):
    KIND: ClassVar[str] = "overhaul"
    TELLS_WEAR: ClassVar[bool] = True
    who: str
    hours: int
    left: int

    def text(self) -> str:
        done = f"does {count(self.hours, 'engineer-hour')} of" if self.hours else "gets nowhere with"
        return f"{self.who} {done} the overhaul" + (f"; {duration(self.left)} to go." if self.left else ".")
