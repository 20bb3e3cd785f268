"""Ids and keys. Nothing that a user typed becomes part of a path."""

import hashlib
import re
import secrets
import time
import unicodedata
from datetime import UTC, datetime

from isogloss.schemas.resources import ID_PATTERN


def new_id() -> str:
    """An id that sorts by the time it was made."""
    return f"{time.time_ns() // 1000:014x}{secrets.token_hex(5)}"


def is_id(text: str) -> bool:
    return re.fullmatch(ID_PATTERN, text) is not None


def made_at(identifier: str) -> datetime:
    return datetime.fromtimestamp(int(identifier[:14], 16) / 1e6, UTC)


def age(identifier: str) -> float:
    """Seconds since an id was made."""
    return time.time() - made_at(identifier).timestamp()


def digest(text: str) -> str:
    """Stands for a user's text in a key."""
    return hashlib.sha256(unicodedata.normalize("NFC", text).encode()).hexdigest()[:32]


def page(identifiers: list[str], limit: int, after: str | None) -> tuple[list[str], str | None]:
    """The newest `limit` ids that come after the cursor, and the next cursor."""
    rest = sorted((i for i in identifiers if after is None or i < after), reverse=True)
    return rest[:limit], rest[limit - 1] if len(rest) > limit else None
