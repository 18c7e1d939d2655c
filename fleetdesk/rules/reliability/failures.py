"""Ticks become points, points use up the spans, and failed throws count down to malfunctions."""

from fleetdesk.rules.house import look_up
from fleetdesk.rules.records import Order, Port, Vehicle
from fleetdesk.rules.refusal import Refusal
from fleetdesk.rules.reliability import events, repair, tasks
from fleetdesk.rules.reliability.machines import POINT, ROAD, Machine, Track
from fleetdesk.rules.reliability.points import failure_dm
from fleetdesk.rules.reliability.records import Countdown, Hold, ReliabilityCondition, Warranty
from fleetdesk.rules.reliability.settings import ReliabilityOptions
from fleetdesk.rules.reliability.state import condition_of, machine_of
from fleetdesk.rules.reliability.tables import Effect
from fleetdesk.rules.report import Choice, Question
from fleetdesk.rules.words import count
from fleetdesk.rules.world import World

DUE = "malfunction"  # The kind of ruling.
STRIKE, DROP = "strike", "drop"
POINTS_A_PIP = 10


def add_use(world: World, vehicle: Vehicle, condition: ReliabilityCondition, use: list[tuple[Machine, int]]) -> None:
    fractional = world.single(ReliabilityOptions).fractional
    for machine, ticks in use:
        held = getattr(condition, machine.key) + ticks
        if fractional and ticks:
            held += _gather(condition, machine)
        points, rest = divmod(held, POINT)
        setattr(condition, machine.key, rest)
        if points:
            _add_points(world, vehicle, condition, machine, points)
    for warranty in world.table(Warranty).of(vehicle.id):
        if warranty.range_left:
            driven = sum(int(ticks * each.per_point / ROAD.per_point) for each, ticks in use if each.unit == ROAD.unit)
            warranty.range_left = max(0, warranty.range_left - driven)


def _gather(condition: ReliabilityCondition, machine: Machine) -> int:
    """Take over the part points of the other plants, or drives."""
    gathered = 0
    for kind in machine.track.kinds:
        if kind != machine.key:
            gathered += getattr(condition, kind)
            setattr(condition, kind, 0)
    return gathered


def _add_points(world: World, vehicle: Vehicle, condition: ReliabilityCondition, machine: Machine, points: int) -> None:
    track = machine.track
    while points:
        pool = getattr(condition, track.pool)
        step = min(points, track.points - pool)
        points -= step
        for countdown in countdowns(world, vehicle):
            if countdown.left and countdown.machine in track.kinds:
                countdown.left, countdown.machine = max(0, countdown.left - step), machine.key
        setattr(condition, track.pool, (pool + step) % track.points)
        if pool + step == track.points:
            _lose_a_point(world, vehicle, condition, machine, track)


def _lose_a_point(
    world: World, vehicle: Vehicle, condition: ReliabilityCondition, machine: Machine, track: Track
) -> None:
    if span := getattr(condition, track.span):
        setattr(condition, track.span, span - 1)
        event = events.PointLost if span > 1 else events.SpanSpent
        world.log(vehicle, event(condition.reliability, track.span, span - 1))
    if span > 1:
        return
    condition.throws += 1
    delay, throw, dm = 0, condition.throws, failure_dm(condition.durability)
    if world.roll(vehicle, tasks.FAILURE, tasks.FAILS_ON, index=throw, modifier=dm) <= tasks.FAILS_ON:
        delay = world.roll(vehicle, tasks.DELAY, index=throw) * POINTS_A_PIP
        world.add(Countdown(vehicle=vehicle.id, throw=throw, machine=machine.key, left=delay))
    # The secret event takes the rolls, so that the open one shows none.
    world.log(vehicle, events.FailureThrown(track.pool, delay))
    if condition.durability:
        condition.durability -= 1
        world.log(vehicle, events.PointLost(condition.reliability, "durability", condition.durability))


def countdowns(world: World, vehicle: Vehicle) -> tuple[Countdown, ...]:
    return tuple(world.table(Countdown).of(vehicle.id))


