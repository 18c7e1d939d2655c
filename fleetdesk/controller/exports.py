"""Designs as Fleetdesk's own cards, and the fleet and the ledger as CSV."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import TextIO

from fleetdesk.cards import lists, own
from fleetdesk.cards.values import show_value
from fleetdesk.controller.campaigns import SUFFIX
from fleetdesk.controller.desk import Desk
from fleetdesk.rules.calendar import time_of_day
from fleetdesk.rules.card import Card
from fleetdesk.rules.describe import entry_subject, glance
from fleetdesk.rules.fields import fields_of
from fleetdesk.rules.fleet import full_card
from fleetdesk.rules.refusal import Refusal
from fleetdesk.rules.system import SYSTEMS, rules_of
from fleetdesk.store import log
from fleetdesk.store.drafts import new_file
from fleetdesk.store.progress import Pulse, no_pulse

CARD_COLUMNS = [key for key in lists.COLUMNS if key in fields_of(Card) and key not in ("name", "rules")]


@contextmanager
def _writing(desk: Desk, path: Path, encoding: str) -> Iterator[TextIO]:
    if path.suffix.lower() == SUFFIX or (path.exists() and path.samefile(desk.path)):
        raise Refusal(f"{path.name} is the name of a campaign file. Choose another name for the export.")
    with new_file(path, overwrite=True) as draft, draft.open("w", encoding=encoding, newline="") as file:
        yield file


def _write_csv(desk: Desk, path: Path, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    with _writing(desk, path, "utf-8-sig") as file:  # Excel needs the byte-order mark to read accents.
        table = csv.writer(file)
        table.writerow(header)
        table.writerows([lists.guarded(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)


def export_cards(desk: Desk, path: Path, cards: Iterable[Card]) -> int:
    """Each design once. Returns how many."""
    written = dict.fromkeys(map(own.write_card, cards))
    with _writing(desk, path, "utf-8") as file:
        file.writelines(written)
    return len(written)


def export_fleet(desk: Desk, path: Path) -> int:
    """A list that imports again, as the referee sees it. Returns the number of vehicles."""
    world, rows = desk.world, []
    options = {option.name: option.title for system in SYSTEMS.values() for option in system.options}
    for vehicle in world.vehicles.values():
        if vehicle.present and vehicle.carrier is None:  # What is carried travels in its carrier's row.
            card, system, seen = full_card(world, vehicle), rules_of(vehicle), glance(world, vehicle)
            like = system.options_like(world, vehicle)
            rows.append(
                [
                    *(vehicle.name, card.name, world.groups[vehicle.group].name, system.title),
                    *(seen.status, seen.reading, system.value(world, vehicle)),
                    *(like.get(name) for name in options),
                    *(card.price if key == "price" else show_value(card, key) for key in CARD_COLUMNS),
                ]
            )
    header = ["Name", "Design", "Group", "Rules", "Status", "Condition", "True value", *options.values()]
    _write_csv(desk, path, header + [fields_of(Card)[key].title for key in CARD_COLUMNS], rows)
    return len(rows)


def export_ledger(desk: Desk, path: Path, pulse: Pulse = no_pulse) -> int:
    """Every group's lines, oldest first. Returns how many."""
    world, written, events = desk.world, 0, log.next_event(desk.file)
    when = lru_cache(1)(lambda at: (world.campaign.date(at), time_of_day(at)))

    def rows() -> Iterator[Sequence[object]]:
        nonlocal written
        for line in log.paged(log.lines, desk.file, log.Filter(), oldest_first=True):
            cause, written = line.cause, written + 1
            group = "" if cause.group is None else world.groups[cause.group].name
            words = group, entry_subject(world, cause), cause.event.text()
            yield *when(cause.at), *words, line.amount, line.balance, line.currency
            pulse(line.id / events)

    _write_csv(desk, path, ("Date", "Time", "Group", "For", "Cause", "Amount", "Balance", "Currency"), rows())
    return written
