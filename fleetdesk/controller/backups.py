"""Backups, checkpoints and copies: when they are made, and going back to one."""

import os
import sys
import time
from contextlib import closing, suppress
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from fleetdesk.controller.desk import Desk
from fleetdesk.controller.folders import backups_of, file_name, home
from fleetdesk.rules.card import Name
from fleetdesk.rules.fields import about, field
from fleetdesk.rules.refusal import Refusal, refuse
from fleetdesk.store import backups
from fleetdesk.store.backups import Backup as Backup
from fleetdesk.store.backups import remove as remove
from fleetdesk.store.file import CampaignFile, stamp_of
from fleetdesk.store.progress import Pulse, no_pulse
from fleetdesk.store.trouble import Damaged as Damaged
from fleetdesk.store.trouble import plain_errors, storable

if TYPE_CHECKING:
    from subprocess import Popen

EVERY = 600  # Seconds.
QUICK_BYTES = 2**20  # A larger campaign is backed up by a process of its own, so that nobody waits.
CHECKPOINT = field("name", Annotated[Name, about("Name", hint="Such as “before the raid”.")])
TRIED, FAILED = "last try", "trouble.txt"
_helpers: list["Popen[bytes]"] = []


# Making


def _make(path: Path, name: str, pulse: Pulse = no_pulse) -> Backup:
    with closing(CampaignFile(path)) as file, storable():
        return backups.make(file, backups_of(path), name, pulse)


def checkpoint(path: Path, name: str, pulse: Pulse = no_pulse) -> Backup:
    refuse(CHECKPOINT.problem(name.strip()))
    return _make(path, name.strip(), pulse)


def back_up(path: Path) -> Backup:
    """Nobody may be watching, so a failure is also left for `trouble` to find."""
    try:
        return _make(path, "")
    except Refusal as refusal:
        cure = " Go on from an earlier one: see File ▸ Backups and checkpoints." * isinstance(refusal, Damaged)
        with suppress(OSError):
            (backups_of(path) / FAILED).write_text(f"{refusal}{cure}", encoding="utf-8", errors="replace")
        raise


def _back_up_apart(path: Path) -> None:
    import subprocess

    program = [sys.executable] if getattr(sys, "frozen", False) else [sys.executable, "-P", "-m", "fleetdesk"]
    nowhere = subprocess.DEVNULL
    _helpers[:] = [helper for helper in _helpers if helper.poll() is None]
    _helpers.append(
        subprocess.Popen(
            [*program, "backup", path.absolute()],
            stdin=nowhere,
            stdout=nowhere,
            stderr=nowhere,
            start_new_session=True,
            creationflags=getattr(subprocess, "DETACHED_PROCESS", 0),
        )
    )


def trouble(path: Path) -> str:
    """Why the last automatic backup failed. It is told once."""
    try:
        note = backups_of(path) / FAILED
        words = note.read_text(encoding="utf-8", errors="replace")
        note.unlink()
    except OSError:
        return ""
    return f"No backup could be made. {words}"


def keep_up(path: Path, *, leaving: bool = False) -> str:
    """Back up if it has changed, and the last try was long enough ago. Returns any trouble, and never refuses."""
    try:
        folder, stamp = backups_of(path), stamp_of(path)
        tried = stamp_of(folder / TRIED)
        due = leaving or tried is None or abs(time.time() - tried.modified / 1e9) >= EVERY
        if due and stamp and not any(backup.note.source == stamp for backup in backups.listed(folder)):
            folder.mkdir(parents=True, exist_ok=True)
            (folder / TRIED).touch()
            _back_up_apart(path) if stamp.size > QUICK_BYTES else back_up(path)
    except (OSError, Refusal) as error:
        return trouble(path) or f"No backup could be made. {error}"
    return trouble(path)


