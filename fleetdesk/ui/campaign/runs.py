"""Running until a date or an event, and the digest of a run."""

import re
from html import escape
from typing import TYPE_CHECKING, Annotated

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QTextBrowser

from fleetdesk.controller import reading, running
from fleetdesk.rules.calendar import WEEK
from fleetdesk.rules.fields import about
from fleetdesk.rules.records import Milestone
from fleetdesk.rules.refusal import refuse
from fleetdesk.rules.words import sentence
from fleetdesk.ui import theme
from fleetdesk.ui.editors import ask
from fleetdesk.ui.forms import Dialog, FormDialog, Values
from fleetdesk.ui.waiting import waiting
from fleetdesk.ui.widgets import STRETCH, Text, button, row, set_up

if TYPE_CHECKING:
    from fleetdesk.ui.window import Window

DATE, OVERHAUL, ARRIVAL = "date", "overhaul", "arrival"
FINDERS = {OVERHAUL: running.next_overhaul, ARRIVAL: running.next_arrival}


def run_until(window: "Window") -> None:
    def submit(values: Values) -> None:
        until, unattended = values["until"], values["unattended"]
        if until == DATE:
            running.run_to_date(window.desk, values["date"], unattended=unattended)
        elif until in FINDERS:
            running.run_to_next(window.desk, FINDERS[until], until, unattended=unattended)
        else:
            running.run_to_milestone(window.desk, until, unattended=unattended)

    campaign = window.world.campaign
    ends = [("A date", DATE), *((sentence(each), each) for each in Milestone)]
    ends += [("An overhaul falls due", OVERHAUL), ("A group arrives", ARRIVAL)]
    unattended = about("Do not stop to ask", hint="Vehicles told to ask press on, and the best crew repairs.")
    fields = [
        ask(
            "until",
            Annotated[str, about("Run until", hint="It waits a year at most for a breakdown or a repair.")],
            DATE,
            ends,
        ),
        ask("date", str, campaign.date(campaign.now + 4 * WEEK)),
        ask("unattended", Annotated[bool, unattended]),
    ]
    dialog = FormDialog(window, "Run until", fields, submit=submit, verb="Run", rehearse=False)
    dialog.when_changed("until", lambda until: dialog.forms[0].show_field("date", until == DATE))
    dialog.open()


def _markdown(text: str) -> str:
    return re.sub(r"([\\`*_\[\]<>#&~|])", r"\\\1", text)


def show_digest(window: "Window") -> None:
    refuse(None if window.world.campaign.now else "Nothing has been run yet. Press Run week.")
    with waiting(window, "Reading the log…") as pulse:
        parts = reading.digest(window.desk, pulse)
    dialog = Dialog(window, "Digest")
    page, copied = (
        set_up(QTextBrowser(), accessibleName="Digest", font=theme.font(1.1)),
        Text("It holds no secrets.", muted=True),
    )
    page.setHtml("".join(f"<h3>{escape(title)}</h3><p>{'<br>'.join(map(escape, lines))}</p>" for title, lines in parts))

    def copy() -> None:
        blocks = (
            f"{'###' if place else '##'} {_markdown(title)}\n\n" + "".join(f"- {_markdown(line)}\n" for line in lines)
            for place, (title, lines) in enumerate(parts)
        )
        QGuiApplication.clipboard().setText("\n".join(blocks))
        copied.setText("Copied.")

    dialog.lay_out(
        (page, 1), row(copied, STRETCH, button("Copy as Markdown", copy, primary=True), button("Close", dialog.reject))
    )
    dialog.resize(720, 520)
    dialog.open()
