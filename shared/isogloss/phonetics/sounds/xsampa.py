"""X-SAMPA (Wells 1995), the IPA in ASCII."""

import re
import unicodedata
from collections.abc import Sequence

from isogloss.phonetics.sounds.spellings import pairs

_LETTERS = r"""
    A ɑ  B β  C ç  D ð  E ɛ  F ɱ  G ɣ  H ɥ  I ɪ  J ɲ  K ɬ  L ʎ  M ɯ  N ŋ  O ɔ  P ʋ  Q ɒ  R ʁ  S ʃ
    T θ  U ʊ  V ʌ  W ʍ  X χ  Y ʏ  Z ʒ  @ ə  { æ  } ʉ  1 ɨ  2 ø  3 ɜ  4 ɾ  5 ɫ  6 ɐ  7 ɤ  8 ɵ  9 œ
    & ɶ  ? ʔ  g ɡ  d` ɖ  l` ɭ  n` ɳ  r` ɽ  s` ʂ  t` ʈ  z` ʐ  r\` ɻ  h\ ɦ  j\ ʝ  l\ ɺ  p\ ɸ  r\ ɹ
    s\ ɕ  v\ ʋ  x\ ɧ  z\ ʑ  B\ ʙ  G\ ɢ  H\ ʜ  I\ ᵻ  J\ ɟ  K\ ɮ  L\ ʟ  M\ ɰ  N\ ɴ  O\ ʘ  R\ ʀ  U\ ᵿ
    X\ ħ  @\ ɘ  3\ ɞ  ?\ ʕ  <\ ʢ  >\ ʡ  !\ ǃ  |\ ǀ  |\|\ ǁ  =\ ǂ  b_< ɓ  d_< ɗ  g_< ɠ  G\_< ʛ
    J\_< ʄ  " ˈ  % ˌ  : ː  :\ ˑ  ' ʲ  ` ˞  -\ ‿  || ‖  ^ ꜛ  ! ꜜ  <R> ↗  <F> ↘  _h ʰ  _j ʲ  _w ʷ
    _G ˠ  _?\ ˤ  _> ʼ  _l ˡ  _n ⁿ  _1 ¹  _2 ²  _3 ³  _4 ⁴  _5 ⁵  _6 ⁶
"""
_ACCENTS = r"""
    _" 308  _+ 31F  _- 320  _/ 30C  _0 325  = 329  _= 329  _\ 302  _^ 32F  _} 31A  ~ 303  _~ 303
    _A 318  _a 33A  _B 30F  _B_L 1DC5  _c 31C  _d 32A  _e 334  _F 302  _H 301  _H_T 1DC4  _k 330
    _L 300  _M 304  _m 33B  _N 33C  _O 339  _o 31E  _q 319  _R 30C  _R_F 1DC8  _r 31D  _T 30B
    _t 324  _v 32C  _X 306  _x 33D  _ 361
"""


_IPA = pairs(_LETTERS) | {mark: chr(int(point, 16)) for mark, point in pairs(_ACCENTS).items()}
_SYMBOL = re.compile("|".join(map(re.escape, sorted(_IPA, key=len, reverse=True))))


def to_ipa(form: str) -> str:
    """A form in IPA. Whatever is not X-SAMPA stays as it is."""
    return unicodedata.normalize("NFC", _SYMBOL.sub(lambda found: _IPA[found[0]], form))


def looks_like_xsampa(forms: Sequence[str]) -> bool:
    """Whether forms have next to no IPA letters, and often X-SAMPA's schwa or backslash."""
    if sum(map(str.isascii, forms)) < 0.99 * len(forms):
        return False
    return sum("@" in form or "\\" in form for form in forms) > 0.02 * len(forms)
