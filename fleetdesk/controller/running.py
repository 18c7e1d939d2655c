"""Running the clock. An operation here runs the first slice; `run_slice` does any more, within the same undo step."""

import gc
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import wraps
from typing import Concatenate

from fleetdesk.controller.desk import Change, Desk, P, operation
from fleetdesk.rules import clock, jobs, rulings
from fleetdesk.rules.calendar import DAY, WEEK
from fleetdesk.rules.dice import THROWS
from fleetdesk.rules.events import Overruled
from fleetdesk.rules.records import Campaign, Milestone, RealDice, RealRoll
from fleetdesk.rules.refusal import Refusal, refuse
from fleetdesk.rules.system import SYSTEMS, rules_of
from fleetdesk.rules.words import count
from fleetdesk.rules.world import World
from fleetdesk.store import log

MAX_WEEKS = 5300  # A century.
FIRST_SLICE = 0.5  # Seconds.
LOOK_AHEAD = 52 * WEEK  # How long a run waits for its milestone.


def running(act: Callable[Concatenate[World, P], str]) -> Callable[Concatenate[Desk, P], Change]:
    """An operation after which the clock moves, in the same transaction."""

    @wraps(act)
    def run(desk: Desk, /, *arguments: P.args, **keywords: P.kwargs) -> Change:
        with _no_collecting(), desk.step() as change:
            campaign = desk.world.campaign
            resting = campaign.run_until <= campaign.now
            change.name = act(desk.world, *arguments, **keywords)
            if resting and campaign.run_until > campaign.now:
                campaign.run_began, campaign.run_first_event = campaign.now, log.next_event(desk.file)
            if not _may_take_back(desk.world):
                _go_on(desk, FIRST_SLICE)
        return change

    return run


def held_up(world: World) -> str | None:
    """Why the clock cannot move."""
    if rolls := len(rulings.waiting_rolls(world)):
        return f"The run waits for {count(rolls, 'real roll')}. Type each, or press Enter to have it rolled."
    if waiting := len(rulings.waiting(world)):
        return f"The run waits for {count(waiting, 'ruling')}. Answer in the panel above the log."
    return None


def can_go_on(world: World) -> bool:
    campaign = world.campaign
    if campaign.unattended:
        return True
    if rulings.waiting_rolls(world):
        return False
    if world.rulings:
        return any(ruling.choice for ruling in world.rulings.values())
    return campaign.now < campaign.run_until


def set_going(change: Change) -> bool:
    """Whether a change began a run, or was a part of one."""
    pairs = [(old, new) for old, new in change.edits.get(Campaign, ()) if old and new]
    return any(
        (old.now, old.run_until, old.unattended) != (new.now, new.run_until, new.unattended) for old, new in pairs
    )


def _begin(world: World, until: int, *, stop_at: Milestone | None = None, unattended: bool = False) -> None:
    campaign = world.campaign
    refuse(
        None if unattended else held_up(world),
        *(None if unattended else system.holds_clock(world) for system in SYSTEMS.values()),
        f"That is not after today, {campaign.date(campaign.now)}." if until <= campaign.now else None,
        f"A run is at most {MAX_WEEKS:,} weeks." if until > clock.week_end(world, MAX_WEEKS) else None,
    )
    campaign.run_until, campaign.stop_at, campaign.unattended = until, stop_at, unattended


@running
def run_weeks(world: World, weeks: int = 1, *, unattended: bool = False) -> str:
    """A week that has begun counts as the first."""
    refuse(None if weeks >= 1 else "Run at least one week.")
    _begin(world, clock.week_end(world, weeks), unattended=unattended)
    return "Run week" if weeks == 1 else f"Run {weeks:,} weeks"


