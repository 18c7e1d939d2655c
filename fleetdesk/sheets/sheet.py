"""A sheet as plain data: what it says, with nothing of paper, type or Qt."""

from collections.abc import Iterable

from msgspec import Struct

from fleetdesk.rules.report import Bay, Gauge, Report, Section, SystemLine


class Alert(Struct, frozen=True):
    text: str


class Dials(Struct, frozen=True):
    gauges: list[Gauge]


class Bays(Struct, frozen=True):
    bays: list[Bay]


class Systems(Struct, frozen=True):
    lines: list[SystemLine]


class Form(Struct, frozen=True):
    """Facts in ruled cells. An empty value leaves room to write."""

    sections: Iterable[Section]
    title: str = ""


class Column(Struct, frozen=True):
    title: str
    share: float  # Of the width.
    right: bool = False
    strong: bool = False


class Meter(Struct, frozen=True):
    level: float | None


class Tick(Struct, frozen=True):
    """A box to tick."""


Cell = str | Meter | Tick
Rows = list[tuple[Cell, ...]]


class Table(Struct, frozen=True):
    title: str
    columns: tuple[Column, ...]
    rows: Iterable[tuple[Cell, ...]]  # They may be made only as their page is reached.
    note: str = ""
    elastic: bool = False  # Its last rows are left off to save a page.


class Slip(Struct, frozen=True):
    """A vehicle in brief, so that several share a page."""

    report: Report


class Notes(Struct, frozen=True):
    """Ruled lines to the foot of the page, after any text."""

    text: str = ""


Block = Alert | Dials | Bays | Systems | Form | Table | Slip | Notes


class Sheet(Struct, frozen=True, kw_only=True):
    """It begins a new page, and takes as many as it needs."""

    kind: str
    title: str
    summary: str = ""
    whereabouts: str = ""
    stamps: dict[str, str]  # Labelled boxes beside the title, such as the date.
    campaign: str
    referee: bool
    blocks: list[Block]
