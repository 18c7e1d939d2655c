"""Modules and pods through the real window, and dragging in the vehicle list."""

import random

import pytest
from PySide6.QtCore import QMimeData, QModelIndex, QPointF, Qt
from PySide6.QtGui import QDragEnterEvent, QDragMoveEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from fleetdesk.controller import groups, modules, vehicles, wear
from fleetdesk.rules.modules import state
from fleetdesk.rules.modules.figures import Berth
from fleetdesk.rules.records import Fate
from fleetdesk.rules.wear.state import condition_of
from fleetdesk.ui.campaign.manual import Manual
from fleetdesk.ui.fleet_list import FleetList
from fleetdesk.ui.fleet_rows import KEY
from fleetdesk.ui.fleet_tree import drop
from fleetdesk.ui.modules.diagram import Diagram
from tests.support import add, log, script
from tests.support_modules import add_module, carrier_card, fitted, module_card
from tests.ui.driving import LEFT, NONE


def index_of(referee, name):
    model, rows = referee.window.fleet.proxy, referee.window.fleet.rows
    key = next(key for key, row in rows.items() if row.name == name)
    return model.match(model.index(0, 0), KEY, key, 1, Qt.MatchFlag.MatchRecursive)[0]


def drag(referee, names, onto):
    """Qt's test tools cannot carry a drag, so the list is sent the events that one makes."""
    referee.select(*names)
    tree, index = referee.window.fleet.tree, index_of(referee, onto)
    tree.scrollTo(index)
    place, data = QPointF(tree.visualRect(index).center()), tree.dragged()
    for kind in (QDragEnterEvent, QDragMoveEvent, QDropEvent):
        QApplication.sendEvent(tree.viewport(), kind(place, Qt.DropAction.MoveAction, data, LEFT, NONE))
    referee.settle()


def under(referee, name):
    """What the list nests under a row."""
    tree, index = referee.window.fleet.tree, index_of(referee, name)
    rows = referee.window.fleet.rows
    return {rows[tree.model().index(row, 0, index).data(KEY)].name for row in range(tree.model().rowCount(index))}


def mayfly(referee):
    return fitted(referee.desk, referee.vehicle("Mayfly").id)


def test_a_swapped_module_wears_aboard_and_the_old_one_rests(referee):
    for group in [each.id for each in referee.world.groups.values() if each.name != "Caddis Line"]:
        if "Depot" not in referee.world.groups[group].name:
            groups.pause_group(referee.desk, group, paused=True)
    referee.select("Survey module")
    referee.do("overrule", wear=9, breakdowns=9)
    referee.do("attach", berth="Port")
    assert under(referee, "Mayfly") == {"Reactor module", "Survey module", "Stores pod"}
    assert "Cargo module" in under(referee, "Depot at Halcyon")
    script(referee.desk, potential=9, save=20)
    referee.press("run_week")
    assert referee.world.campaign.between_weeks
    names = ("Survey module", "Cargo module", "Mayfly")
    assert [condition_of(referee.world, referee.vehicle(name)).wear for name in names] == [10, 3, 2]
    assert {entry.vehicle for entry in log(referee.desk, "breakdown")} == {referee.vehicle("Survey module").id}


def test_dragging_attaches_swaps_and_detaches(referee, qtmodeltester):
    qtmodeltester.check(referee.window.fleet.proxy)
    drag(referee, ["Survey module"], "Mayfly")
    assert mayfly(referee)["Starboard"] == "Survey module"
    drag(referee, ["Sick bay pod"], "Stores pod")
    assert mayfly(referee)["Bay"] == "Sick bay pod"
    drag(referee, ["Reactor module", "Cargo module"], "Depot at Halcyon")
    assert under(referee, "Mayfly") == {"Survey module", "Sick bay pod"}
    rows = {row.name: row for row in referee.window.fleet.rows.values()}
    assert (rows["Mayfly"].glance.status, rows["Caddis Line"].state) == ("unfit to fly", "3 vehicles")
    referee.menu("undo")
    assert under(referee, "Mayfly") == {"Reactor module", "Cargo module", "Survey module", "Sick bay pod"}
    shown, rows = referee.listed(), dict(referee.window.fleet.rows)
    referee.window.fleet.rebuild()
    assert (referee.listed(), referee.window.fleet.rows) == (shown, rows)


