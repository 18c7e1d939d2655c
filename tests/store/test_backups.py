import os
import sqlite3
import time
from contextlib import closing

import pytest
from msgspec.structs import replace

from fleetdesk.cli import main
from fleetdesk.controller import backups, campaigns
from fleetdesk.controller.desk import Desk
from fleetdesk.controller.folders import backups_of, file_name, home
from fleetdesk.rules.refusal import Refusal
from fleetdesk.store import backups as stored
from fleetdesk.store import file
from fleetdesk.store.trouble import Damaged
from tests.store.harm import earn, purse, spoil_page, sql, whole
from tests.support import run

HOUR, DAY = 3600, 86_400


def names(path):
    return [backup.note.name for backup in backups.listed(path)]


def test_restoring_brings_all_back_and_keeps_what_it_replaces(sample):
    earn(sample)
    before, point = whole(sample), backups.checkpoint(sample.path, "before the raid")
    run(sample, 2)
    after = whole(sample)
    with Desk(sample.path) as other:
        backups.restore(sample, point)
        other.catch_up()
        assert whole(sample) == whole(other) == before
    assert sample.step_names() == ("Income of Cr100", None)
    kept, _ = backups.listed(sample.path)
    assert (kept.note.name, kept.note.date) == ("Before restoring “before the raid” (116-1201)", "130-1201")
    backups.restore(sample, kept)
    assert whole(sample) == after


def test_nobody_can_write_between_keeping_and_replacing(sample, monkeypatch):
    point, make, shut_out = backups.checkpoint(sample.path, "a"), stored.make, []

    def make_then_intrude(*arguments):
        make(*arguments)
        with closing(sqlite3.connect(sample.path, timeout=0)) as db, pytest.raises(sqlite3.OperationalError) as error:
            db.execute("UPDATE campaign SET name = 'lost'")
        shut_out.append(str(error.value))

    monkeypatch.setattr(stored, "make", make_then_intrude)
    backups.restore(sample, point)
    assert shut_out == ["database is locked"]


def test_a_spoilt_backup_is_not_restored_or_offered(sample):
    good = backups.back_up(sample.path)
    earn(sample)
    bad, before = backups.back_up(sample.path), whole(sample)
    spoil_page(bad.path, "event")
    with pytest.raises(Refusal, match="That backup is damaged"):
        backups.restore(sample, bad)
    assert whole(sample) == before
    assert backups.newest_good(sample.path) == good


@pytest.mark.parametrize(
    "spoil",
    [lambda path: spoil_page(path, "event_volume_vehicle"), lambda path: sql(path, "UPDATE event SET vehicle = 9999")],
)
def test_a_damaged_campaign_is_not_backed_up_and_the_referee_is_told(sample, spoil):
    spoil(sample.path)
    assert backups.keep_up(sample.path).startswith("No backup could be made. sample.fleet is damaged")
    assert backups.keep_up(sample.path) == ""
    assert [path.name for path in backups_of(sample.path).iterdir()] == [backups.TRIED]


def test_a_backup_is_made_when_it_has_changed_and_ten_minutes_have_passed(sample):
    def after(minutes, **how):
        if (tried := backups_of(sample.path) / backups.TRIED).exists():
            os.utime(tried, (time.time() - minutes * 60,) * 2)
        assert backups.keep_up(sample.path, **how) == ""
        return len(backups.listed(sample.path))

    assert [after(0), after(11), after(11, leaving=True)] == [1, 1, 1]
    earn(sample)
    assert [after(9), after(11)] == [1, 2]
    earn(sample)
    assert after(0, leaving=True) == 3


def test_a_large_campaign_is_backed_up_by_another_process(sample, monkeypatch):
    monkeypatch.setattr(backups, "QUICK_BYTES", 0)
    backups.keep_up(sample.path)
    assert backups._helpers.pop().wait(60) == 0
    with Desk(backups.listed(sample.path)[0].path) as copy:
        assert whole(copy) == whole(sample)


def test_a_write_during_the_copy_is_not_held_up_and_is_in_the_backup(sample, monkeypatch):
    monkeypatch.setattr(file, "PAGES_AT_ONCE", 5)
    waiting = [lambda: earn(sample)]
    made = backups.checkpoint(sample.path, "a", lambda done=None: waiting and waiting.pop()() and None)
    with Desk(made.path) as copy:
        assert whole(copy) == whole(sample)


