"""Where Fleetdesk keeps its own files."""

import os
import re
import traceback
from datetime import datetime
from pathlib import Path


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
    words = (
        f"Something went wrong in Fleetdesk ({type(error).__name__}). The step was not made, and the campaign is safe."
    )
    try:
        path = home() / "errors.log"
        with path.open("a", encoding="utf-8", errors="replace") as log:
            log.write(f"{datetime.now():%Y-%m-%d %H:%M:%S}\n{''.join(traceback.format_exception(error))}\n")
    except OSError:
        return words
    return f"{words} The details are in {path}."


def file_name(text: str) -> str:
    """Anyone's text as a name that every system takes, and that leads to no other folder."""
    return re.sub(r'[\x00-\x1f<>:"/\\|?*]', "_", text).strip(" .")[-120:] or "Untitled"
