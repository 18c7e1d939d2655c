import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from fleetdesk.cards.own import read_cards, write_card
from fleetdesk.cli import main
from fleetdesk.controller import dependability, vehicles
from fleetdesk.controller.desk import Desk
from fleetdesk.rules.card import Card
from fleetdesk.rules.dependability.build import build_of, new_card, traded, untraded, with_split
from fleetdesk.rules.dependability.classes import PATTERNS, Origin, Stat, VehicleClass
from fleetdesk.rules.dependability.records import DependabilityRules
from fleetdesk.rules.refusal import Refusal
from tests.dependability_support import PRINCESS, launch, standing
from tests.support import TRUCK, script

RULES = DependabilityRules()


def trade(build, **points):
    return traded(build, {Stat(stat): by for stat, by in points.items()}, RULES, lambda place: 4)


def test_fixed_values_are_the_bracketed_ones():
    builds = [untraded(kind) for kind in VehicleClass]
    assert [build.armor_class for build in builds] == [12, 13, 14, 16, 19, 21]
    assert [build.hull for build in builds] == [0, 2, 2, 3, 5, 7]
    assert [len(build.hit_dice) for build in builds] == [1, 2, 3, 4, 5, 6]
    assert [len(build.split) for build in builds] == [0, 0, 2, 4, 4, 6]
    assert {build.dependability for build in builds} == {10}


def test_control_spans_the_ranges_in_the_table():
    dice = [pattern.dice[Stat.CONTROL] for pattern in PATTERNS.values()]
    assert [(each.low, each.high) for each in dice] == [(1, 4), (-1, 4), (-1, 4), (-2, 4), (-4, 2), (-6, 0)]


def test_the_princess_is_built_at_plus_five():
    rolled = dict(zip(Stat, ([15], [6], [4, 3, 7, 3], [4, 7], [-2], [10]), strict=True))
    points = {Stat.HIT_DICE: 1, Stat.SHIELDS: 1, Stat.CONTROL: 3}
    build = traded(untraded(VehicleClass.TRANSPORT, Origin.GIFT, rolled), points, RULES, lambda place: 6)
    assert with_split(build, (8, 2, 2, 2)) == PRINCESS
    assert build.hit_points == 23


@pytest.mark.parametrize(
    ("kind", "points", "limit"),
    [
        ("transport", {"hit_dice": 5}, "hit dice of a transport must be at most 8, not 9"),
        ("cycle", {"hit_dice": -1}, "at least 1, not 0"),
        ("transport", {"control": 5}, r"at most \+4, not \+5"),
        ("carrier", {"control": -3}, "at least −6, not −7"),
        ("car", {"hull": -1}, "hull of a car must be at least 0"),
        ("car", {"shields": 1}, "no shield zones"),
        ("interceptor", {"shields": -2}, "shields of an interceptor must be at least 0"),
        ("cycle", {"speed": -3}, "speed of a cycle must be at least 1"),
    ],
)
def test_a_trade_past_a_limit_names_it(kind, points, limit):
    with pytest.raises(Refusal, match=limit):
        trade(untraded(VehicleClass(kind)), **points)


def test_a_sold_hit_die_comes_back_as_it_was():
    sold = trade(PRINCESS, hit_dice=-2)
    assert (sold.hit_dice, sold.dependability) == ((4, 3, 7), 7)
    assert trade(sold, hit_dice=3).hit_dice == (4, 3, 7, 3, 6, 4)


@given(st.sampled_from(VehicleClass), st.dictionaries(st.sampled_from(list(map(str, Stat))), st.integers(-2, 2)))
def test_any_trade_can_be_reversed_and_survives_a_card(kind, points):
    start = untraded(kind)
    try:
        build = trade(start, **points)
    except Refusal:
        return
    assert sum(build.split) == build.shields
    (reading,) = read_cards(write_card(new_card("Any", build)))
    assert build_of(reading.card) == build
    back = trade(build, **{stat: -by for stat, by in points.items()})
    assert replace(back, sold_dice=(), split=start.split) == start


@pytest.mark.parametrize(
    ("given", "named"),
    [
        ({}, r"needs its class \(dependability.class\)"),
        ({"class": "tank"}, "dependability.class"),
        ({"class": ["car"]}, "dependability.class"),
        ({"class": "car", "hull": "thick"}, "dependability.hull"),
        ({"class": "car", "hull": 10**30}, "dependability.hull"),
        ({"class": "car", "hul": 3}, "dependability.hul: there is no such key"),
        ({"class": "car", "hit_dice": [7]}, "dependability.hit_dice: .* 1 to 6, not 7"),
        ({"class": "car", "hit_dice": []}, "dependability.hit_dice"),
        ({"class": "car", "sold_dice": [1, 1, 1]}, "dependability.sold_dice"),
        ({"class": "car", "shields": 3}, "dependability.shields"),
        ({"class": "transport", "split": [1, 2, 3, 5]}, "dependability.split: .* must be 10"),
        ({"class": "transport", "split": [11, -1, 0, 0]}, "dependability.split"),
        ({"class": "car", "dependability": None}, "dependability.dependability"),
    ],
)
def test_a_bad_card_is_refused_by_key(desk, given, named):
    card = Card(name="Odd", extras={"dependability": given})
    with pytest.raises(Refusal, match=named):
        vehicles.add_vehicles(desk, [vehicles.Arrival(card, "dependability")])
    assert not desk.world.vehicles


def test_another_games_card_needs_only_a_class(desk, tmp_path, capsys):
    (tmp_path / "mule.toml").write_text(write_card(TRUCK))
    words = ["import", str(desk.path), str(tmp_path / "mule.toml"), "--rules", "dependability"]
    assert main(words) == 1
    assert "dependability.class" in capsys.readouterr().err
    assert main([*words, "--set", "dependability.class=car", "--set", "dependability.hit_dice=6,5"]) == 0
    assert main(["status", str(desk.path), "--json"]) == 0
    assert '"dependability":10,"hit_points":11' in capsys.readouterr().out.replace(" ", "")


def test_a_build_is_one_design_even_after_reopening(desk):
    launch(desk)
    with Desk(desk.path) as again:
        launch(again)
        assert len(again.world.designs) == 1


def test_a_smuggler_starts_with_a_rolled_transport(desk):
    script(desk, vehicle_origin=3, vehicle_statistic=1, hit_die=[4, 3, 7, 3])
    dependability.add_starting_vehicle(desk, "Terran Smuggler")
    build = standing(desk, *desk.world.vehicles).build
    assert (build.vehicle_class, build.origin, build.hit_points) == ("transport", "stolen", 17)
    assert (build.armor_class, build.hull, build.shields, build.control, build.speed) == (15, 1, 2, -2, 7)
