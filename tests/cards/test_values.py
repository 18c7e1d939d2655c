import pytest

from fleetdesk.cards import quantities
from fleetdesk.cards.readers import read_text
from fleetdesk.cards.values import EXPECTED, set_rule_values, set_value, show_rule_values, show_value
from fleetdesk.rules.card import Card
from fleetdesk.rules.refusal import Refusal

BLANK = Card(name="Mule")


@pytest.mark.parametrize(
    ("text", "credits"),
    [
        ("MCr.625", 625_000),
        ("Mcr. 412.5", 412_500_000),
        ("MCr.412.5", 412_500_000),
        ("Cr.5200", 5200),
        ("31.5Mcr", 31_500_000),
        ("7.25 KCr", 7250),
        ("2 450 000 Cr", 2_450_000),
        ("Cr1.234.567,80", 1_234_568),
        ("MCr 12,5", 12_500_000),
        ("MCr\n   1,204.5", 1_204_500_000),
        ("Cr 1.5M", 1_500_000),
        ("2 billion credits", 2_000_000_000),
        ("Mk 2 MCr 5", 5_000_000),
        ("40 MCr 32 MCr in quantity", 40_000_000),
        ("MCr 40 (MCr 32 in quantity)", 40_000_000),
        ("MCr 32 (discounted), MCr 40", 40_000_000),
    ],
)
def test_any_spelling_of_a_price(text, credits):
    assert quantities.price(text).value == credits


@pytest.mark.parametrize(
    ("key", "text", "value"),
    [
        ("price", "45000", 45_000),
        ("price", "mcr 37,5", 37_500_000),
        ("price", "45k", 45_000),
        ("tech_level", "F", 15),
        ("tech_level", "TL-9", 9),
        ("Tech Level", "0", 0),
        ("tons", "2,800 m3", 200),
        ("tons", "0.007", 0.007),
        ("maintenance_hours", "17.5 h a week", 17.5),
        ("power", "Diesel and batteries", ("hydrocarbon", "cell")),
        ("systems", "jump drive 4H; SSR-(2h), Sick Bay 1H", {"JD": "4H", "SSR": "2h", "Sick Bay": "1H"}),
        ("systems", "JD 4H PP 3H", {"JD": "4H", "PP": "3H"}),
        ("craft", "Ground", "ground vehicle"),
        ("jump", "J-2", 2),
        ("purifier", "Yes", True),
        ("crew", " ", None),
    ],
)
def test_typed_values(key, text, value):
    assert getattr(set_value(BLANK, key, text), key.lower().replace(" ", "_")) == value


@pytest.mark.parametrize(
    ("key", "text"),
    [
        ("price", "-5"),
        ("price", "5 or 6"),
        ("tech_level", "34"),
        ("tech_level", "12.5"),
        ("tons", "lots"),
        ("tons", "1/2"),
        ("crew", "2.5"),
        ("power", "fusion, hamsters"),
        ("systems", "JD 0H"),
        ("name", ""),
        ("colour", "red"),
    ],
)
def test_a_bad_value_is_refused_by_its_key(key, text):
    with pytest.raises(Refusal, match=key):
        set_value(BLANK, key, text)


def test_what_is_shown_reads_back_the_same(examples):
    for text in examples.values():
        for card in (reading.card for reading in read_text(text)):
            for key in EXPECTED:
                assert getattr(set_value(BLANK, key, show_value(card, key)), key) == getattr(card, key)


def test_a_rule_systems_own_values_are_set_and_shown():
    card = set_value(set_value(BLANK, "dependability.class", "car"), "dependability.hit_dice", "4,")
    assert card.extras == {"dependability": {"class": "car", "hit_dice": [4]}}
    assert set_rule_values(BLANK, "dependability", show_rule_values(card, "dependability")) == card
    assert set_rule_values(card, "dependability", "") == BLANK


def test_rule_values_that_cannot_be_typed_are_kept():
    card = Card(name="Mule", extras={"wear": {"layout": {"bays": 2}, "age": 3}})
    assert show_rule_values(card, "wear") == "age: 3"
    assert set_rule_values(card, "wear", "age: 4").extras == {"wear": {"layout": {"bays": 2}, "age": 4}}
