"""Text stays text, everywhere; and limits are refused plainly."""

import csv

import pytest
from pypdf import PdfReader
from PySide6.QtWidgets import QFileDialog, QLabel

from fleetdesk.controller import backups, exports, groups, running, vehicles
from fleetdesk.rules.refusal import Refusal
from fleetdesk.sheets.command import print_sheets
from fleetdesk.sheets.documents import DOCUMENTS
from fleetdesk.ui.panels.tabs import TITLES
from tests.safety import text
from tests.safety.text import MARK
from tests.safety.walk import RARE
from tests.store.harm import earn, first_group, whole
from tests.support import TRUCK, add, run


@pytest.fixture
def marked(sample):
    text.mark_everything(sample)
    earn(sample, 5, MARK)
    run(sample)
    return sample


def test_the_check_sees_markup(referee):
    QLabel(MARK, referee.window).show()
    assert text.misread() == [("markup", MARK)]


def test_every_command_and_tab_shows_text_as_typed(open_on, marked):
    backups.checkpoint(marked.path, MARK)
    referee = open_on(marked)
    window, commands = referee.window, referee.window.commands
    left = {key: action for key, action in commands.all.items() if key not in ("quit", *RARE)}
    kinds = {(each.rules, marked.world.card(each).craft, each.fate): key for key, each in marked.world.vehicles.items()}
    for vehicle in reversed(kinds.values()):
        window.fleet.select([vehicle])
        assert text.misread() == []
        for key in [key for key, action in left.items() if not commands.why_not(action)]:
            del left[key]
            step = marked.step_names()
            commands.trigger(key)
            referee.settle()
            assert text.misread() == [], key
            if isinstance(window.dialog, QFileDialog):
                assert "/" not in window.dialog.selectedFiles()[0].removeprefix(window.dialog.directory().path() + "/")
            while window.dialog:
                window.dialog.reject()
            if marked.step_names() != step:
                marked.redo() if key == "undo" else marked.undo()
            window.fleet.select([vehicle])
    for title in TITLES:
        referee.tab(title)
        assert text.misread() == [], title
    assert len(left) < len(commands.all) / 4, left.keys()


@pytest.mark.parametrize("name", ["<b>x", "100%", "a_c", "R&D", "x\\y/z", "[*]", "=1+1", 'it\'s "so"', "(.*)"])
def test_search_finds_just_what_is_typed(open_on, desk, name):
    group = desk.world.vehicles[add(desk, name="abc 1000")].group
    add(desk, group=group, name=name)
    referee = open_on(desk)
    referee.enter(referee.window.fleet.search, name)
    assert referee.listed()[1:] == [name]


@pytest.mark.parametrize("document", [name for name in DOCUMENTS if name != "blank"])
def test_sheets_print_text_as_typed(qapp, marked, tmp_path, document):
    print_sheets(marked.world, marked.file, tmp_path / "a.pdf", referee=True, names=[], document=document)
    assert MARK in "".join(PdfReader(tmp_path / "a.pdf").pages[0].extract_text().split())


@pytest.mark.parametrize("export", [exports.export_fleet, exports.export_ledger])
@pytest.mark.parametrize("formula", ["=1+1", "+cmd|x", "-1+1", "@SUM(A1)"])
def test_a_spreadsheet_gets_no_formula(desk, tmp_path, export, formula):
    add(desk, name=formula)
    groups.edit_group(desk, first_group(desk), {"name": formula})
    earn(desk, 1, formula)
    export(desk, tmp_path / "a.csv")
    cells = [cell for row in csv.reader((tmp_path / "a.csv").read_text("utf-8-sig").splitlines()) for cell in row]
    assert any(formula in cell for cell in cells)
    assert not any(cell.startswith(formula) for cell in cells)


def edit(desk, **values):
    vehicles.edit_vehicles(desk, [next(iter(desk.world.vehicles))], values)


@pytest.mark.parametrize(
    ("act", "limit"),
    [
        (lambda desk: add(desk, copies=5001), "5,000"),
        (lambda desk: vehicles.add_vehicles(desk, [vehicles.Arrival(TRUCK, copies=5000)] * 4), "20,000"),
        (lambda desk: running.run_weeks(desk, 5301), "5,300"),
        (lambda desk: running.run_weeks(desk, 10**100), "5,300"),
        (lambda desk: running.run_to_date(desk, "001-9999"), "5,300"),
        (lambda desk: edit(desk, planned_hours=1e9 + 1), "1,000,000,000"),
        (lambda desk: edit(desk, name="x" * 121), "120"),
        (lambda desk: edit(desk, notes="x" * 20_001), "20,000"),
        (lambda desk: earn(desk, 10**15 + 1), "1,000,000,000,000,000"),
        (lambda desk: earn(desk, 1, "x" * 501), "500"),
        (lambda desk: groups.add_crew(desk, first_group(desk), {"name": "x", "headcount": 2**64}), "1,000,000,000"),
        (lambda desk: groups.add_crew(desk, first_group(desk), {"name": "x", "hours": 169}), "168"),
        (lambda desk: backups.checkpoint(desk.path, "x" * 121), "120"),
    ],
)
def test_a_limit_is_named_as_the_manual_states_it(sample, request, act, limit):
    before = whole(sample)
    with pytest.raises(Refusal, match=rf"\b{limit}\b"):
        act(sample)
    assert whole(sample) == before
    assert f"| {limit} " in (request.config.rootpath / "docs" / "safety.md").read_text(encoding="utf-8")
