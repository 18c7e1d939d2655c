"""The design rules, against their worked examples."""

from itertools import pairwise

import pytest
from msgspec.structs import replace

from fleetdesk.rules.card import Craft
from fleetdesk.rules.modules import construction, design, problems
from fleetdesk.rules.modules.figures import Berth, Hull, Kind, figures
from fleetdesk.rules.modules.records import ModuleRules
from fleetdesk.rules.refusal import Refusal
from tests.support_modules import carrier_card, module_card

RULES = ModuleRules()


def volume(card):
    return design.volume_of(card, figures(card))


def surface(card):
    return design.surface(card, figures(card), RULES)


def facts(card):
    return "\n".join(fact.value for fact in construction.carrier_facts(card, RULES))


def test_a_ship_with_a_module_uses_the_volume_of_what_is_left():
    ship = carrier_card(Berth(name="A", tons=100))
    assert (volume(ship), volume(module_card(100))) == (17, 6)
    assert "shell and structure at 17" in facts(ship)


def test_a_ship_with_a_pod_uses_the_whole_and_pays_for_structure_twice():
    ship, pod = carrier_card(Berth(name="A", tons=100, takes=Kind.POD)), module_card(100, Craft.POD)
    assert (volume(ship), volume(pod), surface(pod)) == (20.0, 6, 0)
    assert "shell and structure at 20 m³. Its pods take 6 m³ more, as structure" in facts(ship)


def test_the_books_figure_may_be_typed():
    assert volume(carrier_card(Berth(name="A", tons=100), material_volume=18.5)) == 18.5


def test_material_volume_matches_the_book_and_never_falls_with_size():
    assert [design.material_volume(tons) for tons in (1, 5, 300, 3000, 60_000)] == [0.4, 1.1, 12, 57, 420]
    volumes = [design.material_volume(tons / 2) for tons in (*range(2500), *range(2500, 200_000, 250))]
    assert all(0 < less <= more for less, more in pairwise(volumes))


def test_a_modules_exposed_surface():
    assert surface(module_card(100)) == pytest.approx(180)


@pytest.mark.parametrize(("tons", "own", "fits"), [(180, False, True), (181, False, False), (181, True, True)])
def test_over_thirty_percent_needs_its_own_life_support(tons, own, fits):
    ship = carrier_card(Berth(name="A", tons=tons))
    found = problems.fit_problems(ship, {"A": ("Big", module_card(tons, life_support=own))})
    assert found.impossible == []
    assert found.against_the_rules == (
        [] if fits else ["Big is 30.17% of the ship. Over 30%, it needs its own life support and controls."]
    )


def test_each_module_is_judged_alone_and_the_carrier_supports_them_all():
    berths = [Berth(name=name, tons=180, integral=True) for name in "AB"]
    fit = {name: (name, module_card(180)) for name in "AB"}
    assert problems.fit_problems(carrier_card(*berths), fit) == ([], [])
    (why,) = problems.fit_problems(carrier_card(*berths, supports=599), fit).against_the_rules
    assert why == "Too little life support: the ship has it for 599 tons, and this needs 600."


@pytest.mark.parametrize(
    ("berths", "needed"),
    [
        ([{"integral": True}], [False]),  # The modular cutter.
        ([{"varies": True}], [True]),
        ([{}, {}], [True, True]),
        ([{"integral": True}, {"integral": True}], [False, False]),
        ([{"integral": True}, {}], [False, True]),
        ([{"takes": Kind.POD, "varies": True}, {"takes": Kind.POD}, {}], [False, False, False]),
    ],
)
def test_which_berths_need_grapples(berths, needed):
    card = carrier_card(*(Berth(name=str(place), tons=30, **each) for place, each in enumerate(berths)))
    assert [bool(design.grapples_reason(berth, figures(card))) for berth in figures(card).berths] == needed
    assert bool(problems.design_flaws(card)) == any(needed)


@pytest.mark.parametrize(
    ("hull", "cubic_metres", "price"),
    [(Hull.UNSTREAMLINED, 140, 140_000), (Hull.STREAMLINED, 420, 840_000), (Hull.AIRFRAME, 700, 2_100_000)],
)
def test_grapples_go_by_the_modules_displacement(hull, cubic_metres, price):
    assert design.grapple(Berth(name="A", tons=100, length=20), hull) == (cubic_metres, price, 400)


def test_all_that_is_wrong_with_a_fit_is_listed_at_once():
    ship = carrier_card(Berth(name="A", tons=100, varies=True), supports=550)
    impossible, against_the_rules = problems.fit_problems(ship, {"A": ("Hulk", module_card(200, Craft.POD))})
    words = " ".join([*impossible, *against_the_rules])
    for part in ("takes a module", "too big", "no grapples", "Over 30%", "Too little life support"):
        assert part in words


@pytest.mark.parametrize(
    ("card", "words"),
    [
        (carrier_card(Berth(name="A", tons=600)), "leaves no ship"),
        (replace(carrier_card(Berth(name="A", tons=6)), tons=None), "needs a displacement"),
        (carrier_card(Berth(name="A", tons=6), Berth(name="a", tons=6)), "Two berths are called"),
        (carrier_card(Berth(name="A", tons=6, takes=Kind.POD, grapples=True)), "never use grapples"),
        (carrier_card(Berth(name="A", tons=6, integral=True, varies=True)), "same size"),
        (module_card(100, berths=(Berth(name="A", tons=6),)), "cannot have berths"),
    ],
)
def test_a_senseless_card_is_refused(card, words):
    assert words in " ".join(problems.card_problems(card))


@pytest.mark.parametrize(("table", "names"), [({"berths": [{"name": "A", "tons": -1}]}, "tons"), ({"bays": 2}, "bays")])
def test_unreadable_figures_name_the_value(table, names):
    with pytest.raises(Refusal, match=names):
        figures(replace(module_card(10), extras={"modules": table}))
