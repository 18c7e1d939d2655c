"""The command line: the same controller, without a window. Each command imports only what it needs."""

import argparse
import gc
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from fleetdesk.rules.refusal import Refusal

if TYPE_CHECKING:
    from fleetdesk.cards.reading import Reading
    from fleetdesk.controller.desk import Desk

Arguments = argparse.Namespace
CARD_KEYS_LEFT_OUT = ("text", "extras")


def _show(arguments: Arguments, rows: Iterable[tuple[dict[str, Any], str]]) -> None:
    """Each row as JSON and as words."""
    from msgspec.json import encode

    for data, words in rows:
        sys.stdout.buffer.write(encode(data) + b"\n") if arguments.json else print(words)


@contextmanager
def _open(arguments: Arguments) -> Iterator["Desk"]:
    """What the command changes is backed up afterwards, if that is due."""
    from fleetdesk.controller import backups
    from fleetdesk.controller.desk import Desk

    try:
        with Desk(arguments.file) as desk:
            stamp = desk.file.stamp
            yield desk
    except backups.Damaged as damage:
        if (good := backups.newest_good(arguments.file)) is None:
            raise
        cure = f"`fleetdesk restore` opens {backups.title(good)}, the newest that is good, as a new file."
        raise Refusal(f"{damage} It has been left as it is. {cure}") from damage
    if desk.file.stamp != stamp and (trouble := backups.keep_up(desk.path)):
        print(f"fleetdesk: {trouble}", file=sys.stderr)


def _read_cards(arguments: Arguments) -> list["Reading"]:
    from fleetdesk.cards.readers import card_files, read_file

    return [reading for path in card_files(arguments.cards) for reading in read_file(path)]


def new(arguments: Arguments) -> None:
    from fleetdesk.controller import campaigns
    from fleetdesk.rules.calendar import Calendar

    calendar = Calendar[arguments.calendar.upper()]
    campaigns.create(
        arguments.file, seed=arguments.seed, calendar=calendar, date=arguments.date, sample=arguments.sample
    )


def cards(arguments: Arguments) -> None:
    from msgspec.structs import asdict

    from fleetdesk.cards.values import show_value

    def row(reading: "Reading") -> tuple[dict[str, Any], str]:
        values = {key: value for key, value in asdict(reading.card).items() if key not in CARD_KEYS_LEFT_OUT}
        values = {key: None if value in ((), {}) else value for key, value in values.items()}
        stated = [key for key, value in values.items() if value is not None and key not in ("name", "figures")]
        lines = [f"  {key}: {show_value(reading.card, key)}" for key in stated]
        lines += [f"  check {key}: {why}" for key, why in reading.doubts.items()]
        return values | {"doubts": reading.doubts}, "\n".join([reading.card.name, *lines])

    _show(arguments, map(row, _read_cards(arguments)))


def import_(arguments: Arguments) -> None:
    from fleetdesk.cards.values import set_value
    from fleetdesk.controller.vehicles import Arrival, add_vehicles
    from fleetdesk.rules.fleet import rules_for

    arrivals, doubts = [], []
    for reading in _read_cards(arguments):
        card = reading.card
        for setting in arguments.set:
            key, equals, value = setting.partition("=")
            if not equals:
                raise Refusal(f"--set takes KEY=VALUE, such as tech_level=12, not {setting}.")
            card = set_value(card, key.strip(), value)
        for key, why in (rules_for(card, arguments.rules).card_doubts(card) | reading.doubts).items():
            if key not in {setting.partition("=")[0].strip() for setting in arguments.set}:
                doubts.append(f"fleetdesk: check the {key} of {card.name}: {why}")
        wear = reading.wear if arguments.wear is None else arguments.wear
        copies = (reading.copies or 1) if arguments.copies is None else arguments.copies
        arrivals.append(Arrival(card, arguments.rules, copies, {"wear": wear}))
    with _open(arguments) as desk:
        print(add_vehicles(desk, arrivals, verb="Import").name)
    for doubt in doubts:
        print(doubt, file=sys.stderr)


