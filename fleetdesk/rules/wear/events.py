"""What Wear Value writes in the log."""

from typing import ClassVar

from fleetdesk.rules.events import Event, Noted
from fleetdesk.rules.records import Milestone
from fleetdesk.rules.report import Tone
from fleetdesk.rules.words import count, duration, listed, number

SYMPTOMS = (
    "Something grinds deep in the machinery",
    "There is a smell of hot insulation",
    "The power readouts spike",
    "Smoke curls from a vent",
    "A new rattle sets in",
    "A pressure gauge begins to wander",
    "Coolant weeps from a joint",
    "The frame starts to hum",
    "A warning lamp flickers",
    "A bearing runs hot",
    "The lights dip, and recover",
)


def _outcome(who: str, held: bool) -> str:
    if not who:
        return "Nobody is there to hold it."
    return f"{who} keeps it running." if held else f"{who} cannot hold it."


class WearSet(Event, frozen=True):
    KIND: ClassVar[str] = "wear"
    TELLS_WEAR: ClassVar[bool] = True
    READING: ClassVar[str] = "wear"
    wear: int

    def text(self) -> str:
        return f"Stands at wear {self.wear}."


class Acquired(WearSet, frozen=True):
    def text(self) -> str:
        return f"Joins the campaign at wear {self.wear}."


class WearGrew(WearSet, frozen=True):
    TONE: ClassVar[Tone] = Tone.POOR
    system: str = ""

    def text(self) -> str:
        return f"{self.system + ': t' if self.system else 'T'}he tenth breakdown brings wear to {self.wear}."


class Rebuilt(WearSet, frozen=True):
    TONE: ClassVar[Tone] = Tone.GOOD
    system: str = ""

    def text(self) -> str:
        return f"{self.system + ' r' if self.system else 'R'}ebuilt to wear {self.wear}."


class WornOut(Event, frozen=True):
    KIND: ClassVar[str] = "wear"
    TONE: ClassVar[Tone] = Tone.DOWN
    TELLS_WEAR: ClassVar[bool] = True
    system: str = ""

    def text(self) -> str:
        return f"{self.system + ' w' if self.system else 'W'}orn out: beyond repair, and fit only to rebuild or strip."


class Maintained(Event, frozen=True):
    KIND: ClassVar[str] = "maintenance"
    SECRET: ClassVar[bool] = True  # The total counts hidden vehicles.
    hours: float

    def text(self) -> str:
        return f"The crew put {count(self.hours, 'hour')} into maintenance."


class Neglected(Event, frozen=True):
    KIND: ClassVar[str] = "maintenance"
    TONE: ClassVar[Tone] = Tone.FAIR
    planned: float
    given: float
    multiple: int

    def text(self) -> str:
        short = f"The crew had {number(self.given)} of the {number(self.planned)} hours planned. "
        state = f"Maintained ×{self.multiple}." if self.multiple else "Unmaintained: any trouble will be a breakdown."
        return (short if self.given < self.planned else "") + state


class RanWell(Event, frozen=True):
    KIND: ClassVar[str] = "quiet"
    TONE: ClassVar[Tone] = Tone.IDLE

    def text(self) -> str:
        return "Runs without trouble."


class DrivesHeld(RanWell, frozen=True):
    def text(self) -> str:
        return "The drives hold for another week."


class Warned(Event, frozen=True):
    KIND: ClassVar[str] = "warning"
    TONE: ClassVar[Tone] = Tone.FAIR
    symptom: int
    cascade: bool
    held: bool | None = None  # None: no save has been rolled yet.
    who: str = ""

    def text(self) -> str:
        sign = SYMPTOMS[self.symptom % len(SYMPTOMS)] + (", as the cascade goes on." if self.cascade else ".")
        return sign if self.held is None else f"{sign} {_outcome(self.who, self.held)}"


class Saved(Event, frozen=True):
    KIND: ClassVar[str] = "save"
    TONE: ClassVar[Tone] = Tone.FAIR
    held: bool
    who: str

    def text(self) -> str:
        return f"They press on. {_outcome(self.who, self.held)}"


