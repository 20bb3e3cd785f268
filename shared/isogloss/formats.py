"""The version of everything that is stored, as docs/formats.md describes it."""

from isogloss.errors import ConflictError

FORMAT = 1


def require_format(found: int, what: str) -> None:
    """Refuse what a later release wrote."""
    if found > FORMAT:
        raise ConflictError(
            "newer_format",
            f"{what} has format version {found}, and this release reads up to {FORMAT}. "
            "Upgrade isogloss to open it.",
        )
