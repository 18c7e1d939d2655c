"""The review: each card's text beside the values read from it. Nothing is stored until she confirms."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QItemSelectionModel, QTimer
from PySide6.QtWidgets import QAbstractItemView, QCheckBox, QSplitter, QWidget

from fleetdesk.cards.lists import FleetList
from fleetdesk.controller.imports import Candidate, Review, title_of
from fleetdesk.rules.refusal import Refusal, Waivable, refuse
from fleetdesk.rules.report import Tone
from fleetdesk.rules.words import count
from fleetdesk.ui.forms import Dialog
from fleetdesk.ui.grid import Cell, Column, Grid
from fleetdesk.ui.importing import notices
from fleetdesk.ui.importing.card_form import CardForm
from fleetdesk.ui.importing.columns import match_columns
from fleetdesk.ui.importing.joining import LIBRARY, NEW_GROUP, Choices, group_editor
from fleetdesk.ui.importing.source import SourceView
from fleetdesk.ui.widgets import STRETCH, Text, button, column, holding, row, set_up

if TYPE_CHECKING:
    from fleetdesk.ui.window import Window

IMPORT = "Import"


class ReviewDialog(Dialog):
    def __init__(self, window: "Window", review: Review, verb: str = IMPORT) -> None:
        super().__init__(window, "Review the import" if verb == IMPORT else "Make copies")
        self.review, self.verb, self.one, self._key = review, verb, review.candidates[0], ""
        self.designs = Grid("Designs", (Column("Design"), Column("State", 10)), self._cells)
        self.designs.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.source, self.form, self.choices = SourceView(), CardForm(), Choices(window, review)
        self.group = group_editor(window, library=verb == IMPORT)
        self.buy = set_up(QCheckBox("The group buys each, at its true value"), objectName="buy")
        self.waive = set_up(QCheckBox("Waive this, as the referee's ruling"), objectName="waive", visible=False)
        self.summary, self.origin = Text(bold=True, elide=True), Text(muted=True, elide=True)
        self.remark, self.failed, self.problem = Text(wrap=True), Text(elide=True), Text(problem=True, wrap=True)
        self.match = button("Match columns…", self._match_shown, "Say what each column of this list holds")
        self.next = button("Next to check", self._go_to_next, "Go to the next doubtful or missing value")
        self.skip = button("Leave those out", self._leave_out, "Untick every design that cannot be imported yet")
        self.confirm = button(verb, self._confirm, primary=True)
        self._arrange()
        self.form.fill()
        self.designs.selectionModel().currentRowChanged.connect(lambda index: self._show(index.row()))
        self.designs.rows.ticked.connect(lambda place, _, state: self._tick([review.candidates[place]], wanted=state))
        self.form.chosen.connect(self._point_at)
        self.source.pointed.connect(self.form.go_to)
        self.choices.changed.connect(lambda: self.form.show_candidate(self.one))  # Other rules have other values.
        for changed in (self.form.corrected, self.choices.changed, self.group.changed):
            changed.connect(self._refresh)
        self._list()

    def _arrange(self) -> None:
        ticks = row(
            button("Tick all", lambda: self._tick(self.review.candidates, wanted=True)),
            button("None", lambda: self._tick(self.review.candidates, wanted=False)),
            STRETCH,
            self.next,
        )
        self._remark = holding(row(self.remark, margin=5), "well")
        self._failed = holding(row((self.failed, 1), button("See why…", self._show_failures), margin=6), "waiting")
        panes = set_up(QSplitter(), childrenCollapsible=False, handleWidth=12)
        ending = row(Text("Group"), self.group.widget, self.buy, STRETCH, self.confirm, button("Cancel", self.reject))
        self.lay_out(self._failed, (panes, 1), self.choices, row((self.problem, 1), self.skip, self.waive), ending)
        # From the outside in, so that each widget is styled only once.
        self._left, middle = QWidget(panes), QWidget(panes)
        panes.addWidget(self.form)
        self._left.setLayout(column(self.summary, (self.designs, 1), ticks))
        middle.setLayout(column(row((self.origin, 1), self.match), (self.source, 1), self._remark))
        self.form.setMinimumWidth(340)
        panes.setStretchFactor(1, 1)
        panes.setSizes([280, 570, 350])
        self.confirm.setDefault(True)
        room = self.main.size()
        self.resize(min(room.width() - 40, 1400 if self.review.candidates[1:] else 1080), min(room.height() - 50, 820))

    def open(self) -> None:
        super().open()
        self._go_to(self.one, next(iter(self.form.show_notes(as_vehicle=True)), "name"))

    # Showing

    @property
    def _as_vehicles(self) -> bool:
        return bool(self.group.get() != LIBRARY)

    def _stuck(self, one: Candidate) -> list[str]:
        return one.problems(as_vehicle=self._as_vehicles)

    def _cells(self, one: Candidate) -> list[Cell]:
        if not one.wanted:
            state = Cell("duplicate" if self.review.duplicate(one) else "left out", self.review.remark(one), Tone.IDLE)
        elif problems := self._stuck(one):
            state = Cell("incomplete", "\n".join(problems), Tone.DOWN, bold=True)
        elif one.doubts:
            state = Cell(f"{len(one.doubts)} to check", "\n".join(one.doubts.values()), Tone.FAIR, bold=True)
        else:
            state = Cell("ready", f"Under {one.system.title}", Tone.GOOD)
        copies = one.choices["copies"]
        return [Cell(f"{copies:,} × " * (copies > 1) + one.card.name, checked=one.wanted), state]

    def _list(self) -> None:
        candidates, failures = self.review.candidates, self.review.failures
        self._left.setVisible(len(candidates) > 1)
        self._failed.setVisible(bool(failures))
        names = ", ".join(source.name for source in failures[:20])
        self.failed.setText(f"{count(len(failures), 'file')} gave no design: {names}")
        self.designs.show_rows(candidates)
        self._select(next(iter(self.review.wanted), candidates[0]))

    def _select(self, one: Candidate) -> None:
        index = self.designs.rows.index(self.review.candidates.index(one), 0)
        flags = QItemSelectionModel.SelectionFlag
        self.designs.selectionModel().setCurrentIndex(index, flags.ClearAndSelect | flags.Rows)

    def _show(self, place: int) -> None:
        one = self.one = self.review.candidates[place]
        self.origin.show_text(f"From {one.origin}")
        self.match.setVisible(one.reading.table is not None)
        self.source.show_text(one.reading.source, one.reading.spans)
        self.form.show_candidate(one)
        self.choices.show_candidate(one)
        self._key = next(iter(self.form.show_notes(as_vehicle=self._as_vehicles)), "name")
        self._refresh()

    def _point_at(self, key: str) -> None:
        self._key = key
        self.source.mark(key, self.one.doubts)

    def _refresh(self) -> None:
        one, wanted, as_vehicles = self.one, self.review.wanted, self._as_vehicles
        self.form.show_notes(as_vehicle=as_vehicles)
        self._point_at(self._key)
        remarks = [f"Check {title_of(key).lower()}: {why}" for key, why in one.doubts.items() if key in one.choices]
        self.remark.setText("\n".join(filter(None, [*remarks, self.review.remark(one) * (self.verb == IMPORT)])))
        self._remark.setVisible(bool(self.remark.text()))
        self.designs.show_rows(self.review.candidates)
        stuck, doubted = sum(bool(self._stuck(each)) for each in wanted), sum(bool(each.doubts) for each in wanted)
        tally = [f"{len(wanted):,} of {len(self.review.candidates):,} ticked", f"{doubted:,} to check" * bool(doubted)]
        self.summary.setText(" · ".join(filter(None, [*tally, f"{stuck:,} incomplete" * bool(stuck)])))
        self.next.setVisible(bool(stuck or doubted))
        self.skip.setVisible(0 < stuck < len(wanted))
        self.choices.setVisible(as_vehicles)
        self.buy.setVisible(as_vehicles)
        copies = sum(each.choices["copies"] for each in wanted)
        self.confirm.setText(f"{self.verb} {count(copies, 'vehicle') if as_vehicles else count(len(wanted), 'design')}")
        self.waive.setChecked(False)
        self.waive.hide()
        try:
            self._check()
            self.problem.show_text("")
        except Refusal as refusal:
            self.problem.show_text(str(refusal))

    # Doing

    def _tick(self, some: list[Candidate], *, wanted: bool) -> None:
        for one in some:
            one.wanted = wanted
        self._refresh()

    def _leave_out(self) -> None:
        self._tick([one for one in self.review.wanted if self._stuck(one)], wanted=False)

    def _go_to(self, one: Candidate, key: str = "") -> None:
        self._select(one)
        key = key or next(iter(self.form.show_notes(as_vehicle=self._as_vehicles)), "")
        self.form.go_to(key)
        # Its notes take their room only when the layout next runs.
        QTimer.singleShot(0, self, lambda: self.form.go_to(key))

    def _go_to_next(self) -> None:
        every, place = self.review.candidates, self.review.candidates.index(self.one) + 1
        waiting = (one for one in every[place:] + every[:place] if one.wanted and (one.doubts or self._stuck(one)))
        self._go_to(next(waiting, self.one))

    def _match(self, table: FleetList | None, origin: str) -> None:
        assert table is not None
        match_columns(self.main, self.review, table, origin, self._list)

    def _match_shown(self) -> None:
        self._match(self.one.reading.table, self.one.origin)

    def _show_failures(self) -> None:
        notices.show_failures(self.main, self.review.failures, lambda file: self._match(file.unmatched, file.name))

    def _check(self) -> None:
        refuse(self.choices.problem * self._as_vehicles)
        self.review.check(as_vehicles=self._as_vehicles)

    def _confirm(self) -> None:
        if stuck := next((one for one in self.review.wanted if self._stuck(one)), None):
            self._go_to(stuck)
        elif doubts := [(one, key) for one in self.review.wanted for key in one.doubts]:
            notices.show_doubts(self.main, doubts, self._go_to, self._accept_doubts)
        else:
            self.main.attempt(self._store, done=self.accept, refused=self._refused)

    def _accept_doubts(self) -> None:
        for one in self.review.wanted:
            one.doubts.clear()
        self._refresh()
        self._confirm()

    def _store(self) -> None:
        refuse(self.choices.problem * self._as_vehicles)
        if not self._as_vehicles:
            self.review.keep_designs(self.main.desk)
            return
        group = None if self.group.get() == NEW_GROUP else self.group.get()
        buy, waive = self.buy.isChecked(), self.waive.isChecked()
        self.review.add_vehicles(self.main.desk, group, buy=buy, waive=waive, verb=self.verb)

    def _refused(self, refusal: Refusal) -> None:
        self.problem.show_text(str(refusal))
        self.waive.setVisible(isinstance(refusal, Waivable) or self.waive.isChecked())