def run(arguments: Arguments) -> None:
    from fleetdesk.controller import reading, running

    with _open(arguments) as desk:
        running.run_weeks(desk, arguments.weeks, unattended=True)
        running.run_through(desk)
        print(reading.summary(desk))


def forecast(arguments: Arguments) -> None:
    from fleetdesk.rules.system import rules_of

    def rows(desk: "Desk") -> Iterable[tuple[dict[str, Any], str]]:
        for vehicle in desk.world.vehicles.values():
            if vehicle.present:
                outlook = rules_of(vehicle).outlook(desk.world, vehicle)
                words = "; ".join(f"{fact.label.lower()} {fact.value}" for fact in outlook.facts)
                yield {"name": vehicle.name, "rules": vehicle.rules, **outlook.figures}, f"{vehicle.name}: {words}"

    with _open(arguments) as desk:
        _show(arguments, rows(desk))


def status(arguments: Arguments) -> None:
    from fleetdesk.rules.describe import glance
    from fleetdesk.rules.system import rules_of

    def rows(desk: "Desk") -> Iterable[tuple[dict[str, Any], str]]:
        world = desk.world
        for vehicle in world.vehicles.values():
            if vehicle.present:
                seen, group = glance(world, vehicle), world.groups[vehicle.group].name
                data = {"name": vehicle.name, "rules": vehicle.rules, "group": group, "status": seen.status}
                words = f"{vehicle.name:28} {seen.reading:22} {seen.status:16} {group}"
                yield data | rules_of(vehicle).status(world, vehicle), words

    with _open(arguments) as desk:
        _show(arguments, rows(desk))


def log(arguments: Arguments) -> None:
    from msgspec.structs import asdict

    from fleetdesk.controller import reading
    from fleetdesk.rules.calendar import time_of_day
    from fleetdesk.rules.describe import entry_subject

    def rows(desk: "Desk") -> Iterable[tuple[dict[str, Any], str]]:
        world = desk.world
        for entry in reading.all_entries(desk, reading.Filter()):
            event, subject, date = entry.event, entry_subject(world, entry), world.campaign.date(entry.at)
            data = {"date": date, "time": time_of_day(entry.at), "vehicle": subject if entry.vehicle else None}
            data |= {"kind": event.KIND, "text": event.text()}
            if not arguments.json:
                rolls = f" [{'; '.join(roll.text() for roll in entry.rolls)}]" * bool(entry.rolls)
                yield {}, f"{date} {data['time']}  {subject + ': ' if subject else ''}{data['text']}{rolls}"
                continue
            more = {"rolls": [asdict(roll) | {"total": roll.total} for roll in entry.rolls], "secret": event.SECRET}
            yield asdict(event) | data | more, ""

    with _open(arguments) as desk:
        _show(arguments, rows(desk))


def print_(arguments: Arguments) -> None:
    from fleetdesk.sheets.command import print_sheets

    with _open(arguments) as desk:
        options = {name: getattr(arguments, name) for name in ("referee", "document", "paper")}
        print(print_sheets(desk.world, desk.file, arguments.output, names=arguments.vehicle, **options))


def undo(arguments: Arguments) -> None:
    with _open(arguments) as desk:
        print(f"Undone: {desk.undo().name}")


def redo(arguments: Arguments) -> None:
    with _open(arguments) as desk:
        print(f"Redone: {desk.redo().name}")


def backup(arguments: Arguments) -> None:
    from fleetdesk.controller import backups

    path, name = arguments.file, arguments.name
    made = backups.back_up(path) if name is None else backups.checkpoint(path, name)
    print(f"Made {backups.title(made)}: {made.path}")


def backups_(arguments: Arguments) -> None:
    from fleetdesk.controller import backups

    def row(number: int, backup: backups.Backup) -> tuple[dict[str, Any], str]:
        note, made = backup.note, backups.made(backup)
        data = {"number": number, "date": note.date, "name": note.name or None, "made": made, "path": str(backup.path)}
        return data, f"{number:3}  {note.date:16}  made {made}  {note.name}".rstrip()

    _show(arguments, (row(*each) for each in enumerate(backups.listed(arguments.file), 1)))


