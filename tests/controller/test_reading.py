"""What is tallied a part at a time agrees with what is read afresh."""

from fleetdesk.controller import career, reading, running
from fleetdesk.controller.desk import Desk
from fleetdesk.rules import rulings
from tests.support import SHIP, add, run


def charted(desk, vehicle):
    found = career.career_of(desk, vehicle)
    while found.read_on(desk):
        pass
    return found.readings, found.breakdowns, found.cost


def test_a_career_follows_runs_and_undo(desk, monkeypatch):
    ship = add(desk, SHIP, copies=2, wear=7)
    for change in (lambda: run(desk, 6), lambda: run(desk, 6), desk.undo, desk.redo):
        change()
        with Desk(desk.path) as fresh:
            whole = charted(fresh, ship)
        with monkeypatch.context() as patch:
            patch.setattr(career, "AT_ONCE", 7)
            assert charted(desk, ship) == whole
    assert all(whole)


def test_the_summary_follows_a_run_through_its_rulings(sample):
    seen = set()
    for turn in range(30):
        if turn % 7 == 6:
            sample.undo()
        elif waiting := rulings.waiting(sample.world):
            running.answer(sample, {each.id: rulings.question(sample.world, each).choices[0].key for each in waiting})
        else:
            running.run_weeks(sample)
        seen.add(words := reading.summary(sample))
        with Desk(sample.path) as fresh:
            assert words == reading.summary(fresh)
    assert len(seen) > 10
