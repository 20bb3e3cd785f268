"""The forms that a user picks: by name, by a sound, or by a pattern."""

import re
import unicodedata
from fnmatch import translate

import numpy as np

from isogloss.arrays import Flags, Integers
from isogloss.errors import InputError, listed
from isogloss.explorer.answers import aligned, commonest_first
from isogloss.explorer.structure import Structure
from isogloss.phonetics.atlas.matrix import Atlas
from isogloss.phonetics.atlas.words import Word
from isogloss.phonetics.sounds.segments import segment
from isogloss.schemas.phonetics.exploring import ViewOptions

_GAP = "-"


def chosen_forms(
    structure: Structure, word: Word | None, options: ViewOptions
) -> tuple[Flags, str] | None:
    """Which forms meet all that the options ask, and that in words. None if they ask nothing.

    The forms are those of the word or, with none, those of the whole word list.
    """
    atlas, tests = structure.atlas, []
    if (options.form or options.column) and not word:
        raise InputError("no_word", "A `form` or a `column` belongs to a word. Give `word` too.")
    if options.column and not options.sound:
        raise InputError("no_sound", "Give the `sound` that must be in that `column`.")
    if not (options.form or options.sound or options.pattern):
        return None
    if atlas.kind not in ("transcriptions", "categorical"):
        raise InputError("wrong_kind", f"A matrix of kind {atlas.kind!r} has no forms to pick.")
    forms = word.forms if word else np.arange(len(atlas.wordlist.forms))
    if word and options.form:
        places = [_place(atlas, word, form) for form in options.form]
        names = options.form if len(options.form) < 5 else [*options.form[:3], "others"]
        tests.append((np.isin(np.arange(len(forms)), places), " or ".join(names)))
    if word and options.sound and options.column:
        rows = aligned(structure, word)
        if options.column > len(rows[0]):
            raise InputError("unknown_column", f"The word's alignment has {len(rows[0])} columns.")
        sound = None if options.sound == _GAP else _sound(atlas, options.sound)
        there = np.array([row[options.column - 1] == sound for row in rows])
        tests.append((there, f"{f'[{sound}]' if sound else 'a gap'} in column {options.column}"))
    elif options.sound:
        sound, cut = _sound(atlas, options.sound), atlas.priced[0]
        codes = [code for code, own in enumerate(cut.segments) if code and own.text == sound]
        before = np.concatenate([[0], np.isin(cut.codes, codes).cumsum()])
        tests.append((np.diff(before[cut.offsets])[forms] > 0, f"forms with [{sound}]"))
    if options.pattern:
        tests.append((matching(atlas, forms, options.pattern), options.pattern))
    return np.all([flags for flags, _ in tests], axis=0), ", ".join(text for _, text in tests)


def matching(atlas: Atlas, forms: Integers, pattern: str) -> Flags:
    """Which forms match as a whole. A pattern is a glob, so that none can take long."""
    whole = [pattern.strip(), *map(str.strip, pattern.split("|"))]
    test = re.compile("|".join(translate(_plain(one)) for one in whole)).match
    written = atlas.wordlist.forms
    return np.array([test(_plain(written[form])) is not None for form in forms.tolist()])


def _plain(text: str) -> str:
    """A keyboard's g and colon stand for IPA's, and a stress mark is never in the way."""
    text = text.replace("ɡ", "g").replace("ː", ":").replace("ˈ", "").replace("ˌ", "")
    return unicodedata.normalize("NFC", text)


def _sound(atlas: Atlas, text: str) -> str:
    """A segment as the atlas spells it."""
    known = [own.text for own in atlas.priced[0].segments[1:]]
    if text in known:
        return text
    cut = segment([text], atlas.summary.options)
    if len(cut.codes) == 1 and (sound := cut.segments[cut.codes[0]].text) in known:
        return str(sound)
    raise InputError(
        "unknown_sound", f"No form has the segment {text[:60]!r}. For several, give a `pattern`."
    )


def _place(atlas: Atlas, word: Word, name: str) -> int:
    """The place in the word's `forms` of one that is spelt in any of the ways that it is."""
    wordlist, name = atlas.wordlist, unicodedata.normalize("NFC", name.strip())
    names = [wordlist.forms[form] for form in word.forms]
    if name in names:
        return names.index(name)
    for site in np.unique(word.sites).tolist():
        cell, own = wordlist.cell(site, word.number), word.answers[word.sites == site]
        if name in cell and len(cell) == len(own):
            return int(own[cell.index(name)])
    usual = listed([names[k] for k in commonest_first(word)[0]])
    message = f"{wordlist.words[word.number]!r} has no form {name[:60]!r}. It has {usual}."
    raise InputError("unknown_form", message)
