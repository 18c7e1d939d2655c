"""What every campaign holds, whichever rules its vehicles follow."""

from enum import StrEnum
from typing import Annotated, ClassVar

from msgspec import Meta

from fleetdesk.rules.calendar import DAY, Calendar, time_of_day
from fleetdesk.rules.card import Card, Name, TechLevel
from fleetdesk.rules.dice import dice_words
from fleetdesk.rules.fields import about
from fleetdesk.rules.table import Record, Settings

Time = Annotated[int, Meta(ge=0, le=10**13)]
Count = Annotated[int, Meta(ge=0, le=10**15)]
Notes = Annotated[str, Meta(max_length=20_000), about("Notes", hint="For you alone. Players never see them.")]
PlaceId = Annotated[int, about("Place", refers="place")]
GroupId = Annotated[int, about("Group", refers="group")]
CrewId = Annotated[int, about("Crew", refers="crew")]
DesignId = Annotated[int, about("Design", refers="design")]
VehicleId = Annotated[int, about("Vehicle", refers="vehicle")]
Attribute = Annotated[int, Meta(ge=1, le=30)]
Level = Annotated[int, Meta(ge=0, le=20, extra={"blank": "none"})]


class Order(StrEnum):
    """What to do when a vehicle gives a warning."""

    ASK = "ask"
    PRESS_ON = "press on"
    SERVICE = "stop and service"


class Repairs(StrEnum):
    """Who mends what breaks."""

    ASK = "ask"
    BEST_CREW = "best crew"
    NOBODY = "leave it"


class Milestone(StrEnum):
    """What a run can be told to stop at."""

    BREAKDOWN = "the next breakdown"
    REPAIR = "the end of a repair"


class Port(StrEnum):
    A = "A"
    B = "B"
    C = "C"
    D = "D"
    E = "E"
    X = "X"


class Fate(StrEnum):
    OWNED = "in the fleet"
    WRECK = "wreck"
    RETIRED = "retired"
    SOLD = "sold"
    LOST = "lost"


class ToolKind(StrEnum):
    MECHANICAL = "mechanical tools"
    HEAVY = "heavy mechanical tools"
    ELECTRONIC = "electronic tools"
    WELDING = "cutting and welding tools"
    MACHINE_SHOP = "machine shop"
    ELECTRONICS_SHOP = "electronics shop"


OnWarning = Annotated[Order, about("On a warning", hint="The standing order for trouble that gives warning.")]
OnBreakdown = Annotated[Repairs, about("Repairs", hint="Who mends what breaks.")]


