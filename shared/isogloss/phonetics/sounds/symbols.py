"""The letters and marks of the IPA, with the older and regional ones that atlases use."""

VOWELS = "iyɨʉɯuɪʏʊeøɘɵɤoəɛœɜɞʌɔæɐaɶɑɒ" + "ɩɷʚıᵻᵿᴀᴇᴜɿʅʮʯ"
STOPS = "pbtdʈɖcɟkɡqɢʡʔȶȡ"
FRICATIVES = "ɸβfvθðszʃʒʂʐɕʑçʝxɣχʁħʕʜʢhɦɬɮɧʍʆʓ"
SONORANTS = "mɱnɳɲŋɴȵʙrʀⱱɾɽɺɼʋɹɻjɰwɥlɫłɭʎʟȴ"
CONSONANTS = STOPS + FRICATIVES + SONORANTS + "ɓɗʄɠʛᶑʘǀǃǂǁ"

SCHWA = "ə"
SCHWA_PARTNERS = "mlnrŋjw"
"""The consonants that schwa may align with (Buurke et al. 2021, section 3.1)."""
GLIDES = {"i": "j", "ɪ": "j", "j": "j", "u": "w", "ʊ": "w", "w": "w", "y": "ɥ", "ɥ": "ɥ"}
"""A close vowel may align with its glide, since `ai` and `aj` often spell one diphthong."""

TIE = "\u0361"
STRESS = "ˈˌ"
LENGTH = "ːˑ\u0306"
TONES = "˥˦˧˨˩꜒꜓꜔꜕꜖⁰¹²³⁴⁵⁶⁷⁸⁹₀₁₂₃₄₅₆₇₈₉0123456789↗↘ꜛꜜ"
RAISED_DIGITS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
TONE_ACCENTS = "\u0300\u0301\u0302\u0304\u030b\u030c\u030f\u1dc4\u1dc5\u1dc6\u1dc7\u1dc8\u1dc9"
BOUNDARIES = " .‿|‖+#-‐–—[]/\u200b\u200c\u200d\u200e\u200f\u2060\ufeff\u00ad"
PRENASALS = "ᵐᶬⁿᶯᶮᵑᶰ"

COMBINING = "".join(
    chr(point)
    for start, end in [(0x300, 0x370), (0x1AB0, 0x1ACF), (0x1DC0, 0x1E00), (0x20D0, 0x20F1)]
    for point in range(start, end)
)
MODIFIERS = "ⁿⁱꟸꟹ" + "".join(
    chr(point)
    for start, end in [(0x2B0, 0x300), (0x1D2C, 0x1D6B), (0x1D9B, 0x1DC0)]
    for point in range(start, end)
    if chr(point) not in STRESS + TONES
)
