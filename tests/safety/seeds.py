"""Runs a seeded trial for many more seeds than CI has time for, and prints each different fault once."""

import os
import sys
import tempfile
import traceback
from collections import Counter
from pathlib import Path


def main(trial, moves, everything=()):
    first, last, moves = map(int, [*sys.argv[1:], moves][:3])
    faults, done = Counter(), Counter()
    for seed in range(first, last + 1):
        with tempfile.TemporaryDirectory() as folder:
            os.environ["FLEETDESK_HOME"] = f"{folder}/home"
            try:
                done.update(trial(Path(folder), seed, moves))
            except Exception as error:
                place = traceback.extract_tb(error.__traceback__)[-1]
                kind = place.filename, place.lineno, str(error).partition(":")[0][:40]
                if not faults[kind]:
                    traceback.print_exception(error, limit=-4)
                faults[kind] += 1
    print(f"{last + 1 - first} seeds, {faults.total()} failed, {done.total()} done:", dict(done.most_common(6)))
    if never := [name for name in (*everything, *done) if not done[name]]:
        print("Never carried out:", *dict.fromkeys(never))
    sys.exit(bool(faults))