def restore(arguments: Arguments) -> None:
    from fleetdesk.controller import backups

    print(backups.go_back(arguments.file, arguments.backup))


def _parser() -> tuple[argparse.ArgumentParser, Iterable[str]]:
    parser = argparse.ArgumentParser(
        prog="fleetdesk",
        usage="fleetdesk [FILE]\n       fleetdesk COMMAND ...",
        description="With no command, opens the window: on FILE, else the last campaign, else the sample.",
    )
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True, prog="fleetdesk")

    def command(act: Callable[[Arguments], None], summary: str, *, file: bool = True, json: bool = False) -> Any:
        one = commands.add_parser(act.__name__.rstrip("_"), help=summary, description=summary)
        one.set_defaults(act=act)
        if file:
            one.add_argument("file", type=Path, metavar="FILE", help="the campaign")
        if json:
            one.add_argument("--json", action="store_true", help="print one JSON object a line")
        return one.add_argument

    add = command(new, "make a campaign; never overwrites")
    add("--sample", action="store_true", help="start from the sample")
    add("--seed", type=int, metavar="N", help="the same seed gives the same dice")
    add("--calendar", choices=("imperial", "ordinary"), default="imperial")
    add("--date", default="", help="its first day, such as 116-1201 or 2201-04-26")
    command(cards, "show what would be imported", file=False, json=True)("cards", type=Path, nargs="+", metavar="CARD")
    add = command(import_, "add vehicles from design cards")
    add("cards", type=Path, nargs="+", metavar="CARD", help="files or folders")
    add("--rules", help="wear, reliability or dependability; by default the card's own game")
    add("--copies", type=int, metavar="N")
    add("--wear", type=int, metavar="N", help="1 to 10; by default it is rolled")
    add("--set", action="append", default=[], metavar="KEY=VALUE", help="supply or correct a value of the cards")
    command(run, "run whole weeks, as one undo step")("--weeks", type=int, default=1, metavar="N")
    command(forecast, "the odds for next week", json=True)
    command(status, "the fleet as the referee sees it", json=True)
    command(log, "the log as the referee sees it", json=True)
    add = command(print_, "write status sheets to a PDF")
    add("-o", "--output", type=Path, required=True, metavar="OUT.pdf", help="or OUT.png, for a picture of each page")
    add("--document", default="status", help="status, slips, roster, work, history, ledger or blank")
    add("--paper", help="A4 or Letter; by default, what your country uses")
    add("--referee", action="store_true", help="the referee's version, with her secrets")
    add("--vehicle", action="append", default=[], metavar="NAME", help="only this one; may be repeated")
    command(undo, "take back the last step")
    command(redo, "make the last undone step again")
    command(backup, "back up now")("--name", help="make it a checkpoint, which is kept until you delete it")
    command(backups_, "list the backups and checkpoints", json=True)
    add = command(restore, "go back to a backup, and keep what it replaces")
    add("backup", nargs="?", metavar="BACKUP", help="its name, or its number in the list; by default the newest")
    return parser, commands.choices


def _dispatch(words: Sequence[str]) -> int:
    if words:
        parser, names = _parser()
        if len(words) > 1 or words[0] in names or words[0].startswith("-"):
            arguments = parser.parse_args(words)
            sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]
            arguments.act(arguments)
            sys.stdout.flush()
            return 0
    gc.disable()  # Until the window is up: starting makes many objects, and no garbage.
    from fleetdesk.ui.app import open_window

    return open_window(Path(words[0]) if words else None)


def main(words: Sequence[str] | None = None) -> int:
    try:
        return _dispatch(sys.argv[1:] if words is None else words)
    except Refusal as refusal:
        print(f"fleetdesk: {refusal}", file=sys.stderr)
    except BrokenPipeError:
        # Whatever was reading has stopped. Keep Python from complaining as it flushes on the way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        print("fleetdesk: stopped.", file=sys.stderr)
    except Exception as error:
        from fleetdesk.controller.folders import report_error

        print(f"fleetdesk: {report_error(error)}", file=sys.stderr)
    return 1
