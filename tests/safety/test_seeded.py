"""A few seeds of each long trial. Each module says how to run many more."""

import os
import subprocess
import sys

import pytest

from tests.safety import play, walk


@pytest.mark.skipif(not hasattr(os, "fork"), reason="It needs fork and SIGKILL")
def test_a_killed_process_leaves_a_whole_campaign():
    """From a fresh process, since one that has run Qt is not safe to fork."""
    done = subprocess.run([sys.executable, "-m", "tests.safety.kill", "1", "10"], capture_output=True, text=True)
    assert done.stdout.startswith("10 seeds, 0 failed"), done.stderr


@pytest.mark.parametrize("seed", [1, 2])
def test_any_operations_keep_the_invariants_through_undo_and_reopening(tmp_path, seed):
    assert play.play(tmp_path, seed, 60).total() > 20


@pytest.mark.parametrize("seed", [1, 2])
def test_a_random_walk_over_the_window_raises_nothing(qapp, tmp_path, seed):
    assert walk.walk(tmp_path, seed, 120).total() > 5
