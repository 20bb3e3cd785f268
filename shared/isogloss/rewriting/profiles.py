"""The varieties, and how often each uses each rule."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from types import ModuleType

from isogloss.errors import InputError, listed
from isogloss.rewriting import german, portuguese, spanish
from isogloss.rewriting.english import clauses, copula, modifiers, negation, nouns, verbs
from isogloss.rewriting.lexical import lexical_rules
from isogloss.rewriting.rules import FOLDER, Rule
from isogloss.schemas.text.rewrites import RewriteVarieties, RewriteVariety, RuleUse
from isogloss.tables import open_table

_STANDARDS = {
    "en": {"US": "American spelling", "GB": "British spelling"},
    "pt": {"BR": "Brazilian Portuguese", "PT": "European Portuguese"},
    "es": {"ES": "Spanish of Spain", "MX": "Mexican Spanish", "AR": "Argentine Spanish"},
    "de": {"DE": "German of Germany", "CH": "Swiss Standard German", "AT": "Austrian German"},
    "fr": {"FR": "French of France", "CA": "Canadian French"},
}
_RATES = {"A": 1.0, "B": 0.6}
"""eWAVE rates a feature A if it is pervasive, and B if it is neither that nor extremely rare."""
_LANGUAGES = {
    name: names[:2]
    for names in (
        "en eng english",
        "pt por portuguese português",
        "es spa spanish español",
        "de deu ger german deutsch",
        "fr fra fre french français",
    )
    for name in names.split()
}


@dataclass(frozen=True)
class Profile:
    code: str
    name: str
    language: str
    rates: dict[Rule, float]


def _rules_in(*modules: ModuleType) -> list[Rule]:
    return [
        found for module in modules for found in vars(module).values() if isinstance(found, Rule)
    ]


def _english() -> Iterator[Profile]:
    rules = _rules_in(verbs, copula, negation, clauses, nouns, modifiers)
    with open_table(FOLDER / "ewave.tsv") as table:
        for _, (code, name, *rated) in table:
            rates = {
                int(feature): rate
                for rate, features in zip(_RATES.values(), rated, strict=True)
                for feature in features.split()
            }
            yield Profile(code, name, "en", {r: rates[r.ewave] for r in rules if r.ewave in rates})


def _standards() -> Iterator[Profile]:
    """National standards, whose rules apply at every site."""
    grammar = portuguese.RULES | spanish.RULES | german.RULES
    for language, names in _STANDARDS.items():
        for code, name in names.items():
            rules = [*grammar.get(code, []), *lexical_rules(language, code)]
            yield Profile(code, name, language, dict.fromkeys(rules, 1.0))


@cache
def profiles() -> dict[str, Profile]:
    return {profile.code: profile for profile in (*_english(), *_standards())}


def language_code(given: str) -> str:
    """
    >>> language_code("pt_BR"), language_code("English")
    ('pt', 'en')
    """
    code = given.strip().lower().replace("_", "-").partition("-")[0]
    return _LANGUAGES.get(code, code)


def choose(codes: Sequence[str], rules: Sequence[str] = ()) -> list[Profile]:
    """The varieties with these codes, such as `IN` or `en-IN`, and only the named rules, if any."""
    known = {
        spelling.lower(): profile
        for profile in profiles().values()
        for spelling in (profile.code, f"{profile.language}-{profile.code}")
    }
    known["uk"] = known["gb"]
    chosen: dict[str, Profile] = {}
    for code in codes:
        if (profile := known.get(code.strip().lower().replace("_", "-"))) is None:
            message = f"There are no rules for {code[:40]!r}, only for {', '.join(profiles())}."
            raise InputError("unknown_variety", message)
        rates = {r: rate for r, rate in profile.rates.items() if not rules or r.name in rules}
        chosen[profile.code] = Profile(profile.code, profile.name, profile.language, rates)
    names = list(dict.fromkeys(r.name for code in chosen for r in profiles()[code].rates))
    if unknown := [name for name in rules if name not in names]:
        message = (
            f"{' and '.join(chosen)}: there is no rule {listed(unknown)}, only {', '.join(names)}."
        )
        raise InputError("unknown_rule", message)
    return list(chosen.values())


def list_varieties() -> RewriteVarieties:
    """Every variety that has rules, with those rules."""
    varieties = [
        RewriteVariety(
            code=profile.code,
            name=profile.name,
            language=profile.language,
            rules=[
                RuleUse(
                    name=r.name,
                    description=r.description,
                    example=r.example,
                    ewave=r.ewave,
                    rate=rate,
                )
                for r, rate in profile.rates.items()
            ],
        )
        for profile in profiles().values()
    ]
    credits = (FOLDER / "CREDITS.txt").read_text("utf-8").split("\n\n")
    return RewriteVarieties(varieties=varieties, credits=[" ".join(c.split()) for c in credits])
