"""The version of everything that is stored, as docs/formats.md describes it."""

from isogloss.errors import ConflictError

FORMAT = 1
WITH_WORKSPACES = 2
"""The format of a store or a backup once it holds any workspace but the default one."""
MODELS = 2
"""The format of a model that is made now. It may have the second tokeniser, or a lexicon."""


def format_of(kind: str) -> int:
    """The format in which a kind of result is written."""
    return MODELS if kind == "models" else FORMAT


def require_format(found: int, what: str, newest: int = FORMAT) -> None:
    """Refuse what a later release wrote."""
    if found > newest:
        raise ConflictError(
            "newer_format",
            f"{what} has format version {found}, and this release reads up to {newest}. "
            "Upgrade isogloss to open it.",
        )