def test_a_drop_that_does_not_fit_says_why(referee):
    before = mayfly(referee)
    drag(referee, ["Habitat module"], "Reactor module")
    assert "too big for Spine" in referee.refusal
    referee.press("Cancel")
    drag(referee, ["Habitat module"], "Moth")
    assert "Moth has no berths" in referee.refusal
    assert mayfly(referee) == before


def test_a_plain_vehicle_dropped_on_a_group_joins_it(referee):
    drag(referee, ["Moth"], "Relief convoy")
    assert "Travel there first" in referee.refusal
    drag(referee, ["Mayfly"], "Depot at Halcyon")
    assert "Mayfly" in under(referee, "Depot at Halcyon")
    assert referee.vehicle("Cargo module").group == referee.vehicle("Mayfly").group


def test_the_list_leaves_a_dropped_card_to_the_window(referee):
    data, tree = QMimeData(), referee.window.fleet.tree
    data.setText("A card")
    event = QDragEnterEvent(QPointF(9, 9), Qt.DropAction.CopyAction, data, LEFT, NONE)
    tree.dragEnterEvent(event)
    assert not event.isAccepted()


def test_a_loadout_is_chosen_from_the_diagram_saved_and_forgotten(referee):
    referee.select("Mayfly")
    diagram = referee.window.findChild(Diagram)
    assert "Starboard: empty" in diagram.accessibleDescription()
    QTest.mouseClick(diagram, LEFT, pos=diagram.places()[-1][0].center().toPoint())
    referee.fill(berth_2="Habitat", name="Liner")
    referee.press("Save as a loadout")
    referee.fill(loadout="Freighter")
    referee.press("Forget")
    assert list(state.loadouts(referee.world, referee.vehicle("Mayfly"))) == ["Survey", "Liner"]
    referee.fill(loadout="Survey")
    assert referee.facts()["Takes"].startswith("8 h")
    referee.confirm()
    assert set(mayfly(referee).values()) == {"Reactor module", "Survey module", "Habitat module", "Sick bay pod"}
    assert "Starboard: Habitat module" in diagram.accessibleDescription()
    referee.select("Moth")
    assert not diagram.isVisible()


def test_any_ship_is_given_berths_and_a_module_as_she_types(referee):
    referee.select("Paper Lantern")
    referee.menu("berths")
    referee.fill(tons=600, berth_tons=100, berth_varies=True, berth_grapples=False, supports=400, computer=True)
    assert referee.facts()["Material volume"].startswith("17 m³, for 500 tons")
    assert "has no grapples" in referee.refusal
    assert "at least the ship's own 500 tons" in referee.refusal
    referee.fill(berth_grapples=True, supports="")
    referee.press("Add a berth")
    assert referee.facts()["Material volume"].startswith("15 m³, for 400 tons")
    QTest.mouseClick(referee.dialog.lines[1].remove, LEFT)
    referee.confirm()
    referee.menu("new_module")
    referee.fill(name="Tank", tons=181)
    assert "too big" in referee.refusal
    assert "Over 30%" in referee.refusal
    referee.fill(tons=100, maintenance_hours=10)
    facts = referee.facts()
    assert (facts["Exposed surface"], facts["Maintenance"]) == ("180 m²", "2.5 h a week: 10 ÷ 4")
    referee.confirm()
    assert "Tank" in under(referee, "Paper Lantern")
    referee.do("redesign_module", makes=5)
    assert "Power plant" in [line.name for line in referee.window.tabs.condition.report.systems]


@pytest.mark.parametrize(("command", "fate"), [("sell", Fate.SOLD), ("lose", Fate.LOST)])
def test_parting_with_a_carrier_asks_about_its_modules(referee, command, fate):
    referee.select("Mayfly")
    referee.do(command)
    assert referee.vehicle("Cargo module").fate is fate
    referee.menu("undo")
    referee.select("Mayfly")
    referee.do(command, unload="Is taken off")
    assert under(referee, "Caddis Line") == {"Reactor module", "Cargo module", "Stores pod"}


