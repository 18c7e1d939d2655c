"""From a file, a paste or a drop to the review, without holding up the window."""

import gc
import sys
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING

from PySide6.QtCore import QMimeData, QTimer
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFileDialog, QProgressBar

from fleetdesk.cards import progress, readers
from fleetdesk.cards.reading import MAX_CARDS
from fleetdesk.controller.imports import Review, Source, read_source
from fleetdesk.rules.refusal import Refusal, refuse
from fleetdesk.rules.words import count
from fleetdesk.store.progress import Cancelled
from fleetdesk.ui.campaign.files import choose_files
from fleetdesk.ui.forms import Dialog
from fleetdesk.ui.importing.columns import match_columns
from fleetdesk.ui.importing.review import ReviewDialog
from fleetdesk.ui.widgets import STRETCH, Text, button, row, set_up

if TYPE_CHECKING:
    from fleetdesk.ui.window import Window

AT_ONCE = 0.06  # Seconds. What is read within this time needs no progress bar.
FAILURES_NAMED = 4
STEPS = 1000
TURN = 0.0001  # Seconds. One repaint calls Python hundreds of times, and each call waits for the reader's turn to end.
KINDS = f"Cards, pages and lists ({' '.join(f'*{suffix}' for suffix in readers.SUFFIXES)});;All files (*)"


def choose(window: "Window") -> None:
    choose_files(window, "Import cards", KINDS, partial(take_files, window), mode=QFileDialog.FileMode.ExistingFiles)


def choose_folder(window: "Window") -> None:
    choose_files(window, "Import a folder", "", partial(take_files, window), mode=QFileDialog.FileMode.Directory)


def paste(window: "Window") -> None:
    take(window, QGuiApplication.clipboard().mimeData() or QMimeData())


def take(window: "Window", given: QMimeData) -> None:
    if paths := [Path(url.toLocalFile()) for url in given.urls() if url.isLocalFile()]:
        take_files(window, paths)
        return
    text, html = given.text(), given.html()
    if text.startswith(("http://", "https://")) and len(text.split()) == 1:
        raise Refusal("That is a link, and Fleetdesk never goes online. Copy the page's text, or save the page.")
    refuse(None if text.strip() or html else "There is no text to import. Copy a design card, and paste again.")
    _read(window, lambda reading: iter([read_source("the pasted text", lambda: readers.read_text(text, html))]))


def take_files(window: "Window", paths: Sequence[Path]) -> None:
    def sources(reading: Reader) -> Iterator[Source]:
        files = readers.card_files(paths)
        reading.total = len(files)
        for file in files:
            reading.at = file.name
            yield read_source(file.name, partial(readers.read_file, file))

    _read(window, sources)


class Reader(Thread):
    """Reads on the side, and touches neither Qt nor the campaign."""

    def __init__(self, sources: Callable[["Reader"], Iterator[Source]]) -> None:
        super().__init__(daemon=True)
        self._sources = sources
        self.found: list[Source] = []
        self.total, self.cards, self.at, self.cancelled = 1, 0, "", False
        self.done: float | None = None  # The share of the file at hand, where that is known.
        self.error: Exception | None = None

    def _pulse(self, done: float | None) -> None:
        if self.cancelled:
            raise Cancelled
        self.done = self.done if done is None else done

    def run(self) -> None:
        progress.watcher.set(self._pulse)
        try:
            for source in self._sources(self):
                self._pulse(0)
                self.found.append(source)
                self.cards += len(source.readings)
                if self.cards > MAX_CARDS:
                    raise Refusal(f"One import takes at most {MAX_CARDS:,} cards. Choose fewer files.")
        except Exception as error:  # It is raised again in the window's thread.
            self.error = error


_busy: set[Reader] = set()


def _ended(reader: Reader) -> bool:
    """The collector rests while any reader runs, since in that thread it could destroy a widget."""
    if reader.is_alive():
        return False
    _busy.discard(reader)
    if not _busy:
        gc.enable()
    return True


def _read(window: "Window", sources: Callable[[Reader], Iterator[Source]]) -> None:
    reader = Reader(sources)
    _busy.add(reader)
    gc.disable()
    sys.setswitchinterval(TURN)
    reader.start()
    reader.join(AT_ONCE)
    if _ended(reader):
        _review(window, reader)
        return
    dialog, words = Dialog(window, "Reading cards"), Text("Reading…", elide=True)
    bar = set_up(QProgressBar(), accessibleName="Share read", textVisible=False, maximum=0)
    dialog.lay_out(words, bar, row(STRETCH, button("Cancel", dialog.reject)))
    dialog.rejected.connect(lambda: setattr(reader, "cancelled", True))
    timer = QTimer(window, interval=40)

    def follow() -> None:
        if _ended(reader):
            timer.stop()
            timer.deleteLater()
            if not reader.cancelled:
                dialog.accept()
                window.attempt(lambda: _review(window, reader))
        elif not reader.cancelled:
            bar.setMaximum(0 if reader.done is None else STEPS)
            bar.setValue(round(STEPS * (len(reader.found) + (reader.done or 0)) / reader.total))
            several = f"File {len(reader.found) + 1:,} of {reader.total:,}: " * (reader.total > 1)
            words.setText(several + reader.at or "Reading…")

    timer.timeout.connect(follow)
    timer.start()
    dialog.open()


def _review(window: "Window", reader: Reader) -> None:
    if reader.error is not None:
        raise reader.error
    review = Review(window.world, reader.found)
    if review.candidates:
        ReviewDialog(window, review).open()
    elif source := next((source for source in review.failures if source.unmatched), None):
        assert source.unmatched is not None
        match_columns(window, review, source.unmatched, source.name, lambda: ReviewDialog(window, review).open())
    else:
        more = len(review.failures) - FAILURES_NAMED
        named = (source.problem for source in review.failures[:FAILURES_NAMED])
        refuse(*named, f"{count(more, 'more file')} could not be imported." if more > 0 else None)
