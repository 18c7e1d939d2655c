import pytest
from msgspec.structs import replace

from fleetdesk.cards.own import read_cards, write_card
from fleetdesk.controller import reliability, vehicles
from fleetdesk.rules.card import MAX_TECH_LEVEL, Card, Craft
from fleetdesk.rules.records import Vehicle
from fleetdesk.rules.refusal import Refusal
from fleetdesk.rules.reliability import points, tasks
from fleetdesk.rules.reliability.meaning import design_facts
from fleetdesk.rules.reliability.points import KEY, Split, with_split
from fleetdesk.rules.system import SYSTEMS
from tests.reliability_support import CORSAIR, HYBRID, MERIDIAN, condition, report, trip
from tests.reliability_support import points as points_of
from tests.support import add, add_group, run

STOCK = {
    0: (0, 0, 0),
    5: (0, 0, 0),
    6: (1, 0, 1),
    7: (2, 1, 1),
    8: (3, 1, 2),
    9: (3, 2, 3),
    10: (4, 2, 4),
    11: (5, 2, 5),
    12: (6, 3, 5),
    13: (7, 3, 6),
    14: (7, 4, 7),
    15: (8, 4, 8),
    16: (9, 4, 9),
    17: (10, 5, 9),
    18: (11, 5, 10),
    19: (11, 6, 11),
    20: (12, 6, 12),
    21: (13, 6, 13),
    22: (14, 7, 13),
    23: (15, 7, 14),
}


def test_default_points_and_their_ceiling():
    assert [points.default_points(level) for level in (3, 5, 7, 15)] == [0, 0, 4, 20]
    assert points.ceiling(8) == 30


def test_stock_points_follow_the_table_and_its_pattern():
    assert {level: points.stock_split(level) for level in STOCK} == STOCK


def test_the_stock_split_is_legal_and_free_at_every_tech_level():
    for level in range(MAX_TECH_LEVEL + 1):
        card = with_split(replace(CORSAIR, tech_level=level), points.stock_split(level))
        assert not points.split_problems(card)
        assert points.adjusted_price(card) == CORSAIR.price


def test_what_the_meridians_points_cost_and_mean():
    said = {fact.label: fact.value for fact in design_facts(MERIDIAN)}
    assert points.adjusted_price(MERIDIAN) == 91_808
    assert (said["Lifespan"], said["Drivespan"], said["Durability"]) == ("1,200 h", "500,000 km", "DM +2")
    assert said["Then a throw each"] == "120 h; 100,000 km"
    assert said["Throws fail"] == "8.3% for 1 throw, 16.7% for 5 throws, then 27.8%"


def test_durability_above_fifteen_adds_no_dm():
    assert [points.failure_dm(durability) for durability in (4, 5, 14, 15, 40)] == [0, 1, 2, 3, 3]
    assert tasks.failure_chance(40) == pytest.approx(1 / 36)


def test_selling_points_is_a_discount():
    assert points.adjusted_price(with_split(CORSAIR, Split(0, 0, 0))) == 110_992_000


@pytest.mark.parametrize(
    ("level", "stated", "rule"),
    [
        (8, Split(20, 10, 1)._asdict(), "TL 8 allows at most 30"),
        (5, Split(1, 0, 0)._asdict(), "TL 5 allows at most 0"),
        (20, Split(5, 2, 2)._asdict(), "At most 20 points may be sold"),
        (8, Split(5, 10, 11)._asdict(), "Durability may not exceed"),
        (8, {"lifespan": 2.5, "drivespan": 1, "durability": 1}, "whole number"),
        (8, {"lifespan": -1, "drivespan": 1, "durability": 1}, "whole number"),
        (8, {"lifespan": 1}, "must give lifespan, drivespan and durability"),
        (None, {}, "tech_level"),
    ],
)
def test_an_illegal_card_is_refused_by_its_rule(desk, level, stated, rule):
    with pytest.raises(Refusal, match=rule):
        add(desk, MERIDIAN, tech_level=level, extras={"reliability": stated})
    assert not desk.world.vehicles


def test_advice_is_always_legal_and_uses_every_point():
    for total in [*range(60), 139, 280]:
        for split in (points.ship_advice(total), points.ground_advice(total)):
            assert split.total == total
            assert 0 <= min(split) <= split.durability <= max(split.lifespan, split.drivespan)


def test_advice_has_the_sources_proportions():
    assert (points.ship_advice(20), points.ship_advice(45)) == ((8, 5, 7), (20, 5, 20))
    assert points.ground_advice(25) == (5, 10, 10)
    for total in range(7, 60):
        life, drive, durability = points.ground_advice(total)
        assert 1.5 * life <= drive <= 2 * life
        assert life <= durability <= drive


def test_a_purchase_pays_the_adjusted_price(desk):
    group = add_group(desk, purse=100_000)
    vehicles.add_vehicles(desk, [vehicles.Arrival(MERIDIAN)], group, buy=True)
    assert desk.world.purse(group) == 100_000 - 91_808


def test_a_redesign_keeps_what_was_lost_and_travels_with_the_card(desk):
    key = add(desk, MERIDIAN)
    trip(desk, key, hydrocarbon=360)
    reliability.redesign(desk, [key], with_split(MERIDIAN, Split(12, 6, 12)))
    assert points_of(desk, key) == (9, 6, 12)
    (read,) = read_cards(write_card(desk.world.card(desk.world.vehicles[key])))
    assert points_of(desk, add(desk, read.card)) == (12, 6, 12)


def test_no_ruling_lifts_a_point_above_its_design(desk):
    with pytest.raises(Refusal, match="designed with Lifespan 10"):
        vehicles.overrule(desk, add(desk, MERIDIAN), {"lifespan": 11})


def test_a_card_with_no_plant_or_drive_runs_and_says_so(desk):
    key = add(desk, MERIDIAN, power=(), locomotion=())
    run(desk, 30)
    assert points_of(desk, key) == (10, 5, 10)
    assert [line.status for line in report(desk, key).systems] == [
        "none stated: no Wear counts",
        "none stated: no Tear counts",
    ]
    vehicles.edit_vehicles(desk, [key], {}, MERIDIAN)
    run(desk)
    assert (condition(desk, key).wear, condition(desk, key).tear) == (56, 2)


def test_a_spacecraft_whose_card_names_no_plant_wears_as_fusion_and_says_so(desk):
    key = add(desk, CORSAIR, power=())
    run(desk)
    assert (condition(desk, key).wear, report(desk, key).systems[0].status) == (67, "sound; fusion is assumed")


@pytest.mark.parametrize(
    ("craft", "asked"),
    [("aircraft", ["power", "locomotion"]), ("boat", ["power"]), ("spacecraft", ["locomotion"]), ("sensor", [])],
)
def test_only_what_such_a_craft_should_have_is_asked_for(craft, asked):
    assert list(SYSTEMS[KEY].card_doubts(Card(name="Bare", craft=Craft(craft)))) == asked


def test_a_copy_has_the_points_and_the_whole_plan(desk):
    key = add(desk, HYBRID)
    reliability.plan_use(desk, key, {"au": 0.0}, {"hydrocarbon": (2.0, 50), "cell": (6.0, 100)})
    trip(desk, key, hydrocarbon=130)
    copy = vehicles.copy_vehicles(desk, [key]).added(Vehicle)[0].id
    run(desk)
    assert replace(condition(desk, copy), id=0, vehicle=0) == replace(condition(desk, key), id=0, vehicle=0)
    assert condition(desk, copy).wear == 10 + 7 + 14
