"""Periods of use: potential breakdowns, warnings, saves and the cascade."""

from functools import cache

from fleetdesk.rules import jobs
from fleetdesk.rules.calendar import DAY, HOUR, MORNING
from fleetdesk.rules.extension import held_up
from fleetdesk.rules.party import runs_out_of_hours
from fleetdesk.rules.records import Job, Order, Vehicle
from fleetdesk.rules.refusal import refuse
from fleetdesk.rules.report import Choice, Question
from fleetdesk.rules.rulings import BORROW, BORROW_HINT
from fleetdesk.rules.skills import Worker, ranked
from fleetdesk.rules.system import Task
from fleetdesk.rules.travel import rides
from fleetdesk.rules.wear import events, starship, tasks
from fleetdesk.rules.wear.breakdown import break_down
from fleetdesk.rules.wear.maintenance import REDUCED_LOAD, SERVICE, WARNING, minutes, needed_hours, potential_target
from fleetdesk.rules.wear.records import WearCondition, WearRules
from fleetdesk.rules.wear.state import condition_of, highest_wear, stoppage
from fleetdesk.rules.wear.tasks import Difficulty
from fleetdesk.rules.words import duration, percent
from fleetdesk.rules.world import World

PRESS_ON, REDUCE_LOAD = "press on", "reduce load"
FIRST, IN_CASCADE = "first", "cascade"
REPRIEVE = 8 * HOUR
REDUCED_LOAD_TASK = Task(REDUCED_LOAD, "", "Reduced load; then the save")


@cache
def _periods(hours_a_day: float, period_hours: int) -> dict[int, int]:
    """A day's periods: by the minute at which each is rolled, the minutes of use in it."""
    use, period = minutes(hours_a_day), period_hours * HOUR
    return {(MORNING + start) % DAY or 1: min(period, use - start) for start in range(0, use, period)}


def periods(world: World, vehicle: Vehicle, midnight: int) -> dict[int, int]:
    """On the day that begins then. Whatever moves a group on its journey is in use, planned or not."""
    mover = vehicle if vehicle.carrier is None else world.vehicles[vehicle.carrier]
    card, group = world.card(mover), world.groups[vehicle.group]
    hours = vehicle.hours_a_day if midnight // DAY % 7 < vehicle.days_a_week else 0
    if group.arrives is not None and midnight + MORNING < group.arrives and not rides(world, mover):
        hours = 24 if group.jumping else hours or vehicle.hours_a_day or 8
    return _periods(hours, 24 if card.continuous else world.single(WearRules).period_hours)


