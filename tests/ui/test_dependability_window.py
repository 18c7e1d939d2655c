from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton

from fleetdesk.cli import main
from fleetdesk.controller import groups
from fleetdesk.controller.desk import Desk
from fleetdesk.rules.dependability.classes import Zone
from fleetdesk.ui.dependability.panel import EncounterPanel
from tests.dependability_support import PRINCESS, launch, said, standing
from tests.support import add_group, log, script, snapshot
from tests.ui.driving import texts

ENTER, CTRL = Qt.Key.Key_Return, Qt.KeyboardModifier.ControlModifier


def panel_of(referee):
    return next(each for each in referee.window.findChildren(EncounterPanel) if each.isVisible())


def enter(referee, text):
    """Into whatever has the keyboard."""
    referee.type(text)
    referee.key(ENTER)


def test_the_valhallan_princess_is_built_and_escapes(open_on, desk):
    group = add_group(desk, "Smuggler")
    groups.book_money(desk, group, 500, "The cargo", "chips")
    referee = open_on(desk)
    referee.select("Smuggler")
    script(desk, vehicle_origin=[1], vehicle_statistic=[1, 6, 4, 7, 1, 1, 4], hit_die=[4, 3, 7, 3, 6])
    referee.menu("build_vehicle")
    referee.fill(name="Valhallan Princess", vehicle_class="transport")
    referee.press("Roll all")
    referee.fill(trade_hit_dice=1, trade_shields=1, trade_control=3)
    referee.fill(fore=8, port=2, starboard=2, aft=2)
    referee.confirm()
    key = referee.vehicle("Valhallan Princess").id
    assert standing(desk, key).build == PRINCESS

    script(desk, dependability_check=[1], fumble_rounds=[1], crew_check=[19, 17], initiative=[10])
    referee.press("Encounter…")
    referee.fill(combat=False, initiative=False)
    referee.confirm()
    panel = panel_of(referee)
    referee.press("Ruling…")
    referee.fill(dexterity=2, charisma=2, engineering=9)
    referee.confirm()
    referee.press("all_aft")
    referee.press("Under pressure")
    assert texts(panel.order)[0][-1] == "shut down for 1 round"
    referee.press("Talk for time")
    referee.press("Jury-rig")
    assert said(desk, "encounter")[-2:] == [
        "A CHA check to talk for time makes 21.",
        "An engineering check to jury-rig makes 26.",
    ]
    referee.press("Next round")
    referee.press("Ruling…")
    referee.press("Reroute &power")
    referee.fill(escape=2)
    referee.confirm()
    referee.press("Under pressure")
    referee.press("Initiative")
    assert texts(panel.order)[0][1:7] == ["15", "Valhallan Princess", "23 of 23", "14", "16", "+5"]

    def hit(entry):
        enter(referee, entry)
        return standing(desk, key).shields[Zone.AFT], standing(desk, key).hit_points

    assert [hit("7"), hit("5")] == [(7, 23), (2, 23)]
    referee.press("Next round")
    assert [hit("7"), hit("7"), hit("8!")] == [(0, 23), (0, 22), (0, 12)]
    referee.press("Next round")
    assert texts(panel.order)[0][-1].startswith("got away; guns offline")
    assert [roll.faces for entry in log(desk) for roll in entry.rolls if roll.throw == "dependability check"] == [(1,)]
    referee.press("End encounter")
    panel.close()

    report = referee.window.tabs.condition.report
    assert [gauge.reading for gauge in report.gauges] == ["+5", "12", "14"]
    assert ["Repair bill", "Cr275"] in texts(referee.window.tabs.condition.facts)
    referee.press("Repair hit points…")
    referee.fill(purse="chips", official=True)
    assert "refuses chips" in referee.refusal
    referee.fill(official=False)
    assert referee.facts()["Cost"] == "275 chips: 2 yellow, 7 orange, 5 red"
    referee.confirm()
    assert (standing(desk, key).hit_points, desk.world.purse(group, "chips")) == (23, 225)