class SavedLate(Saved, frozen=True):
    def text(self) -> str:
        return f"Reduced load can put it off no longer. {_outcome(self.who, self.held)}"


class SavedUnawares(Saved, frozen=True):
    SECRET: ClassVar[bool] = True

    def text(self) -> str:
        return f"Trouble comes without warning. {_outcome(self.who, self.held)}"


class Tended(Noted, frozen=True):
    KIND: ClassVar[str] = "maintenance"


class Damaged(Event, frozen=True):
    KIND: ClassVar[str] = "breakdown"
    MILESTONE: ClassVar[Milestone | None] = Milestone.BREAKDOWN
    TONE: ClassVar[Tone] = Tone.POOR
    system: str
    severity: str
    work: int
    parts: int
    short: bool
    stops: bool

    def aftermath(self) -> str:
        parts = f" and {count(self.parts, 'part')}" if self.parts else ""
        lack = ", and the kit lacks one" if self.short else ""
        return f"{'It stops. ' * self.stops}The repair needs {duration(self.work)}{parts}{lack}."

    def text(self) -> str:
        return f"{self.system}: {self.severity} breakdown. {self.aftermath()}"


class DriveFailed(Damaged, frozen=True):
    def text(self) -> str:
        return f"Drive failure. {super().text()}"


class Hit(Damaged, frozen=True):
    KIND: ClassVar[str] = "damage"
    MILESTONE: ClassVar[Milestone | None] = None
    destroyed: bool = False

    def text(self) -> str:
        after = "It is destroyed." if self.destroyed else self.aftermath()
        return f"{self.system} takes {self.severity}. {after}"


def hits_words(majors: int, minors: int) -> str:
    return listed(count(hits, f"{kind} hit") for hits, kind in ((majors, "major"), (minors, "minor")) if hits)


class Repaired(Event, frozen=True):
    KIND: ClassVar[str] = "repair"
    TONE: ClassVar[Tone] = Tone.GOOD
    MILESTONE: ClassVar[Milestone | None] = Milestone.REPAIR
    system: str
    who: str
    parts: int
    jury_rigged: bool

    def text(self) -> str:
        parts = f", using {count(self.parts, 'part')}" if self.parts else ""
        return f"{self.system} {'jury-rigged' if self.jury_rigged else 'repaired'} by {self.who}{parts}."


class RepairFailed(Event, frozen=True):
    KIND: ClassVar[str] = "repair"
    system: str
    who: str
    work: int

    def text(self) -> str:
        return f"{self.system}: the repair by {self.who} does not hold. Another try needs {duration(self.work)}."


class PartsBought(Event, frozen=True):
    KIND: ClassVar[str] = "parts"
    system: str
    parts: int

    def text(self) -> str:
        return f"{self.system}: {count(self.parts, 'part')} bought."


class PartsFound(Noted, frozen=True):
    KIND: ClassVar[str] = "parts"


class YardWork(Noted, frozen=True):
    KIND: ClassVar[str] = "yard"


class YardFinished(YardWork, frozen=True):
    TONE: ClassVar[Tone] = Tone.GOOD
    MILESTONE: ClassVar[Milestone | None] = Milestone.REPAIR


class RebuildOrdered(YardWork, frozen=True):
    TELLS_WEAR: ClassVar[bool] = True


class Landed(Noted, frozen=True):
    KIND: ClassVar[str] = "damage"


class WreckRolled(Landed, frozen=True):
    SECRET: ClassVar[bool] = True


class Fuelled(Noted, frozen=True):
    KIND: ClassVar[str] = "fuel"


class Jumped(Noted, frozen=True):
    """The crew cannot tell a misjump until they come out, so either throw is secret."""

    KIND: ClassVar[str] = "travel"
    SECRET: ClassVar[bool] = True


class Misjumped(Jumped, frozen=True):
    KIND: ClassVar[str] = "misjump"
    TONE: ClassVar[Tone] = Tone.DOWN


class CameOutAstray(Noted, frozen=True):
    KIND: ClassVar[str] = "travel"
    TONE: ClassVar[Tone] = Tone.DOWN
