"""A seeded game of random operations, played on two campaigns at once.

One stays open and runs straight through. The other is closed and opened again before each move and between the slices
of a run, which are as short as they can be. They must never differ.

python -m tests.safety.play FIRST_SEED LAST_SEED [MOVES]
"""

import random
import re
import shutil
from collections import Counter
from contextlib import suppress
from pathlib import Path
from unittest.mock import patch

from fleetdesk.controller import campaigns, running
from fleetdesk.controller.desk import Desk, RollWanted
from fleetdesk.rules import rulings
from fleetdesk.rules.refusal import Refusal
from fleetdesk.store import log
from fleetdesk.store.trouble import Damaged
from tests.safety import invariants, seeds
from tests.safety.invariants import difference, history, state
from tests.safety.moves import Inventor, operations, set_the_scene

OPERATIONS = operations()
THEMES = {name.partition(".")[0] for name in OPERATIONS} - {"running"}  # A referee stays with one for a while.
RUNS = ("running.run_weeks", "running.run_day", "running.run_to_date")


def perform(desk, act, arguments, total_for):
    """Returns the refusal, if there is one."""
    try:
        while True:
            try:
                act(desk, **arguments)
                return None
            except RollWanted as wanted:
                desk.world.given[wanted.roll.occasion] = total_for(wanted.roll)
    except Damaged:
        raise
    except Refusal as refusal:
        return str(refusal)
    finally:
        desk.world.given.clear()


class Game:
    def __init__(self, folder, seed):
        self.chance, self.moves, self.done = random.Random(seed), ["new"], Counter()
        campaigns.create(folder / "open.fleet", seed=seed, sample=True)
        self.desk = Desk(folder / "open.fleet")
        set_the_scene(self.desk)
        self.twin = Desk(Path(shutil.copy(self.desk.path, folder / "reopened.fleet")))
        self.first, self.first_steps = self.now(), self.steps()
        self.earlier, self.later = [], []  # What each undo, and each redo, must give.

    def now(self):
        return state(self.desk.world), history(self.desk)

    def steps(self):
        return self.desk.file.db.execute_sql("SELECT COUNT(*) FROM step WHERE NOT undone").fetchone()[0]

    def close(self):
        self.desk.close()
        self.twin.close()

    def choose(self):
        world, luck = self.desk.world, self.chance.random()
        if rulings.waiting_rolls(world) and luck < 0.6:
            return "running.give_roll"
        if rulings.waiting(world) and luck < 0.4:
            return "running.answer"
        if luck < 0.65 and self.chance.random() < 0.5 and (theme := self.moves[-1].partition(".")[0]) in THEMES:
            return self.chance.choice([name for name in OPERATIONS if name.startswith(theme)])
        return self.chance.choice(RUNS if luck > 0.88 else list(OPERATIONS))

    def move(self):
        luck = self.chance.random()
        if luck < 0.06 and self.earlier:
            self.swap(Desk.undo, self.earlier, self.later)
        elif luck < 0.4 and self.later:
            self.swap(Desk.redo, self.later, self.earlier)
        else:
            self.operate(self.choose())

    def swap(self, act, source, target):
        self.moves.append(act.__name__)
        target.append(self.now())
        act(self.desk)
        self.expect(source.pop(), act.__name__)
        # A run that was reopened is several steps, so the twin cannot follow by the same presses.
        self.twin.close()
        shutil.copy(self.desk.path, self.twin.path)
        self.twin = Desk(self.twin.path)

    def expect(self, wanted, after):
        found = self.now()
        assert found[0] == wanted[0], f"after {after}: {difference(found[0], wanted[0])}"
        odd = [(a, b) for one, other in zip(found[1], wanted[1], strict=True) for a, b in zip(one, other) if a != b]  # noqa: B905
        assert found[1] == wanted[1], f"after {after} the log differs: {odd[:1]}"

    def invent(self, name, act):
        """Most random arguments are refused, so it rehearses a few, as a dialog does while she types."""
        self.moves.append(name)
        for left in reversed(range(1 if name.startswith("running") else self.chance.choice([1, 9, 9, 9]))):
            arguments = Inventor(self.chance, self.desk.world, name).arguments(act)
            self.moves[-1] = f"{name} {arguments}"
            with suppress(Refusal), self.desk.rehearsal():
                if left:
                    act(self.desk, **arguments)
                break
        return arguments

    def operate(self, name):
        act, before, logged = OPERATIONS[name], self.now(), log.next_event(self.desk.file) - 1
        arguments = self.invent(name, act)

        def total_for(roll):
            return random.Random(roll.occasion).randint(roll.count, roll.count * roll.sides)

        with patch.object(running, "FIRST_SLICE", 60):
            refused = perform(self.desk, act, arguments, total_for)
        if refused is not None:
            assert not re.search("its limit .Expected `[a-z |]+`( >=|, got)", refused), (
                refused
            )  # Stock below zero, say.
            self.expect(before, "a refusal")
            return
        self.done[name] += 1
        while running.can_go_on(self.desk.world):
            running.run_slice(self.desk, 60)
        with patch.object(running, "FIRST_SLICE", 0):
            assert perform(self.twin, act, arguments, total_for) is None, "refused only after reopening"
        self.twin.reload()
        while running.can_go_on(self.twin.world):
            running.run_slice(self.twin, 0)
            self.twin.reload()
        self.expect((state(self.twin.world), history(self.twin)), "reopening")
        if made := self.steps() - self.first_steps - len(self.earlier):
            assert made == 1, "one press made several undo steps"
            self.earlier, self.later = [*self.earlier, before], []
        invariants.check_crew(self.desk.world)
        invariants.check_log(self.desk, logged)
        invariants.check_shown(self.desk.world)

    def finish(self):
        invariants.check_all(self.desk)
        invariants.check_sqlite(self.desk.path)
        last = self.now()
        steps = len(self.earlier)
        for _ in range(steps):
            self.desk.undo()
        self.expect(self.first, "undoing everything")
        for _ in range(steps):
            self.desk.redo()
        self.expect(last, "redoing everything")


def play(folder, seed, moves):
    """Returns how often each operation was carried out."""
    game = Game(folder, seed)
    try:
        for _ in range(moves):
            game.move()
        game.finish()
    except Exception as error:
        error.add_note(f"Seed {seed}, move {len(game.moves)}: {game.moves[-1]:.700}")
        raise
    finally:
        game.close()
    return game.done


if __name__ == "__main__":
    seeds.main(play, 150, OPERATIONS)
