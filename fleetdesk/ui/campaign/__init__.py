"""Commands for the campaign as a whole: its file, its clock, its house rules, and help."""

from functools import partial
from typing import TYPE_CHECKING

from fleetdesk.controller import running
from fleetdesk.rules.refusal import refuse
from fleetdesk.ui.actions import EDIT, FILE, HELP, RUN, VIEW, Action, later, vehicles
from fleetdesk.ui.campaign import files
from fleetdesk.ui.panels.tabs import TITLES
from fleetdesk.ui.waiting import waiting

if TYPE_CHECKING:
    from fleetdesk.ui.window import Window

_later = partial(later, __name__)


def _can_run(window: "Window") -> None:
    refuse(running.held_up(window.world))


def _is_held_up(window: "Window") -> None:
    refuse(None if running.held_up(window.world) else "No ruling is waiting. To run without asking, use Until….")


def _has_step(window: "Window", *, redo: bool) -> None:
    refuse(None if window.desk.step_names()[redo] else f"There is nothing to {'redo' if redo else 'undo'}.")


def _undo(window: "Window") -> None:
    with waiting(window, "Taking it back…") as pulse:
        window.desk.undo(pulse)


def _redo(window: "Window") -> None:
    with waiting(window, "Doing it again…") as pulse:
        window.desk.redo(pulse)


def _search(window: "Window") -> None:
    window.fleet.search.setFocus()
    window.fleet.search.selectAll()


def _turn(window: "Window", title: str) -> None:
    window.tabs.turn_to(title)
    window.tabs.tabBar().setFocus()


ACTIONS = [
    Action("new", FILE, 0, "&New campaign…", files.new, shortcut="Ctrl+N"),
    Action("open", FILE, 0, "&Open…", files.open_file, shortcut="Ctrl+O"),
    Action("recent", FILE, 0, "Open &recent…", files.open_recent, shortcut="Ctrl+Shift+O"),
    Action("sample", FILE, 0, "Open a fresh sa&mple", files.open_sample),
    Action("save_copy", FILE, 1, "&Save a copy…", files.save_copy, shortcut="Ctrl+Shift+S; Ctrl+S"),
    Action("quit", FILE, 9, "&Quit", lambda window: window.close(), shortcut="Ctrl+Q"),
    Action(
        "undo",
        EDIT,
        0,
        "&Undo",
        _undo,
        partial(_has_step, redo=False),
        "Ctrl+Z",
        icon="undo",
    ),
    Action(
        "redo",
        EDIT,
        0,
        "&Redo",
        _redo,
        partial(_has_step, redo=True),
        "Ctrl+Shift+Z; Ctrl+Y",
        icon="redo",
    ),
    Action("edit_campaign", EDIT, 5, "&Campaign…", files.edit_campaign, hint="Its name, calendar and standing orders"),
    Action("house_rules", EDIT, 5, "&House rules and real dice…", _later("house_rules", "open_house_rules")),
    Action(
        "run_week",
        RUN,
        0,
        "Run &week",
        lambda window: running.run_weeks(window.desk),
        _can_run,
        "F5; Ctrl+Return",
        "Run to the end of the week",
        "run",
    ),
    Action(
        "run_day", RUN, 0, "Run a &day", lambda window: running.run_day(window.desk), _can_run, "F6", "Run to midnight"
    ),
    Action(
        "run_until", RUN, 0, "Run &until…", _later("runs", "run_until"), _can_run, "F7", "Run until a date or an event"
    ),
    Action("to_rulings", RUN, 1, "Go to the &rulings", lambda window: window.rulings.take_focus(), _is_held_up, "F8"),
    Action(
        "run_unattended",
        RUN,
        1,
        "Run &on without asking",
        lambda window: running.finish_unattended(window.desk),
        _is_held_up,
        "Shift+F5",
        "To the end of this run, vehicles press on and the best crew repairs",
    ),
    Action(
        "digest",
        RUN,
        2,
        "Di&gest…",
        _later("runs", "show_digest"),
        shortcut="Ctrl+D",
        hint="The last run, to read aloud or copy",
    ),
    Action(
        "reroll",
        RUN,
        2,
        "Reroll: &fresh dice from here",
        lambda window: running.reroll(window.desk, window.vehicle_ids()),
        vehicles,
        hint="Undo alone never changes luck. Undo, reroll the selected vehicles, and run again",
    ),
    *(
        Action(f"tab_{n}", VIEW, 0, title.replace("&", "&&"), partial(_turn, title=title), None, f"Ctrl+{n}")
        for n, title in enumerate(TITLES, 1)
    ),
    Action("search", VIEW, 1, "&Search the fleet", _search, shortcut="Ctrl+F"),
    Action("to_log", VIEW, 1, "Go to the &log", lambda window: window.log.grid.setFocus(), shortcut="Ctrl+L"),
    Action("manual", HELP, 0, "&Manual", _later("manual", "open_manual"), shortcut="F1"),
    Action("about", HELP, 0, "&About Fleetdesk", _later("manual", "open_about")),
]
