"""Campaigns that differ only in secrets look the same to the players."""

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from pypdf import PdfReader

from fleetdesk.controller import (
    campaigns,
    dependability,
    encounter,
    groups,
    modules,
    reliability,
    vehicles,
    wear,
    workshop,
)
from fleetdesk.controller.desk import Desk
from fleetdesk.rules.dependability.chips import Payment
from fleetdesk.rules.dependability.classes import VehicleClass
from fleetdesk.rules.modules.figures import Berth
from fleetdesk.rules.records import Port
from fleetdesk.rules.refusal import Refusal
from fleetdesk.rules.reliability.records import Countdown
from fleetdesk.rules.travel import Distance, Journey
from fleetdesk.rules.wear.events import SavedUnawares
from fleetdesk.sheets.documents import DOCUMENTS
from fleetdesk.sheets.scope import Scope
from tests.dependability_support import launch
from tests.sheets.paper import pages_of, printed, text_of
from tests.support import SHIP, TRUCK, add, add_crew, add_group, add_place, run_day, script
from tests.support_modules import add_module, carrier_card, module_card

SECRETS = st.fixed_dictionaries(
    {
        "wear": st.integers(2, 8),
        "breakdowns": st.integers(0, 9),
        "by_component": st.booleans(),
        "notes": st.sampled_from(["", "A bomb in the hold."]),
        "stowaways": st.integers(0, 2),
        "pirates": st.integers(0, 2),
        "secret_throws": st.integers(0, 25),
        "misjump": st.booleans(),
        "pending": st.integers(0, 2),
        "foe": st.sampled_from([VehicleClass.CRUISER, VehicleClass.CARRIER]),
        "contraband": st.sampled_from(["none", "aboard", "unloaded"]),
    }
)
PLAIN = {"wear": 9, "breakdowns": 0, "by_component": False, "notes": "", "misjump": False}
PLAIN |= {"stowaways": 0, "pirates": 0, "secret_throws": 0, "pending": 0}
PLAIN |= {"foe": VehicleClass.INTERCEPTOR, "contraband": "none"}


def play_dependability(desk, port, secrets):
    smugglers = add_group(desk, "Smugglers", place=port, purse=1000)
    ship = launch(desk, group=smugglers, dependability=secrets["wear"])
    vehicles.edit_vehicles(desk, [ship], {"masked": True, "upkeep": "skip"})
    dependability.upgrade(desk, ship, 1 + secrets["stowaways"], {}, Payment())
    encounter.join(desk, [ship], secrets["foe"], 1 + secrets["pirates"])
    encounter.fire(desk, max(desk.world.vehicles), ship, 1)
    encounter.take_shots(desk, ship, "20")
    encounter.next_round(desk)
    encounter.end(desk)


def play_modules(desk, port, secrets):
    line = add_group(desk, "Line", place=port)
    add_crew(desk, line, headcount=9, engineering=3, mechanic=3)
    berths = (Berth(name=name, tons=100, grapples=True) for name in "AB")
    ship = add(desk, carrier_card(*berths, makes=50.0), line, name="Tender")
    box = add_module(desk, module_card(100, draws=5.0), line, (ship, "A"), wear=secrets["wear"])
    vehicles.edit_vehicles(desk, [box], {"masked": True, "notes": secrets["notes"]})
    if secrets["contraband"] != "none":
        lab = add_module(desk, module_card(100, name="Drug lab", draws=9.0), line, (ship, "B"))
        vehicles.edit_vehicles(desk, [lab], {"hidden": True})
        modules.save_loadout(desk, ship, "Smuggling", {"A": box, "B": lab})
    if secrets["contraband"] == "unloaded":
        modules.detach(desk, [lab], at_once=True)