def years_of_play(size):
    """Ages at the end of three years of weekly games, each of four hours."""
    kept, note = [], stored.Note("", 0, "", "", 0, None)
    for made in (week * 7 * DAY + turn * 600 for week in range(156) for turn in range(24)):
        kept.insert(0, stored.Backup(None, replace(note, made=made), size))
        for backup in list(stored.surplus(kept)):
            kept.remove(backup)
    return [kept[0].note.made - backup.note.made for backup in kept]


def test_backups_are_thinned_by_age():
    ages = years_of_play(10**6)
    assert len(ages) == 30
    assert ages[:3] == [0, 600, 1200]
    spans = [HOUR, 4 * HOUR, 8 * DAY, 30 * DAY, 90 * DAY, 365 * DAY, 3 * 365 * DAY]
    assert all(any(low < age <= high for age in ages) for low, high in zip(spans, spans[1:], strict=False))  # noqa: RUF007


def test_large_backups_are_fewer():
    assert len(years_of_play(100 * 2**20)) == 10
    assert len(years_of_play(2**31)) == 3


def test_thinning_spares_checkpoints_and_an_earlier_campaign_of_that_name(tmp_path, monkeypatch):
    monkeypatch.setattr(stored, "MOST", 3)
    path = tmp_path / "a.fleet"
    for seed in (1, 2):
        path.unlink(missing_ok=True)
        campaigns.create(path, seed=seed)
        for name in ("", "", "kept", "", ""):
            backups.checkpoint(path, name) if name else backups.back_up(path)
    assert [backup.note.seed for backup in backups.listed(path)] == [2] * 4 + [1] * 4
    assert names(path).count("kept") == 2
    assert len(list(backups_of(path).iterdir())) == 16


def test_checkpoints_follow_a_campaign_that_is_renamed(tmp_path):
    campaigns.create(tmp_path / "a.fleet", seed=5)
    point = backups.checkpoint(tmp_path / "a.fleet", "../<b>=x")
    assert backups.listed((tmp_path / "a.fleet").rename(tmp_path / "b.fleet"), 5) == [point]
    assert backups.listed(tmp_path / "b.fleet", 6) == []
    assert point.path.parent.parent == home() / "Backups"


def test_saving_a_copy_over_a_campaign_keeps_that_one(sample, desk):
    desk.close()
    backups.save_copy(sample, desk.path)
    assert names(desk.path) == ["Before a copy was saved over it"]
    with pytest.raises(Refusal, match="own file"):
        backups.save_copy(sample, sample.path)


def test_the_command_line_backs_up_lists_and_restores(sample, capfd):
    def fleetdesk(command, *words):
        code, printed = main([command, str(sample.path), *words]), capfd.readouterr()
        return printed.err if code else printed.out

    start = purse(sample)
    fleetdesk("status")
    assert names(sample.path) == []
    fleetdesk("backup", "--name", "before the raid")
    fleetdesk("run")
    assert [line.split()[:2] for line in fleetdesk("backups").splitlines()] == [["1", "123-1201"], ["2", "116-1201"]]
    assert "has no backup “9”" in fleetdesk("restore", "9")
    assert fleetdesk("restore", "before the raid").startswith("Restored “before the raid” (116-1201).")
    sample.catch_up()
    assert (sample.world.campaign.now, purse(sample)) == (0, start)

    sample.close()
    spoil_page(sample.path, "campaign")
    spoilt = sample.path.read_bytes()
    assert "is damaged. It has been left as it is. `fleetdesk restore` opens" in fleetdesk("run")
    assert fleetdesk("restore").strip().endswith("sample (restored).fleet")
    assert sample.path.read_bytes() == spoilt
    with Desk(sample.path.with_stem("sample (restored)")) as desk:
        assert desk.world.campaign.date(desk.world.campaign.now) == "123-1201"
    with pytest.raises(Damaged):
        Desk(sample.path)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("../a\\b:c.pdf", "_a_b_c.pdf"),
        ("con.txt", "_con.txt"),
        (" .. ", "Untitled"),
        ("🚀" * 120 + ".pdf", "🚀" * 39 + ".pdf"),
    ],
)
def test_text_is_safe_as_a_file_name(text, name):
    assert file_name(text) == name
