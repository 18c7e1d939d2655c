"""Bare programs that do the least each job needs. Fleetdesk's times are given as multiples of these.

python tests/benchmarks/floors.py window | week VEHICLES | pages COUNT | click
"""

import sys
from time import perf_counter


def window():
    """Timed from outside, as a whole process."""
    from PySide6 import QtWidgets

    app, bare = QtWidgets.QApplication([]), QtWidgets.QMainWindow()
    bare.resize(1280, 720)
    bare.show()
    app.processEvents()
    return 0


def week(vehicles, weeks=10):
    """For each vehicle: read its row, roll 21 dice, write the row and four events. One commit a week."""
    import json
    import random
    import tempfile

    import peewee

    with tempfile.TemporaryDirectory() as folder:
        database = peewee.SqliteDatabase(f"{folder}/bare", pragmas={"synchronous": "full"})

        class Craft(database.Model):
            condition = peewee.TextField()

        class Happening(database.Model):
            craft = peewee.IntegerField(index=True)
            day = peewee.IntegerField()
            dice = peewee.TextField()

        database.create_tables([Craft, Happening])
        Craft.insert_many([['{"wear": 5}']] * vehicles, [Craft.condition]).execute()
        roll, began = random.Random(0).randint, perf_counter()
        for turn in range(weeks):
            crafts, happenings = [], []
            for key, condition in Craft.select().tuples():
                days = [[roll(1, 10) for _ in range(3)] for _ in range(7)]
                crafts.append((key, json.dumps({**json.loads(condition), "week": turn})))
                happenings.extend((key, 7 * turn + day, json.dumps(dice)) for day, dice in enumerate(days[:4]))
            with database.atomic():
                for batch in peewee.chunked(crafts, 1000):
                    insert = Craft.insert_many(batch, [Craft.id, Craft.condition])
                    insert.on_conflict(conflict_target=[Craft.id], preserve=[Craft.condition]).execute()
                for batch in peewee.chunked(happenings, 1000):
                    Happening.insert_many(batch, [Happening.craft, Happening.day, Happening.dice]).execute()
        return (perf_counter() - began) / weeks


def pages(count):
    """PDF pages of 120 short texts and 120 boxes."""
    import tempfile

    from PySide6 import QtGui

    _app = QtGui.QGuiApplication([])
    with tempfile.TemporaryDirectory() as folder:
        began = perf_counter()
        pdf = QtGui.QPdfWriter(f"{folder}/bare.pdf")
        with QtGui.QPainter(pdf) as painter:
            for page in range(count):
                if page:
                    pdf.newPage()
                for cell in range(120):
                    line, across = divmod(cell, 3)
                    painter.drawText(300 + 3000 * across, 500 + 300 * line, f"System {page}.{line}, column {across}")
                    painter.drawRect(2800 + 3000 * across, 350 + 300 * line, 150, 150)
        return perf_counter() - began


def click(times=50):
    """One commit, and one repaint of a table that fills a window."""
    import sqlite3
    import tempfile

    from PySide6 import QtWidgets

    _app, table = QtWidgets.QApplication([]), QtWidgets.QTableWidget(30, 12)
    for cell in range(30 * 12):
        table.setItem(*divmod(cell, 12), QtWidgets.QTableWidgetItem(f"Cell {cell}"))
    table.resize(1280, 720)
    table.grab()
    with tempfile.TemporaryDirectory() as folder:
        database = sqlite3.connect(f"{folder}/bare", isolation_level=None)
        database.executescript("PRAGMA synchronous = FULL; CREATE TABLE note (words)")
        began = perf_counter()
        for _ in range(times):
            database.execute("INSERT INTO note VALUES ('x')")
        for _ in range(times):
            table.grab()
        return (perf_counter() - began) / times


if __name__ == "__main__":
    print(globals()[sys.argv[1]](*map(int, sys.argv[2:])))
