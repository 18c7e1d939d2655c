"""Full disks, read-only files, files that go or change while open, and other programs."""

import os
import shutil
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import pytest

from fleetdesk.controller import backups, campaigns, running
from fleetdesk.controller.desk import RESCUED, Desk
from fleetdesk.rules.refusal import Refusal
from fleetdesk.store import file
from fleetdesk.store.drafts import new_file
from tests.safety.invariants import check_all, check_matches_file, check_sqlite
from tests.store.harm import earn, in_a_process, purse, sql, whole
from tests.support import run

posix = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such limits, and keeps open files in place")


def test_a_full_disk_refuses_the_step_and_room_lets_it_through(sample):
    before = whole(sample)
    sample.file.db.pragma("max_page_count", 1)  # As low as it will go: the present size.
    with pytest.raises(Refusal, match="the disk is full"):
        run(sample, 8)
    assert whole(sample) == before
    check_matches_file(sample)
    sample.file.db.pragma("max_page_count", 10**6)
    run(sample, 8)
    check_all(sample)


@posix
def test_writes_that_the_system_refuses_change_nothing(sample):
    """The limit on a file's size is raised step by step, so that the journal, and then the file, fail part-way."""
    printed = in_a_process(
        """
        import resource, sys
        from pathlib import Path
        from fleetdesk.controller import backups
        from fleetdesk.controller.desk import Desk
        from fleetdesk.rules.refusal import Refusal
        from tests.store.harm import whole
        from tests.support import run

        desk = Desk(path := Path(sys.argv[1]))
        before, size = whole(desk), path.stat().st_size
        for limit in (0, 10_000, size // 2, size, size + 4096):
            resource.setrlimit(resource.RLIMIT_FSIZE, (limit, resource.RLIM_INFINITY))
            for act in (lambda: run(desk, 4), lambda: backups.checkpoint(path, "x"))[: 1 + (limit < size)]:
                try:
                    act()
                except Refusal as refusal:
                    print(refusal)
            resource.setrlimit(resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
            with Desk(path) as again:
                assert whole(again) == whole(desk) == before
        """,
        sample.path,
    )
    assert len(printed) == 8
    assert all("the disk is full" in line for line in printed), printed
    assert backups.listed(sample.path) == []
    check_sqlite(sample.path)