class Campaign(Record, kw_only=True):
    name: Name
    seed: Annotated[int, about("Seed", 0, 2**63 - 1)]
    calendar: Calendar = Calendar.IMPERIAL
    first_day: Annotated[int, Meta(ge=0, le=4_000_000)] = 1201 * 365 + 1
    now: Time = 0
    week_ends: Time = 0  # Equal to `now` between weeks, when the next has not begun.
    run_until: Time = 0  # Later than `now` while a run waits on a ruling.
    run_began: Time = 0
    run_first_event: Count = 0  # Ids, since other things may happen in the minutes in which it begins and ends.
    run_last_event: Count = 0
    stop_at: Milestone | None = None
    unattended: bool = False  # In this run nobody is asked: standing orders make every ruling.
    last_id: Count = 0
    on_warning: OnWarning = Order.ASK
    on_breakdown: Annotated[OnBreakdown, Meta(extra={"blank": "ask if warnings ask"})] | None = None

    @property
    def between_weeks(self) -> bool:
        return self.now >= self.week_ends

    def date(self, at: int) -> str:
        return self.calendar.date(self.first_day + at // DAY)

    def moment(self, at: int) -> str:
        return f"{self.date(at)} {time_of_day(at)}"

    def weekday(self, at: int) -> str:
        return self.calendar.weekday(self.first_day + at // DAY)

    def start_of(self, date: str) -> int:
        return (self.calendar.day(date) - self.first_day) * DAY


class WorkRules(Settings, kw_only=True):
    TITLE: ClassVar[str] = "Working hours"

    hours_a_day: Annotated[int, about("Hours on jobs a day", 1, 24, "Each person's weekly hours are their own.")] = 8


class Place(Record, kw_only=True):
    name: Name
    port: Annotated[Port, about("Starport class")] = Port.C
    tech_level: TechLevel = 10
    sells_parts: Annotated[bool, about("Parts are sold here")] = True
    rebuilds: Annotated[bool, about("Has works that can rebuild vehicles", hint="A class A or B port always has.")] = (
        False
    )
    refined: Annotated[int, about("Refined fuel", 0, 10**6, unit="Cr a ton", blank="not sold")] | None = None
    unrefined: Annotated[int, about("Unrefined fuel", 0, 10**6, unit="Cr a ton", blank="not sold")] | None = 100
    wilderness_fuel: Annotated[bool, about("Has a gas giant or open water")] = False


class Group(Record, kw_only=True):
    """The vehicles that travel together, with their crew, tools, stores and purse."""

    name: Name
    place: PlaceId  # Where it is, or last was.
    bound_for: PlaceId | None = None
    arrives: Time | None = None
    jumping: bool = False
    paused_at: Time | None = None
    disbanded: bool = False
    debt_allowed: Annotated[bool, about("May run into debt")] = False
    without_costs: Annotated[bool, about("Runs without costs", hint="For a group in the background.")] = False
    tows: Annotated[bool, about("Tows what cannot move", hint="Else a journey waits for it.")] = False
    restocks: Annotated[bool, about("Restocks parts where they are sold")] = True
    hidden: Annotated[bool, about("Hidden from the players")] = False
    on_warning: Annotated[OnWarning, Meta(extra={"blank": "as the campaign"})] | None = None
    on_breakdown: Annotated[OnBreakdown, Meta(extra={"blank": "as the campaign"})] | None = None
    notes: Notes = ""


class Tool(Record, kw_only=True):
    OWNER: ClassVar[str] = "group"

    group: GroupId
    kind: ToolKind
    tech_level: TechLevel


class Crew(Record, kw_only=True):
    """One person, or a number of like people."""

    OWNER: ClassVar[str] = "group"

    group: GroupId
    name: Name
    headcount: Annotated[int, about("Headcount", 1, 10**9)] = 1
    hours: Annotated[int, about("Hours a week", 0, 168, "What each can give to maintenance and repairs.")] = 56
    strength: Attribute = 7
    agility: Attribute = 7
    endurance: Attribute = 7
    intelligence: Attribute = 7
    education: Attribute = 7
    mechanic: Level | None = None
    engineering: Annotated[Level, about("Ship's Engineering")] | None = None
    electronics: Level | None = None
    gravitics: Level | None = None
    machinist: Level | None = None
    pilot: Level | None = None
    other: Annotated[Level, about("Other skill", hint="For equipment that none of the others covers.")] | None = None
    busy: Count = 0  # How many are on jobs.
    worked_today: Count = 0  # Person-minutes.
    worked_this_week: Count = 0

    @property
    def minutes_a_week(self) -> int:
        return self.headcount * self.hours * 60

    @property
    def spare_minutes(self) -> int:
        return max(0, self.headcount * self.hours * 60 - self.worked_this_week)

    @property
    def borrowed_minutes(self) -> int:
        """Worked beyond this week's hours, and so taken from the next."""
        return max(0, self.worked_this_week - self.minutes_a_week)


class Design(Record, kw_only=True):
    card: Card


class Vehicle(Record, kw_only=True):
    """Never deleted, so that its history stands and its id, which its dice depend on, is never reused."""

    OWNER: ClassVar[str] = "group"

    group: GroupId
    design: DesignId
    rules: str
    name: Name
    fate: Fate = Fate.OWNED
    carrier: VehicleId | None = None
    priority: Annotated[int, about("Priority", 1, 9, "When hours are short, 1 is served first.")] = 5
    hours_a_day: Annotated[
        float, about("Hours a day", 0, 24, "How long it is used on each day of use.", short="h a day")
    ] = 8.0
    days_a_week: Annotated[
        int, about("Days a week", 0, 7, "It is used on the first days of each week.", short="Days")
    ] = 7
    mothballed: Annotated[bool, about("Mothballed", hint="Laid up: no use, no upkeep, no rolls.")] = False
    on_warning: Annotated[OnWarning, Meta(extra={"blank": "as the group"})] | None = None
    on_breakdown: Annotated[OnBreakdown, Meta(extra={"blank": "as the group"})] | None = None
    hidden: Annotated[bool, about("Hidden from the players")] = False
    masked: Annotated[bool, about("Its wear is hidden from the players")] = False
    notes: Notes = ""
    shakes: Count = 0  # Goes into each of its rolls, so that two throws in one minute can differ.

    @property
    def active(self) -> bool:
        return self.fate is Fate.OWNED and not self.mothballed

    @property
    def present(self) -> bool:
        return self.fate is Fate.OWNED or self.fate is Fate.WRECK


class Job(Record, kw_only=True):
    """Work on a vehicle: by the crew, shift by shift, or by a port, until a date."""

    OWNER: ClassVar[str] = "vehicle"

    vehicle: VehicleId
    kind: str
    subject: str = ""
    option: str = ""
    by_crew: bool = True
    stops: bool = False  # The vehicle is out of use meanwhile.
    urgent: bool = False
    left: Count = 0  # Person-minutes still to do once the present shift ends.
    due: Time | None = None  # When the shift or the port's work ends. None while it waits.
    waiting: str = ""
    chosen: bool = False  # The referee picked the party, so it stays with the job.
    borrows: bool = False  # May take hours from next week's maintenance.
    paid: Count = 0  # To a port, for so many `minutes` of work.
    minutes: Count = 0
    rests_until: Time = 0  # No shift begins before then, whatever hours the party has.


class Hand(Record, kw_only=True):
    """Some of a crew entry, on a job."""

    OWNER: ClassVar[str] = "job"

    job: Annotated[int, about("Job", refers="job")]
    crew: CrewId
    leads: Count
    helpers: Count


class Ruling(Record, kw_only=True):
    """A choice that the run waits for."""

    OWNER: ClassVar[str] = "vehicle"

    vehicle: VehicleId
    kind: str
    subject: str = ""
    choice: str = ""  # Once made. It is carried out as the clock starts again, which may need a real roll.


class RealDice(Record, kw_only=True):
    """A kind of roll that the players make at the table."""

    throw: str


class RealRoll(Record, kw_only=True):
    """A roll that the run waits for, or has been given and not yet used."""

    OWNER: ClassVar[str] = "vehicle"

    vehicle: VehicleId
    occasion: str
    throw: str
    count: Annotated[int, Meta(ge=1, le=1000)]
    sides: Annotated[int, Meta(ge=1, le=10**6)]
    target: int | None = None
    modifier: int = 0
    total: Count | None = None  # 0: the referee left it to Fleetdesk.

    @property
    def dice(self) -> str:
        return dice_words(self.count, self.sides)
