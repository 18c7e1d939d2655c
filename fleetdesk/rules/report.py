"""A vehicle described as plain data. The list, the gauges and the printer know nothing else of a rule system."""

from enum import IntEnum

from msgspec import Struct


class Tone(IntEnum):
    """In order of the attention that it needs."""

    IDLE = 0
    PLAIN = 1
    GOOD = 2
    FAIR = 3
    POOR = 4
    DOWN = 5


def tone_of(level: float) -> Tone:
    """The tone of something that is at its best at 1."""
    return Tone.GOOD if level > 0.65 else Tone.FAIR if level > 0.35 else Tone.POOR


class Glance(Struct, frozen=True, gc=False):
    level: float | None  # Condition, from 0 to 1.
    reading: str  # "wear 5"
    status: str  # A word or two: "running", "down".
    tone: Tone


class Gauge(Struct, frozen=True, gc=False):
    label: str
    reading: str  # Large, in the middle: "5+1".
    caption: str  # Small, beneath: "of 10".
    level: float  # How much of the dial is filled, from 0 to 1.
    tone: Tone
    why: str = ""
    segments: int = 0  # 0 is a smooth dial.


class Fact(Struct, frozen=True, gc=False):
    label: str
    value: str
    why: str = ""
    tone: Tone = Tone.PLAIN


class Section(Struct, frozen=True):
    title: str
    facts: list[Fact]


class SystemLine(Struct, frozen=True, gc=False):
    key: str
    name: str
    capacity: str  # "4H"
    boxes: int
    ticked: int
    status: str
    tone: Tone
    why: str = ""


class Bay(Struct, frozen=True, gc=False):
    """A place in or on the hull that can be filled."""

    label: str
    holds: str  # Empty if it is.
    outside: bool


class Report(Struct, kw_only=True):
    """Made for one audience: the players' report never holds a secret."""

    name: str = ""
    summary: str = ""
    whereabouts: str = ""
    glance: Glance
    alert: str = ""  # Why it cannot run, as a sentence.
    gauges: list[Gauge] = []
    bays: list[Bay] = []
    systems: list[SystemLine] = []
    sections: list[Section] = []
    notes: str = ""


class Choice(Struct, frozen=True):
    key: str
    label: str
    hint: str = ""
    refusal: str | None = None


class Question(Struct, frozen=True):
    """A waiting ruling, worded. The first choice is the one that an unattended run makes."""

    text: str
    choices: list[Choice]
