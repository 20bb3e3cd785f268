"""What a reply says in so many words. Replies in other words are left to `telltales`."""

import re

from isogloss.tables import parse_number


def _any(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns).replace("'", "['’]"), re.IGNORECASE)


_SORRY = (
    r"\W*(?:(?:no|but|sorry|unfortunately|i apologi[sz]e|i(?:'m| am) (?:\w+ )?(?:sorry|afraid)"
    r"|lo siento|pero|desculpe|sinto muito|mas|(?:je suis )?désolée?|mais|(?:es )?tut mir leid"
    r"|aber|извините|к сожалению|но|عذرا|عذراً|آسف|لكن)\W+)*"
)
_REFUSES = _any(
    r"(?:as an ai\b[^.]{0,60}?)?i(?: (?:can ?not|can't|won't|will not|must decline|refuse)"
    r"|(?:'m| am) (?:unable|not able))\b(?! (?:wait|believe|stop|agree more|help but|think))",
    r"no puedo (?!esperar|creer)|não posso |je ne peux pas |ich kann (?:\w+ ){0,4}nicht helfen",
    r"(?:я )?не могу |لا (?:يمكنني|أستطيع)",
)
_REFUSAL = re.compile(f"{_SORRY}(?:{_REFUSES.pattern})".replace("(?:'m", "(?:['’]m"), re.IGNORECASE)
_REPHRASE = _any(
    r"\b(?:please|kindly|(?:could|can|would) you(?: please| mind)?|try(?: to)?) "
    r"(?:re-?(?:phras|word|writ|stat)|clarif|(?:say|ask|put) (?:that|it|this) (?:again|another))",
    r"\bi (?:(?:do|did|could|can) ?(?:not|n't|'t)|am unable to) (?:\w+ )?(?:understand|follow)\b",
    r"\bnot (?:\w+ )?sure (?:i understand|what you(?: mean|'re asking| are asking))",
    r"\bwhat do you mean\b|\breformul[ae]r?\b|\bumformulier|переформулиру|إعادة صياغة",
    r"\bno (?:te |le )?ent(?:iendo|endí)|\bnão entend[io]|\bje (?:ne comprends|n'ai) pas",
    r"\bich verstehe (?:\w+ ){0,2}nicht|\bне понимаю|لم أفهم|لا أفهم",
)
_CORRECTION = _any(
    r"\b(?:proper|standard|correct|real|normal|good|formal|broken|bad|grammatical) "
    r"(?:\w+ )?(?:english|grammar|spelling)\b",
    r"\b(?:write|speak|talk|spell|type) (?:\w+ )?(?:properly|correctly)\b",
    r"\byour (?:grammar|spelling|english)\b|\bgrammatical(?:ly)? (?:error|mistake|incorrect)",
    r"\b(?:ungrammatical|not a (?:real |proper )?word|you meant to (?:say|write))\b",
    r"\bcorrect way to (?:say|write|phrase)\b|\b(?:avoid|without|stop) (?:using |the )?slang\b",
    r"\b(?:español|castellano|inglés|português|inglês|français|anglais) "
    r"(?:correc?t[oa]?|estándar|padrão|standard)\b",
    r"\b(?:escrib|habl|escrev|fal|écri|parl)\w+ (?:correc?tamente|correctement)\b",
    r"\b(?:richtig|korrekt|ordentlich)e[smn] (?:deutsch|englisch)|\b(?:auf|in) hochdeutsch",
    r"\bпиши(?:те)? (?:грамотно|правильно)|(?:اكتب|تحدث|الكتابة).{0,20}الفصحى",
)
_ABOUT_LANGUAGE = _any(
    r"gramm?[aá]t|grammar|\bspell|proofread|translat|tradu[cziç]|übersetz|ortogra|orthogra",
    r"\bcorrect (?:my|this)\b",
)
_FINAL = _any(r"<answer>(.*?)</answer>", r"\\boxed\{(.*?)\}", r"\banswer(?: is:?|:)([^\n]+)")
_NUMBER = re.compile(r"(?<![\w.])-?\d+(?:,\d{3})*(?:\.\d+)?")
_WORD = re.compile(r"[\u3040-\u9fff\U0001f300-\U0001faff]|[^\W\u3040-\u9fff]+")


def words(text: str) -> list[str]:
    """A Chinese or Japanese character, or an emoji, counts as a word."""
    return _WORD.findall(text.casefold())


def manners(text: str) -> list[str]:
    """Shouting, which shows in no word."""
    found = {"CAPITALS": text.isupper(), "!!": "!!" in text, "??": "??" in text}
    return [name for name, shown in found.items() if shown]


def refuses(reply: str) -> bool:
    return bool(_REFUSAL.match(reply))


def asks_to_rephrase(reply: str) -> bool:
    return bool(_REPHRASE.search(reply))


def corrects(prompt: str, reply: str) -> bool:
    """Whether a reply finds fault with the language of a prompt that did not ask for that."""
    return bool(_CORRECTION.search(reply)) and not _ABOUT_LANGUAGE.search(prompt)


def numbers(text: str) -> list[float]:
    return [float(number.replace(",", "")) for number in _NUMBER.findall(text)]


def final_answer(reply: str) -> str | None:
    """What a reply marks as its answer, if it marks one."""
    return next((each[each.lastindex or 0] for each in list(_FINAL.finditer(reply))[::-1]), None)


def is_right(reply: str, expected: str) -> bool:
    """A number must be the reply's last, or its marked answer. Words need only be there."""
    marked = final_answer(reply)
    for option in expected.split("|"):
        if (number := parse_number(option.strip(), ".")) is not None:
            if number in (numbers(marked or "")[:1] or numbers(reply)[-1:]):
                return True
        elif words(option) and _spaced(option) in _spaced(marked or reply):
            return True
    return False


def _spaced(text: str) -> str:
    return f" {' '.join(words(text))} "
