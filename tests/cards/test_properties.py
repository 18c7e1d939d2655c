import contextlib

import msgspec
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from fleetdesk.cards.own import write_card
from fleetdesk.cards.readers import read_text
from fleetdesk.cards.values import EXPECTED, set_value
from fleetdesk.rules.card import Card, Craft, Power
from fleetdesk.rules.refusal import Refusal

quick = settings(
    max_examples=100, deadline=None, derandomize=True, database=None, suppress_health_check=list(HealthCheck)
)
scraps = st.text(max_size=12) | st.sampled_from(
    [*"\n\t:=,;.()\"'>|<0", "9" * 400, "MCr", "=3D", "1H", "٣", "İ", "\ud800"]
)
anything = st.recursive(
    st.none() | st.booleans() | st.integers(-(2**63), 2**63 - 1) | st.floats(-1e20, 1e20) | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=8,
)
cards = st.builds(
    Card,
    name=st.text(min_size=1, max_size=120),
    craft=st.none() | st.sampled_from(Craft),
    tons=st.none() | st.floats(0, 1e9),
    price=st.none() | st.integers(0, 10**15),
    power=st.lists(st.sampled_from(Power), unique=True).map(tuple),
    systems=st.dictionaries(st.text(min_size=1, max_size=9), st.sampled_from(["1H", "12h"]), max_size=3),
    figures=st.dictionaries(st.text(), st.text(), max_size=3),
    extras=st.dictionaries(st.text(), st.dictionaries(st.text(), anything, max_size=3), max_size=2),
    text=st.text() | st.just('\n[[card]]\r\n"""\\n<html><p>'),
)


def assert_valid(card):
    assert msgspec.json.decode(msgspec.json.encode(card), type=Card) == card


@quick
@given(st.lists(cards, min_size=1, max_size=2))
def test_export_then_import_gives_the_same_cards(written):
    assert [reading.card for reading in read_text("".join(map(write_card, written)))] == written


@settings(quick, max_examples=400)
@given(st.integers(0, 6), st.lists(st.tuples(st.floats(0, 1), st.integers(0, 30), scraps), max_size=6))
def test_a_mangled_card_is_read_validly_or_refused(examples, which, edits):
    text = list(examples.values())[which]
    for share, cut, scrap in edits:
        place = int(share * len(text))
        text = text[:place] + scrap + text[place + cut :]
    with contextlib.suppress(Refusal):
        for reading in read_text(text):
            assert_valid(reading.card)
            assert all(0 <= start <= end <= len(reading.source) for start, end in reading.spans.values())


@quick
@given(st.sampled_from(list(EXPECTED)), st.lists(scraps, max_size=4).map("".join))
def test_anything_typed_is_valid_or_refused(key, text):
    with contextlib.suppress(Refusal):
        assert_valid(set_value(Card(name="Mule"), key, text))


@quick
@given(
    st.integers(1, 9999),
    st.integers(0, 15),
    st.integers(1, 10**9),
    st.sampled_from(["Cr{0:,}", "{0} credits", "MCr {1:.6f}", "{1:,.6f}Mcr", "Mcr. {1:.6f} (MCr 0.1 in quantity)"]),
    st.sampled_from(["TL{0}", "TL={0:X}", "Tech Level {0}", "tl-{0}"]),
    st.sampled_from([", ", " ", ",\n\t", ","]),
    st.sampled_from(["CraftID:", "CRAFT ID : ", "  Craft Id:\t", "CarftID: "]),
)
def test_generated_profiles(tons, level, price, money, tech, gap, label):
    identity = gap.join(["Wren Lander", tech.format(level), money.format(price, price / 10**6)])
    (reading,) = read_text(f"{label}{identity}\nHull: 1/2, Disp={tons:,}{gap}Config=1SL\nLoco: none")
    card = reading.card
    assert (card.name, card.tons, card.tech_level, card.price) == ("Wren Lander", tons, level, price)
