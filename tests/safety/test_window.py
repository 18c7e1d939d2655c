"""Checkpoints, restoring and trouble with the file, in the real window."""

import sys

import pytest
from PySide6.QtWidgets import QFileDialog

from fleetdesk.controller import backups
from fleetdesk.controller.desk import Desk
from fleetdesk.ui import app, memory, waiting
from fleetdesk.ui.backups.keeper import Keeper
from tests.store.harm import earn, purse, spoil_page, sql, whole
from tests.support import run
from tests.ui.driving import Referee, texts


@pytest.fixture
def launch(qtbot):
    opened = []

    def launch(path=None):
        opened.append(app.first_window(path))
        qtbot.addWidget(opened[-1])
        return Referee(opened[-1])

    yield launch
    for window in opened:
        window.desk.close()


def test_a_checkpoint_is_made_and_restored(referee, monkeypatch):
    monkeypatch.setattr(waiting, "PATIENCE", 0)  # As for a large campaign.
    before = whole(referee.desk)
    referee.menu("checkpoint")
    referee.press("Make it")
    assert referee.refusal == "Name is empty."
    referee.fill(name="<b>the raid & after")
    referee.confirm()
    run(referee.desk)
    referee.menu("backups")
    assert [row[:2] for row in texts(referee.dialog.grid)] == [["116-1201", "<b>the raid & after"]]
    referee.press("Restore")
    assert (referee.dialog, referee.window.header.date.text()) == (None, "116-1201")
    assert whole(referee.desk) == before
    referee.menu("backups")
    assert [row[0] for row in texts(referee.dialog.grid)] == ["123-1201", "116-1201"]


def test_a_backup_opens_as_a_copy_and_is_deleted_only_when_confirmed(referee):
    path = referee.desk.path
    backups.checkpoint(path, "a")
    referee.menu("backups")
    referee.press("Open as a copy")
    assert referee.desk.path.name == "sample (restored).fleet"
    referee.menu("backups")
    assert texts(referee.dialog.grid)[0][1] == "a · from the file sample"
    for answer, left in (("Cancel", 1), ("Delete", 0)):
        referee.press("Delete…")
        referee.press(answer)
        assert len(texts(referee.dialog.grid)) == len(backups.listed(path)) == left
    referee.press("Restore")
    assert referee.refusal == "Select a backup in the list first."


def test_a_damaged_campaign_is_left_alone_and_its_newest_good_backup_is_offered(sample, launch):
    run(sample)
    good = whole(sample)
    backups.back_up(sample.path)
    run(sample)
    spoil_page(backups.back_up(sample.path).path, "event")
    spoil_page(sample.path, "vehicle")
    spoilt = sample.path.read_bytes()
    referee = launch(sample.path)
    assert referee.window.refusal.text().startswith("sample.fleet is damaged")
    referee.press("Open the backup")
    assert whole(referee.desk) == good
    assert sample.path.read_bytes() == spoilt


def test_a_campaign_that_has_gone_comes_back_under_its_own_name(sample, launch):
    backups.back_up(sample.path)
    memory.remember_campaign(sample.path)
    sample.close()
    sample.path.unlink()
    referee = launch()
    referee.press("Open the backup")
    assert referee.desk.path == sample.path


@pytest.mark.parametrize("change", ["name = 'Exploit'", "vehicle = 9999", '"group" = 9999', "at = 'noon'"])
def test_a_wrong_log_does_not_stop_the_window(sample, launch, change):
    run(sample)
    sql(sample.path, f"UPDATE event SET {change}")
    referee = launch(sample.path)
    referee.settle()
    referee.window.grab()
    assert referee.desk.path == sample.path
    assert "sample.fleet is damaged" in referee.window.log.grid.empty


def test_left_alone_the_window_follows_the_file_and_backs_it_up(referee):
    keeper, start = Keeper(referee.window), purse(referee.desk)
    with Desk(referee.desk.path) as other:
        earn(other, 7)
    keeper.tick()
    assert purse(referee.desk) == start + 7
    earn(referee.desk)
    keeper.tick()
    assert len(backups.listed(referee.desk.path)) == 1
    keeper.close()
    assert len(backups.listed(referee.desk.path)) == 2


def test_damage_that_a_backup_finds_is_told(referee):
    spoil_page(referee.desk.path, "event_volume_vehicle")
    Keeper(referee.window).tick()
    assert referee.refusal.startswith("No backup could be made. sample.fleet is damaged")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows keeps open files in place")
def test_when_the_file_has_gone_she_goes_on_in_a_copy(referee, tmp_path):
    referee.desk.path.unlink()
    referee.press("Run week")
    assert "has been moved or removed" in referee.refusal
    assert referee.window.header.date.text() == "116-1201"
    referee.menu("save_copy")
    referee.choose_file(tmp_path / "copy.fleet")
    referee.press("Day")
    assert (referee.desk.path.name, referee.refusal) == ("copy.fleet", "")


def test_a_new_campaign_never_offers_to_overwrite(referee, tmp_path):
    taken, before = referee.desk.path, referee.desk.path.read_bytes()
    referee.do("new", name="Second")
    referee.choose_file(taken)
    assert isinstance(referee.dialog, QFileDialog)
    assert referee.dialog.windowTitle() == "sample.fleet already exists: choose another name"
    referee.choose_file(tmp_path / "b.fleet")
    assert (referee.world.campaign.name, referee.refusal) == ("Second", "")
    assert taken.read_bytes() == before
