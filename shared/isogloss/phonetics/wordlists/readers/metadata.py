"""Telling what a column holds: answers to measure, or facts about the sites."""

import re
from collections.abc import Collection, Sequence
from difflib import SequenceMatcher
from itertools import combinations, islice
from typing import Literal

from isogloss.errors import InputError, listed
from isogloss.phonetics.wordlists.geography import LATITUDES, LONGITUDES
from isogloss.phonetics.wordlists.names import DASHES, GAPS, SPEAKER_COLUMNS
from isogloss.schemas.phonetics.wordlists import DataKind
from isogloss.tables import column_key, parse_number

Content = Literal["empty", "numbers", "codes", "text"]

_FACTS = {
    *("id", "nr", "code", "group", "region", "province", "district", "municipality", "dialect"),
    *("variety", "doculect", "locality", "location", "site", "subgroup", "macroarea", "iso"),
    *("glottocode", "transcriber", "fieldworker", "interviewer", "recorder", "annotator", "source"),
    *("gender", "sex", "yob", "dob", "born", "birthyear", "education", "occupation", "population"),
    *("remarks", "remark", "notes", "comments", "comment", "token", "repetition", "altitude"),
    *("provincie", "gemeente", "gemeinde", "bundesland", "kanton", "geschlecht", "geslacht"),
    *("région", "département", "commune", "sexe", "provincia", "región", "sexo", "kloeke"),
    *("latitude", "longitude", *SPEAKER_COLUMNS),
}
_ALSO_WORDS = {
    *("country", "county", "state", "town", "village", "city", "parish", "area", "canton", "zone"),
    *("age", "year", "date", "name", "language", "family", "class", "type", "note", "survey"),
}
"""Names of facts that a questionnaire may ask for as words, too."""

_NO_ANSWERS = {*GAPS, *DASHES, ""}
_PHONETIC = re.compile("[ɐ-˿θβχŋðæœø@\\\\]")
_LETTER = re.compile(r"[^\W\d_]")
_CAPITALISED = re.compile(r"[A-ZÀ-Þ][^@\\{}]*")
_CODE = re.compile(r"[A-Z]\d*|(?i:yes|no|true|false|present|absent)")


def answers_in(cells: Sequence[str]) -> set[str]:
    """The different cells that are not gaps."""
    answers = set(cells)
    answers -= _NO_ANSWERS
    return answers


def content(answers: Collection[str]) -> Content:
    """What most of some answers are. Codes are such as `+`, `B2` and `yes`."""
    if not answers:
        return "empty"
    if is_phonetic(answers):
        return "text"
    if 2 * sum(parse_number(answer) is not None for answer in answers) > len(answers):
        return "numbers"
    coded = [a for a in answers if _CODE.fullmatch(a) or not _LETTER.search(a)]
    return "codes" if len(coded) >= 0.9 * len(answers) and coded != ["no"] else "text"


def is_phonetic(answers: Collection[str]) -> bool:
    """Whether the signs of a phonetic alphabet are common in some answers."""
    signs = islice(_PHONETIC.finditer("".join(answers)), max(len(answers) - 1, 0) // 5, None)
    return bool(answers) and next(signs, None) is not None


def find_metadata(names: Sequence[str], columns: Sequence[set[str]], kind: DataKind) -> set[int]:
    """Which of the columns beside the sites, each with its different answers, are not words."""
    contents = list(map(content, columns))
    placing = {
        k
        for k, name in enumerate(names)
        if column_key(name) in LATITUDES + LONGITUDES and contents[k] in ("numbers", "codes")
    }
    named = placing | {k for k, name in enumerate(names) if _names_a_fact(name)}
    if kind == "numeric":
        return named | {k for k, found in enumerate(contents) if found in ("text", "codes")}
    if kind == "categorical":  # where any text may be an answer, and any name a question
        certain = {k for k in named if column_key(names[k]) in _FACTS}
        return placing | certain | _at_the_edges(named, len(names))

    texts = [k for k, found in enumerate(contents) if found == "text"]
    plain = [k for k in texts if not is_phonetic(columns[k])]
    facts = {k for k in plain if k in named and not _like_a_word(names[k], columns[k])}
    # X-SAMPA and ASJP use capitals and digits as sounds, so there these tell nothing.
    inner = re.compile(r"[a-z][A-Z@\\]|[a-z]\d[a-z]").search
    ascii_coded = 2 * sum(bool(inner(" ".join(columns[k]))) for k in texts) > len(texts)
    narrow = 2 * len(plain) < len(texts)
    odd = {
        k
        for k in plain
        if (not ascii_coded and _share(columns[k], _CAPITALISED) >= 0.8)
        or (narrow and _long_and_unlike(columns[k]))
    }
    other = {k for k, found in enumerate(contents) if found in ("numbers", "codes")}
    if ascii_coded:
        other = {k for k in other if k in named or max(map(len, columns[k])) > 1}
    facts |= other | {k for k in named if contents[k] == "empty"}
    return facts | (_at_the_edges(facts | odd, len(names)) if 2 * len(odd) <= len(texts) else set())


def check_transcribed(file: str, names: Sequence[str], columns: Sequence[set[str]]) -> None:
    """Stop if numbers or codes fill most of the columns that are not named as metadata."""
    found = [
        (content(answers), name, answers)
        for name, answers in zip(names, columns, strict=True)
        if answers and not _names_a_fact(name) and column_key(name) not in LATITUDES + LONGITUDES
    ]
    wrong = [each for each in found if each[0] != "text"]
    if 2 * len(wrong) > len(found):
        raise not_transcribed(file, sorted(wrong[0][2]), wrong[0][0], wrong[0][1])


def not_transcribed(file: str, examples: Sequence[str], found: Content, column: str) -> InputError:
    remedy = "Set `kind` to categorical, to compare them as the same or different."
    if found == "numbers":
        remedy = (
            "Set `kind` to numeric for measurements, to categorical for codes, or to matrix for "
            "distances."
        )
    return InputError(
        "wrong_kind",
        f"{file} holds {found}, not transcriptions: {column[:40]!r} has {listed(examples, 3)}. "
        f"{remedy} If they are sounds after all, set it to transcriptions.",
    )


def _names_a_fact(name: str) -> bool:
    """`speaker_age` and `Site ID` do. `New York` and `year ago` do not."""
    parts = re.findall(r"[^\W_]+", name.casefold())
    known = _FACTS | _ALSO_WORDS
    return column_key(name) in known or (
        len(parts) > 1 and (parts[-1] in ("id", "code") or known.issuperset(parts))
    )


def _like_a_word(name: str, answers: set[str]) -> bool:
    """Forms of one word resemble each other, as `tun` and `ton` do."""
    cased = _share(answers, _CAPITALISED) < 0.5
    return column_key(name) in _ALSO_WORDS and cased and _likeness(answers) > 0.6


def _long_and_unlike(answers: set[str]) -> bool:
    return len(answers) > 1 and min(map(len, answers)) >= 5 and _likeness(answers) < 0.4


def _likeness(answers: set[str]) -> float:
    pairs = list(combinations(sorted(answer[:50] for answer in answers)[:10], 2))
    return sum(SequenceMatcher(None, *pair).ratio() for pair in pairs) / max(len(pairs), 1)


def _share(answers: set[str], pattern: re.Pattern[str]) -> float:
    return sum(bool(pattern.fullmatch(answer)) for answer in answers) / len(answers)


def _at_the_edges(places: set[int], count: int) -> set[int]:
    """Those of some places that come before all the other columns, or after them."""
    others = [k for k in range(count) if k not in places]
    return {k for k in places if not others or not others[0] < k < others[-1]}
