"""The whole state of a campaign in memory, and the ways in which rules act on it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Protocol, TypeVar

from fleetdesk.rules.calendar import DAY
from fleetdesk.rules.card import Card
from fleetdesk.rules.dice import Dice, Roll, Throw, hashed_dice
from fleetdesk.rules.events import Event, Overruled
from fleetdesk.rules.records import (
    Campaign,
    Crew,
    Design,
    Group,
    Hand,
    Job,
    Order,
    Place,
    RealDice,
    RealRoll,
    Ruling,
    Tool,
    Vehicle,
)
from fleetdesk.rules.refusal import Refusal, Waivable
from fleetdesk.rules.table import Edit, R, Record, Settings, Table, record_types
from fleetdesk.rules.words import CREDITS, money

MAX_BALANCE = 10**18
T = TypeVar("T")

Logged = tuple[int, int | None, int | None, Event, list[Roll]]  # Time, group, vehicle, event, rolls.
Paid = tuple[int, int, str, int, int]  # The cause's place in `logged`, group, currency, amount, balance.


class TableOf(Protocol):
    def __call__(self, record: type[R], /) -> Table[R]: ...


class RowOf(Protocol):
    def __call__(self, record: type[R], /) -> R: ...


class World:
    def __init__(
        self,
        rows: Mapping[type[Record], Iterable[Record]],
        last_balance: Callable[[int, str], int] = lambda group, currency: 0,
    ) -> None:
        self.tables: dict[Any, Table[Any]] = {kind: Table(kind, rows.get(kind, ())) for kind in record_types(Record)}
        self.table: TableOf = self.tables.__getitem__
        self.places: Table[Place] = self.table(Place)
        self.groups: Table[Group] = self.table(Group)
        self.tools: Table[Tool] = self.table(Tool)
        self.crew: Table[Crew] = self.table(Crew)
        self.designs: Table[Design] = self.table(Design)
        self.vehicles: Table[Vehicle] = self.table(Vehicle)
        self.jobs: Table[Job] = self.table(Job)
        self.hands: Table[Hand] = self.table(Hand)
        self.rulings: Table[Ruling] = self.table(Ruling)
        self.dice: Dice = hashed_dice
        self.given: dict[str, int] = {}  # By occasion: real rolls for an operation that is being tried again.
        self._last_balance = last_balance
        self._derived: defaultdict[object, dict[int, tuple[Card, Any]]] = defaultdict(dict)
        self.forget()

    def forget(self) -> None:
        """Drop all that is not in the tables. Called whenever they have been stored, reverted or restored."""
        kinds = (
            kind for kind, table in self.tables.items() if kind is Campaign or (table and issubclass(kind, Settings))
        )
        # The one row of the campaign, or of a page of settings.
        self.single: RowOf = {kind: self.tables[kind].only() for kind in kinds}.__getitem__
        self.campaign: Campaign = self.single(Campaign)
        self._seed = str(self.campaign.seed)
        self.logged: list[Logged] = []
        self.paid: list[Paid] = []
        self.memo: dict[Any, Any] = {}  # For what holds until the referee changes something, or the day ends.
        self.agenda: list[tuple[int, int]] = []  # A heap of (due, job).
        self.shifts: dict[int, Any] = {}  # By job: the task and party of a shift that began since the last step.
        self.queues: dict[int, dict[Any, list[Job]]] = {}  # By group and skills: jobs that wait for people.
        self.wanted: list[tuple[int, RealRoll]] = []  # With their times: real rolls that nobody has made yet.
        self._real = {kind.throw for kind in self.table(RealDice).values()}
        self._rolls: list[Roll] = []
        self._balances: dict[tuple[int, str], int] = {}

    # Records

    def edits(self) -> dict[Any, list[Edit[Any]]]:
        """By kind of record: what has changed since the tables were last stored."""
        return {record: edits for record, table in self.tables.items() if (edits := table.edits())}

    def mark_stored(self, edits: Mapping[Any, list[Edit[Any]]]) -> None:
        for record, pairs in edits.items():
            self.tables[record].mark_stored(pairs)
        balances = self._balances
        self.forget()
        self._balances = balances  # The ledger now agrees with them.

    def revert(self) -> None:
        for table in self.tables.values():
            table.revert()
        self.forget()

    def add(self, row: R) -> R:
        self.campaign.last_id = row.id = self.campaign.last_id + 1
        self.tables[type(row)].insert(row)
        return row

    def remove(self, row: Record) -> None:
        self.tables[type(row)].remove(row)

    def card(self, vehicle: Vehicle) -> Card:
        return self.designs[vehicle.design].card

    def derived(self, vehicle: Vehicle, work_out: Callable[[Card], T]) -> T:
        """Something that depends only on the card, worked out once for each design."""
        card, known = self.designs[vehicle.design].card, self._derived[work_out].get(vehicle.design)
        if known is None or known[0] is not card:
            known = self._derived[work_out][vehicle.design] = (card, work_out(card))
        return known[1]

    def place_of(self, vehicle: Vehicle) -> Place | None:
        """None while it travels."""
        group = self.groups[vehicle.group]
        return self.places[group.place] if group.arrives is None else None

    def day_of_week(self) -> int:
        return self.campaign.now // DAY % 7

    # Dice

    def roll(
        self,
        vehicle: Vehicle,
        throw: Throw,
        target: int | None = None,
        index: object = "",
        modifier: int = 0,
        count: int = 0,
        sides: int = 0,
    ) -> int:
        """The total, with its modifier. The next event logged shows the roll.

        `index` tells apart like rolls for one vehicle in one minute.
        """
        campaign, count, sides = self.campaign, count or throw.count, sides or throw.sides
        occasion = f"{self._seed}:{vehicle.id}:{campaign.now}:{throw.key}:{index}:{vehicle.shakes}"
        if throw.key in self._real and not campaign.unattended:
            asked = RealRoll(
                vehicle=vehicle.id,
                occasion=occasion,
                throw=throw.key,
                count=count,
                sides=sides,
                target=target,
                modifier=modifier,
            )
            if total := self._real_total(asked):
                self._rolls.append(Roll(throw.key, count, sides, (total,), target, modifier, typed=True))
                return total + modifier
        faces = self.dice(throw, occasion, count, sides)
        self._rolls.append(Roll(throw.key, count, sides, faces, target, modifier))
        return sum(faces) + modifier

    def _real_total(self, asked: RealRoll) -> int | None:
        """If none has been given, the work goes on with a stand-in, and whoever began it must take it back."""
        total = self.given.get(asked.occasion)
        for roll in tuple(self.table(RealRoll).of(asked.vehicle)):
            if (roll.occasion, roll.count, roll.sides) == (asked.occasion, asked.count, asked.sides):
                total = roll.total
                self.remove(roll)
        if total is None:
            self.wanted.append((self.campaign.now, asked))
        return total

    def shake(self, vehicle: Vehicle) -> None:
        """Call before a roll that the referee asks for, since she may ask again in the same minute."""
        vehicle.shakes += 1

    # The log and the ledger

    def log(self, about: Vehicle | Group | None, event: Event, cost: int = 0, currency: str = CREDITS) -> None:
        """Record an event, with the rolls made since the last. A cost is a ledger line; income is a negative cost."""
        group, vehicle = (about.group, about.id) if isinstance(about, Vehicle) else (about.id if about else None, None)
        if cost and group and not self.groups[group].without_costs:
            balance = self._balances[group, currency] = self.purse(group, currency) - cost
            if abs(balance) > MAX_BALANCE:
                raise Refusal(f"A purse cannot hold or owe more than {money(MAX_BALANCE, currency)}.")
            self.paid.append((len(self.logged), group, currency, -cost, balance))
        self.logged.append((self.campaign.now, group, vehicle, event, self._rolls))
        self._rolls = []
        if event.MILESTONE and event.MILESTONE is self.campaign.stop_at:
            self.campaign.run_until = self.campaign.now

    def purse(self, group: int, currency: str = CREDITS) -> int:
        if (group, currency) not in self._balances:
            self._balances[group, currency] = self._last_balance(group, currency)
        return self._balances[group, currency]

    def cannot_pay(self, group_id: int, cost: int, currency: str = CREDITS) -> str | None:
        group = self.groups[group_id]
        if cost <= 0 or group.debt_allowed or group.without_costs or cost <= self.purse(group_id, currency):
            return None
        held = money(self.purse(group_id, currency), currency)
        return f"It costs {money(cost, currency)} and {group.name} has {held}. Enter income, or allow the debt."

    # Rulings

    def require(self, about: Vehicle | Group, problems: Iterable[str | None], *, waive: bool = False) -> None:
        """Refuse unless there are no problems. If the referee waives them, that is logged as her ruling."""
        found = [problem for problem in problems if problem]
        if found and not waive:
            raise Waivable("\n".join(found))
        for problem in found:
            self.log(about, Overruled(f"waived. {problem}"))

    def order(self, vehicle: Vehicle) -> Order:
        """The standing order for trouble, from the vehicle, else its group, else the campaign."""
        order = vehicle.on_warning or self.groups[vehicle.group].on_warning or self.campaign.on_warning
        return Order.PRESS_ON if self.campaign.unattended and order is Order.ASK else order

    def ask(self, vehicle: Vehicle, kind: str, subject: str = "") -> None:
        """Stop the run at the end of this minute, until the referee has answered."""
        if not any(ruling.kind == kind and ruling.subject == subject for ruling in self.rulings.of(vehicle.id)):
            self.add(Ruling(vehicle=vehicle.id, kind=kind, subject=subject))

    def withdraw(self, vehicle: Vehicle, kind: str | None = None, subject: str | None = None) -> None:
        """Take away rulings that events have overtaken."""
        for ruling in tuple(self.rulings.of(vehicle.id)):
            if kind in (None, ruling.kind) and subject in (None, ruling.subject):
                self.remove(ruling)
        if kind is None:
            self.ask_afresh(vehicle)

    def ask_afresh(self, vehicle: Vehicle) -> None:
        """Its real rolls were asked for on terms that may have changed."""
        for roll in tuple(self.table(RealRoll).of(vehicle.id)):
            if roll.total is None:
                self.remove(roll)
