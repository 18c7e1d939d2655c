"""Making a file so that it appears whole or not at all."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from fleetdesk.rules.refusal import Refusal
from fleetdesk.store.trouble import plain_errors

DRAFTS = ".fleetdesk-"  # How the name of a draft's folder begins.


def _sync(path: Path, flags: int) -> None:
    handle = os.open(path, flags)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)


def _refuse_if_taken(path: Path) -> None:
    if os.path.lexists(path):
        raise Refusal(f"{path} already exists. Choose another name.")


@contextmanager
def new_file(path: Path, *, overwrite: bool = False) -> Iterator[Path]:
    """A draft to fill, which takes the name only when it is whole and on the disk."""
    with plain_errors(path):
        if not overwrite:
            _refuse_if_taken(path)
        with tempfile.TemporaryDirectory(prefix=DRAFTS, dir=path.parent) as folder:
            draft = Path(folder, path.name)
            yield draft
            _sync(draft, os.O_RDWR)
            if not overwrite:
                _refuse_if_taken(path)
            # SQLite would play a journal left by an earlier file of this name into the new one.
            Path(f"{path}-journal").unlink(missing_ok=True)
            if overwrite:
                draft.replace(path)
            else:
                try:
                    path.hardlink_to(draft)  # Unlike renaming, it fails if the name has just been taken.
                except OSError:  # Or the disk has no links, as memory sticks have not.
                    _refuse_if_taken(path)
                    draft.replace(path)
        with suppress(OSError):  # Windows cannot sync a folder.
            _sync(path.parent, os.O_RDONLY)
