"""Dependability: d20 vehicles, daily upkeep, and checks when it matters."""

from collections.abc import Collection, Mapping
from typing import Any

from fleetdesk.rules.calendar import MORNING
from fleetdesk.rules.card import Card
from fleetdesk.rules.dependability import chips, encounter, events, outlook, report, throws, upkeep
from fleetdesk.rules.dependability.build import build_of
from fleetdesk.rules.dependability.classes import KEY, a_class
from fleetdesk.rules.dependability.records import CHIPS, CREW_FIELDS, FAILURES, DependabilityCondition, Upkeep
from fleetdesk.rules.dependability.state import Standing
from fleetdesk.rules.records import Group, Ruling, Vehicle
from fleetdesk.rules.refusal import Refusal, refuse
from fleetdesk.rules.report import Fact, Glance, Question, Report
from fleetdesk.rules.system import Outlook, RuleSystem
from fleetdesk.rules.travel import Journey, rides
from fleetdesk.rules.words import count, money
from fleetdesk.rules.world import World


class Dependability(RuleSystem):
    key = KEY
    title = "Dependability"
    throws = throws
    manual = "dependability"
    needs = ()
    condition = DependabilityCondition
    plan_fields = ("upkeep", "purse")
    setting_fields = ("upkeep", "purse", *CREW_FIELDS)
    outlook_columns = outlook.COLUMNS
    currencies = (CHIPS,)
    tables = (FAILURES,)

    def card_problems(self, card: Card) -> list[str]:
        try:
            build_of(card)
        except Refusal as refusal:
            return [str(refusal)]
        return []

    def start(self, world: World, vehicle: Vehicle, options: Mapping[str, Any]) -> None:
        world.add(DependabilityCondition(vehicle=vehicle.id))
        build = world.derived(vehicle, build_of)
        what = ", ".join(filter(None, (a_class(build.vehicle_class), build.origin)))
        world.log(vehicle, events.Rated(build.dependability, f"Joins the fleet: {what}."))

    def overrule_fields(self, card: Card) -> tuple[str, ...]:
        return "damage", "doubled"

    def staffing(self, card: Card) -> float:
        return 0  # Its upkeep takes money, not hours.

    def edited(self, world: World, vehicle: Vehicle, old_card: Card, old: Any) -> None:
        standing = Standing(world, vehicle)
        full = standing.build.hit_points
        refuse(f"{vehicle.name} has only {count(full, 'hit point')} to lose." if standing.hit_points < 0 else None)
        if vehicle.mothballed:
            standing.condition.doubled, standing.condition.paid_today = False, 0

    def value(self, world: World, vehicle: Vehicle) -> int:
        return max(0, (world.card(vehicle).price or 0) - Standing(world, vehicle).repair_bill)

    def moments(self, world: World, vehicle: Vehicle) -> Collection[int]:
        return (MORNING,)

    def act(self, world: World, vehicle: Vehicle) -> None:
        if encounter.current(world):
            encounter.end(world)  # No scene outlasts the night. Its foes retire, and this may be one.
        if vehicle.active:
            upkeep.roll_day(world, vehicle)

    def holds_clock(self, world: World) -> str | None:
        return "An encounter is open. End it first: Run ▸ Encounter." if encounter.current(world) else None

    def hindrances(self, world: World, vehicle: Vehicle, journey: Journey) -> list[str]:
        dead = Standing(world, vehicle).dead
        stuck = bool(dead) and not rides(world, vehicle)
        return [f"{vehicle.name} is {dead}. See to it, or move it to another group."] * stuck

    def question(self, world: World, vehicle: Vehicle, ruling: Ruling) -> Question:
        return upkeep.question(Standing(world, vehicle), int(ruling.subject))

    def answer(self, world: World, vehicle: Vehicle, ruling: Ruling, choice: str) -> None:
        upkeep.settle_day(world, vehicle, Standing(world, vehicle).condition, int(ruling.subject), Upkeep(choice))

    def beyond_repair(self, world: World, vehicle: Vehicle) -> list[str]:
        standing = Standing(world, vehicle)
        lost, bill = standing.condition.damage, money(standing.repair_bill)
        return [f"{count(lost, 'hit point')} lost: buy the repair for {bill}, in the Upkeep menu."] * bool(lost)

    def glance(self, world: World, vehicle: Vehicle) -> Glance:
        return report.glance(Standing(world, vehicle))

    def report(self, world: World, vehicle: Vehicle, *, referee: bool) -> Report:
        return report.report(Standing(world, vehicle), referee=referee)

    def status(self, world: World, vehicle: Vehicle) -> dict[str, Any]:
        standing = Standing(world, vehicle)
        return {
            "dependability": standing.dependability,
            "hit_points": standing.hit_points,
            "full_hit_points": standing.build.hit_points,
            "shields": sum(standing.shields.values()),
            "skipped_days": standing.skipped_days,
            "repair_bill": standing.repair_bill,
        }

    def outlook(self, world: World, vehicle: Vehicle) -> Outlook:
        return outlook.next_week(Standing(world, vehicle))

    def plan_note(self, world: World, group: Group) -> Fact | None:
        return outlook.plan_note(world, group)

    def stores(self, world: World, group: Group) -> list[Fact]:
        return chips.chip_facts(world, group.id)
