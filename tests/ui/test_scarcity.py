"""Parts, salvage, ports and money, through the window."""

from PySide6.QtCore import Qt

from fleetdesk.controller import groups, reading
from fleetdesk.rules.card import Craft
from fleetdesk.rules.records import Fate
from fleetdesk.rules.wear.state import condition_of, system_of
from tests.support import SHIP, add, add_crew, add_group, add_place, log, script
from tests.ui.driving import texts


def gauges(referee):
    return {gauge.label: gauge.reading for gauge in referee.window.tabs.condition.gauges.gauges}


def test_a_hurt_ship_strips_a_wreck_limps_to_port_and_is_rebuilt(desk, open_on):
    wilds = add_place(desk, "Wilds", port="X", sells_parts=False)
    add_place(desk, "Capital", port="A", tech_level=12, refined=500)
    group = add_group(desk, "Heron's crew", purse=9_000_000, place=wilds)
    add_crew(desk, group, education=9, engineering=3)
    add(desk, SHIP, group, wear=2)
    script(desk, potential=10, repair=1, time=[3, 5], major_parts=4, shortage=3, misjump=1)
    referee = open_on(desk)
    referee.do("overrule_system", code="Power plant", unreplaced=3)

    referee.press("Battle damage")
    referee.enter(referee.dialog.spins["PP"][0], 2)
    referee.confirm()
    referee.press("Queue the repair")
    assert "lacks a power plant part" in texts(referee.tab("Workshop").grid)[0][2]
    referee.tab("Condition")
    referee.menu("buy_parts")
    assert referee.refusal.startswith("No parts are sold at Wilds")
    referee.press("Cancel")

    script(desk, potential=10, repair=1, wrecked=1, wreck_hits=3, stripped=10, intact=50, adapt=6, misjump=1)
    referee.do("roll_wreck")
    assert (referee.vehicle("Wrecked Heron").fate, referee.vehicle("Heron").fate) == (Fate.WRECK, Fate.OWNED)
    referee.press("Strip it")
    assert referee.facts()["Each part"] == "is damaged on 1–50 of D100"
    referee.confirm()
    referee.select("Heron")
    referee.press("Run week")
    assert gauges(referee)["Wear"] == "2+2"
    assert [roll.target for entry in log(desk, "quiet") for roll in entry.rolls][-1] == 4

    referee.press("Permanent repair")
    assert referee.refusal == "This needs a class A or B port; Wilds is class X."
    referee.press("Cancel")
    referee.do("travel", to="Capital", parsecs=2)
    referee.press("Run week")
    assert "Wrecks at Wilds" in referee.listed()
    referee.do("yard_repair")
    referee.press("Run week")
    referee.do("rebuild", wear=1)
    referee.do("refuel", fuel="Refined")
    referee.do("income", amount="250,000", memo="Freight")
    referee.press("Run week")
    referee.press("Run week")
    assert gauges(referee)["Wear"] == "1"

    # The plant is a quarter of Cr40,000,000. Its kit lacked 3, gained 1 and gave 6; a part is 0.01% of it.
    parts, repair, rebuild, fuel = 8 * 1000, 10_000_000 * 2 // 16, 40_000_000 * 5 // 100, 40 * 500
    amounts = [line.amount for line in reading.lines(desk, reading.Filter(group=group))]
    assert amounts[::-1] == [9_000_000, -parts, -repair, -rebuild, -fuel, 250_000]
    ledger = referee.tab("Ledger")
    assert ledger.purse.text() == "Purse: Cr5,972,000"

    referee.click_cell(ledger.grid, 3, 2, double=True)
    assert referee.window.log.grid.selected()[0].event.text().endswith("Power plant: repair 2 major hits, of 16H.")
    referee.do("income", amount=1)
    assert texts(referee.window.log.grid)[0][2] == "Income: Cr1."
    chart = referee.tab("History")
    assert chart.accessibleDescription() == "Wear: 1\nBreakdowns so far: 0\nUpkeep so far: Cr3,278,000"


def test_a_requirement_can_be_waived_and_is_logged_as_her_ruling(desk, open_on):
    add(desk, SHIP, add_group(desk, place=add_place(desk, "Tollgate", port="C")))
    referee = open_on(desk)
    referee.menu("rebuild")
    assert referee.refusal.splitlines() == [
        "This needs a class A or B port of TL 12 or more; Tollgate is class C.",
        "It costs Cr8,000,000 and Crew has Cr0. Enter income, or allow the debt.",
    ]
    referee.fill(waive=True)
    referee.confirm()
    assert len(log(desk, "ruling")) == 2
    workshop = referee.tab("Workshop")
    referee.click_cell(workshop.grid, 0, 0)
    referee.press("Finish now")
    assert condition_of(desk.world, referee.vehicle("Heron")).wear == 1


