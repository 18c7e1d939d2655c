"""A referee's week, by clicks and keys."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication

from fleetdesk.controller import groups, house, reading, running, vehicles
from fleetdesk.controller.desk import Desk
from fleetdesk.rules import jobs, rulings
from fleetdesk.rules.calendar import DAY, HOUR, WEEK
from fleetdesk.rules.records import RealDice
from fleetdesk.rules.wear.records import WearRules
from fleetdesk.rules.wear.state import condition_of
from tests.support import SHIP, TRUCK, add, add_crew, add_group, log, script, snapshot
from tests.ui.driving import texts

Key, CONTROL = Qt.Key, Qt.KeyboardModifier.ControlModifier


@pytest.fixture
def heron(desk, open_on):
    """One ship, with an engineer of asset 12 and three hands."""
    group = add_group(desk, "Heron's crew", purse=100_000)
    add_crew(desk, group, education=9, engineering=3)
    add_crew(desk, group, "Hands", headcount=3)
    add(desk, SHIP, group)
    return open_on(desk)


def test_a_week_stops_at_a_warning_and_a_breakdown_and_is_there_next_time(heron, open_on):
    script(
        heron.desk,
        potential=[10, 1],
        save=[20] + [1] * 6,
        strike=1,
        which=1,
        severity=1,
        time=4,
        major_parts=2,
        repair=1,
    )
    heron.press("Run week")
    assert heron.world.campaign.now == DAY + 7 * HOUR
    heron.press("Run week")
    assert "waits for 1 ruling" in heron.refusal
    heron.press("Press on: Kesh saves on 12")
    assert heron.window.tabs.condition.alert.text() == "It cannot run: its power plant is out."

    heron.press("Choose crew")
    facts = heron.facts()
    assert (facts["Difficulty"], facts["Chance"][:3], facts["Parts"]) == ("Difficult", "60%", "3 parts from its kit")
    assert facts["Finishes"] == "117-1201 08:00, in 1 h"
    heron.enter(list(heron.dialog.spins.values())[1][1], 1)
    assert heron.facts()["Finishes"] == "117-1201 09:00, in 2 h"
    heron.confirm()
    assert [entry.at for entry in log(heron.desk, "repair")] == [DAY + 9 * HOUR]

    heron.key(Key.Key_1)
    assert heron.world.campaign.now == WEEK
    assert "1 breakdown, 1 repair; Cr3,000 spent" in heron.window.log.summary.text()
    assert any("Save d20: 20 vs 12" in row[3] for row in texts(heron.window.log.grid))

    stored = snapshot(heron.desk)
    heron.window.close()
    again = open_on(Desk(heron.desk.path))
    assert snapshot(again.desk) == stored
    again.press("undo")
    assert "Undone: Press on (Heron)" in again.window.status.text()
    assert again.button("Press on")


def test_closing_the_crew_dialog_is_not_consent(heron):
    script(heron.desk, potential=1, save=20)
    heron.press("Run week")
    heron.press("Press on")
    heron.press("Choose crew")
    heron.key(Key.Key_Escape)
    assert (len(heron.world.rulings), len(heron.world.jobs)) == (1, 0)


def test_a_vehicle_that_is_left_broken_stays_down(heron):
    script(heron.desk, potential=1, save=20, strike=1, which=1)
    heron.press("Run week")
    heron.press("Press on")
    heron.press("Leave it")
    heron.press("Run week")
    assert len(log(heron.desk, "warning")) == 1
    assert heron.window.fleet.rows[heron.vehicle("Heron").id].glance.status == "down"


def test_stop_here_keeps_the_clock_where_it_is(heron):
    script(heron.desk, potential=1, save=1)
    heron.press("Run week")
    heron.press("Stop here")
    heron.press("Reduce load")
    assert heron.world.campaign.now == 7 * HOUR


def test_a_convoy_is_answered_in_one_press(desk, open_on):
    add(desk, copies=20)
    script(desk, potential=1, save=1)
    referee = open_on(desk)
    referee.press("Run week")
    assert referee.window.rulings.title.text() == "20 rulings to make"
    referee.press("First choice for all")
    assert referee.world.campaign.now == WEEK


def test_twenty_trucks_and_three_mechanics_take_at_most_five_presses(desk, open_on):
    group = add_group(desk, "Convoy")
    add_crew(desk, group, "Mechanics", headcount=3, hours=20, strength=9, mechanic=3)
    vehicles.add_vehicles(desk, [vehicles.Arrival(TRUCK, copies=20)], group)
    referee = open_on(desk)
    plan = referee.tab("Week plan")
    assert "80 h planned of the crew's 60 h" in plan.shortfall.text()
    referee.press("Suggest")
    assert plan.shortfall.isHidden()
    referee.press("Run week")
    referee.press("Run on without asking")
    referee.key(Key.Key_R, CONTROL | Qt.KeyboardModifier.ShiftModifier)
    world = referee.world
    assert world.campaign.now == WEEK
    broken = [(each, task) for each in world.vehicles.values() for task in vehicles.rules_of(each).repairs(world, each)]
    assert broken
    assert all(jobs.job_for(world, each, jobs.REPAIR, task.subject) for each, task in broken)


def test_the_odds_follow_as_she_types_and_apply_to_all_selected_rows(desk, open_on):
    add(desk, copies=3)
    referee = open_on(desk)
    grid = referee.tab("Week plan").grids["wear"]
    assert texts(grid)[0][-3:] == ["93%", "2.40", "82%, 1.94"]
    referee.click_cell(grid, 0, 0)
    referee.click_cell(grid, 1, 3, modifier=CONTROL)
    grid.setFocus()
    referee.key(Key.Key_8)
    assert [row[-3] for row in texts(grid)] == ["82%", "82%", "93%"]
    assert desk.step_names()[0] == "Add 3 vehicles"
    referee.key(Key.Key_Return)
    assert [condition_of(desk.world, each).planned_hours for each in desk.world.vehicles.values()] == [8, 8, 4]


def test_a_plan_out_of_range_is_refused_and_the_odds_go_back(heron):
    grid = heron.tab("Week plan").grids["wear"]
    before = texts(grid)
    heron.click_cell(grid, 0, 1)
    heron.key(Key.Key_0)
    heron.key(Key.Key_Backspace)
    heron.type("25")
    heron.key(Key.Key_Return)
    assert heron.refusal == "Hours a day must be from 0 to 24, not 25.0."
    assert texts(grid) == before


@pytest.mark.parametrize(
    ("until", "now"),
    [("A date", 10 * DAY), ("The next breakdown", 2 * DAY + 7 * HOUR), ("An overhaul", 365 * DAY)],
)
def test_run_until(heron, until, now):
    script(heron.desk, potential=[10, 10, 1] + [10] * 400, save=[20] + [1] * 9)
    heron.menu("run_until")
    heron.fill(date="126-1201", until=until, unattended=True)
    heron.confirm()
    assert heron.world.campaign.now == now
    heron.press("undo")
    assert heron.world.campaign.now == 0


def test_run_until_a_repair_ends(heron):
    script(heron.desk, time=4, repair=1, severity=1)
    heron.do("force_breakdown", code="Power plant")
    heron.press("Repair: Kesh + 3, 60%, 1 h")
    heron.do("run_until", until="The end of a repair")
    assert heron.world.campaign.now == HOUR


def test_a_long_run_shows_progress_and_cancel_keeps_what_was_run(desk, open_on, qtbot):
    add(desk, SHIP, copies=200, wear=1)
    referee = open_on(desk)
    referee.menu("run_until")
    referee.fill(date="116-1290", unattended=True)
    qtbot.mouseClick(referee.dialog.confirm, Qt.MouseButton.LeftButton)
    qtbot.waitUntil(referee.window.header.progress.isVisible)
    referee.press("Cancel")
    assert 0 < desk.world.campaign.now < 80 * 52 * WEEK
    assert not running.can_go_on(desk.world)
    referee.press("undo")
    assert desk.world.campaign.now == 0


def test_the_digest_is_copied_as_markdown_without_secrets(desk, open_on):
    ships = [add(desk, SHIP, name=name) for name in ("*Star* <1>", "Ghost")]
    vehicles.edit_vehicles(desk, ships[1:], {"hidden": True})
    script(desk, potential=1, save=20, repair=1)
    referee = open_on(desk)
    referee.do("run_until", date="117-1201", unattended=True)
    referee.press("Digest")
    referee.press("Copy as Markdown")
    copied = QGuiApplication.clipboard().text()
    assert copied.startswith("## 116-1201\n\n- In all: 1 warning, 1 breakdown, 1 repair.\n\n### \\*Star\\* \\<1\\>\n")
    assert "Ghost" not in copied


def test_the_log_filters_by_vehicle_kind_and_date(desk, open_on):
    add(desk, copies=2)
    script(desk, potential=1, save=1)
    referee = open_on(desk)
    referee.do("run_until", unattended=True)
    panel = referee.window.log
    referee.select("Mule 2")
    for widget, value in (
        (panel.scope, "Selected"),
        (panel.kind, "Warning"),
        (panel.since, "118-1201"),
        (panel.until, "119-1201"),
    ):
        referee.enter(widget, value)
    assert [row[:2] for row in texts(panel.grid)] == [["119-1201 07:00", "Mule 2"], ["118-1201 07:00", "Mule 2"]]


def test_real_dice_are_typed_checked_and_told_apart(heron, open_on):
    heron.menu("house_rules")
    heron.click_list("Real dice")
    heron.fill(potential=True, save=True)
    heron.confirm()
    heron.press("Run week")
    heron.type("11")
    heron.key(Key.Key_Return)
    assert heron.refusal == "d10 shows 1 to 10, not 11."
    heron.type("9")
    heron.key(Key.Key_Return)
    heron.type("2")
    heron.key(Key.Key_Return)
    heron.key(Key.Key_1)

    heron.window.close()
    again = open_on(Desk(heron.desk.path))
    assert again.window.rulings.roll_text.text().startswith("Roll d20 for save, against 12.")
    script(again.desk, save=3)
    again.key(Key.Key_F8)
    again.key(Key.Key_Return)
    rolls = [roll.text() for entry in log(again.desk) for roll in entry.rolls]
    assert rolls == ["Potential d10: 9 vs 5 (typed)", "Potential d10: 2 vs 5 (typed)", "Save d20: 3 vs 12"]


def test_pressing_enter_for_every_real_roll_gives_the_week_that_fleetdesk_would(desk):
    add(desk, SHIP, copies=3)
    groups.edit_group(desk, next(iter(desk.world.groups)), {"on_warning": "press on"})
    running.run_weeks(desk)
    running.run_through(desk)
    rolled = [(entry.at, entry.event, entry.rolls) for entry in log(desk, "warning", "breakdown", "repair")]
    desk.undo()
    house.set_house_rules(desk, real_dice=["potential", "save", "severity", "repair"])
    running.run_weeks(desk)
    running.run_through(desk)
    while waiting := rulings.waiting_rolls(desk.world):
        running.give_roll(desk, waiting[0].id, None)
        running.run_through(desk)
    assert [(entry.at, entry.event, entry.rolls) for entry in log(desk, "warning", "breakdown", "repair")] == rolled


def test_a_real_roll_outside_the_run_is_asked_for_at_once(heron):
    house.set_house_rules(heron.desk, real_dice=["severity"])
    heron.do("force_breakdown", code="Power plant")
    heron.type("6")
    heron.key(Key.Key_Return)
    assert heron.dialog is None
    assert [entry.event.severity for entry in log(heron.desk, "breakdown")] == ["minor"]


def test_the_presets(heron):
    for preset, periods in (("Quieter", 6), ("As written", 1)):
        heron.menu("house_rules")
        heron.press(preset)
        heron.confirm()
        assert heron.world.single(WearRules).periods_a_roll == periods
    assert len(log(heron.desk, "ruling")) == 2
    assert not heron.world.table(RealDice)


def test_a_runs_summary_leaves_out_what_came_before_and_after_it(heron):
    script(heron.desk, potential=10)
    heron.do("expense", amount=500)
    heron.press("Run week")
    heron.do("expense", amount=500)
    assert reading.summary(heron.desk) == heron.window.log.summary.text() == "116-1201 to 122-1201: no trouble."
