import csv

import pytest
from msgspec.structs import replace

from fleetdesk.cards.readers import read_file
from fleetdesk.controller import campaigns, exports, groups
from fleetdesk.controller.desk import Desk
from fleetdesk.controller.imports import Review, Source
from fleetdesk.rules.fleet import full_card
from fleetdesk.rules.refusal import Refusal
from fleetdesk.rules.system import rules_of
from tests import support


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def fleet_of(world):
    present = [vehicle for vehicle in world.vehicles.values() if vehicle.present and vehicle.carrier is None]
    return {
        one.name: (
            one.rules,
            replace(full_card(world, one), name="-", rules=None, figures={}, text=""),
            rules_of(one).options_like(world, one).get("wear"),
        )
        for one in present
    }


def test_an_exported_fleet_imports_again(sample, tmp_path):
    for name in ("=1+1", "'=x", '@Été, "the" 2nd', "-5", "Total", "Name", "# 7", "№ 11 – “Kesh’s”", "007"):
        support.add(sample, name=name, tons=1.125)
    exports.export_fleet(sample, tmp_path / "fleet.csv")
    assert not any(cell.startswith(tuple("=+-@")) for row in rows(tmp_path / "fleet.csv") for cell in row.values())
    campaigns.create(tmp_path / "new.fleet")
    with Desk(tmp_path / "new.fleet") as desk:
        review = Review(desk.world, [Source("fleet.csv", read_file(tmp_path / "fleet.csv"))])
        assert not any(one.doubts for one in review.candidates)
        review.add_vehicles(desk, None, buy=False, waive=False, verb="Import")
        assert fleet_of(desk.world) == fleet_of(sample.world)


def test_exported_cards_are_the_same_designs_once_each(sample, tmp_path):
    cards = [design.card for design in sample.world.designs.values()]
    assert exports.export_cards(sample, tmp_path / "all.toml", cards * 2) == len(cards)
    assert [reading.card for reading in read_file(tmp_path / "all.toml")] == cards


def test_the_ledger_is_oldest_first_with_amounts_as_numbers(desk, tmp_path):
    group = support.add_group(desk, "=Crew", purse=100)
    groups.book_money(desk, group, -25)
    exports.export_ledger(desk, tmp_path / "ledger.csv")
    found = [(row["Group"], row["Amount"], row["Balance"]) for row in rows(tmp_path / "ledger.csv")]
    assert found == [("'=Crew", "100", "100"), ("'=Crew", "-25", "75")]


def test_no_export_replaces_a_campaign(desk, tmp_path):
    (tmp_path / "alias.csv").hardlink_to(desk.path)
    before = desk.path.read_bytes()
    for path in (desk.path, tmp_path / "alias.csv", tmp_path / "other.FLEET"):
        with pytest.raises(Refusal, match="campaign file"):
            exports.export_fleet(desk, path)
    assert desk.path.read_bytes() == before


def test_a_failed_export_leaves_the_old_file(sample, tmp_path, monkeypatch):
    def full(text):
        raise OSError(28, "No space left on device")

    (tmp_path / "fleet.csv").write_text("old")
    monkeypatch.setattr(exports.lists, "guarded", full)
    with pytest.raises(Refusal, match="No space"):
        exports.export_fleet(sample, tmp_path / "fleet.csv")
    assert (tmp_path / "fleet.csv").read_text() == "old"