@running
def run_day(world: World) -> str:
    _begin(world, (world.campaign.now // DAY + 1) * DAY)
    return "Run day"


@running
def run_to_date(world: World, date: str, *, unattended: bool = False) -> str:
    _begin(world, world.campaign.start_of(date), unattended=unattended)
    return f"Run until {world.campaign.date(world.campaign.run_until)}"


@running
def run_to_milestone(world: World, milestone: Milestone, *, unattended: bool = False) -> str:
    hopeful = any(job.due is not None or not jobs.task_of(world, job).blocked for job in world.jobs.values())
    refuse(
        "No repair is under way, or can start. See the Workshop."
        if milestone is Milestone.REPAIR and not hopeful
        else None
    )
    _begin(world, world.campaign.now // DAY * DAY + LOOK_AHEAD, stop_at=milestone, unattended=unattended)
    return f"Run until {milestone}"


def next_overhaul(world: World) -> int | None:
    active = (vehicle for vehicle in world.vehicles.values() if vehicle.active)
    dates = (rules_of(vehicle).next_service(world, vehicle) for vehicle in active)
    return min((due for due in dates if due is not None and due > world.campaign.now), default=None)


def next_arrival(world: World) -> int | None:
    return min(
        (group.arrives for group in world.groups.values() if group.arrives and not group.paused_at), default=None
    )


@running
def run_to_next(world: World, find: Callable[[World], int | None], what: str, *, unattended: bool = False) -> str:
    if (until := find(world)) is None:
        raise Refusal(f"No {what} lies ahead.")
    _begin(world, until, unattended=unattended)
    return f"Run until the next {what}"


@running
def finish_unattended(world: World) -> str:
    """Standing orders make the waiting rulings, and all the others to the end of this run."""
    world.campaign.unattended = True
    return "Run on without asking"


@running
def answer(world: World, choices: Mapping[int, str]) -> str:
    """By ruling: the key of its choice."""
    made = [(world.rulings[key], rulings.choose(world, world.rulings[key], choice)) for key, choice in choices.items()]
    if len(made) != 1:
        return f"Answer {len(made)} rulings"
    ruling, choice = made[0]
    return f"{choice.label.split(':')[0].split(',')[0]} ({world.vehicles[ruling.vehicle].name})"


def check_total(roll: RealRoll, total: int | None) -> None:
    if total is not None and not roll.count <= total <= roll.count * roll.sides:
        raise Refusal(f"{roll.dice} shows {roll.count} to {roll.count * roll.sides}, not {total}.")


@running
def give_roll(world: World, roll_id: int, total: int | None) -> str:
    """With no total, Fleetdesk rolls it."""
    roll = world.table(RealRoll)[roll_id]
    check_total(roll, total)
    roll.total = total or 0
    return f"{THROWS[roll.throw].label} roll ({world.vehicles[roll.vehicle].name})"


@operation
def reroll(world: World, vehicles: list[int]) -> str:
    """Undo alone never changes luck. This does, from now on."""
    for vehicle in (world.vehicles[key] for key in vehicles):
        world.shake(vehicle)
        world.ask_afresh(vehicle)
        world.log(vehicle, Overruled("fresh dice from here on."))
    return "Reroll"


def _move_on(world: World, latest: int | None = None) -> None:
    if any(ruling.choice for ruling in world.rulings.values()) or (world.rulings and world.campaign.unattended):
        rulings.carry_out(world)
    elif world.campaign.now < world.campaign.run_until:
        clock.advance(world, latest)


def _wait_for_real_rolls(world: World) -> None:
    """Take back the stand-ins. Run again to the minute before the first, and ask for each vehicle's first."""
    at = world.wanted[0][0]
    asked = {roll.vehicle: roll for time, roll in reversed(world.wanted) if time == at}
    world.revert()
    if at > world.campaign.now:
        _move_on(world, at - 1)
    for roll in reversed(asked.values()):
        world.add(roll)


def _end_run(world: World) -> None:
    campaign = world.campaign
    campaign.run_until, campaign.stop_at, campaign.unattended = min(campaign.run_until, campaign.now), None, False
    for roll in tuple(world.table(RealRoll).values()):
        world.remove(roll)


@contextmanager
def _no_collecting() -> Iterator[None]:
    """A slice makes many objects and no cycles, so the garbage collector would only slow it."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()  # With the next line, this ages all objects at once, where enabling alone would scan them.
        gc.unfreeze()
        gc.enable()


def _may_take_back(world: World) -> bool:
    """A move that wants a real roll is taken back, and only a whole transaction can be. So each has its own."""
    return bool(world.table(RealDice)) and not world.campaign.unattended


def _go_on(desk: Desk, seconds: float) -> None:
    world = desk.world
    deadline, one_move = time.monotonic() + seconds, _may_take_back(world)
    stored = log.next_event(desk.file) - 1
    while can_go_on(world):
        _move_on(world)
        if world.wanted:
            _wait_for_real_rolls(world)
        elif world.campaign.now >= world.campaign.run_until and not world.rulings:
            _end_run(world)
        world.campaign.run_last_event = stored + len(world.logged)
        if one_move or time.monotonic() > deadline:
            break


def run_slice(desk: Desk, seconds: float) -> Change:
    """Move on for about so long, in whole days, and store it."""
    with _no_collecting(), desk.step("Run on", join=True) as change:
        _go_on(desk, seconds)
    return change


def run_through(desk: Desk) -> None:
    while can_go_on(desk.world):
        run_slice(desk, 2)


def cancel(desk: Desk) -> Change:
    """Keep what has been run."""
    with desk.step("Stop the run", join=True) as change:
        _end_run(desk.world)
    return change
