"""Rules for Brazilian and European Portuguese. They read word lists, and need no tags."""

import re

from isogloss.rewriting.rules import ANY, Change, drop, forms, rule, swap
from isogloss.rewriting.words import Word

_ARTICLES = {
    stem + plural: article + plural
    for article, stems in (("o", "meu teu seu nosso"), ("a", "minha tua sua nossa"))
    for stem in stems.split()
    for plural in ("", "s")
}
_FUSED = {"de": "d", "em": "n", "por": "pel"}
_UNFUSED = {_FUSED[word] + article: word for word in ("de", "em") for article in _ARTICLES.values()}
_LINKS = forms(
    "com para pra sobre sem entre contra até desde após e ou que se quando mas porque enquanto "
    "onde todo toda todos todas"
)
_DETERMINER = re.compile(
    r"(?:d|n|pel|pr|a)?[oaà]s?|[dn]?(?:um|uma|uns|umas|es[st][ea]s?|aquel[ea]s?)|algu\w+|nenhuma?"
    r"|outr[oa]s?|muit[oa]s?|vári[oa]s|dois|duas|três|cada|qualquer|àquel[ea]s?|\d+"
)
_SER = forms(
    "é são era eram foi foram ser sendo sido seja sejam será serão seria sou somos és como"
)
# After a possessive these are no noun, or they make an oath, an insult or a fixed phrase.
_NO_NOUN = (
    _LINKS
    | _SER
    | _FUSED.keys()
    | forms(
        "não já também mesmo mesma está estão tem vai me te lhe aqui aí lá deus senhor senhora vez "
        "caro cara querido querida bem amor idiota burro merda filho-da-puta ver favor"
    )
)
_ESTAR = re.compile(
    r"est(?:ou|á|ás|amos|ão|ava|avas|ávamos|avam|eve|ive|iveram|eja|ejam|ar|arem|ará|arão|arei|aria"
    r"|iver|iverem|ivesse)|continuam?|t[áôa]|tava"
)
_GERUND = re.compile(r"\w*[aei]ndo")
_NO_GERUND = forms("quando lindo tremendo horrendo estupendo brando findo comando bando")
_NO_INFINITIVE = forms(
    "par partir seguir mulher qualquer colher dever lugar ar mar poder prazer lazer celular"
)
_FUTURE = re.compile(r".*r(?:ei|á|ás|emos|ão|ia|ias|íamos|iam)")
_PRECISAR = forms("precisa precisam precisamos precisar precisava precisou precise precisará")
_CLITICS = forms("me te lhe lhes")
_SUBJECTS = forms("eu ele ela eles elas nós você vocês isso isto")
_CLOSED_EVERYWHERE = re.compile(r"fêmea|estômago|sêmola|d[êé]mos|ônibus")


def _is_infinitive(word: Word) -> bool:
    return bool(re.fullmatch(r"[a-zçãõ]*[aei]r", word.text)) and word.form not in _NO_INFINITIVE


def _before_noun(possessive: Word) -> bool:
    noun = possessive.next
    plain = noun.tag != "PUNCT" and noun.form not in _NO_NOUN
    return plain and not _DETERMINER.fullmatch(noun.form) and not possessive.name


@rule(_ARTICLES, "Gosto de seu trabalho.", "Gosto do seu trabalho.")
def article_before_possessive(possessive: Word) -> Change | None:
    """An article stands before a possessive, and fuses with a preposition."""
    before, article = possessive.prev, _ARTICLES[possessive.form]
    if not _before_noun(possessive):
        return None
    if before.form in _FUSED:
        return None if before.name else swap(before, _FUSED[before.form] + article)
    if before.tag == "PUNCT":  # unless someone is being addressed
        plain = not any(word.form in (",", "!", ":") for word in possessive.after(3))
    else:  # unless it follows its noun, as in "um amigo meu"
        determined = any(_DETERMINER.fullmatch(word.form) for word in possessive.before(2))
        verb = before.prev.form in ("a", "ao") and _is_infinitive(before)
        plain = verb or before.form in _LINKS or not (determined or before.form in _SER)
    return swap(possessive, f"{article} {possessive.form}") if plain else None


