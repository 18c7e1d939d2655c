"""The one error that is meant for the referee's eyes."""


class Refusal(Exception):
    """Something cannot be done. The message says why, and what would allow it."""


class Waivable(Refusal):
    """A requirement of the rules, which the referee may set aside."""


def refuse(*problems: str | None) -> None:
    """Raise with every problem that there is, so that she can mend them all at once."""
    if found := [problem for problem in problems if problem]:
        raise Refusal("\n".join(found))
