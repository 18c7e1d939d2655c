"""Wear Value: maintenance hours, wear from 1 to 10, breakdowns and repairs."""

from collections.abc import Collection, Mapping
from typing import Annotated, Any

from fleetdesk.rules import jobs
from fleetdesk.rules.calendar import YEAR
from fleetdesk.rules.card import Card, Craft
from fleetdesk.rules.fields import about, field
from fleetdesk.rules.records import Group, Job, Ruling, Vehicle
from fleetdesk.rules.report import Fact, Glance, Question, Report
from fleetdesk.rules.skills import Skill, Worker
from fleetdesk.rules.system import Outlook, Prospect, RuleSystem, Task
from fleetdesk.rules.travel import Journey
from fleetdesk.rules.wear import events, maintenance, parts, repair, report, salvage, starship, state, tasks, use, yard
from fleetdesk.rules.wear.records import System, Wear, WearCondition, WearRules
from fleetdesk.rules.wear.state import condition_of
from fleetdesk.rules.world import World

SKILL_FOR: dict[Craft | None, Skill] = {
    Craft.STARSHIP: Skill.ENGINEERING,
    Craft.SPACECRAFT: Skill.ENGINEERING,
    Craft.GRAV: Skill.GRAVITICS,
    Craft.SENSOR: Skill.ELECTRONICS,
}
REPAIR_HOURS_A_WEEK = 28  # Half as much again as wear 10 expects.


