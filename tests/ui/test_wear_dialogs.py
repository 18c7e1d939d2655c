"""What the Wear Value and fleet dialogs tell her, and what they save her from typing."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from fleetdesk.controller import house, vehicles, wear
from fleetdesk.rules.modules.records import ModuleRules
from fleetdesk.rules.records import Fate, RealDice
from fleetdesk.rules.refusal import Refusal
from fleetdesk.rules.wear.records import WearRules
from fleetdesk.rules.wear.tanks import Fuel
from tests.support import SHIP, add, add_crew, add_group, add_place, run_day, script
from tests.ui.driving import texts


@pytest.fixture
def ship(desk, open_on):
    group = add_group(desk, purse=1_000_000, restocks=False)
    add_crew(desk, group, education=9, engineering=3)
    add(desk, SHIP, group)
    script(desk, potential=10, repair=1, shortage=1)
    return open_on(desk)


def details(referee):
    return dict(texts(referee.window.tabs.condition.facts))


def field(referee, name):
    return referee.dialog.findChild(QWidget, name)


def test_a_lacking_part_is_bought_from_the_repair_dialog(ship):
    ship.do("overrule_system", code="Jump drive", unreplaced=3)
    ship.do("force_breakdown", code="Jump drive", severity="Major")
    ship.select("Crew")
    ship.press("Choose crew")
    assert ship.refusal.startswith("It cannot start: it lacks a jump drive part")
    assert ship.facts()["Finishes"].startswith("not yet")
    ship.press("Salvage parts")
    assert ship.refusal.startswith("There is no wreck or other vehicle here")
    ship.press("Buy parts")
    assert ship.facts() == {
        "Its kit": "lacks 3 parts; a repair waits for one",
        "Price": "Cr2,100, at Cr700 each",
        "Leaves": "Cr997,900 in the purse",
    }
    ship.confirm()
    assert ship.facts()["Finishes"].startswith("116-1201")
    ship.confirm()
    ship.press("Day")
    assert texts(ship.window.tabs.condition.systems)[0][2].startswith("1 jury-rig")


def test_a_quote_says_what_it_leaves_and_follows_the_system(ship):
    ship.do("edit_vehicle", by_component=True)
    ship.do("overrule_system", code="Jump drive", rebuilds=2)
    ship.menu("rebuild")
    ship.fill(code="Jump drive")
    assert ship.facts()["Jump drive: rebuild from wear 5 to 3, 10%"] == "Cr700,000"
    ship.fill(code="Power plant")
    assert ship.facts()["Leaves"] == "a debt of Cr1,000,000"


def test_nothing_is_spent_on_a_wreck(ship):
    key = ship.vehicle("Heron").id
    ship.do("roll_wreck", another="Heron itself")
    assert ship.vehicle("Heron").fate is Fate.WRECK
    for act, *more in (
        (wear.buy_parts, key, "PP", 1),
        (wear.fabricate, key, "PP"),
        (wear.service, [key]),
        (wear.refuel, key, Fuel.REFINED, 1),
    ):
        with pytest.raises(Refusal, match="not in the fleet"):
            act(ship.desk, *more)
    with pytest.raises(AssertionError, match="No button"):
        ship.button("Rebuild")


def test_a_wreck_is_stripped_for_whichever_vehicle_lacks_the_part(desk, open_on):
    first = add(desk, copies=3)
    wreck, _, needy = desk.world.vehicles
    wear.overrule_system(desk, needy, "SUSP", {"unreplaced": 1})
    vehicles.set_fate(desk, [first], Fate.WRECK)
    referee = open_on(desk)
    referee.select(desk.world.vehicles[wreck].name)
    referee.press("Strip it")
    assert [field(referee, name).currentText() for name in ("code", "other")] == ["Suspension", "Mule 3"]
    referee.confirm()
    assert texts(referee.window.tabs.condition.systems)[0][2] == "out: 1 part taken"


def test_what_a_card_does_not_say_is_said_not_to_be_counted(ship):
    add_place(ship.desk)
    ship.do("edit_vehicle", jump_fuel="")
    assert (details(ship)["Fuel a parsec"], details(ship)["Engineers"]) == ("not counted", "not counted")
    ship.menu("travel")
    assert ship.facts()["Heron"] == "burns no fuel, as its card gives no jump fuel; misjump 0%"
    ship.press("Cancel")
    ship.menu("refuel")
    assert ship.refusal.startswith("The tanks are full.")


def test_the_list_tells_of_an_overdue_overhaul(ship):
    ship.do("overrule", overhaul_due="116-1201")
    script(ship.desk, potential=10, drive_failure=1)
    run_day(ship.desk)
    assert ship.window.tabs.condition.report.glance.status == "overhaul overdue"
    assert details(ship)["Drive failure"] == "3% a week (+1 overdue overhaul)"


def test_a_ships_figures_are_asked_only_of_a_ship(desk, open_on):
    referee = open_on(desk)
    referee.menu("add_vehicle")
    assert referee.facts()["Wear Value"].startswith("needs its tech level, price and maintenance.")
    assert not field(referee, "jump").isVisible()
    referee.fill(craft="Starship", jump=2)
    referee.fill(craft="Boat")
    assert (field(referee, "jump").isVisible(), field(referee, "purifier").isVisible()) == (True, False)


@pytest.mark.parametrize(
    ("port", "offers"),
    [("A", "parts, refined fuel at Cr500 and unrefined fuel at Cr100"), ("X", "no parts and no fuel")],
)
def test_a_new_place_sells_what_is_usual_for_its_class(ship, port, offers):
    ship.menu("travel")
    ship.fill(port=port)
    ship.confirm()
    assert ship.facts()["It offers"] == offers


def test_tab_goes_from_the_list_of_house_rules_to_the_page_that_is_shown(ship):
    ship.menu("house_rules")
    ship.click_list("Modules and pods")
    ship.key(Qt.Key.Key_Tab)
    ship.type("3")
    ship.key(Qt.Key.Key_Return)
    assert ship.world.single(ModuleRules).grappled_hours == 3


def test_as_written_resets_pages_that_were_never_shown(ship):
    house.set_house_rules(ship.desk, {ModuleRules: {"bolted_hours": 2}}, real_dice=["save"])
    ship.menu("house_rules")
    ship.press("As written")
    ship.confirm()
    assert (ship.world.single(ModuleRules).bolted_hours, len(ship.world.table(RealDice))) == (8, 1)


def test_quieter_leaves_her_other_house_rules_alone(ship):
    house.set_house_rules(ship.desk, {WearRules: {"rebuild_days": 30}})
    ship.menu("house_rules")
    ship.press("Quieter")
    ship.confirm()
    rules = ship.world.single(WearRules)
    assert (rules.periods_a_roll, rules.rebuild_days) == (6, 30)


def test_a_real_roll_outside_the_run_can_be_cancelled_or_given_by_mouse(desk, open_on):
    house.set_house_rules(desk, real_dice=["wear"])
    referee = open_on(desk)
    referee.menu("add_vehicle")
    referee.fill(name="Mule", tech_level=7, price="9000", maintenance_hours=4)
    referee.confirm()
    referee.press("Cancel")
    assert not referee.world.vehicles
    referee.confirm()
    referee.type("7")
    referee.press("Go on")
    assert referee.window.fleet.rows[referee.vehicle("Mule").id].glance.reading == "wear 7"
