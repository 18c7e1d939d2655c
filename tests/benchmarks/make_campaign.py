"""Makes a living fleet: it restocks, rebuilds and overhauls through the controller, so most of it stays in use.

python tests/benchmarks/make_campaign.py OUT --vehicles N --weeks W [--rules KEY] [--seed N]

Each bench_*.py here may offer `arrival(random)`, a design for its rules, and `tend(desk)`, a week's care for them.
"""

import argparse
import importlib
import random
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
GROUP_SIZE, COPIES = 50, 5


def bench_modules():
    return {
        path.stem[6:]: importlib.import_module(f"tests.benchmarks.{path.stem}")
        for path in sorted(HERE.glob("bench_*.py"))
    }


def make(path, vehicles, weeks, rules=None, seed=None):
    from msgspec.structs import replace

    from fleetdesk.controller import campaigns, running
    from fleetdesk.controller.desk import Desk
    from fleetdesk.controller.vehicles import add_vehicles

    chance, modules = random.Random(seed), bench_modules()
    makers = [module for key, module in modules.items() if hasattr(module, "arrival") and rules in (None, key)]
    makers.sort(key=lambda module: module is not modules["wear"])
    copies = COPIES if vehicles >= GROUP_SIZE else 1
    arrivals = [
        replace(makers[place % len(makers)].arrival(chance), copies=min(copies, vehicles - first))
        for place, first in enumerate(range(0, vehicles, copies))
    ]
    campaigns.create(path, seed=chance.getrandbits(48))
    with Desk(path) as desk:
        for first in range(0, len(arrivals), GROUP_SIZE // copies):
            add_vehicles(desk, arrivals[first : first + GROUP_SIZE // copies])
        for _ in range(weeks):
            running.run_weeks(desk, 1, unattended=True)
            running.run_through(desk)
            for module in makers:
                module.tend(desk)


if __name__ == "__main__":
    sys.path[0] = str(HERE.parents[1])
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("path", type=Path, metavar="OUT")
    parser.add_argument("--vehicles", type=int, required=True)
    parser.add_argument("--weeks", type=int, required=True)
    parser.add_argument("--rules", help="by default they are mixed")
    parser.add_argument("--seed", type=int, help="by default a fresh one")
    make(**vars(parser.parse_args()))
