"""Which language a text is in."""

from collections.abc import Sequence
from functools import cache
from typing import Any

_MERGED = {"arz": "ar", "ary": "ar", "zxx": None}


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE)


def identify(texts: Sequence[str], minimum: int = 50) -> list[str | None]:
    """Each text's ISO 639 code, or None if it has under `minimum` characters."""
    found = [
        _identifier().classify(t)[0] if len(t.strip()) >= max(minimum, 1) else None for t in texts
    ]
    return [_MERGED.get(code, code) if code else None for code in found]
