import json
import subprocess
import sys

import pytest
from pypdf import PdfReader

from fleetdesk.cli import main

CARD = """Kestrel-class Courier

General Data
Displacement: 100 tons     Hull Armor: 20
Price: MCr 31.5            Tech Level: 12

Engineering Data
Power Plant: 120 MW Fusion Power Plant, 1 year duration
Jump Performance: 2 (210 m3 fuel)
G-Rating: 2 (50 MW/G)
Maint: 42
"""


@pytest.fixture
def fleetdesk(tmp_path, monkeypatch, capfd):
    """Runs a command in a scratch folder that holds card.txt, and returns what it printed."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "card.txt").write_text(CARD)

    def run(command, *, fails=False):
        code, printed = main(command.split()), capfd.readouterr()
        assert bool(code) == fails, printed.err
        if fails:
            assert len(printed.err.splitlines()) == 1
            return printed.err
        return [json.loads(line) for line in printed.out.splitlines()] if "--json" in command else printed.out

    return run


def play(fleetdesk, name, seed):
    fleetdesk(f"new {name} --seed {seed}")
    fleetdesk(f"import {name} card.txt --wear 5 --copies 2")
    fleetdesk(f"run {name} --weeks 4")
    return fleetdesk(f"log {name} --json")


def test_from_a_card_to_printed_sheets(fleetdesk):
    (card,) = fleetdesk("cards card.txt --json")
    assert (card["tech_level"], card["price"], card["maintenance_hours"], card["systems"]) == (12, 31_500_000, 42, None)
    log = play(fleetdesk, "c.fleet", 1)
    assert {entry["severity"] for entry in log if entry["kind"] == "breakdown"} == {"minor", "major"}
    assert all(entry["rolls"] for entry in log if entry["kind"] == "warning")
    assert log[-1]["date"] <= "143-1201"
    names = [row["name"] for row in fleetdesk("status c.fleet --json")]
    assert names == ["Kestrel-class Courier 1", "Kestrel-class Courier 2"]
    fleetdesk("print c.fleet -o sheets.pdf")
    assert [name in page.extract_text() for name, page in zip(names, PdfReader("sheets.pdf").pages, strict=True)] == [
        True
    ] * 2


def test_the_same_seed_gives_the_same_log(fleetdesk):
    assert play(fleetdesk, "a.fleet", 1) == play(fleetdesk, "b.fleet", 1) != play(fleetdesk, "c.fleet", 2)


def test_a_run_is_one_undo_step(fleetdesk):
    log = play(fleetdesk, "c.fleet", 1)
    assert fleetdesk("undo c.fleet") == "Undone: Run 4 weeks\n"
    assert [round(row["breakdown_chance"], 4) for row in fleetdesk("forecast c.fleet --json")] == [0.9316] * 2
    fleetdesk("redo c.fleet")
    assert fleetdesk("log c.fleet --json") == log


def test_a_missing_value_is_named_and_can_be_set(fleetdesk, tmp_path):
    (tmp_path / "bare.txt").write_text(CARD.replace("Maint: 42", ""))
    fleetdesk("new c.fleet")
    assert "maintenance_hours" in fleetdesk("import c.fleet card.txt bare.txt", fails=True)
    assert fleetdesk("status c.fleet --json") == []
    fleetdesk("import c.fleet bare.txt --set maintenance_hours=30")
    assert len(fleetdesk("status c.fleet --json")) == 1


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("new c.fleet", "already exists"),
        ("new nowhere/d.fleet", "nowhere"),
        ("status card.txt", "card.txt is not a Fleetdesk campaign"),
        ("status gone.fleet", "no campaign at gone.fleet"),
        ("import c.fleet c.fleet", "c.fleet"),
        ("import c.fleet card.txt --wear 11", "Wear must be from 1 to 10"),
        ("import c.fleet card.txt --copies 0", "Copies must be from 1"),
        ("import c.fleet card.txt --rules chess", "no rules called chess"),
        ("import c.fleet card.txt --set colour=red", "colour"),
        ("run c.fleet --weeks 0", "at least one week"),
        ("run c.fleet --weeks 999999", "at most 5,300 weeks"),
        ("undo c.fleet", "nothing to undo"),
    ],
)
def test_bad_input_gets_one_message_and_changes_nothing(fleetdesk, tmp_path, command, words):
    fleetdesk("new c.fleet")
    before = {path: path.read_bytes() for path in tmp_path.iterdir() if path.is_file()}
    assert words in fleetdesk(command, fails=True)
    assert {path: path.read_bytes() for path in tmp_path.iterdir() if path.is_file()} == before


@pytest.mark.skipif(sys.platform != "linux", reason="Elsewhere there is always a display")
def test_with_no_display_the_window_says_so(monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)
    done = subprocess.run([sys.executable, "-m", "fleetdesk"], capture_output=True, text=True)
    assert (done.returncode, done.stderr.startswith("fleetdesk: There is no display")) == (1, True)
