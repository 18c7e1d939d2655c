"""Where Fleetdesk keeps its own files."""

import os
import re
import traceback
from datetime import datetime
from pathlib import Path
from zlib import crc32

MAX_NAME_BYTES = 160  # Disks allow 255, and a date or an ending may be added.
DEVICES = re.compile(r"(con|prn|aux|nul|com\d|lpt\d) *(\.|$)", re.IGNORECASE)  # Not files, to Windows.


def home() -> Path:
    if chosen := os.environ.get("FLEETDESK_HOME"):
        folder = Path(chosen)
    else:
        import platformdirs

        folder = platformdirs.user_data_path("Fleetdesk", appauthor=False)
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def report_error(error: BaseException) -> str:
    """Write an unexpected error to the error log, and return plain words for the referee."""
    words = f"Something went wrong in Fleetdesk ({type(error).__name__}). The campaign is safe: no step is half made."
    try:
        path = home() / "errors.log"
        with path.open("a", encoding="utf-8", errors="replace") as log:
            log.write(f"{datetime.now():%Y-%m-%d %H:%M:%S}\n{''.join(traceback.format_exception(error))}\n")
    except OSError:
        return words
    return f"{words} The details are in {path}."


def file_name(text: str) -> str:
    """Anyone's text as a name that every system takes, and that leads to no other folder."""
    name = re.sub(r'[\x00-\x1f<>:"/\\|?*]', "_", text)
    name = name.encode(errors="ignore")[-MAX_NAME_BYTES:].decode(errors="ignore").strip(" .") or "Untitled"
    return f"_{name}" if DEVICES.match(name) else name


def backups_of(campaign: Path) -> Path:
    """The folder for a campaign's backups. It is found from the path alone, since a damaged file can tell nothing."""
    campaign = Path(os.path.realpath(campaign))
    return home() / "Backups" / f"{file_name(campaign.stem)} {crc32(os.fsencode(campaign)):08x}"
