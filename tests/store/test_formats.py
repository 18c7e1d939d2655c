"""Newer files are refused, and older ones are upgraded."""

import sqlite3
from contextlib import closing

import peewee as pw
import pytest

from fleetdesk.controller import backups
from fleetdesk.controller.desk import Desk
from fleetdesk.rules.refusal import Refusal
from fleetdesk.store import migrations
from fleetdesk.store.schema import reference
from tests.safety.invariants import check_all, check_sqlite
from tests.store.harm import earn, sql, whole
from tests.support import run

# A made-up past: vehicles had a "callsign" and no priority, and a crew's "hours" were in thousandths.
BACK_TO_THE_PAST = """
    ALTER TABLE "vehicle" RENAME COLUMN "name" TO "callsign";
    ALTER TABLE "vehicle" DROP COLUMN "priority";
    DROP INDEX "group_bound_for";
    ALTER TABLE "group" DROP COLUMN "bound_for";
    UPDATE "crew" SET "hours" = "hours" * 1000;
"""


def rename_and_add(migrator, db):
    migrator.migrate(
        migrator.rename_column("vehicle", "callsign", "name"),
        migrator.add_column("vehicle", "priority", pw.IntegerField(default=5)),
        migrator.add_column("group", "bound_for", reference("place", null=True)),
    )


def rescale(migrator, db):
    db.execute_sql('UPDATE "crew" SET "hours" = "hours" / 1000')


@pytest.fixture
def old(sample, monkeypatch):
    """A played campaign two formats back, and what it holds."""
    run(sample)
    held = whole(sample)
    sample.close()
    sql(sample.path, BACK_TO_THE_PAST)
    monkeypatch.setattr(migrations, "STEPS", [*migrations.STEPS, rename_and_add, rescale])
    return sample.path, held


def dump(path):
    with closing(sqlite3.connect(path)) as db:
        return db.execute("PRAGMA user_version").fetchone(), list(db.iterdump())


def test_a_newer_file_is_refused_unchanged(sample):
    sql(sample.path, f"PRAGMA user_version = {migrations.newest() + 1}")
    before = sample.path.read_bytes()
    for act in (lambda: Desk(sample.path), lambda: earn(sample)):
        with pytest.raises(Refusal, match="saved by a newer Fleetdesk"):
            act()
    assert sample.path.read_bytes() == before


def test_an_older_file_is_backed_up_and_upgraded(old):
    path, held = old
    before = dump(path)
    with Desk(path) as desk:
        assert whole(desk) == held
        assert (desk.file.format_version(), desk.step_names()) == (migrations.newest(), (None, None))
        run(desk)
        check_all(desk)
        check_sqlite(path)
        (kept,) = backups.listed(path)
        assert (kept.note.name, kept.note.date) == ("Before the upgrade to a newer Fleetdesk", "123-1201")
        assert dump(kept.path) == before
        backups.restore(desk, kept)
        assert whole(desk) == held


@pytest.mark.parametrize(
    "fault", ["DROP TABLE nothing", "UPDATE crew SET hours = -1", "UPDATE event SET vehicle = 9999"]
)
def test_an_upgrade_that_fails_leaves_the_file_as_it_was(old, fault):
    """The fault strikes only the real file, after the backup has passed its trial."""
    path, _ = old
    migrations.STEPS.append(lambda migrator, db: path.name in db.database and db.execute_sql(fault))
    before = dump(path)
    with pytest.raises(Refusal):
        Desk(path)
    assert dump(path) == before
    assert len(backups.listed(path)) == 1


def test_it_is_not_upgraded_without_a_backup(old, tmp_path):
    path, _ = old
    (tmp_path / "home").mkdir(exist_ok=True)
    (tmp_path / "home" / "Backups").write_text("in the way")
    before = path.read_bytes()
    with pytest.raises(Refusal, match="Backups"):
        Desk(path)
    assert path.read_bytes() == before


def test_an_older_file_with_a_trigger_is_not_upgraded(old):
    path, _ = old
    sql(path, "CREATE TRIGGER t AFTER UPDATE ON crew BEGIN DELETE FROM ledger; END")
    with pytest.raises(Refusal, match="not plain data"):
        Desk(path)
