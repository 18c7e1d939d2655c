import pytest

from fleetdesk.rules.refusal import Refusal, refuse


def test_a_refusal_lists_every_problem():
    with pytest.raises(Refusal, match="No port\nNo money"):
        refuse("No port", None, "No money")
