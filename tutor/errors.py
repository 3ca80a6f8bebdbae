"""The one error that users see."""

import difflib
from collections.abc import Iterable


class TutorError(ValueError):
    """Bad input. The message names the cause, its place and the fix."""


def quoted(text: object, limit: int = 60) -> str:
    """Users' text made safe and short enough to stand in a message."""
    shown = "".join(c if c.isprintable() else " " for c in str(text)[: limit + 1])
    return f"'{shown[:limit]}...'" if len(shown) > limit else f"'{shown}'"


def suggestion(name: object, valid: Iterable[str]) -> str:
    """A sentence that offers the nearest valid name, or nothing."""
    nearest = difflib.get_close_matches(str(name).lower()[:100], list(valid), n=1)
    return f" Did you mean '{nearest[0]}'?" if nearest else ""


def unknown(what: str, name: object, valid: Iterable[str]) -> TutorError:
    """The error for a name that is not among the valid ones, with the nearest of them."""
    choices = list(valid)
    hint = suggestion(name, choices)
    return TutorError(f"Unknown {what} {quoted(name)}.{hint} Choose from: {', '.join(choices)}.")