def test_the_builder_refuses_what_the_class_cannot_be(open_on, desk):
    referee = open_on(desk)
    referee.menu("build_vehicle")
    for values, refusal in [
        ({"armor_class": 19}, "15 to 18, not 19"),
        ({"armor_class": "x"}, "whole numbers"),
        ({"armor_class": 18, "trade_control": 5}, "at most +4"),
        ({"trade_control": 0, "hit_dice": "4 3"}, "each of its 4d10"),
        ({"hit_dice": "4 3 2 11"}, "1 to 10, not 11"),
        ({"hit_dice": "4 3 2 1", "fore": 9}, "must be 10 in all"),
        ({"fore": 3, "name": ""}, "Name is empty"),
    ]:
        referee.fill(**values)
        referee.press("Build")
        assert refusal in referee.refusal
    assert not desk.world.vehicles
    script(desk, hit_die=[9, 1])
    referee.fill(name="Typed", trade_hit_dice=1)
    referee.fill(trade_hit_dice=-1)
    referee.fill(trade_hit_dice=1)
    referee.confirm()
    assert standing(desk, *desk.world.vehicles).build.hit_dice == (4, 3, 2, 1, 9)
    referee.press("run_week")
    assert not any("skipped" in line for line in said(desk, "upkeep"))


def test_a_starting_vehicle_is_one_press(open_on, desk):
    referee = open_on(desk)
    referee.menu("starting_transport")
    assert referee.window.tabs.condition.report.name == "Terran Smuggler's transport"


def test_a_fight_from_the_keyboard_survives_closing(open_on, desk):
    key = launch(desk)
    referee = open_on(desk)
    referee.select("Princess")
    script(desk, dependability_check=[20, 2], dependability_failure=4, initiative=[19, 2], crew_check=15)
    referee.do("encounter", foe="cruiser")
    panel = panel_of(referee)
    referee.press("+3 hull")
    enter(referee, "nine")
    assert "“nine” is not a shot" in panel.problem.text()
    panel.gunnery.entry.clear()
    referee.key(Qt.Key.Key_Down)
    enter(referee, "12")
    assert [line[2:5] for line in texts(panel.order)] == [
        ["Princess", "23 of 23", "14"],
        ["Enemy cruiser", "27 of 30", "11"],
    ]
    referee.key(Qt.Key.Key_Z, CTRL)
    assert texts(panel.order)[1][3] == "30 of 30"
    referee.press("Mend")
    referee.key(Qt.Key.Key_Up)
    script(desk, cannon_attack=15, cannon_damage=1)
    referee.press("Fire")
    assert standing(desk, key).shields[Zone.FORE] == 0
    assert len([line for line in said(desk, "encounter") if line.startswith("Hit")]) == 4
    referee.press("Split shields…")
    referee.fill(fore=6, port=0, starboard=0, aft=0)
    referee.confirm()
    assert panel.station.shields.controls[Zone.FORE].text() == "Fore 6"

    shown, before = texts(panel.order), snapshot(desk)
    panel.close()
    referee.press("run_week")
    assert "An encounter is open" in referee.refusal
    again = open_on(Desk(desk.path))
    again.menu("encounter")
    assert (texts(panel_of(again).order), snapshot(again.desk)) == (shown, before)


def test_turns_go_round_and_pass_over_the_disabled(open_on, desk):
    launch(desk)
    referee = open_on(desk)
    referee.select("Princess")
    script(desk, initiative=[2, 19, 10], dependability_check=19)
    referee.do("encounter", foe="interceptor", foes=2, combat=False)
    panel = panel_of(referee)

    def turns():
        return panel.round.text(), [line[0] for line in texts(panel.order)], panel.gunnery.attacker.currentText()

    assert turns() == ("Round 1", ["now", "", ""], "Enemy interceptor 1")
    referee.press("Next turn")
    assert turns() == ("Round 1", ["done", "now", ""], "Enemy interceptor 2")
    assert panel.turn.text() == "Enemy interceptor 2 acts"
    enter(referee, "99")
    referee.press("Next turn")
    assert turns() == ("Round 2", ["now", "", ""], "Enemy interceptor 1")


