"""The list, and adding, changing and parting with vehicles, crew and campaigns."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLineEdit

from fleetdesk.controller import groups, vehicles
from fleetdesk.controller.desk import Desk
from fleetdesk.controller.folders import home
from fleetdesk.rules.records import Fate
from fleetdesk.ui.campaign.manual import Manual
from fleetdesk.ui.panels.tabs import TITLES
from tests.support import add, add_group, snapshot
from tests.ui.driving import texts

Key, CONTROL = Qt.Key, Qt.KeyboardModifier.ControlModifier


@pytest.fixture
def trucks(desk, open_on):
    group = add_group(desk, "Convoy")
    for name, wear in (("Mule 10", 2), ("Mule 2", 7), ("Ox", 4)):
        add(desk, group=group, name=name, wear=wear)
    return open_on(desk)


def test_what_needs_attention_comes_first_and_other_orders_can_be_chosen(trucks):
    assert trucks.listed() == ["Convoy", "Mule 2", "Ox", "Mule 10"]
    trucks.select("Mule 10")
    trucks.do("force_breakdown", code="Power plant")
    assert trucks.listed()[1] == "Mule 10"
    assert trucks.window.vehicle().name == "Mule 10"
    trucks.enter(trucks.window.fleet.sorting, "By name")
    assert trucks.listed() == ["Convoy", "Mule 2", "Mule 10", "Ox"]


def test_search_narrows_the_list_and_the_selection(trucks):
    trucks.key(Key.Key_F, CONTROL)
    trucks.type("ox")
    assert trucks.listed() == ["Convoy", "Ox"]
    assert trucks.window.tabs.condition.name.text() == "Ox"
    trucks.type("%")
    assert trucks.listed() == []


def test_a_vehicle_is_added_by_hand_and_is_asked_for_what_its_rules_need(desk, open_on):
    referee = open_on(desk)
    referee.menu("add_vehicle")
    referee.fill(name="Skiff", craft="Starship", tech_level=11, price="MCr 2.5", systems="PP 2H, JD 1H", wear=4)
    referee.press("Add")
    assert "maintenance (maintenance_hours)" in referee.refusal
    referee.fill(maintenance_hours="17,5")
    referee.confirm()
    facts = dict(map(tuple, texts(referee.window.tabs.condition.facts)))
    assert (facts["Worth"], facts["Maintenance"]) == ("Cr625,000", "17.5 h planned, 17.5 h needed")
    assert referee.listed() == ["Skiff group", "Skiff"]


def test_editing_one_of_a_design_leaves_the_others(trucks):
    trucks.select("Ox")
    trucks.menu("copy_vehicle")
    trucks.do("edit_vehicle", name="Big ox", maintenance_hours=6, notes="Stolen")
    hours = {name: trucks.world.card(trucks.vehicle(name)).maintenance_hours for name in ("Ox", "Big ox")}
    assert hours == {"Ox": 4, "Big ox": 6}
    trucks.menu("edit_vehicle")
    trucks.fill(name="ox")
    assert "Another vehicle is called ox" in trucks.refusal


def test_an_edit_of_several_applies_only_what_was_changed(trucks):
    vehicles.edit_vehicles(trucks.desk, [trucks.vehicle("Ox").id], {"priority": 1})
    trucks.select("Mule 2", "Ox")
    trucks.do("edit_vehicle", on_warning="Press on")
    orders = [(each.on_warning, each.priority) for each in trucks.world.vehicles.values()]
    assert orders == [(None, 5), ("press on", 5), ("press on", 1)]


def test_an_edit_of_several_does_not_pass_off_the_first_ones_values_as_those_of_all(trucks):
    vehicles.edit_vehicles(trucks.desk, [trucks.vehicle("Ox").id], {"hidden": True, "priority": 1, "harsh": True})
    trucks.select("Ox", "Mule 2")
    trucks.menu("edit_vehicle")
    assert trucks.dialog.findChild(QComboBox, "hidden").currentText() == "They differ"
    trucks.fill(hidden="Yes", priority=1)
    trucks.confirm()
    both = [trucks.vehicle(name) for name in ("Ox", "Mule 2")]
    assert [(each.hidden, each.priority) for each in both] == [(True, 1), (True, 1)]
    assert [vehicles.condition_of(trucks.world, each).harsh for each in both] == [True, False]


def test_a_job_in_a_group_with_no_crew_says_so(trucks):
    trucks.select("Ox")
    trucks.do("force_breakdown", code="Power plant")
    trucks.menu("mend_all")
    groups.retire_crew(trucks.desk, list(trucks.world.crew))
    assert [row[2] for row in texts(trucks.tab("Workshop").grid)] == ["Waiting: the group has no crew"]


def test_vehicles_are_moved_sold_retired_and_brought_back(trucks):
    first = snapshot(trucks.desk)
    trucks.do("add_group", name="Depot", purse=500)
    trucks.select("Ox", "Mule 2")
    trucks.do("move_vehicle")
    trucks.select("Ox")
    trucks.do("sell")
    trucks.select("Mule 2")
    assert trucks.window.header.purse.text() == "Depot · Cr50,500"
    trucks.menu("retire")
    assert trucks.listed() == ["Convoy", "Mule 10", "Depot"]
    trucks.enter(trucks.window.fleet.former, True)
    trucks.select("Mule 2")
    trucks.press("Return to service")
    assert [each.fate for each in trucks.world.vehicles.values()] == [Fate.OWNED, Fate.OWNED, Fate.SOLD]
    for _ in range(5):
        trucks.key(Key.Key_Z, CONTROL)
    assert snapshot(trucks.desk) == first
    trucks.key(Key.Key_Y, CONTROL)
    assert "Depot" in trucks.listed()


def test_crew_are_added_edited_copied_moved_and_retired(trucks):
    add_group(trucks.desk, "Depot")
    trucks.select("Ox")
    panel = trucks.tab("Crew & stores")
    trucks.press("Add")
    trucks.fill(name="Pell", mechanic=3)
    trucks.confirm()
    trucks.press("Edit")
    trucks.fill(headcount=2, hours=10)
    trucks.confirm()
    assert texts(panel.grid) == [["Pell", "Mechanic 3", "2", "20", "8", ""]]
    trucks.press("Copy")
    trucks.click_cell(panel.grid, 1, 0)
    trucks.press("Move")
    trucks.confirm()
    trucks.press("Retire")
    assert [(crew.name, trucks.world.groups[crew.group].name) for crew in trucks.world.crew.values()] == [
        ("Pell (copy)", "Depot")
    ]


def test_new_open_recent_and_save_a_copy(trucks, tmp_path):
    trucks.menu("save_copy")
    trucks.choose_file(tmp_path / "copy.fleet")
    with Desk(tmp_path / "copy.fleet") as copy:
        assert snapshot(copy) == snapshot(trucks.desk)
    trucks.do("new", name="Earth & after", calendar="Ordinary", today="2201-03-01")
    trucks.choose_file(tmp_path / "earth")
    assert (trucks.desk.path.name, trucks.window.header.date.text(), trucks.listed()) == (
        "earth.fleet",
        "2201-03-01",
        [],
    )
    trucks.menu("recent")
    trucks.press("Open")
    assert trucks.desk.path.name == "test.fleet"
    trucks.menu("open")
    trucks.choose_file(tmp_path / "copy.fleet")
    assert (trucks.desk.path.name, len(trucks.listed())) == ("copy.fleet", 4)


def test_a_file_that_is_no_campaign_is_named_and_nothing_changes(trucks, tmp_path):
    (tmp_path / "notes.fleet").write_text("Shopping: eggs, fuel." * 99)
    trucks.menu("open")
    trucks.choose_file(tmp_path / "notes.fleet")
    assert trucks.refusal.startswith("notes.fleet is not a Fleetdesk campaign.")
    assert trucks.desk.path.name == "test.fleet"


def test_an_unexpected_error_rolls_back_and_is_written_down(trucks, qtbot):
    before = snapshot(trucks.desk)
    trucks.world.dice = lambda *_: 1 / 0
    trucks.window.commands.trigger("run_week")
    assert trucks.window.refusal.text().startswith("Something went wrong")
    assert "ZeroDivisionError" in (home() / "errors.log").read_text()
    assert snapshot(trucks.desk) == before
    assert trucks.window.isVisible()


def test_a_command_that_cannot_be_done_says_why(desk, open_on):
    referee = open_on(desk)
    referee.key(Key.Key_B, CONTROL)
    assert referee.refusal == "Select a vehicle under Wear Value in the list first."
    referee.press("undo")
    assert referee.refusal == "There is nothing to undo."


def test_a_group_is_paused_and_disbanded(trucks):
    trucks.select("Convoy")
    trucks.menu("pause")
    assert {row.glance.status for row in trucks.window.fleet.rows.values() if row.name != "Convoy"} == {"paused"}
    trucks.menu("disband")
    assert "still has 3 vehicles" in trucks.refusal


def test_another_programs_change_shows_at_the_next_press(trucks):
    with Desk(trucks.desk.path) as other:
        groups.edit_group(other, trucks.window.group_id, {"name": "Renamed"})
    trucks.menu("mothball")
    assert "Renamed" in trucks.listed()


def test_every_model_is_sound_and_every_control_has_a_name(referee, qtmodeltester):
    referee.do("run_until", unattended=True)
    for title in TITLES:
        referee.tab(title)
    for model in referee.window.findChildren(type(referee.window.log.grid.rows)):
        qtmodeltester.check(model)
    controls = [each for kind in (QComboBox, QLineEdit, QAbstractButton) for each in referee.window.findChildren(kind)]
    focusable = [
        each
        for each in controls
        if each.focusPolicy() & Qt.FocusPolicy.TabFocus and not each.objectName().startswith("qt_")
    ]
    assert [
        each for each in focusable if not (each.accessibleName() or (isinstance(each, QAbstractButton) and each.text()))
    ] == []


def test_no_two_commands_share_a_key(referee):
    keys = [keys.toString() for action in referee.window.commands.qt.values() for keys in action.shortcuts()]
    assert len(keys) == len(set(keys))


def test_f1_opens_the_manual_at_the_page_for_what_is_on_screen(referee):
    for title, page in (("Condition", "wear-value.md"), ("Week plan", "planning.md")):
        referee.window.activateWindow()
        referee.tab(title)
        referee.menu("manual")
        manual = referee.window.findChild(Manual)
        assert manual.pages.source().fileName() == page
        assert len(manual.pages.toPlainText()) > 1000


def test_the_layout_is_remembered(trucks, open_on):
    trucks.window.resize(790, 590)
    trucks.settle()
    height = trucks.window.height()
    trucks.window.close()
    assert open_on(Desk(trucks.desk.path)).window.height() == height != 720


def test_tab_goes_through_the_window_as_it_is_laid_out(trucks):
    panel, window = trucks.tab("Week plan"), trucks.window
    window.tabs.tabBar().setFocus()
    visited = []
    for _ in range(4):
        trucks.key(Key.Key_Tab)
        visited.append(window.focusWidget())
    assert visited == [panel.reserve, panel.suggest, panel.grids["wear"], trucks.button("digest")]


def test_enter_on_cancel_cancels(trucks):
    trucks.menu("sell")
    trucks.button("Cancel").setFocus()
    trucks.key(Key.Key_Return)
    assert trucks.dialog is None
    assert {each.fate for each in trucks.world.vehicles.values()} == {Fate.OWNED}


def test_the_search_box_leaves_the_windows_keys_alone_and_escape_ends_it(trucks):
    trucks.key(Key.Key_F, CONTROL)
    trucks.type("ox")
    trucks.key(Key.Key_E, CONTROL)
    assert trucks.dialog.windowTitle() == "Edit Ox"
    trucks.press("Cancel")
    trucks.key(Key.Key_Escape)
    assert len(trucks.listed()) == 4