def test_she_can_set_any_value_and_cancel_a_breakdown(desk, open_on):
    add(desk, SHIP)
    referee = open_on(desk)
    referee.do("overrule", wear=8, breakdowns=9, overhaul_due="200-1201")
    assert "“Overhaul due” set to 200-1201" in log(desk, "ruling")[0].event.text()
    referee.do("force_breakdown", severity="Major")
    assert gauges(referee)["Wear"] == "9"
    referee.do("cancel_breakdown")
    assert (gauges(referee)["Wear"], gauges(referee)["Breakdowns"]) == ("8", "9")
    assert referee.window.rulings.isHidden()


def test_wear_by_component_has_a_gauge_for_each(desk, open_on):
    add(desk)
    referee = open_on(desk)
    referee.do("edit_vehicle", by_component=True)
    referee.do("overrule_system", code="Suspension", wear=9)
    assert (gauges(referee)["Suspension"], gauges(referee)["Power plant"], gauges(referee)["Wear"]) == ("9", "5", "9")
    referee.do("rebuild", code="Suspension", wear=4)
    assert desk.world.purse(referee.window.group_id) == -70_000 * 25 // 100


def test_a_part_is_remanufactured_and_later_replaced(desk, open_on):
    group = add_group(desk, purse=1000, restocks=False)
    add_crew(desk, group, mechanic=3, machinist=3)
    truck = desk.world.vehicles[add(desk, group=group)]
    script(desk, fabricate=1, potential=10)
    referee = open_on(desk)
    referee.do("overrule_system", code="Power plant", minors=1, short=True)
    referee.do("fabricate", substandard=True)
    referee.press("Run week")
    assert gauges(referee)["Wear"] == "5+1"
    referee.do("replace_substandard")
    referee.do("buy_parts", code="Suspension", parts=2)
    assert (system_of(desk.world, truck, "PP").substandard, desk.world.purse(group)) == (0, 850)
    assert ["Suspension, for Mule", "2 spares"] in texts(referee.tab("Crew & stores").stores)


def test_a_failed_forced_landing_leaves_a_wreck(desk, open_on):
    add(desk, craft=Craft.AIRCRAFT)
    script(desk, landing=20)
    referee = open_on(desk)
    referee.do("landing")
    assert referee.vehicle("Mule").fate is Fate.WRECK


def test_skimmed_fuel_is_purified_once_the_purifier_works(desk, open_on):
    ship = desk.world.vehicles[add(desk, SHIP, purifier=True)]
    referee = open_on(desk)
    referee.do("overrule_system", code="Fuel purifier", minors=1)
    referee.do("refuel", fuel="Skimmed", dump=True)
    assert condition_of(desk.world, ship).raw_fuel
    referee.do("cancel_breakdown")
    referee.menu("purify")
    referee.do("overhaul")
    assert not condition_of(desk.world, ship).raw_fuel
    assert [job.kind for job in desk.world.jobs.values()] == ["overhaul"]


def test_travel_to_a_new_place_which_is_remembered(desk, open_on):
    add(desk)
    referee = open_on(desk)
    referee.menu("travel")
    referee.fill(name="Ford", port="D", tech_level=6, sells_parts=False)
    referee.confirm()
    referee.fill(days=0)
    referee.confirm()
    assert referee.window.header.place.text() == "Ford, class D, TL 6"
    referee.do("travel", days=0)
    assert len(desk.world.places) == 2


def test_a_job_out_of_hours_can_take_next_weeks(desk, open_on):
    add(desk)
    groups.edit_crew(desk, list(desk.world.crew), {"hours": 4})
    script(desk, potential=10)
    referee = open_on(desk)
    referee.do("force_breakdown", code="Controls")
    assert referee.button("Use next week's hours")
    referee.press("Repair: Stock crew, 30%, past this week")
    referee.key(Qt.Key.Key_F6)
    grid = referee.tab("Workshop").grid
    assert texts(grid)[0][2] == "Waiting: the crew have no spare hours this week"
    referee.press("Use next week's hours")
    assert texts(grid)[0][2].startswith("Stock crew, until")
    referee.press("Call off")
    assert texts(grid)[0][2].startswith("Nobody is on it")


def test_the_workshop_says_when_nobody_has_the_skill(desk, open_on):
    group = add_group(desk, on_breakdown="best crew")
    add_crew(desk, group, mechanic=3)
    add(desk, group=group)
    referee = open_on(desk)
    referee.do("force_breakdown", code="Controls")
    assert texts(referee.tab("Workshop").grid)[0][2].startswith("Nobody is on it, and nobody has Electronics;")
