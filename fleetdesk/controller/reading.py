"""Reading the log and the ledger."""

from collections import Counter
from collections.abc import Iterator

from fleetdesk.controller.desk import Desk
from fleetdesk.rules import jobs
from fleetdesk.rules.describe import entry_subject, for_the_table
from fleetdesk.rules.events import EVENTS, Entry, Event, Line
from fleetdesk.rules.report import Tone
from fleetdesk.rules.words import count, listed, money
from fleetdesk.store import log
from fleetdesk.store.log import Filter as Filter
from fleetdesk.store.progress import Pulse, no_pulse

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
    return log.paged(log.entries, desk.file, only, oldest_first=True)


def lines(desk: Desk, only: Filter, *, limit: int | None = PAGE, past: int | None = None) -> list[Line]:
    return log.lines(desk.file, only, limit=limit, past=past)


def _last_run(desk: Desk) -> range:
    return range(desk.world.campaign.run_first_event, desk.world.campaign.run_last_event + 1)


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
    ids = _last_run(desk)
    counted, happened, paid = desk.tallies.pop(summary, (None, None, None))
    if counted is None or counted.start != ids.start:
        counted, happened, paid = ids[:0], Counter[str](), Counter[str]()
    if rest := range(counted.stop, ids.stop):
        for name, times in log.tally(desk.file, Filter(ids=rest)).items():
            happened[_counts(EVENTS[name])] += times
        paid.update(log.spending(desk.file, rest))
    desk.tallies[summary] = ids, happened, paid
    spent = listed(money(amount, currency) for currency, amount in sorted(paid.items()))
    waiting = sum(jobs.is_held_up(desk.world, job) for job in desk.world.jobs.values())
    totals = _totals(happened) + [f"{count(waiting, 'job')} held up"] * bool(waiting)
    return f"{_span(desk)}: {', '.join(totals) or 'no trouble'}{f'; {spent} spent' * bool(spent)}."


def digest(desk: Desk, pulse: Pulse = no_pulse) -> list[tuple[str, list[str]]]:
    """The last run, fit to read aloud: a heading with its lines, and then the same for each vehicle. No secrets."""
    world, ids, happened = desk.world, _last_run(desk), Counter[str]()
    notable = [
        name for name, event in EVENTS.items() if _counts(event) or event.TONE >= Tone.POOR or event.KIND == "travel"
    ]
    told: dict[str, list[str]] = {}
    warnings = Counter[str]()
    for entry in all_entries(desk, Filter(ids=ids, names=notable)):
        pulse((entry.id - ids.start) / len(ids))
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