class WearValue(RuleSystem):
    key = state.KEY
    title = "Wear Value"
    throws = tasks
    manual = "wear-value"
    needs = ("tech_level", "price", "maintenance_hours")
    options = (field("wear", Annotated[Wear, about("Wear", blank="roll 1D10")] | None),)
    condition = WearCondition
    plan_fields = ("hours_a_day", "days_a_week", "planned_hours", "locked", "priority", "keeper", "on_warning")
    setting_fields = ("skill", "by_component", "harsh", "sudden")
    outlook_columns = report.OUTLOOK_COLUMNS

    def start(self, world: World, vehicle: Vehicle, options: Mapping[str, Any]) -> None:
        card = world.card(vehicle)
        condition = WearCondition(
            vehicle=vehicle.id,
            wear=options.get("wear") or world.roll(vehicle, tasks.WEAR),
            by_component=world.single(WearRules).by_component,
            planned_hours=maintenance.needed_hours(world, vehicle),
            skill=SKILL_FOR.get(card.craft, Skill.MECHANIC),
            fuel=card.tanks or 0.0,
            overhaul_due=world.campaign.now + YEAR,
        )
        world.log(vehicle, events.Acquired(world.add(condition).wear))
        if condition.by_component:
            state.spread_wear(world, vehicle, condition)

    def options_like(self, world: World, vehicle: Vehicle) -> dict[str, Any]:
        return {"wear": state.plain_wear(world, vehicle)}

    def overrule_fields(self, card: Card) -> tuple[str, ...]:
        fuel = ("fuel", "raw_fuel") if card.jumps or card.tanks is not None else ()
        overhaul = ("overhaul_due",) if card.jumps else ()
        return "wear", "breakdowns", "rebuilds", "worn_out", "multiple", "cascade", *fuel, *overhaul, "stripped"

    def staffing(self, card: Card) -> float:
        return max(card.engineers or 0, ((card.maintenance_hours or 0) + REPAIR_HOURS_A_WEEK) / 56)

    def edited(self, world: World, vehicle: Vehicle, old_card: Card, old: Any) -> None:
        condition, card = condition_of(world, vehicle), world.card(vehicle)
        if card is not old_card:
            repair.refit(world, vehicle)
            if old_card.maintenance_hours and card.maintenance_hours != old_card.maintenance_hours:
                scale = (card.maintenance_hours or 0) / old_card.maintenance_hours
                condition.planned_hours = round(condition.planned_hours * scale, 6)
            if card.tanks is not None:
                condition.fuel = card.tanks if old_card.tanks is None else min(condition.fuel, card.tanks)
        if condition.by_component:
            changed = [
                name for name in state.WEARING if not old.by_component or getattr(condition, name) != getattr(old, name)
            ]
            state.spread_wear(world, vehicle, condition, changed)
        elif old.by_component:
            state.gather_wear(world, vehicle, condition)
        if condition.wear != old.wear:
            world.log(vehicle, events.WearSet(condition.wear))
        if not condition.cascade:
            maintenance.end_cascade(world, vehicle, condition)
            world.withdraw(vehicle, maintenance.WARNING)
        repair.reconcile(world, vehicle)

    def value(self, world: World, vehicle: Vehicle) -> int:
        return state.true_value(world, vehicle)

    def open_week(self, world: World, group: Group, vehicles: list[Vehicle]) -> None:
        maintenance.open_week(world, group)
        for vehicle in vehicles:
            parts.restock_all_by_order(world, vehicle)

    def planned_work(self, world: World, group: Group) -> Mapping[int, int]:
        return maintenance.next_week(world, group.id).minutes

    def moments(self, world: World, vehicle: Vehicle) -> Collection[int]:
        return use.periods_today(world, vehicle)

    def act(self, world: World, vehicle: Vehicle) -> None:
        use.use_for_a_period(world, vehicle)

    def skip_time(self, world: World, vehicle: Vehicle, minutes: int) -> None:
        condition_of(world, vehicle).overhaul_due += minutes

    def next_service(self, world: World, vehicle: Vehicle) -> int | None:
        return condition_of(world, vehicle).overhaul_due if world.card(vehicle).jumps else None

    def hindrances(self, world: World, vehicle: Vehicle, journey: Journey) -> list[str]:
        return starship.hindrances(world, vehicle, journey)

    def journey_facts(self, world: World, vehicle: Vehicle, journey: Journey) -> list[Fact]:
        return starship.jump_facts(world, vehicle, journey) if journey.parsecs and world.card(vehicle).jumps else []

    def depart(self, world: World, vehicle: Vehicle, journey: Journey) -> None:
        if journey.parsecs and world.card(vehicle).jumps:
            starship.jump(world, vehicle, journey)

    def approach(self, world: World, vehicle: Vehicle) -> None:
        starship.come_out(world, vehicle)

    def arrive(self, world: World, vehicle: Vehicle) -> None:
        parts.restock_all_by_order(world, vehicle)

    def question(self, world: World, vehicle: Vehicle, ruling: Ruling) -> Question:
        return (
            starship.peril_question() if ruling.kind == starship.PERIL else use.question(world, vehicle, ruling.subject)
        )

    def answer(self, world: World, vehicle: Vehicle, ruling: Ruling, choice: str) -> None:
        if ruling.kind == starship.PERIL:
            starship.answer_peril(world, vehicle, choice)
        else:
            use.answer(world, vehicle, ruling.subject, choice)

    def repairs(self, world: World, vehicle: Vehicle) -> list[Task]:
        broken = [each for each in world.table(System).of(vehicle.id) if repair.repairable(world, vehicle, each)]
        return [repair.repair_task(world, vehicle, system) for system in broken]

    def beyond_repair(self, world: World, vehicle: Vehicle) -> list[str]:
        return repair.beyond_repair(world, vehicle)

    def task(self, world: World, vehicle: Vehicle, job: Job) -> Task:
        match job.kind:
            case jobs.REPAIR:
                return repair.repair_task(world, vehicle, state.system_of(world, vehicle, job.subject))
            case maintenance.SERVICE:
                return use.service_task(world, vehicle)
            case maintenance.REDUCED_LOAD:
                return use.REDUCED_LOAD_TASK
            case salvage.ADAPT | salvage.FABRICATE | salvage.REMANUFACTURE:
                return salvage.shop_task(state.component(world, vehicle, job.subject), job.kind, job.option, job.left)
        return yard.yard_task(world, vehicle, job.kind, job.subject)

    def prospect(self, world: World, vehicle: Vehicle, task: Task, lead: Worker) -> Prospect:
        if task.kind == jobs.REPAIR:
            return repair.prospect(world, vehicle, task.subject, lead)
        if not task.option:
            return Prospect("No roll", 1)
        how = tasks.Difficulty(task.option)
        return Prospect(how.value, tasks.chance(lead, how), tasks.explain(lead, how))

    def finish(self, world: World, vehicle: Vehicle, job: Job, lead: Worker | None) -> int:
        if job.kind == maintenance.REDUCED_LOAD:
            use.end_reprieve(world, vehicle, job)
        elif lead is None:
            yard.finish(world, vehicle, job)
        elif job.kind == jobs.REPAIR:
            if work := repair.finish_repair(world, vehicle, job.subject, lead):
                return work
            use.resume(world, vehicle)
        elif job.kind == maintenance.SERVICE:
            maintenance.finish_service(world, vehicle, lead)
        else:
            salvage.finish_in_shop(world, vehicle, job, lead)
        return 0

    def glance(self, world: World, vehicle: Vehicle) -> Glance:
        return report.glance(world, vehicle)

    def report(self, world: World, vehicle: Vehicle, *, referee: bool) -> Report:
        return report.report(world, vehicle, referee=referee)

    def status(self, world: World, vehicle: Vehicle) -> dict[str, Any]:
        condition = condition_of(world, vehicle)
        return {
            "wear": state.plain_wear(world, vehicle),
            "working_wear": state.highest_wear(world, condition),
            "breakdowns": max(each.breakdowns for each in state.holders(world, vehicle)),
        }

    def outlook(self, world: World, vehicle: Vehicle) -> Outlook:
        return report.outlook(world, vehicle)

    def plan_note(self, world: World, group: Group) -> Fact | None:
        return report.plan_note(world, group)

    def stores(self, world: World, group: Group) -> list[Fact]:
        return parts.stores(world, group)