def countdown_of(world: World, vehicle: Vehicle, throw: int) -> Countdown:
    for countdown in countdowns(world, vehicle):
        if countdown.throw == throw:
            return countdown
    raise Refusal(f"That malfunction no longer awaits {vehicle.name}.")


def pending_words(world: World, vehicle: Vehicle, countdown: Countdown) -> str:
    machine = machine_of(world, vehicle, countdown.machine)
    if countdown.left:
        points = count(countdown.left, f"{machine.track.pool.capitalize()} Point")
        return f"in {points}, about {machine.amount(countdown.left * POINT)}"
    if countdown.held:
        return f"{machine.name}: held {countdown.held}"
    return f"{machine.name}: due" + (" after the combat" if condition_of(world, vehicle).in_combat else "")


def bring_due(world: World, vehicle: Vehicle, condition: ReliabilityCondition) -> None:
    """Put to the referee, or let strike, whatever has fallen due."""
    if condition.in_combat or not vehicle.active:
        return
    for countdown in countdowns(world, vehicle):
        subject = str(countdown.throw)
        if countdown.left or countdown.held or (DUE, subject) in _asked(world, vehicle):
            continue
        if world.order(vehicle) is Order.ASK:
            name = machine_of(world, vehicle, countdown.machine).name.lower()
            world.log(vehicle, events.MalfunctionDue(f"A malfunction of the {name} falls due."))
            world.ask(vehicle, DUE, subject)
        else:
            decide(world, vehicle, countdown, STRIKE)


def _asked(world: World, vehicle: Vehicle) -> list[tuple[str, str]]:
    return [(ruling.kind, ruling.subject) for ruling in world.rulings.of(vehicle.id)]


def unanswered(world: World, vehicle: Vehicle) -> str | None:
    due = any(kind == DUE for kind, _ in _asked(world, vehicle))
    return f"{vehicle.name} waits for a ruling. Answer it first." if due else None


def choices(world: World, vehicle: Vehicle) -> list[Choice]:
    found = [
        Choice(STRIKE, "Let it strike", "Rolls on the malfunction table."),
        Choice(Hold.MOMENT, "Hold it", "For an awkward moment, never a deadly one. See Upkeep, Pending malfunctions."),
        Choice(DROP, "Drop it", "It never happens, and the players never know."),
    ]
    if world.place_of(vehicle) is None:
        found.insert(2, Choice(Hold.ARRIVAL, "Hold until it arrives", "It falls due again at the journey's end."))
    return found


def question(world: World, vehicle: Vehicle, countdown: Countdown) -> Question:
    place, name = world.place_of(vehicle), machine_of(world, vehicle, countdown.machine).name.lower()
    stranded = " No port here could help." if place is None or place.port in (Port.E, Port.X) else ""
    return Question(f"A malfunction of the {name} is due.{stranded}", choices(world, vehicle))


def decide(world: World, vehicle: Vehicle, countdown: Countdown, choice: str) -> None:
    machine = machine_of(world, vehicle, countdown.machine)
    world.withdraw(vehicle, DUE, str(countdown.throw))
    if choice == STRIKE:
        world.remove(countdown)
        strike(world, vehicle, machine, countdown.throw)
        return
    if choice == DROP:
        world.remove(countdown)
    else:
        if choice not in tuple(Hold):
            raise Refusal(f"“{choice}” is not something to do with a malfunction.")
        countdown.held, countdown.left = Hold(choice), 0
    fate = "dropped" if choice == DROP else f"held {choice}"
    world.log(vehicle, events.MalfunctionDue(f"The malfunction of the {machine.name.lower()} is {fate}."))


def strike(world: World, vehicle: Vehicle, machine: Machine, throw: int, roll: int | None = None) -> None:
    row = look_up(world, machine.table, roll or world.roll(vehicle, tasks.MALFUNCTION, index=throw))
    repair.suffer(world, vehicle, machine, throw, Effect(row.effect), row.words)


def cancel_countdowns(world: World, vehicle: Vehicle) -> None:
    world.withdraw(vehicle, DUE)
    for countdown in countdowns(world, vehicle):
        world.remove(countdown)