def test_a_surface_hit_is_reached_from_battle_damage(referee):
    referee.select("Mayfly")
    referee.menu("battle_damage")
    referee.press("Surface hit")
    assert referee.facts()["Stores pod"] == "inside the hull: never"
    referee.fill(struck="Cargo module")
    referee.confirm()
    assert log(referee.desk, "module")[-1].event.text() == "A surface hit strikes Cargo module."
    assert referee.vehicle("Cargo module").id in {entry.vehicle for entry in log(referee.desk)[-2:]}
    assert referee.dialog is None


def test_detaching_by_menu_warns_that_the_ship_will_be_unfit(referee):
    referee.select("Reactor module")
    referee.menu("detach")
    assert referee.facts()["Afterwards"] == "Unfit to fly: Spine is integral, and empty."
    referee.confirm()
    assert "Reactor module" in under(referee, "Depot at Halcyon")


def test_the_list_that_follows_each_change_is_the_list_made_afresh(referee):
    chance, desk, window = random.Random(3), referee.desk, referee.window
    keys = [each.id for each in referee.world.vehicles.values() if "module" in each.name or each.name == "Mayfly"]
    ship, afresh = referee.vehicle("Mayfly").id, FleetList(window)
    acts = (
        lambda: drop(window, [chance.choice(keys)], chance.choice(list(referee.world.groups))),
        lambda: modules.attach(desk, [chance.choice(keys)], ship),
        lambda: modules.detach(desk, [chance.choice(keys)]),
        lambda: wear.force_breakdown(desk, chance.choice(keys)),
        lambda: vehicles.copy_vehicles(desk, [chance.choice(keys)]),
        lambda: vehicles.set_fate(desk, [chance.choice(keys)], Fate.LOST, unload=chance.random() < 0.5),
        lambda: vehicles.set_fate(desk, keys, Fate.OWNED),
        desk.undo,
    )

    def nesting(model, parent):
        rows = (model.index(row, 0, parent) for row in range(model.rowCount(parent)))
        return [(index.data(), nesting(model, index)) for index in rows]

    for _ in range(60):
        window.attempt(chance.choice(acts))
        referee.settle()
        afresh.rebuild()
        assert nesting(window.fleet.proxy, QModelIndex()) == nesting(afresh.proxy, QModelIndex())


def test_f1_on_a_module_or_in_its_dialog_opens_the_modules_page(referee):
    def page():
        referee.key(Qt.Key.Key_F1)
        (manual,) = [each for each in referee.window.findChildren(Manual) if each.isVisible()]
        manual.close()
        return manual.pages.source().fileName()

    referee.select("Cargo module")
    assert page() == "modules.md"
    referee.select("Mayfly")
    assert page() == "wear-value.md"
    referee.menu("loadout")
    assert page() == "modules.md"


def test_a_great_carrier_keeps_every_berth_however_soon_she_saves(open_on, desk, qtbot):
    ship = add(desk, carrier_card(*(Berth(name=f"B{n}", tons=2, grapples=True) for n in range(35))))
    add_module(desk, module_card(2), desk.world.vehicles[ship].group, (ship, "B34"))
    referee = open_on(desk)
    referee.select("Heron")
    referee.window.commands.trigger("berths")
    assert len(referee.dialog.lines) < 35
    referee.confirm()
    assert fitted(desk, ship) == {"B34": "Box"}
    referee.menu("berths")
    qtbot.waitUntil(lambda: len(referee.dialog.lines) == 35)


def test_copies_of_a_fitted_module_go_to_the_depot(referee):
    referee.select("Mayfly")
    referee.do("new_module", name="Tank", copies=2)
    assert "Tank 1" in under(referee, "Mayfly")
    assert referee.world.groups[referee.vehicle("Tank 2").group].name == "Depot at Halcyon"
