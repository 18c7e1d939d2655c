"""Undo's bounds, and what can be stored."""

import pytest

from fleetdesk.controller import groups
from fleetdesk.controller.desk import Desk
from fleetdesk.rules.events import Noted
from fleetdesk.rules.refusal import Refusal
from fleetdesk.store import history
from tests.safety.invariants import check_matches_file
from tests.store.harm import earn, first_group, whole
from tests.support import log, run


def test_the_file_stops_growing_with_changes_that_log_nothing(sample, monkeypatch):
    monkeypatch.setattr(history, "MAX_BYTES", 5 * history.LEAST_BYTES)
    sizes = []
    for turn in range(40):
        groups.edit_group(sample, first_group(sample), {"notes": f"{turn:05}" * 4000})
        sizes.append(sample.path.stat().st_size)
    assert sizes[-1] == sizes[15]
    for _ in range(5):
        sample.undo()
    assert sample.world.groups[first_group(sample)].notes.startswith("00034")
    with pytest.raises(Refusal, match="nothing to undo"):
        sample.undo()


def test_the_newest_step_is_kept_however_large_and_comes_back_in_parts(sample, monkeypatch):
    monkeypatch.setattr(history, "MAX_BYTES", 1)
    monkeypatch.setattr(history, "PART", 7)
    earn(sample)
    before = whole(sample)
    run(sample, 3)
    after = whole(sample)
    sample.undo()
    assert (whole(sample), sample.step_names()) == (before, (None, "Run 3 weeks"))
    with Desk(sample.path) as again:
        again.redo()
        assert whole(again) == after


def test_a_new_step_frees_what_was_undone(sample):
    run(sample, 3)
    sample.undo()
    earn(sample)
    assert sample.file.db.execute_sql("SELECT COUNT(*) FROM image").fetchone() == (1,)


@pytest.mark.parametrize("text", ["a\0b", "line\nbreak\u2028", "007", "1e3", "\U0010ffff\ufffe"])
def test_text_comes_back_as_it_went_in(sample, text):
    groups.edit_group(sample, first_group(sample), {"name": f"{text}."})
    earn(sample, 1, f"{text}.")
    sample.undo()
    sample.redo()
    check_matches_file(sample)
    assert log(sample)[-1].event.text() == f"{text}.: Cr1."


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda world: setattr(world.campaign, "name", "half \ud83d"), "broken character"),
        (lambda world: world.log(None, Noted("half \ud83d")), "broken character"),
        (lambda world: world.log(None, Noted(3)), "past its limit"),
        (lambda world: setattr(world.campaign, "seed", 2**64), "past its limit"),
        (lambda world: setattr(next(iter(world.vehicles.values())), "group", 2**64), "past its limit"),
        (lambda world: setattr(next(iter(world.vehicles.values())), "hours_a_day", float("nan")), "past its limit"),
    ],
)
def test_what_could_not_be_loaded_again_is_not_stored(sample, spoil, words):
    before = whole(sample)
    with pytest.raises(Refusal, match=words), sample.step("Spoil"):
        spoil(sample.world)
    assert whole(sample) == before


def test_a_fault_in_the_rules_cannot_store_what_would_not_open(sample):
    before = whole(sample)
    with pytest.raises(RuntimeError, match="no rules are called chess"), sample.step("Spoil"):
        next(iter(sample.world.vehicles.values())).rules = "chess"
    assert whole(sample) == before


def test_a_rehearsal_inside_another_stores_nothing(sample):
    before = whole(sample)
    with sample.rehearsal():
        with sample.rehearsal():
            earn(sample)
        earn(sample)
    assert whole(sample) == before