@posix
def test_a_read_only_file_or_folder_opens_and_refuses_changes():
    """In a process of its own that gives up root, whom nothing is read-only to."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o777)
        printed = in_a_process(
            """
            import os, sys
            from pathlib import Path
            from fleetdesk.controller import backups, campaigns
            from fleetdesk.controller.desk import Desk
            from fleetdesk.rules.refusal import Refusal
            from tests.store.harm import earn, whole

            top = Path(sys.argv[1])
            os.environ["FLEETDESK_HOME"] = str(top / "home")
            campaigns.create(top / "warm.fleet", sample=True)  # Imports all, while it still may.
            if os.getuid() == 0:
                os.setuid(65534)
            (top / "own").mkdir()
            campaigns.create(path := top / "own" / "a.fleet", sample=True)
            open_already = Desk(path)
            for locked, mode in ((path, 0o444), (path.parent, 0o555)):
                locked.chmod(mode)
                for desk in (open_already, Desk(path)):
                    before = whole(desk)
                    try:
                        earn(desk)
                    except Refusal as refusal:
                        print(refusal)
                    assert whole(desk) == before and not backups.can_be_written(desk)
                    backups.save_copy(desk, top / "copy.fleet")
                    earn(Desk(top / "copy.fleet"))
                locked.chmod(0o755)
            earn(open_already)
            """,
            folder,
        )
    assert printed == ["a.fleet or its folder is read-only. Nothing was changed. Save a copy elsewhere to go on."] * 4


@posix
def test_a_removed_file_refuses_changes_and_is_not_lost(sample, tmp_path):
    earn(sample)
    before = whole(sample)
    sample.path.unlink()
    for _ in range(2):
        with pytest.raises(Refusal, match="has been moved or removed"):
            earn(sample)
    assert whole(sample) == before
    assert not sample.path.exists()
    (rescued,) = backups.listed(sample.path)
    backups.save_copy(sample, tmp_path / "copy.fleet")
    for path in (rescued.path, tmp_path / "copy.fleet"):
        with Desk(path) as desk:
            assert whole(desk) == before


@posix
def test_a_file_that_is_moved_and_put_back_goes_on(sample, tmp_path):
    sample.path.rename(tmp_path / "away")
    with pytest.raises(Refusal, match="moved"):
        earn(sample)
    (tmp_path / "away").rename(sample.path)
    earn(sample)
    check_matches_file(sample)


@posix
def test_a_replaced_file_is_shown_and_what_it_replaced_is_kept(sample, tmp_path):
    old, older = shutil.copy(sample.path, tmp_path / "old"), whole(sample)
    earn(sample)
    newer, heard = whole(sample), []
    sample.listeners.append(heard.append)
    Path(old).replace(sample.path)
    with pytest.raises(Refusal, match="was replaced by another file"):
        earn(sample)
    assert whole(sample) == older
    assert [change.reloaded for change in heard] == [True]
    (rescued,) = backups.listed(sample.path)
    assert rescued.note.name == RESCUED
    backups.restore(sample, rescued)
    assert whole(sample) == newer


def test_a_twin_copied_over_the_file_is_noticed_though_sqlite_counts_the_same_changes(sample, tmp_path):
    start = purse(sample)
    with Desk(Path(shutil.copy(sample.path, tmp_path / "twin.fleet"))) as twin:
        earn(twin, 200)
    earn(sample, 100)
    assert sample.path.read_bytes()[24:40] == twin.path.read_bytes()[24:40]
    shutil.copy2(twin.path, sample.path)
    earn(sample, 1)
    assert purse(sample) == start + 201
    check_all(sample)


def test_a_press_meant_for_one_campaign_is_not_applied_to_another_copied_over_it(sample, tmp_path):
    campaigns.create(tmp_path / "other.fleet", seed=2, sample=True)
    shutil.copy2(tmp_path / "other.fleet", sample.path)
    with pytest.raises(Refusal, match="was replaced"):
        earn(sample)
    assert sample.world.campaign.seed == 2
    assert sample.step_names() == (None, None)


@pytest.mark.parametrize("coarse_clock", [False, True])
def test_two_programs_take_turns_and_lose_nothing(sample, monkeypatch, coarse_clock):
    start = purse(sample)
    if coarse_clock:  # As on a memory stick, where the file's time does not tell.
        monkeypatch.setattr(file.CampaignFile, "touched", False)
    with Desk(sample.path) as other:
        for amount in (1, 10, 100):
            earn(sample, amount)
            earn(other, amount * 2)
        assert sample.catch_up()
        assert purse(sample) == purse(other) == start + 333
        assert not sample.catch_up()


def test_undo_does_not_take_back_a_step_that_she_has_not_seen(sample):
    earn(sample, 1)
    with Desk(sample.path) as other:
        earn(other, 2)
    with pytest.raises(Refusal, match="Another program has changed"):
        sample.undo()
    assert sample.undo().name == "Income of Cr2"


def test_a_run_does_not_join_another_programs_step(sample, monkeypatch):
    before = whole(sample)
    monkeypatch.setattr(running, "FIRST_SLICE", 0)
    running.run_weeks(sample, unattended=True)
    with Desk(sample.path) as other:
        earn(other, 2)
    running.run_through(sample)
    assert [sample.undo().name for _ in range(3)] == ["Run on", "Income of Cr2", "Run week"]
    assert whole(sample) == before


def test_a_file_that_another_program_holds_is_a_message(tmp_path, monkeypatch):
    monkeypatch.setattr(file, "LOCK_SECONDS", 0.01)
    campaigns.create(tmp_path / "a.fleet", sample=True)
    with Desk(tmp_path / "a.fleet") as desk, closing(sqlite3.connect(desk.path)) as other:
        before = whole(desk)
        # A reader stops only the commit, when the step has already been worked out.
        for hold in ("BEGIN EXCLUSIVE", "BEGIN IMMEDIATE", "BEGIN; SELECT * FROM campaign"):
            other.executescript(hold)
            with pytest.raises(Refusal, match="another program"):
                run(desk)
            if "EXCLUSIVE" in hold:
                with pytest.raises(Refusal, match="another program"):
                    backups.save_copy(desk, tmp_path / "copy.fleet")
            other.rollback()
            assert whole(desk) == before
        earn(desk)


@pytest.mark.parametrize("coarse_clock", [False, True])
def test_after_a_failed_reload_the_stale_world_is_never_written(sample, monkeypatch, coarse_clock):
    if coarse_clock:
        monkeypatch.setattr(file.CampaignFile, "touched", False)
    sql(sample.path, "UPDATE crew SET headcount = -1")
    spoilt = sample.path.read_bytes()
    for _ in range(2):
        with pytest.raises(Refusal, match="damaged"):
            earn(sample)
    assert sample.path.read_bytes() == spoilt


def test_a_listener_that_fails_does_not_make_a_run_join_an_older_step(sample, monkeypatch):
    monkeypatch.setattr(running, "FIRST_SLICE", 0)
    earn(sample)
    before = whole(sample)
    sample.listeners.append(lambda change: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        running.run_weeks(sample, unattended=True)
    sample.listeners.clear()
    running.run_through(sample)
    sample.undo()
    assert whole(sample) == before


def test_a_new_file_does_not_overwrite_one_that_appears_meanwhile(tmp_path):
    def race():
        with new_file(tmp_path / "a") as draft:
            draft.write_text("mine")
            (tmp_path / "a").write_text("theirs")

    with pytest.raises(Refusal, match="already exists"):
        race()
    assert [path.read_text() for path in tmp_path.iterdir()] == ["theirs"]


def test_a_half_written_step_is_rolled_back_and_is_not_taken_for_another_programs(sample, tmp_path):
    before = whole(sample)
    earn(sample)
    with closing(sqlite3.connect(sample.path)) as db:
        db.executescript("PRAGMA cache_size = 1; BEGIN; UPDATE design SET card = card || zeroblob(99999)")
        for ending in ("", "-journal"):
            shutil.copy(f"{sample.path}{ending}", tmp_path / f"killed.fleet{ending}")
    with Desk(tmp_path / "killed.fleet") as desk:
        desk.undo()
        assert whole(desk) == before


def test_a_journal_left_by_a_removed_file_does_not_spoil_a_new_one(sample, tmp_path):
    with closing(sqlite3.connect(sample.path)) as db:
        db.executescript("PRAGMA cache_size = 1; BEGIN; UPDATE design SET card = card || zeroblob(99999)")
        shutil.copy(f"{sample.path}-journal", tmp_path / "new.fleet-journal")
    campaigns.create(tmp_path / "new.fleet", seed=7)
    with Desk(tmp_path / "new.fleet") as desk:
        assert (desk.world.campaign.seed, len(desk.world.designs)) == (7, 0)
    check_sqlite(desk.path)


@pytest.mark.parametrize(
    "name", ["what? #1 100%25 &mode=ro.fleet", "Ünï 名前.fleet", os.fsdecode(b"\xff.fleet"), " .fleet"]
)
@pytest.mark.skipif(sys.platform != "linux", reason="Other systems do not allow these names")
def test_any_file_name_will_do(tmp_path, name):
    campaigns.create(tmp_path / name, sample=True)
    with Desk(tmp_path / name) as desk:
        earn(desk)
        backups.restore(desk, backups.checkpoint(desk.path, "Here"))
    assert sorted(path.name for path in tmp_path.iterdir()) == sorted([name, "home"])