@rule({*_UNFUSED, *_ARTICLES.values()}, "Perdi o meu livro.", "Perdi meu livro.")
def bare_possessive(article: Word) -> Change | None:
    """No article stands before a possessive."""
    possessive, fused = article.next, article.form in _UNFUSED
    if _ARTICLES.get(possessive.form) != article.form[fused:] or not _before_noun(possessive):
        return None
    if fused:
        return swap(article, _UNFUSED[article.form])
    return None if article.prev.form in ("ambos", "ambas") else drop(article)


def _follows_estar(word: Word) -> bool:
    adverb = word.prev.form in ("sempre", "ainda", "já", "só", "apenas") or word.prev.form.endswith(
        "mente"
    )
    return bool(_ESTAR.fullmatch((word.prev.prev if adverb else word.prev).form))


@rule(ANY, "Ela está lendo.", "Ela está a ler.")
def a_with_infinitive(verb: Word) -> Change | None:
    """Estar takes a and an infinitive."""
    if (
        not verb.form.endswith("ndo")
        or not _GERUND.fullmatch(verb.form)
        or not _follows_estar(verb)
    ):
        return None
    if verb.form in _NO_GERUND or any(_GERUND.fullmatch(w.form) for w in verb.after(8)):
        return None
    return swap(verb, f"a {verb.form[:-3]}r")


@rule("a", "Ela está a ler.", "Ela está lendo.")
def gerund(a: Word) -> Change | None:
    """Estar takes a gerund."""
    verb = a.next
    if not _is_infinitive(verb):
        return None
    joined = any(
        w.form in ("e", "ou") and "r" in (w.next.form[-1:], w.next.next.form[-1:])
        for w in verb.after(8)
    )
    return swap(a, f"{verb.form[:-1]}ndo", verb) if _follows_estar(a) and not joined else None


@rule(_PRECISAR, "Precisamos saber.", "Precisamos de saber.")
def precisar_de(verb: Word) -> Change | None:
    """Precisar takes de before an infinitive."""
    return swap(verb, f"{verb.form} de") if _is_infinitive(verb.next) else None


@rule(_PRECISAR, "Precisamos de saber.", "Precisamos saber.")
def precisar_without_de(verb: Word) -> Change | None:
    """Precisar takes a bare infinitive."""
    return drop(verb.next) if verb.next.text == "de" and _is_infinitive(verb.next.next) else None


@rule(_CLITICS, "Ele me disse a verdade.", "Ele disse-me a verdade.")
def pronoun_after_verb(clitic: Word) -> Change | None:
    """Me, te and lhe follow the verb of a main clause."""
    verb = clitic.next
    if _DETERMINER.fullmatch(verb.form):
        return None
    main = clitic.first or (clitic.prev.first and clitic.prev.form in _SUBJECTS)
    if (
        not main
        or not (verb.text.isalpha() and verb.text.islower())
        or _FUTURE.fullmatch(verb.form)
    ):
        return None
    return swap(clitic, f"{verb.text}-{clitic.form}", verb)


@rule(ANY, "Ele disse-me a verdade.", "Ele me disse a verdade.")
def pronoun_before_verb(word: Word) -> Change | None:
    """Me, te and lhe stand before the verb."""
    verb, _, clitic = word.form.partition("-")
    return swap(word, f"{clitic} {verb}") if clitic in _CLITICS and verb != "se" else None


def _accented(word: Word, old: str, new: str) -> Change | None:
    if word.form.isascii() or _CLOSED_EVERYWHERE.match(word.form):
        return None
    changed = re.sub(rf"[{old}](?=[mn][aeiou])", lambda vowel: new[old.index(vowel[0])], word.form)
    return swap(word, changed) if changed != word.form else None


@rule(ANY, "É um prêmio econômico.", "É um prémio económico.")
def acute_accent(word: Word) -> Change | None:
    """A stressed e or o before m or n has an acute accent."""
    return _accented(word, "êô", "éó")


@rule(ANY, "É um prémio económico.", "É um prêmio econômico.")
def circumflex_accent(word: Word) -> Change | None:
    """A stressed e or o before m or n has a circumflex."""
    return _accented(word, "éó", "êô")


RULES = {
    "BR": [bare_possessive, gerund, precisar_without_de, pronoun_before_verb, circumflex_accent],
    "PT": [
        article_before_possessive,
        a_with_infinitive,
        precisar_de,
        pronoun_after_verb,
        acute_accent,
    ],
}
