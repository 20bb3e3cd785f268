"""The notations that forms come in, each brought to the IPA."""

from collections.abc import Sequence

from isogloss.phonetics.sounds import asjp, xsampa
from isogloss.schemas.phonetics.alignments import Notation

_NAMES = {"xsampa": "X-SAMPA", "asjp": "ASJP"}


def notation_of(forms: Sequence[str]) -> Notation:
    if xsampa.looks_like_xsampa(forms):
        return "xsampa"
    return "asjp" if asjp.looks_like_asjp(forms) else "ipa"


def in_ipa(forms: Sequence[str], notation: Notation) -> list[str]:
    if notation == "ipa":
        return list(forms)
    return list(map(xsampa.to_ipa if notation == "xsampa" else asjp.to_ipa, forms))


def assumed(notation: Notation) -> str:
    """The note for a notation that was recognised, and not given."""
    return f"Forms were read as {_NAMES[notation]}. If that is wrong, set `notation` to ipa."
