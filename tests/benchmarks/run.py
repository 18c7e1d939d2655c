"""Times every feature beside the bare programs of floors.py, and prints a table.

python tests/benchmarks/run.py [NAME...] [--sizes small,wide,long] [--keep FOLDER]

Each bench_NAME.py here has `measure(bench)`.
"""

import argparse
import compileall
import gc
import os
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from time import perf_counter

HERE = Path(__file__).resolve().parent
SIZES = {"small": (5, 4), "wide": (1000, 52), "long": (30, 30 * 52)}  # Vehicles and weeks.


def process(*arguments):
    """Run Python. Returns its seconds, and what it printed."""
    began = perf_counter()
    done = subprocess.run([sys.executable, *map(str, arguments)], stdout=subprocess.PIPE, text=True, check=True)
    return perf_counter() - began, done.stdout


class Bench:
    def __init__(self, sizes, kept, scratch):
        self.sizes, self.kept, self.scratch = sizes, kept, scratch
        self.seed = random.getrandbits(32)  # Fresh, but shared, so that a long campaign is a young one grown old.
        self.floor = cache(self._floor)

    def _floor(self, name, *arguments):
        """Seconds: the median of several runs."""
        runs = [process(HERE / "floors.py", name, *arguments) for _ in range(5 if name in ("window", "click") else 3)]
        return statistics.median(seconds if name == "window" else float(printed) for seconds, printed in runs)

    def campaign(self, size, rules=None):
        """The path of a copy to spoil. `size` is a name, or vehicles and weeks."""
        vehicles, weeks = SIZES.get(size, size)
        made = self.kept / f"{rules or 'mixed'}-{vehicles}-{weeks}.fleet"
        if not made.exists():
            draft = self.scratch / "draft.fleet"
            options = ["--vehicles", vehicles, "--weeks", weeks, "--seed", self.seed, *["--rules", rules] * bool(rules)]
            process(HERE / "make_campaign.py", draft, *options)
            shutil.move(draft, made)
        shutil.rmtree(self.scratch / "copy", ignore_errors=True)
        (self.scratch / "copy").mkdir()
        copy = Path(shutil.copy(made, self.scratch / "copy"))
        os.sync()  # Else the first commit pays for the copying.
        return copy

    @contextmanager
    def window(self, size, rules=None):
        """A referee at the real window."""
        from fleetdesk.controller.desk import Desk
        from tests.ui.driving import open_window

        referee = open_window(Desk(self.campaign(size, rules)))
        gc.freeze()  # As the launch does.
        try:
            yield referee
        finally:
            gc.unfreeze()
            referee.window.close()
            referee.window.deleteLater()
            referee.desk.close()

    def at_each_size(self, measure):
        """`measure` takes this, the size and a referee."""
        for size in self.sizes:
            with self.window(size) as referee:
                measure(self, size, referee)

    def time(self, work, size, act, *, floor=("click",), before=None, after=None, times=5):
        """`act` is timed until the window has been painted. `before` and `after` it are not."""
        from PySide6.QtWidgets import QApplication

        taken, bare = [], []
        for _ in range(times):
            if before:
                before()
            QApplication.processEvents()
            began = perf_counter()
            act()
            QApplication.processEvents()
            taken.append(perf_counter() - began)
            if after:
                after()
            if floor[0] == "week":  # Turn and turn about, so that both meet the same machine.
                bare.append(float(process(HERE / "floors.py", *floor, 3)[1]))
        self.report(work, size, statistics.median(taken), statistics.median(bare or [self.floor(*floor)]), floor[0])
        return statistics.median(taken)

    def operation(self, work, size, referee, act, **options):
        """An operation as a press makes it, undone after each timing."""

        def press():
            referee.window.attempt(act)
            referee.settle()
            assert not referee.window.refusal.text(), f"{work}: {referee.window.refusal.text()}"

        return self.time(work, size, press, after=referee.desk.undo, **options)

    def command(self, work, size, *arguments, floor=("window",), times=3):
        """A whole `fleetdesk` process."""
        taken = statistics.median(process("-m", "fleetdesk", *arguments)[0] for _ in range(times))
        self.report(work, size, taken, self.floor(*floor), floor[0])

    def report(self, work, size, value, floor, against, unit="ms"):
        scale, size = 1000 if unit == "ms" else 1, size if isinstance(size, str) else f"{size[0]:,}"
        print(f"| {work} | {size} | {value * scale:,.0f} {unit} | {value / floor:.1f} × {against} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("names", nargs="*", metavar="NAME")
    parser.add_argument("--sizes", default=",".join(SIZES))
    parser.add_argument("--keep", type=Path, help="keep the campaigns here, to use again")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["FLEETDESK_HOME"] = scratch
        if sys.platform == "linux" and not os.environ.get("DISPLAY"):
            os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
        from PySide6.QtWidgets import QApplication

        from tests.benchmarks.make_campaign import bench_modules

        compileall.compile_dir(HERE.parents[1] / "fleetdesk", quiet=1)  # As an install would.
        _app, kept = QApplication([]), arguments.keep or Path(scratch)
        kept.mkdir(parents=True, exist_ok=True)
        bench = Bench(arguments.sizes.split(","), kept, Path(scratch))
        print("| Work | Campaign | Measured | Ratio |\n|---|---|---|---|")
        for name, module in bench_modules().items():
            if name in arguments.names or not arguments.names:
                bench.floor.cache_clear()  # A machine's speed drifts.
                module.measure(bench)
        print("\nFloors:", ", ".join(f"{name} {bench.floor(name) * 1000:.1f} ms" for name in ("window", "click")))


if __name__ == "__main__":
    sys.path[0] = str(HERE.parents[1])
    main()
