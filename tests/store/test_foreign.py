"""Someone else's campaign is only data, and wrong values in it get a message."""

import random
import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

import msgspec
import pytest

from fleetdesk.controller import campaigns, reading, wear
from fleetdesk.controller.desk import Desk
from fleetdesk.rules.refusal import Refusal
from fleetdesk.store import migrations
from fleetdesk.store.trouble import Damaged
from tests.fixtures.test_kept import unpacked
from tests.safety.invariants import check_matches_file, check_shown
from tests.store.harm import earn, spoil_page, sql, whole
from tests.support import run


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """With a log, a job, a ruling and steps to undo."""
    path = tmp_path_factory.mktemp("played") / "played.fleet"
    campaigns.create(path, seed=1, sample=True)
    with Desk(path) as desk:
        run(desk)
        ship = next(iter(desk.world.vehicles))
        wear.service(desk, [ship])
        wear.take_hits(desk, ship, {"JD": (1, 0)})
        assert desk.world.jobs
        assert desk.world.rulings
    return path


@pytest.fixture
def path(played, tmp_path):
    return Path(shutil.copy(played, tmp_path / "theirs.fleet"))


def refused_untouched(path, words):
    before = path.read_bytes()
    with pytest.raises(Damaged, match=words):
        Desk(path)
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    "script",
    [
        "CREATE TRIGGER t AFTER INSERT ON event BEGIN DELETE FROM ledger; END",
        "ALTER TABLE tool RENAME TO old; CREATE VIEW tool AS SELECT * FROM old",
        "CREATE VIRTUAL TABLE notes USING fts5(words)",
        'CREATE INDEX "big" ON "event" ("zeroblob"("at"))',
        'CREATE INDEX "some" ON "event" ("at") WHERE length(name) > 1',
        'ALTER TABLE "crew" ADD COLUMN "more" TEXT AS (zeroblob(1000))',
        'ALTER TABLE "crew" ADD COLUMN "more" TEXT CHECK (length(name))',
    ],
)
def test_a_file_with_anything_to_run_is_refused(path, script):
    sql(path, script)
    refused_untouched(path, "not plain data")


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ("DROP TABLE image", "its table “image”"),
        ("ALTER TABLE crew DROP COLUMN hours", "its table “crew”"),
        ("UPDATE crew SET headcount = 'many'", "Expected `int`"),
        ("UPDATE crew SET name = CAST(x'ff' AS TEXT)", "UTF-8"),
        ("UPDATE vehicle SET hours_a_day = 9e999", "Expected `float` <="),
        ("UPDATE vehicle SET rules = 'chess'", "no rules are called chess"),
        ("UPDATE vehicle SET design = 99999", "a vehicle names a design that is not there"),
        ("UPDATE vehicle SET carrier = id", "carried by itself"),
        ("DELETE FROM wear_condition", "must have one condition"),
        ("DELETE FROM campaign", "campaign is empty"),
        ("DELETE FROM wear_rules", "wear_rules must have one row"),
        ("UPDATE campaign SET last_id = 3", "ids that repeat"),
        ("UPDATE house_table SET rows = '[]'", "has no result for"),
        ("UPDATE design SET card = '{'", "truncated"),
        ("""UPDATE design SET card = '{"name": "x", "extras": ' || printf('%.99999c', '[')""", "recursion"),
        ("UPDATE job SET kind = 'juggle'", "wrong value"),
        ("UPDATE job SET due = 1", "ends in the past"),
        ("UPDATE ruling SET subject = 'nothing'", "wrong value"),
        ("INSERT INTO real_dice SELECT last_id + 1, 'coin' FROM campaign; UPDATE campaign SET last_id = 9e6", "coin"),
        ("PRAGMA application_id = 5", "is not a Fleetdesk campaign"),
    ],
)
def test_a_wrong_value_is_named_and_the_file_is_left_alone(path, script, words):
    sql(path, script)
    refused_untouched(path, words)


@pytest.mark.parametrize("keep", [0, 50, 5000, 100_000])
def test_a_file_cut_short_is_refused(path, keep):
    path.write_bytes(path.read_bytes()[:keep])
    refused_untouched(path, "is damaged|is not a Fleetdesk campaign")


def test_a_spoilt_page_is_refused(path):
    spoil_page(path, "vehicle")
    refused_untouched(path, "is damaged")


@pytest.mark.parametrize(
    "change", ["name = 'Exploit'", "details = '[[], [], 3'", "rolls = '[7]'", "at = 'noon'", "at = -5", "vehicle = 'x'"]
)
def test_a_wrong_entry_in_the_log_is_a_message(path, change):
    sql(path, f"UPDATE event SET {change}")
    with Desk(path) as desk:
        for read in (reading.entries, reading.lines):
            with pytest.raises(Damaged):
                read(desk, reading.Filter())


def image(rows):
    return f"UPDATE image SET rows = x'{msgspec.msgpack.encode({'rows': rows}).hex()}'"


@pytest.mark.parametrize(
    "script",
    [
        "UPDATE image SET rows = 'DROP TABLE vehicle'",
        "UPDATE step SET first_event = 'all'",
        image({"sqlite_master": {1: None}}),
        image({"campaign": {1: None}}),
        image({"place": {9: [9, 7]}}),
        image({"tool": {900_000: [900_000, 12345, "machine shop", 3]}}),
        image({"design": dict.fromkeys(range(200))}),
    ],
)
def test_a_wrong_undo_image_is_refused_and_nothing_is_applied(path, script):
    sql(path, script)
    with Desk(path) as desk:
        before = whole(desk)
        with pytest.raises(Damaged):
            desk.undo()
        assert whole(desk) == before
        earn(desk)
        check_matches_file(desk)


def test_a_file_left_on_wal_goes_back_to_one_file(path):
    sql(path, "PRAGMA journal_mode = WAL")
    with Desk(path) as desk:
        earn(desk)
        assert [each.name for each in path.parent.glob("theirs*")] == [path.name]


def spoil_a_value(path, chance):
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        tables = [name for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()]
        table = chance.choice([name for name in tables if db.execute(f'SELECT 1 FROM "{name}"').fetchone()])
        column = chance.choice(db.execute(f'PRAGMA table_info("{table}")').fetchall())[1]
        (key,) = chance.choice(db.execute(f'SELECT id FROM "{table}"').fetchall())
        value = chance.choice([None, 0, 1, -1, 7, 2**63 - 1, 0.5, "", "x", "[]", "{}", b"\0"])
        with suppress(sqlite3.IntegrityError):
            db.execute(f'UPDATE "{table}" SET "{column}" = ? WHERE id = ?', (value, key))
    return table, column, value


@pytest.mark.parametrize("seed", range(9))
def test_any_one_wrong_value_gives_a_message_or_does_no_harm(tmp_path, seed):
    path = unpacked(migrations.newest(), tmp_path)
    print(spoil_a_value(path, random.Random(seed)))
    with suppress(Refusal), Desk(path) as desk:
        reading.summary(desk)
        reading.entries(desk, reading.Filter())
        check_shown(desk.world)
        desk.undo()
        desk.redo()
        run(desk)
