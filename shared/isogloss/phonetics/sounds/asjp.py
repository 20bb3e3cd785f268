"""ASJP code (Brown, Holman, Wichmann & Velupillai 2008): 41 classes of sound, in ASCII."""

import re
import unicodedata
from collections.abc import Sequence

from isogloss.phonetics.sounds import symbols
from isogloss.phonetics.sounds.spellings import pairs

_IPA = pairs(
    "E ɛ  3 ə  8 θ  c t͡s  S ʃ  Z ʒ  C t͡ʃ  j d͡ʒ  T c  5 ɲ  y j  g ɡ  N ŋ  G ɢ  X χ  7 ʔ  L ʎ"
    '  4 n\u032a  ! ǃ  * \u0303  " ʼ'
)
_LETTER = "[a-zESZCTNGXL34578!]"
_FORM = re.compile(f'%?(?:{_LETTER}|[ ~$*"])+')
_SOUND = f'{_LETTER}[*"]*'
_JOINED = re.compile(f"((?:{_SOUND}){{2}})~|((?:{_SOUND}){{3}})\\$")
_DIGIT = re.compile("[34578]")
_NO_TONE = re.compile(r"(?:^|\d)[^aeiouE\d ]*[34578][a-zA-Z]")
"""A digit before the first vowel of a syllable, where no tone is written."""


def to_ipa(form: str) -> str:
    """A form in IPA. `~` ties the two sounds before it into one, and `$` the three."""
    form = _JOINED.sub(
        lambda found: symbols.TIE.join(re.findall(_SOUND, found[1] or found[2])),
        form.removeprefix("%"),  # which marks a loan
    )
    return unicodedata.normalize("NFC", "".join(_IPA.get(symbol, symbol) for symbol in form))


def looks_like_asjp(forms: Sequence[str]) -> bool:
    """Whether forms keep to ASJP's symbols, and use its digits for sounds."""
    if not _DIGIT.search("".join(forms)):
        return False
    fitting = list(filter(_FORM.fullmatch, forms))
    marked = sum(bool(_NO_TONE.search(form)) for form in fitting)
    tonal = all(form[-1].isdigit() for form in fitting)
    return len(fitting) >= 0.99 * len(forms) and marked > 0.02 * len(forms) and not tonal
