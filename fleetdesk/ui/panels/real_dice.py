"""Typing what the players rolled."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QLineEdit, QWidget

from fleetdesk.controller.desk import RollWanted
from fleetdesk.controller.running import check_total
from fleetdesk.rules.dice import THROWS
from fleetdesk.rules.records import RealRoll
from fleetdesk.rules.refusal import Refusal
from fleetdesk.ui.forms import Dialog
from fleetdesk.ui.widgets import STRETCH, Line, Text, button, row, set_up

if TYPE_CHECKING:
    from fleetdesk.ui.window import Window


def roll_words(roll: RealRoll) -> str:
    target = "" if roll.target is None else f", against {roll.target}"
    target = f"; Fleetdesk adds {roll.modifier:+}{target}" if roll.modifier else target
    throw = THROWS[roll.throw]
    return f"Roll {roll.dice} for {throw.label.lower()}{target}. {throw.rule}"


def roll_entry() -> QLineEdit:
    return set_up(Line(), placeholderText="Type the roll; Enter alone rolls it", accessibleName="The roll", maxLength=6)


def typed_total(text: str) -> int | None:
    if text.strip() and not text.strip().isdecimal():
        raise Refusal(f"“{text}” is not a roll. Type the number that the dice show.")
    return int(text) if text.strip() else None


def ask_for_roll(window: "Window", wanted: RollWanted, again: Callable[[], None], over: QWidget | None) -> None:
    """For a roll outside the run. Its operation is tried again once the total is known."""
    roll = wanted.roll
    dialog, entry, problem = Dialog(window, wanted.name, over), roll_entry(), Text(problem=True)

    def take() -> None:
        try:
            total = typed_total(entry.text())
            check_total(roll, total)
        except Refusal as refusal:
            problem.setText(str(refusal))
            entry.selectAll()
            return
        window.world.given[roll.occasion] = total or 0
        dialog.accept()
        again()

    entry.returnPressed.connect(take)
    dialog.rejected.connect(lambda: window.world.given.clear())
    buttons = row(STRETCH, button("Go on", take, primary=True), button("Cancel", dialog.reject))
    dialog.lay_out(Text(roll_words(roll), wrap=True), entry, problem, buttons)
    dialog.open()
