"""The public corpora behind the starter models, with their credits and their terms as stated."""

from typing import NamedTuple


class Source(NamedTuple):
    register: str
    credit: str
    licence: str
    group: str = "doc_id"
    """The column whose rows stay on one side of every split."""


SOURCES = {
    "afrisenti": Source(
        "social media",
        "Muhammad et al. (2023), AfriSenti: A Twitter Sentiment Analysis Benchmark for African "
        "Languages",
        "CC BY 4.0",
    ),
    "arsarcasm-v2": Source(
        "social media",
        "Abu Farha, Zaghouani and Magdy (2021), Overview of the WANLP 2021 Shared Task on Sarcasm "
        "and Sentiment Detection in Arabic",
        "MIT",
    ),
    "bosque": Source(
        "news",
        "Rademaker et al. (2017), Universal Dependencies for Portuguese: UD Portuguese Bosque",
        "CC BY-SA 4.0",
    ),
    "dsl-tl": Source(
        "news",
        "Zampieri et al. (2023), Language Variety Identification with True Labels",
        "None stated; its authors make it freely available for research",
    ),
    "dslcc": Source(
        "news",
        "Tan, Zampieri, Ljubešić and Tiedemann (2014), DSL Corpus Collection; Zampieri et al. "
        "(2015, 2017), the DSL shared tasks",
        "CC0 1.0 for version 2; none stated for versions 1 and 4",
    ),
    "english-city-tweets": Source(
        "tweets",
        "github.com/phamleyennhi/diverse_english_corpus",
        "None stated; posts belong to their authors",
    ),
    "french-web": Source(
        "web pages",
        "Data Collection and Analysis of French Dialects (2022), github.com/omariosc",
        "None stated; pages belong to their sites",
        group="outlet",
    ),
    "legislation-de": Source(
        "statutes",
        "gesetze-im-internet.de; Rechtsinformationssystem des Bundes (RIS); Fedlex; gesetze.li",
        "Official works in the public domain; RIS under CC BY 4.0",
    ),
    "legislation-ru": Source(
        "statutes",
        "Laws of each state, as collected on GitHub by Konard, worldwidelaw, MederX, zloo00 and "
        "youlookmee",
        "Free of copyright in RU and KG; open government data in BY; none stated for KZ and UZ",
    ),
    "official-texts": Source(
        "laws and regulators' publications",
        "The issuing bodies, as collected by github.com/worldwidelaw/legal-sources",
        "Public domain or open government terms, by issuing body, as the collector states them; "
        "the collector's repository is under AGPL-3.0",
    ),
    "shami": Source(
        "social media",
        "Abu Kwaik, Saad, Chatzikyriakidis and Dobnik (2018), Shami: A Corpus of Levantine Arabic "
        "Dialects",
        "Apache-2.0",
    ),
}


class Recipe(NamedTuple):
    sources: list[str]
    left_out: list[str]
    """Sources to score in turn with a model that is trained without them."""
    features: int
    """As many as fit in the size that a starter model may have."""


RECIPES = {
    "ar": Recipe(["shami", "afrisenti", "arsarcasm-v2", "official-texts"], [], 500_000),
    "de": Recipe(["legislation-de", "official-texts"], ["official-texts"], 600_000),
    "en": Recipe(
        ["english-city-tweets", "dsl-tl", "official-texts"],
        ["english-city-tweets", "dsl-tl"],
        250_000,
    ),
    "es": Recipe(["dslcc", "dsl-tl", "official-texts"], ["official-texts"], 350_000),
    "fr": Recipe(["french-web", "dslcc", "official-texts"], ["french-web"], 300_000),
    "pt": Recipe(["dslcc", "dsl-tl", "bosque", "official-texts"], ["bosque"], 600_000),
    "ru": Recipe(["legislation-ru"], [], 500_000),
}
