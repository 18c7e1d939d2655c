"""A vehicle's life, as the History tab charts it."""

from fleetdesk.controller.desk import Desk
from fleetdesk.controller.reading import TROUBLE, names_of
from fleetdesk.rules.events import EVENTS
from fleetdesk.rules.words import CREDITS
from fleetdesk.store import log

AT_ONCE = 40_000  # Events of the whole fleet.
Points = list[tuple[int, int]]  # Times and values.


class Career:
    """It is read a part at a time, so that thirty years never hold up the window."""

    def __init__(self, vehicle: int) -> None:
        self.vehicle = vehicle
        self.reading = "condition"  # What its rules call it.
        self.readings: Points = []
        self.breakdowns: Points = []  # A running total, as is the cost.
        self.cost: Points = []
        self._read = 0

    def read_on(self, desk: Desk) -> bool:
        """False once it is up to date."""
        gauged = {name: event.READING for name, event in EVENTS.items() if event.READING}
        trouble, trades = set(names_of(*TROUBLE)), set(names_of("trade"))
        end, spent = log.next_event(desk.file), self.cost[-1][1] if self.cost else 0
        ids = range(self._read, min(end, self._read + AT_ONCE))
        for at, name, details, paid in log.timeline(desk.file, self.vehicle, {*gauged, *trouble}, CREDITS, ids):
            if name in gauged:
                self.reading = gauged[name].replace("_", " ")
                self.readings.append((at, getattr(log.event_of(desk.file, name, details), gauged[name])))
            if name in trouble:
                self.breakdowns.append((at, len(self.breakdowns) + 1))
            if paid and name not in trades:
                self.cost.append((at, spent := spent + paid))
        self._read = ids.stop
        return ids.stop < end


def career_of(desk: Desk, vehicle: int) -> Career:
    """As far as it has been read."""
    known: Career | None = desk.tallies.get(Career)
    if known is None or known.vehicle != vehicle:
        known = desk.tallies[Career] = Career(vehicle)
    return known
