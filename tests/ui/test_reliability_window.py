"""The worked examples of Reliability, and its rulings, by clicks and keys."""

import json

import pytest
from PySide6.QtCore import Qt

from fleetdesk.cli import main
from fleetdesk.controller import house
from fleetdesk.rules.reliability.points import Split, with_split
from tests.reliability_support import CORSAIR, HYBRID, MERIDIAN, RAFT, condition, facts, faults, garage, points
from tests.support import add, log, script
from tests.ui.driving import texts


@pytest.fixture
def craft(desk, open_on):
    """Adds a craft, and returns the referee who has it selected, and its id."""

    def craft(card, group=None, **card_values):
        key = add(desk, card, group, **card_values)
        referee = open_on(desk)
        referee.select(card.name)
        return referee, key

    return craft


def test_designing_the_meridian(desk, craft):
    referee, key = craft(MERIDIAN, extras={})
    referee.menu("reliability_designer")
    assert referee.facts()["Limits"] == "0 to 30 points; 6 by default"
    referee.fill(lifespan=10, drivespan=5, durability=11)
    assert "Durability may not exceed" in referee.refusal
    referee.fill(durability=10)
    said = referee.facts()
    assert said["Adjusted price"] == "Cr91,808, with 19 points bought"
    assert (said["Lifespan"], said["Drivespan"]) == ("1,200 h", "500,000 km")
    referee.confirm()
    assert (points(desk, key), facts(desk, key)["Adjusted price"]) == ((10, 5, 10), "Cr91,808")


def test_one_press_applies_the_advice(desk, craft):
    referee, key = craft(MERIDIAN)
    referee.menu("reliability_designer")
    referee.fill(total=31)
    referee.press("For a ship")
    assert "at most 30" in referee.refusal
    referee.fill(total=20)
    assert "makes 25 of the 20" in referee.refusal
    referee.press("For a ship")
    assert referee.facts()["Lifespan"] == "960 h"
    referee.press("Stock")
    assert referee.facts()["Adjusted price"] == "Cr77,150, with none bought or sold"
    referee.fill(total=25)
    referee.press("For ground craft")
    referee.confirm()
    assert points(desk, key) == (5, 10, 10)


def test_trips_on_two_plants_and_two_drives(desk, craft):
    referee, key = craft(HYBRID)
    referee.press("One-off trip")
    referee.fill(hydrocarbon=100, hydrocarbon_load=40)
    assert referee.facts()["Wear Points"] == "40"
    referee.fill(hydrocarbon_load=4)
    assert referee.facts()["Wear Points"] == "10"
    referee.fill(hydrocarbon=50, hydrocarbon_load=100, cell=75, contact=500, maneuver=0.5)
    referee.confirm()
    assert (facts(desk, key)["Wear Points"], facts(desk, key)["Tear Points"]) == ("75 of 120", "0 of 100")
    referee.do("make_trip", contact=500, maneuver=0.5)
    assert facts(desk, key)["Tear Points"] == "2 of 100"


def test_the_plan_foretells_the_first_throw(desk, craft):
    referee, key = craft(HYBRID)
    grid = referee.tab("Week plan").grids["reliability"]
    assert texts(grid) == [["Hybrid", "8", "7", "100", "2,000", "–", "2", "–", "56", "4", "265-1201", "8.3%"]]
    assert not grid.horizontalScrollBar().maximum()
    referee.menu("plan_use")
    referee.fill(hydrocarbon_load=50, cell=6, au="")
    assert (referee.facts()["Wear Points a week"], referee.facts()["Tear Points a week"]) == ("42", "2")
    referee.confirm()
    referee.menu("run_week")
    assert (condition(desk, key).wear, condition(desk, key).tear) == (42, 2)


def test_a_malfunction_is_held_kept_out_of_combat_sprung_and_repaired(desk, craft):
    referee, key = craft(with_split(MERIDIAN, Split(1, 1, 1)))
    script(desk, failure_throw=1, malfunction_delay=1, malfunction=4, malfunction_repair=6)
    referee.do("make_trip", hydrocarbon=150)
    referee.press("Hold it")
    assert (condition(desk, key).wear, faults(desk, key)) == (30, [])
    referee.menu("enter_combat")
    referee.press("Pending malfunctions")
    assert "in combat" in referee.refusal
    referee.press("Cancel")
    referee.press("End the combat")
    referee.do("pending_malfunctions", choice="Let it strike")
    assert faults(desk, key) == ["shutdown"]
    referee.press("Choose crew")
    assert referee.facts()["Difficulty"] == "Simple"
    referee.confirm()
    referee.menu("run_day")
    assert not faults(desk, key)


def test_the_corsairs_quote(desk, craft):
    group, _ = garage(desk)
    referee, key = craft(CORSAIR, group)
    referee.do("overrule", lifespan=0, drivespan=1)
    referee.press("Overhaul in port")
    said = referee.facts()
    assert said["Parts"] == "Cr1,526,140: 1.1% of the base price, for 11 points"
    assert said["Labour"] == "Cr484,000: 4,840 engineer-hours at Cr100"
    assert said["At class A"] == "Cr2,010,140 · 22 engineers, 24 h a day · 9 days 4 h"
    assert said["Ready"].startswith("125-1201 04:00")
    referee.fill(port="Class B")
    assert "Travel to a class B port" in referee.refusal
    referee.fill(port="Class A", lodging=20)
    referee.confirm()
    referee.menu("run_week")
    referee.menu("run_week")
    assert (points(desk, key), desk.world.purse(group)) == ((8, 4, 8), 10**9 - 2_012_140)


