"""Errors that a person can act on. Each has a stable code and a one-line message.

A message or a note names an option by its field, in backticks, and a step to take by its route, in
backticks and brackets. That reads well over HTTP as it is, and other interfaces `spell` it.
"""

import re
from collections.abc import Callable, Sequence

_MENTION = re.compile(
    r"""(?<!\w)(?:'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|“.*?”)(?!\w)|\u2068.*?\u2069"""  # users' text
    r"|(?<![^ (])`(?P<option>[a-z_]+(?:\.[a-z0-9_]+)*)`(?=[.,;:)]*(?: |$))"
    r"| \(`(?P<route>[A-Z]+ /v1/[a-z-]+)`\)"
)


def spell(
    message: str, option: Callable[[str], str], step: Callable[[str], str] | None = None
) -> str:
    """Reword the options and steps in a message. With no `step`, those are left out.

    What is in quotation marks is a user's own text, and stays as it is.
    """

    def reword(found: re.Match[str]) -> str:
        if found["route"]:
            return f" (`{step(found['route'])}`)" if step else ""
        return option(found["option"]) if found["option"] else found[0]

    return _MENTION.sub(reword, message)


def _call(route: str) -> str:
    kind = route.rpartition("/")[2].replace("-", "_")
    return {"POST /v1/cost-tables": "client.cost_tables.learn()"}.get(
        route, f"client.{kind}.list()"
    )


class IsoglossError(Exception):
    """Base of every expected failure.

    `code` is stable and readable, such as `missing_column`. The message names the offending value
    and its place, and suggests a fix. `status` is the HTTP status that reports it.
    """

    status = 500

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return spell(self.message, "`{}`".format, _call)


class InputError(IsoglossError):
    """The input cannot be used as it is."""

    status = 422


class OptionError(InputError, ValueError):
    """An option has a value that it cannot take."""


class LimitError(InputError):
    """The input is past a stated limit."""

    status = 413


class NotFoundError(IsoglossError):
    """Nothing has that name or id."""

    status = 404


class ConflictError(IsoglossError):
    """The request does not fit the present state of what it names."""

    status = 409


class UnauthorizedError(IsoglossError):
    """The request has no valid key."""

    status = 401


class ForbiddenError(IsoglossError):
    """The caller may not do this."""

    status = 403


class RateLimitError(IsoglossError):
    """The caller has sent too many requests, and may try again shortly."""

    status = 429


class UnavailableError(IsoglossError):
    """A service or the store cannot answer now; the same request may work later."""

    status = 503


class OutOfMemoryError(IsoglossError):
    """The work was stopped, or not begun, so that the server would not run out of memory."""


TRANSIENT = (RateLimitError, UnavailableError)
"""The errors that trying again later may mend."""


def listed(names: Sequence[str], most: int = 8) -> str:
    """For a message: the first few of a user's names, and how many more there are."""
    shown = ", ".join(repr(name[:40]) for name in names[:most])
    return shown + (f" and {len(names) - most:,} more" if len(names) > most else "")
