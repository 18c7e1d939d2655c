from fleetdesk.controller import wear
from tests.support import add, add_group, add_place


def test_a_convoy_with_many_problems_is_told_the_first_few_and_can_still_waive_them(desk, open_on):
    group = add_group(desk)
    add_place(desk, "Yonder")
    add(desk, group=group, copies=40)
    for truck in list(desk.world.vehicles):
        wear.take_hits(desk, truck, {"PP": (1, 0)})
    referee = open_on(desk)
    referee.menu("travel")
    assert referee.refusal.splitlines()[6:] == ["And 34 more."]
    assert referee.dialog.height() <= 660
    referee.fill(waive=True)
    referee.confirm()
    assert desk.world.groups[group].arrives is not None