def periods_today(world: World, vehicle: Vehicle) -> dict[int, int]:
    return periods(world, vehicle, world.campaign.now // DAY * DAY)


def saver(world: World, vehicle: Vehicle, condition: WearCondition, keeper: int | None) -> Worker | None:
    """The keeper if still with the group, else its best."""
    workers = ranked(world, vehicle.group, (condition.skill,))
    if keeper is not None:
        for worker in workers:
            if worker.crew.id == keeper:
                return worker
    return workers[0] if workers else None


def _saver(world: World, vehicle: Vehicle, condition: WearCondition, which: str) -> Worker | None:
    return saver(world, vehicle, condition, condition.kept_by if which == FIRST else None)


def _save(world: World, vehicle: Vehicle, condition: WearCondition, which: str, index: str = "") -> tuple[bool, str]:
    who = _saver(world, vehicle, condition, which)
    if who is None:
        return False, ""
    return tasks.attempt(world, vehicle, tasks.SAVE, who, Difficulty.DIFFICULT, index), who.crew.name


def use_for_a_period(world: World, vehicle: Vehicle) -> None:
    condition = world.table(WearCondition).one(vehicle.id)
    if stoppage(world, vehicle, condition) or held_up(world, vehicle):
        now = world.campaign.now
        condition.period_ends = max(condition.period_ends, now + periods_today(world, vehicle).get(now % DAY, 0))
        return
    condition.period_ends = 0
    if not condition.drives_checked and starship.check_drives(world, vehicle, condition):
        return
    if condition.use_until_save is not None:
        _run_down_reprieve(world, vehicle, condition, IN_CASCADE)
    if (every := world.single(WearRules).periods_a_roll) > 1:
        condition.periods_unrolled = (condition.periods_unrolled + 1) % every
        if condition.periods_unrolled:
            return
    if not condition.cascade:
        target = potential_target(highest_wear(world, condition), condition.multiple, harsh=condition.harsh)
        if not target:
            return
        if world.roll(vehicle, tasks.POTENTIAL, target) > target:
            world.log(vehicle, events.RanWell())
            return
    _potential_breakdown(world, vehicle, condition)


def resume(world: World, vehicle: Vehicle) -> None:
    """Something has been mended. Any part of a period counts as one."""
    if world.campaign.now < condition_of(world, vehicle).period_ends and vehicle.active:
        use_for_a_period(world, vehicle)


def _potential_breakdown(world: World, vehicle: Vehicle, condition: WearCondition) -> None:
    again, condition.cascade = condition.cascade, True
    which, held, order = IN_CASCADE if again else FIRST, False, world.order(vehicle)
    if not condition.multiple:
        pass
    elif condition.sudden:
        held, who = _save(world, vehicle, condition, which)
        world.log(vehicle, events.SavedUnawares(held, who))
    elif order is Order.PRESS_ON or (order is Order.ASK and condition.pressing_on):
        held, who = _save(world, vehicle, condition, which)
        world.log(vehicle, events.Warned(_symptom(world, vehicle), again, held, who))
    else:
        world.log(vehicle, events.Warned(_symptom(world, vehicle), again))
        if order is Order.ASK:
            world.ask(vehicle, WARNING, which)
        else:
            start_service(world, vehicle)
        return
    if not held:
        break_down(world, vehicle)


def _symptom(world: World, vehicle: Vehicle) -> int:
    return (vehicle.id * 7 + world.campaign.now // HOUR) % len(events.SYMPTOMS)


def service_task(world: World, vehicle: Vehicle) -> Task:
    work = max(1, minutes(needed_hours(world, vehicle)))
    return Task(SERVICE, "", "Service", (condition_of(world, vehicle).skill,), work, stops=True, urgent=True)


def service_problem(world: World, vehicle: Vehicle) -> str | None:
    if jobs.job_for(world, vehicle, SERVICE):
        return f"{vehicle.name} is already being serviced."
    return None if world.crew.of(vehicle.group) else "The group has no crew to do it. Add some under Crew & stores."


def start_service(world: World, vehicle: Vehicle, *, borrows: bool = False) -> None:
    world.withdraw(vehicle, WARNING)
    jobs.start(world, vehicle, service_task(world, vehicle), borrows=borrows)
    world.log(vehicle, events.Tended("Shut down for a service."))


def question(world: World, vehicle: Vehicle, which: str) -> Question:
    condition = condition_of(world, vehicle)
    who = _saver(world, vehicle, condition, which)
    press_on = Choice(PRESS_ON, "Press on: nobody can save it")
    if who is not None:
        odds = percent(tasks.chance(who, Difficulty.DIFFICULT))
        hint = f"{tasks.explain(who, Difficulty.DIFFICULT)} That is {odds}. It holds until something breaks."
        press_on = Choice(
            PRESS_ON, f"Press on: {who.crew.name} saves on {tasks.target(who, Difficulty.DIFFICULT)}", hint
        )
    reduced = condition.use_until_save is not None or jobs.job_for(world, vehicle, REDUCED_LOAD)
    once = "Load is already reduced, and a save can be put off only once." if reduced else None
    task, problem = service_task(world, vehicle), service_problem(world, vehicle)
    hint = f"{duration(task.work)} of work from the crew's spare hours. It avoids the roll and ends the cascade."
    services = [Choice(SERVICE, f"Shut down and service, {duration(task.work)}", hint, problem)]
    if not problem and runs_out_of_hours(world, vehicle, task):
        hint = "The crew's spare hours will not cover a service, so it stays shut down until next week's maintenance."
        services = [
            Choice(SERVICE, "Shut down until next week", hint),
            Choice(BORROW, "Use next week's hours", BORROW_HINT),
        ]
    reduce_load = Choice(REDUCE_LOAD, "Reduce load", "Puts the save off for 8 hours of use.", once)
    return Question(
        events.Warned(_symptom(world, vehicle), which == IN_CASCADE).text(), [press_on, reduce_load, *services]
    )


def answer(world: World, vehicle: Vehicle, which: str, choice: str) -> None:
    condition = condition_of(world, vehicle)
    if choice in (SERVICE, BORROW):
        refuse(service_problem(world, vehicle))
        start_service(world, vehicle, borrows=choice == BORROW)
    elif choice == REDUCE_LOAD:
        condition.use_until_save = REPRIEVE
        world.log(vehicle, events.Tended("Load reduced. The save is put off for 8 hours of use."))
        _run_down_reprieve(world, vehicle, condition, which)
    else:
        condition.pressing_on = True
        held, who = _save(world, vehicle, condition, which)
        world.log(vehicle, events.Saved(held, who))
        if not held:
            break_down(world, vehicle)


def _run_down_reprieve(world: World, vehicle: Vehicle, condition: WearCondition, which: str) -> None:
    """A period begins. If the reprieve ends within it, set the clock for the save."""
    use = periods_today(world, vehicle).get(world.campaign.now % DAY, 0)
    left = condition.use_until_save or 0
    condition.use_until_save = left - use if left > use else None
    if left <= use:
        jobs.hire(world, vehicle, Task(REDUCED_LOAD, which, REDUCED_LOAD_TASK.title), left)


def end_reprieve(world: World, vehicle: Vehicle, job: Job) -> None:
    condition = condition_of(world, vehicle)
    if stoppage(world, vehicle, condition) or held_up(world, vehicle) or not vehicle.active:
        condition.use_until_save = 0  # It comes as soon as the vehicle runs again.
        return
    held, who = _save(world, vehicle, condition, job.subject, REDUCED_LOAD)
    world.log(vehicle, events.SavedLate(held, who))
    if not held:
        break_down(world, vehicle, index=REDUCED_LOAD)
