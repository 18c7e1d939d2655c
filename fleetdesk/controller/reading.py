"""Reading the log and the ledger."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from fleetdesk.controller.desk import Desk
from fleetdesk.rules import jobs
from fleetdesk.rules.describe import entry_subject, for_the_table
from fleetdesk.rules.events import EVENTS, Entry, Event, Line
from fleetdesk.rules.report import Tone
from fleetdesk.rules.words import CREDITS, count, listed, money
from fleetdesk.store import log
from fleetdesk.store.log import Filter as Filter

PAGE = 200
TROUBLE = ("breakdown", "malfunction", "failure")
COUNTED = ("warning", *TROUBLE)
DIGEST_LINES = 40


def kinds() -> list[str]:
    return sorted({event.KIND for event in EVENTS.values()})


def names_of(*wanted: str) -> list[str]:
    """The events of these kinds."""
    return [name for name, event in EVENTS.items() if event.KIND in wanted]


def notable() -> list[str]:
    """The events that are good or bad news."""
    return [name for name, event in EVENTS.items() if event.TONE > Tone.PLAIN]


def entries(desk: Desk, only: Filter, *, limit: int | None = PAGE, past: int | None = None) -> list[Entry]:
    """Newest first, as the referee sees them."""
    return log.entries(desk.file, only, limit=limit, past=past)


def all_entries(desk: Desk, only: Filter) -> Iterator[Entry]:
    """Oldest first, without holding them all at once."""
    past = None
    while page := log.entries(desk.file, only, limit=10_000, past=past, oldest_first=True):
        yield from page
        past = page[-1].id


def lines(desk: Desk, only: Filter, *, limit: int | None = PAGE, past: int | None = None) -> list[Line]:
    return log.lines(desk.file, only, limit=limit, past=past)


class Career(NamedTuple):
    """A vehicle's life, for the chart. Each point is a time and a value."""

    reading: str  # What its condition is called.
    readings: list[tuple[int, int]]
    breakdowns: list[tuple[int, int]]  # Running totals.
    cost: list[tuple[int, int]]


def career(desk: Desk, vehicle: int) -> Career:
    gauged = {name: event.READING for name, event in EVENTS.items() if event.READING}
    trouble, trades = set(names_of(*TROUBLE)), set(names_of("trade"))
    title, readings, breakdowns, cost, spent = "condition", [], [], [], 0
    for at, name, details, paid in log.timeline(desk.file, vehicle, {*gauged, *trouble}, CREDITS):
        if name in gauged:
            title = gauged[name].replace("_", " ")
            readings.append((at, getattr(log.event_of(desk.file, name, details), gauged[name])))
        if name in trouble:
            breakdowns.append(at)
        if paid and name not in trades:
            cost.append((at, spent := spent + paid))
    return Career(title, readings, [(at, total) for total, at in enumerate(breakdowns, 1)], cost)


def _last_run(desk: Desk) -> tuple[int, int]:
    return desk.world.campaign.run_first_event, desk.world.campaign.run_last_event


def _span(desk: Desk) -> str:
    campaign = desk.world.campaign
    first, last = campaign.date(campaign.run_began), campaign.date(max(campaign.run_began, campaign.now - 1))
    return first if first == last else f"{first} to {last}"


def _totals(happened: Counter[str]) -> list[str]:
    return [count(happened[kind], kind) for kind in (*COUNTED, "repair") if happened[kind]]


def _counts(event: type[Event]) -> str:
    """What an event counts as in a summary."""
    return "repair" if event.TONE is Tone.GOOD and event.KIND == "repair" else event.KIND * (event.KIND in COUNTED)


def summary(desk: Desk) -> str:
    """The last run in a line, for the referee."""
    ids, happened = _last_run(desk), Counter[str]()
    for name, times in log.tally(desk.file, Filter(ids=ids)).items():
        happened[_counts(EVENTS[name])] += times
    spent = listed(money(amount, currency) for currency, amount in log.spending(desk.file, ids).items())
    waiting = sum(jobs.is_held_up(desk.world, job) for job in desk.world.jobs.values())
    totals = _totals(happened) + [f"{count(waiting, 'job')} held up"] * bool(waiting)
    return f"{_span(desk)}: {', '.join(totals) or 'no trouble'}{f'; {spent} spent' * bool(spent)}."


def digest(desk: Desk) -> list[tuple[str, list[str]]]:
    """The last run, fit to read aloud: a heading with its lines, and then the same for each vehicle. No secrets."""
    world, happened = desk.world, Counter[str]()
    notable = [
        name for name, event in EVENTS.items() if _counts(event) or event.TONE >= Tone.POOR or event.KIND == "travel"
    ]
    told: dict[str, list[str]] = {}
    warnings = Counter[str]()
    for entry in all_entries(desk, Filter(ids=_last_run(desk), names=notable)):
        if for_the_table(world, entry) is None:
            continue
        subject, kind = entry_subject(world, entry), _counts(type(entry.event))
        happened[kind] += 1
        story = told.setdefault(subject, [])
        if kind == "warning":
            warnings[subject] += 1
        else:
            story.append(f"{world.campaign.date(entry.at)}: {entry.event.text()}")
    parts = [(_span(desk), [f"In all: {', '.join(_totals(happened)) or 'no trouble'}."])]
    for subject, story in told.items():
        if len(story) > DIGEST_LINES:
            story[:-DIGEST_LINES] = [f"{count(len(story) - DIGEST_LINES, 'earlier event')}, then:"]
        parts.append((subject, [f"{count(warnings[subject], 'warning')}."] * bool(warnings[subject]) + story))
    return parts