def test_each_turn_aims_at_the_other_side_and_the_selection_outlasts_the_foes(open_on, desk):
    key = launch(desk)
    launch(desk, name="Consort")
    referee = open_on(desk)
    referee.select("Consort", "Princess")
    chosen = set(referee.window.selection.vehicles)
    script(desk, initiative=[19, 10, 2])
    referee.do("encounter", foe="cruiser", combat=False)
    panel, aims = panel_of(referee), []
    for _ in range(3):
        referee.press("Next turn")
        aims.append((panel.gunnery.attacker.currentText(), desk.world.vehicles[panel.target].name))
    assert aims == [("Princess", "Enemy cruiser"), ("Enemy cruiser", "Consort"), ("Consort", "Enemy cruiser")]
    referee.press("End encounter")
    referee.key(ENTER)
    assert not any(each.isVisible() for each in referee.window.findChildren(EncounterPanel))
    assert key in chosen == set(referee.window.selection.vehicles)


def test_each_alt_key_in_the_panel_is_its_own(open_on, desk, qtbot):
    launch(desk)
    referee = open_on(desk)
    referee.select("Princess")
    referee.do("encounter", combat=False)
    panel = panel_of(referee)
    keys = [each.shortcut().toString() for each in panel.findChildren(QAbstractButton) if not each.shortcut().isEmpty()]
    assert len(keys) == len(set(keys)) > 10
    qtbot.waitUntil(panel.isActiveWindow)
    referee.key(Qt.Key.Key_N, Qt.KeyboardModifier.AltModifier)
    qtbot.waitUntil(lambda: panel.round.text() == "Round 2")
    assert panel.focusWidget() is panel.gunnery.entry


def test_shields_and_a_natural_20_have_keys(open_on, desk, qtbot):
    key = launch(desk)
    referee = open_on(desk)
    referee.select("Princess")
    script(desk, dependability_check=20)
    referee.do("encounter")
    qtbot.waitUntil(panel_of(referee).isActiveWindow)
    for pressed in (Qt.Key.Key_Down, Qt.Key.Key_4):
        referee.key(pressed, Qt.KeyboardModifier.AltModifier)
    assert list(standing(desk, key).shields.values()) == [0, 0, 0, 17]


def test_the_players_roll_their_own_check(open_on, desk):
    key = launch(desk)
    referee = open_on(desk)
    referee.select("Princess")
    referee.do("encounter", combat=False, initiative=False)
    panel = panel_of(referee)
    QTest.keyClick(panel.real_dice, Qt.Key.Key_Space)
    referee.press("Under pressure")
    assert referee.dialog.parent() is panel
    enter(referee, "20")
    assert standing(desk, key).combatant.boons == 1
    assert log(desk, "encounter")[-1].rolls[0].typed
    assert panel.focusWidget() is panel.gunnery.entry


def test_the_samples_money_and_upkeep_from_the_menus(referee):
    desk, magpie = referee.desk, referee.vehicle("Thieving Magpie")
    referee.select("Dust Devil")
    referee.do("pay_arrears", days=1)
    assert standing(desk, referee.vehicle("Dust Devil").id).dependability == 9
    referee.select("Thieving Magpie")
    referee.do("upgrade", bought=2, hull=1)
    referee.do("usual_shields", fore=0, aft=10)
    referee.do("bank", chips=875)
    referee.do("pay_bill", amount=9, memo="Berth")
    build = standing(desk, magpie.id).build
    assert (build.dependability, build.hull, build.split) == (8, 7, (0, 3, 3, 10))
    assert (desk.world.purse(magpie.group), desk.world.purse(magpie.group, "chips")) == (640 - 3 + 875 - 9, 1000)


def test_today_is_doubled_from_the_menu(open_on, desk):
    key = launch(desk)
    referee = open_on(desk)
    referee.select("Princess")
    referee.press("run_day")
    referee.do("double_upkeep")
    assert standing(desk, key).dependability == 6


def test_an_upgraded_vehicle_is_exported_as_it_now_is(open_on, desk, tmp_path):
    key = launch(desk)
    referee = open_on(desk)
    referee.select("Princess")
    referee.do("upgrade", bought=1, hit_dice=-1)
    referee.menu("export_cards")
    referee.choose_file(tmp_path / "princess.toml")
    assert main(["import", str(desk.path), str(tmp_path / "princess.toml")]) == 0
    desk.catch_up()
    copy = standing(desk, referee.vehicle("Princess 2").id).build
    assert copy == standing(desk, key).build
    assert (copy.dependability, copy.sold_dice) == (7, (6,))
