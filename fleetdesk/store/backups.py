"""Backups. Each is a whole campaign file that has been checked, with a note beside it that says what it holds."""

import shutil
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import Annotated

import msgspec

from fleetdesk.rules.calendar import DAY
from fleetdesk.rules.records import Campaign
from fleetdesk.store import checks, state
from fleetdesk.store.drafts import DRAFTS, new_file
from fleetdesk.store.file import CampaignFile, Stamp
from fleetdesk.store.progress import Pulse, no_pulse
from fleetdesk.store.trouble import Damaged, plain_errors

MOST, FEWEST, MOST_BYTES = 30, 3, 2**30  # Of one campaign's automatic backups.
ABANDONED = 3600  # Seconds after which a draft's maker must have been killed.


class Note(msgspec.Struct, frozen=True):
    name: str  # A checkpoint's. An automatic backup has none, and may be thinned away.
    made: Annotated[float, msgspec.Meta(ge=0, le=1e11)]  # Seconds since 1970.
    date: str
    campaign: str
    seed: int
    source: Stamp | None


class Backup(msgspec.Struct, frozen=True):
    path: Path
    note: Note
    size: int


def examine(path: Path, pulse: Pulse = no_pulse) -> Campaign:
    """Refuses unless the whole file is sound, and opens."""
    with closing(CampaignFile(path)) as file, file.pulsing(pulse):
        checks.check_pages(file)
        return state.upgrade(file, keep=False).campaign


@contextmanager
def checked_copy(
    file: CampaignFile, path: Path, pulse: Pulse = no_pulse, *, overwrite: bool = False
) -> Iterator[Campaign]:
    """It takes its name as the block ends."""
    with new_file(path, overwrite=overwrite) as draft:
        try:
            with plain_errors(path):
                file.copy_to(draft, pulse)
            campaign = examine(draft, pulse)
        except Damaged as damage:
            raise Damaged(file.path, damage.words) from damage
        yield campaign


def make(file: CampaignFile, folder: Path, name: str = "", pulse: Pulse = no_pulse) -> Backup:
    with plain_errors(folder):
        folder.mkdir(parents=True, exist_ok=True)
        made = time.time()
        path = folder / f"{datetime.fromtimestamp(made):%Y-%m-%d %H.%M.%S.%f}.fleet"
        with checked_copy(file, path, pulse) as campaign, new_file(path.with_suffix(".json")) as draft:
            date = campaign.moment(campaign.now) if campaign.now % DAY else campaign.date(campaign.now)
            note = Note(name, made, date, campaign.name, campaign.seed, file.stamp)
            draft.write_bytes(msgspec.json.encode(note))
        backup = Backup(path, note, path.stat().st_size)
        _thin(folder, backup)
    return backup


def listed(folder: Path) -> list[Backup]:
    """Newest first."""
    found = []
    for path in folder.glob("*.fleet"):
        # Whatever else is in the folder is not ours to list or remove.
        with suppress(OSError, ValueError, msgspec.MsgspecError):
            note = msgspec.json.decode(path.with_suffix(".json").read_bytes(), type=Note)
            found.append(Backup(path, note, path.stat().st_size))
    return sorted(found, key=lambda backup: -backup.note.made)


def remove(backup: Backup) -> None:
    with plain_errors(backup.path):
        backup.path.unlink(missing_ok=True)
        backup.path.with_suffix(".json").unlink(missing_ok=True)


def surplus(backups: Sequence[Backup]) -> Iterator[Backup]:
    """Given newest first. The one to go is that whose loss leaves the least gap for its age, so gaps grow with age."""
    kept = list(backups)

    def gap(place: int) -> float:
        newest, newer, older = (kept[each].note.made for each in (0, place - 1, place + 1))
        return (newer - older) / (newest - older + 1)

    while len(kept) > MOST or (len(kept) > FEWEST and sum(backup.size for backup in kept) > MOST_BYTES):
        yield kept.pop(min(range(2, len(kept) - 1), key=gap))


def _thin(folder: Path, newest: Backup) -> None:
    # An earlier campaign of the same name keeps its own. The real clock may have been set back.
    alike = [each for each in listed(folder) if not each.note.name and each.note.seed == newest.note.seed]
    for backup in surplus(alike):
        if backup.path != newest.path:
            remove(backup)
    for draft in folder.glob(f"{DRAFTS}*"):
        with suppress(FileNotFoundError):
            if draft.stat().st_mtime < time.time() - ABANDONED:
                shutil.rmtree(draft)