def save_copy(desk: Desk, path: Path, pulse: Pulse = no_pulse) -> None:
    """A campaign that it overwrites is backed up first."""
    with suppress(Refusal):  # What is on the screen is worth saving, whatever has become of its file.
        desk.catch_up()
    with plain_errors(path):
        if path.exists() and desk.path.exists() and path.samefile(desk.path) and not desk.file.adrift:
            raise Refusal("That is this campaign's own file, where every change is already saved.")
        if path.exists():
            with suppress(Damaged):
                _make(path, "Before a copy was saved over it", pulse)
    with backups.checked_copy(desk.file, path, pulse, overwrite=True):
        pass


def can_be_written(desk: Desk) -> bool:
    return not desk.file.adrift and os.access(desk.path, os.W_OK) and os.access(desk.path.parent, os.W_OK)


# Going back


def listed(path: Path, seed: int | None = None) -> list[Backup]:
    """Newest first. With the campaign's seed, also those made while its file had another name or place."""
    with plain_errors(path):
        own = backups_of(path)
        found = backups.listed(own)
        seed = found[0].note.seed if seed is None and found else seed
        for folder in own.parent.glob("*"):
            found += [backup for backup in backups.listed(folder) if folder != own and backup.note.seed == seed]
    return sorted(found, key=lambda backup: -backup.note.made)


def newest_good(path: Path, pulse: Pulse = no_pulse) -> Backup | None:
    """Checked afresh, since a disk that has spoilt one file may have spoilt others."""
    with suppress(OSError):
        for backup in backups.listed(backups_of(path)):
            with suppress(Refusal):
                backups.examine(backup.path, pulse)
                return backup
    return None


def title(backup: Backup) -> str:
    note = backup.note
    return f"“{note.name}” ({note.date})" if note.name else f"the backup of {note.date}"


def made(backup: Backup) -> str:
    return f"{datetime.fromtimestamp(backup.note.made):%Y-%m-%d %H:%M}"


def restore(desk: Desk, backup: Backup, pulse: Pulse = no_pulse) -> None:
    """In the campaign's own file, as one transaction. What it held becomes a checkpoint."""
    desk.catch_up()
    try:
        backups.examine(backup.path, pulse)
    except Damaged as damage:
        raise Refusal(f"That backup {damage.words} Choose another. Nothing was changed.") from damage
    with closing(CampaignFile(backup.path)) as source, desk.file.held(), plain_errors(desk.path):
        backups.make(desk.file, backups_of(desk.path), f"Before restoring {title(backup)}", pulse)
        source.copy_into(desk.file.db.connection())
    desk.file.data_version = None
    desk.reload()


def recover(path: Path, backup: Backup, pulse: Pulse = no_pulse) -> Path:
    """As a new file, which leaves the campaign's own as it is. It takes the old name if that is free."""
    folder = path.parent if os.access(path.parent, os.W_OK) else home()
    stem = file_name(path.stem)
    names = (f"{stem} (restored{f' {number}' * (number > 1)}){path.suffix}" for number in count(1))
    target = folder / path.name
    while os.path.lexists(target):
        target = folder / next(names)
    with closing(CampaignFile(backup.path)) as source, backups.checked_copy(source, target, pulse):
        return target


def go_back(path: Path, which: str | None) -> str:
    """For the command line, where a backup is given by its name or its number. Returns what was done."""
    found = listed(path)
    choices = {str(number): backup for number, backup in enumerate(found, 1)}
    choices |= {backup.note.name: backup for backup in reversed(found) if backup.note.name not in ("", *choices)}
    backup = newest_good(path) if which is None else choices.get(which)
    if backup is None:
        wanted = "good backup" if which is None else f"backup “{which}”"
        raise Refusal(f"{path.name} has no {wanted}. See `fleetdesk backups`.")
    with suppress(Damaged):
        if path.exists():
            with Desk(path) as desk:
                restore(desk, backup)
            return f"Restored {title(backup)}. What it replaced is a checkpoint."
    return f"Restored {title(backup)} as a new file: {recover(path, backup)}"
