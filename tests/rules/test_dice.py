from collections import Counter

from fleetdesk.controller import running
from fleetdesk.rules.dice import hashed_dice
from fleetdesk.rules.wear.tasks import MISJUMP
from tests.support import SHIP, add, log, run


def test_two_dice_fall_evenly_and_independently():
    pairs = Counter(hashed_dice(MISJUMP, f"1:2:{minute}", 2, 6) for minute in range(36_000))
    assert len(pairs) == 36
    assert sum((seen - 1000) ** 2 / 1000 for seen in pairs.values()) < 66.6  # Chi-squared at p = 0.001.


def test_undo_and_a_second_run_give_the_same_weeks(desk):
    add(desk, SHIP)
    run(desk, 3)
    first = log(desk)
    desk.undo()
    run(desk, 3)
    assert log(desk) == first


def test_a_reroll_changes_luck(desk):
    ship = add(desk, SHIP)
    run(desk, 2)
    first = [entry.rolls for entry in log(desk) if entry.rolls]
    desk.undo()
    running.reroll(desk, [ship])
    run(desk, 2)
    assert [entry.rolls for entry in log(desk) if entry.rolls] != first


def test_another_vehicle_never_changes_what_a_die_shows(desk):
    ship = add(desk, SHIP)
    run(desk, 3)
    alone = [(entry.at, entry.rolls) for entry in log(desk) if entry.vehicle == ship]
    desk.undo()
    add(desk, SHIP, copies=3)
    run(desk, 3)
    assert [(entry.at, entry.rolls) for entry in log(desk) if entry.vehicle == ship] == alone