def test_proportional_cost_is_a_house_rule(desk, craft):
    referee, _ = craft(with_split(CORSAIR, Split(20, 10, 20)))
    referee.do("overrule", lifespan=13)
    referee.menu("house_rules")
    referee.click_list("Reliability")
    referee.fill(proportional_cost=True)
    referee.confirm()
    referee.menu("port_overhaul")
    assert "0.14% of the base price" in referee.facts()["Parts"]


def test_bartley_with_real_dice(desk, craft):
    group, _ = garage(desk, name="Bartley", gravitics=1, tools=12)
    house.set_house_rules(desk, real_dice=["overhaul task", "overhaul time", "determination"])
    referee, key = craft(RAFT, group)
    referee.do("overrule", lifespan=2)
    referee.menu("crew_overhaul")
    referee.fill(rolls_time=True, pushes_on=True)
    referee.press("Begin")
    referee.type("10")
    referee.key(Qt.Key.Key_Return)
    referee.menu("run_day")
    for total in ("7", "11", "4", "9"):
        referee.type(total)
        referee.key(Qt.Key.Key_Return)
    done = log(desk, "overhaul")
    assert (desk.world.campaign.moment(done[-1].at), points(desk, key)) == ("116-1201 11:00", (6, 3, 5))
    assert [entry.event.hours for entry in done if hasattr(entry.event, "hours")] == [9, 10]


def test_warranty_materials_and_a_ports_repair(desk, craft):
    group, _ = garage(desk, purse=1000)
    referee, key = craft(MERIDIAN, group)
    referee.do("warranty", years=10, km="1,000,000")
    assert facts(desk, key)["Warranty"] == "to 116-1211 or 1,000,000 km more"
    referee.do("buy_materials", worth=400)
    referee.do("force_malfunction", machine="Contact", roll="Total failure")
    referee.press("Repair in port")
    assert referee.facts()["In all"] == "Cr0"
    referee.confirm()
    referee.do("cancel_malfunction")
    assert (faults(desk, key), dict(desk.world.jobs), desk.world.purse(group)) == ([], {}, 600)


def test_a_first_visits_quote_waits_for_its_free_overhaul(desk, craft):
    referee, _ = craft(MERIDIAN, garage(desk)[0])
    referee.do("warranty", years=10)
    referee.do("overrule", lifespan=0)
    referee.do("force_malfunction", roll="Shutdown")
    referee.press("Repair in port")
    ready = referee.facts()["Ready"]
    referee.confirm()
    assert ready.startswith(desk.world.campaign.moment(max(job.due for job in desk.world.jobs.values())))


def test_an_import_asks_for_the_plant_that_a_card_omits(desk, open_on, tmp_path, qtbot):
    (card := tmp_path / "van.txt").write_text(
        "CraftID: Drover Van, TL8, Cr50,000\nHull: 2/6, Disp = 2.5\nLoco: 1/2, Wheeled\n"
    )
    referee = open_on(desk)
    referee.menu("import")
    referee.choose_file(card)
    qtbot.waitUntil(lambda: hasattr(referee.dialog, "review"))
    assert "names no power plant" in referee.dialog.one.doubts["power"]
    referee.fill(power="hydrocarbon")
    referee.press("Import 1")
    referee.menu("run_week")
    assert condition(desk, *desk.world.vehicles).wear == 56


def test_a_missing_plant_and_drive_are_named_once_for_all_the_copies(desk, craft):
    referee, _ = craft(MERIDIAN, power=(), locomotion=())
    referee.menu("copy_vehicle")
    referee.press("Name its plant and drive")
    referee.press("Save")
    assert referee.refusal == "Choose what it has."
    referee.fill(power="Hydrocarbon", locomotion="Contact")
    referee.confirm()
    referee.menu("run_week")
    assert [(condition(desk, each).wear, condition(desk, each).tear) for each in desk.world.vehicles] == [(56, 2)] * 2


def test_wasted_fuel_is_charged_to_the_machine_that_wastes_it(desk, craft):
    group, _ = garage(desk, purse=50_000)
    referee, _ = craft(CORSAIR, group, jump_fuel=40.0)
    referee.do("force_malfunction", machine="Jump", roll="Fuel +100%")
    referee.menu("pay_for_fuel")
    referee.fill(usual=28_000, jump=False)
    assert referee.facts() == {"To pay": "Cr28,000"}
    referee.fill(jump=True)
    referee.press("Pay")
    assert "It costs Cr56,000" in referee.refusal
    referee.fill(usual=20_000)
    referee.confirm()
    assert desk.world.purse(group) == 10_000


def test_the_sample_has_a_secret_on_its_way(referee):
    referee.select("Long Division")
    assert facts(referee.desk, referee.vehicle("Long Division").id)["Malfunction"] == "in 100 Wear Points, about 250 h"
    assert [gauge.caption for gauge in referee.window.tabs.condition.report.gauges[:2]] == ["spent", "87 weeks"]


def test_a_card_is_imported_and_run_from_the_command_line(tmp_path, capsys):
    card, file = tmp_path / "van.txt", str(tmp_path / "van.fleet")
    card.write_text(
        "CraftID: Drover Van, TL8, Cr50,000\n   Hull: 2/6, Disp = 2.5, Config = 4SL\n"
        "  Power: 1/2, InternalCombustion = 200 kW\n   Loco: 1/2, Wheeled, OnRoad=120km/h\n"
        "Reliabl: 25, Lifespan = 10, Drivespan = 5, Durability = 10\n"
    )
    for arguments in (["new", file], ["import", file, str(card)], ["run", file, "--weeks", "22"]):
        assert not main(arguments)
    capsys.readouterr()
    main(["status", file, "--json"])
    status = json.loads(capsys.readouterr().out)
    assert [status[key] for key in ("rules", *Split._fields)] == ["reliability", 0, 5, 9]