def play(desk, secrets):
    """The same evening at the table, whatever the secrets."""
    d20 = {"daily_upkeep": 2, "dependability_check": 19, "initiative": 10, "cannon_attack": 1}
    script(desk, **d20, potential=10, drive_failure=1, misjump=5 if secrets["misjump"] else 1)
    port, there = add_place(desk, port=Port.A, tech_level=15), add_place(desk, "There")
    for _ in range(secrets["pirates"]):
        add(desk, SHIP, add_group(desk, "Pirates", place=port, hidden=True, purse=99), name="Shrike")
    crew = add_group(desk, place=port, purse=10**9, notes=secrets["notes"])
    add_crew(desk, crew, headcount=9, engineering=3, mechanic=3)
    for _ in range(secrets["stowaways"]):
        vehicles.edit_vehicles(desk, [add(desk, TRUCK, crew, name="Stowaway")], {"hidden": True})
    ship, truck, sold = (
        add(desk, card, crew, wear=secrets["wear"], name=name)
        for card, name in ((SHIP, "Heron"), (TRUCK, "Mule"), (TRUCK, "Nag"))
    )
    hidden = {"masked": True, "notes": secrets["notes"], "by_component": secrets["by_component"]}
    vehicles.edit_vehicles(desk, [ship, truck, sold], hidden)
    vehicles.overrule(desk, ship, {"breakdowns": secrets["breakdowns"]})
    vehicles.sell_vehicles(desk, [sold])
    wear.rebuild(desk, truck, 1)
    survey, relic = (add(desk, SHIP, crew, rules="reliability", name=name) for name in ("Survey", "Relic"))
    vehicles.edit_vehicles(desk, [relic], {"masked": True})
    vehicles.overrule(
        desk,
        relic,
        {"lifespan": secrets["wear"] // 2, "durability": secrets["wear"] // 3, "wear": secrets["breakdowns"]},
    )
    hulk = add(desk, SHIP, add_group(desk, "Yard", place=port, purse=10**9), rules="reliability", name="Hulk")
    vehicles.edit_vehicles(desk, [hulk], {"masked": True})
    vehicles.overrule(desk, hulk, {"lifespan": secrets["wear"] // 3})
    reliability.overhaul_in_port(desk, [hulk], Port.A)
    play_dependability(desk, port, secrets)
    play_modules(desk, port, secrets)
    groups.book_money(desk, crew, 500, "Freight")
    groups.set_out(desk, crew, Journey(there, parsecs=1, distance=Distance.NEAR), waive=True)
    run_day(desk)
    with desk.step("Secret throws"):
        for throw in range(secrets["pending"]):
            desk.world.add(Countdown(vehicle=survey, throw=throw, machine="fusion", left=3))
        for _ in range(secrets["secret_throws"]):
            desk.world.log(desk.world.vehicles[ship], SavedUnawares(True, "Kesh"))


def handouts(folder, secrets):
    campaigns.create(folder / "game.fleet", seed=1)
    with Desk(folder / "game.fleet") as desk:
        play(desk, secrets)
        printed(desk, folder / "out.pdf")
        pdf = PdfReader(folder / "out.pdf")
        return {
            "pages": {key: pages_of(desk, key) for key in DOCUMENTS},
            "names": [document.heading(Scope(desk.world, desk.file)) for document in DOCUMENTS.values()],
            "metadata": {key: value for key, value in pdf.metadata.items() if "Date" not in key},
            "pdf": [page.get_contents().get_data() for page in pdf.pages],
        }, text_of(*pages_of(desk, referee=True))


def test_secrets_change_nothing_that_the_players_get(tmp_path_factory):
    plain_players, plain_referee = handouts(tmp_path_factory.mktemp("plain"), PLAIN)

    @settings(max_examples=10, phases=[Phase.generate])
    @given(SECRETS)
    def check(secrets):
        players, referee = handouts(tmp_path_factory.mktemp("game"), secrets)
        for key, pages in players["pages"].items():
            assert text_of(*pages) == text_of(*plain_players["pages"][key])
        assert players == plain_players
        assert referee != plain_referee
        assert ("MISJUMPING" in referee) == secrets["misjump"]
        assert ("MALFUNCTION" in referee) == bool(secrets["pending"])
        assert secrets["notes"] in referee
        assert ("Drug lab" in referee) == (secrets["contraband"] != "none")

    check()


def test_a_hidden_vehicle_is_refused_by_name_and_nothing_is_written(desk, tmp_path):
    vehicles.edit_vehicles(desk, [add(desk)], {"hidden": True})
    for names in (["Mule"], []):
        with pytest.raises(Refusal, match="idden from the players"):
            printed(desk, tmp_path / "out.pdf", *names)
    assert not (tmp_path / "out.pdf").exists()
    assert "for the referee" in printed(desk, tmp_path / "out.pdf", "Mule", referee=True)


def test_being_worn_out_does_not_tell_a_hidden_wear(desk):
    truck = add(desk, wear=10)
    vehicles.edit_vehicles(desk, [truck], {"masked": True})
    vehicles.overrule(desk, truck, {"worn_out": True})
    assert "worn out" not in text_of(*pages_of(desk)).casefold()


def test_a_hidden_donor_is_not_named(desk):
    crew = add_group(desk)
    add_crew(desk, crew, mechanic=3)
    truck, donor = add(desk, TRUCK, crew), add(desk, TRUCK, crew)
    vehicles.edit_vehicles(desk, [donor], {"hidden": True, "name": "Ghost"})
    wear.overrule_system(desk, truck, "PP", {"unreplaced": 1})
    wear.salvage_parts(desk, truck, donor, "PP", 1)
    assert "Ghost" not in text_of(*pages_of(desk, "history"))
    assert "is intact" in text_of(*pages_of(desk, "history"))


def test_a_refund_does_not_tell_hidden_points(desk):
    ship = add(desk, SHIP, rules="reliability")
    vehicles.edit_vehicles(desk, [ship], {"masked": True})
    before = pages_of(desk, "ledger")
    reliability.overhaul_in_port(desk, [ship], Port.A)
    workshop.cancel_jobs(desk, list(desk.world.jobs))
    assert pages_of(desk, "ledger") == before


def test_an_overhaul_date_does_not_tell_hidden_points(desk):
    ship = add(desk, SHIP, rules="reliability")
    vehicles.edit_vehicles(desk, [ship], {"masked": True})
    before = pages_of(desk, "work")
    vehicles.overrule(desk, ship, {"lifespan": 1})
    assert pages_of(desk, "work") == before
    assert "OVERHAUL DUE" in text_of(*pages_of(desk, "work", referee=True))
