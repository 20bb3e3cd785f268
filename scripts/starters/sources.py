"""The public data that gives the starter models their weights, with its terms as stated."""

from typing import NamedTuple


class Source(NamedTuple):
    register: str
    """Varieties are compared within each: official, news, social, speech or web."""
    credit: str
    licence: str
    group: str = "doc_id"
    """The column whose rows stay on one side of every split."""


SOURCES = {
    "afrisenti": Source(
        "social",
        "Muhammad et al. (2023), AfriSenti: A Twitter Sentiment Analysis Benchmark for African "
        "Languages",
        "CC BY 4.0",
    ),
    "aoc": Source(
        "social",
        "Zaidan and Callison-Burch (2011), The Arabic Online Commentary Dataset; Elaraby and "
        "Abdul-Mageed (2018), Deep Models for Arabic Dialect Identification on Benchmarked Data",
        "None stated",
    ),
    "arsarcasm-v2": Source(
        "social",
        "Abu Farha, Zaghouani and Magdy (2021), Overview of the WANLP 2021 Shared Task on Sarcasm "
        "and Sentiment Detection in Arabic",
        "MIT",
    ),
    "blogs": Source(
        "web",
        "Coworking Community Bern; Open Knowledge Foundation Deutschland",
        "MIT, BSD or none stated, by site",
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
        "social",
        "github.com/phamleyennhi/diverse_english_corpus",
        "None stated; posts belong to their authors",
    ),
    "french-web": Source(
        "web",
        "Data Collection and Analysis of French Dialects (2022), github.com/omariosc",
        "None stated; pages belong to their sites",
        group="outlet",
    ),
    "legislation-de": Source(
        "official",
        "gesetze-im-internet.de; Rechtsinformationssystem des Bundes (RIS); Fedlex; gesetze.li",
        "Official works in the public domain; RIS under CC BY 4.0",
    ),
    "legislation-ru": Source(
        "official",
        "Laws of each state, as collected on GitHub by Konard, worldwidelaw, MederX, zloo00 and "
        "youlookmee",
        "Free of copyright in RU and KG; open government data in BY; none stated for KZ and UZ",
    ),
    "official-texts": Source(
        "official",
        "The issuing bodies, as collected by github.com/worldwidelaw/legal-sources",
        "Public domain or open government terms, by issuing body, as the collector states them; "
        "the collector's repository is under AGPL-3.0",
    ),
    "shami": Source(
        "social",
        "Abu Kwaik, Saad, Chatzikyriakidis and Dobnik (2018), Shami: A Corpus of Levantine Arabic "
        "Dialects",
        "Apache-2.0",
    ),
    "germeval-2018": Source(
        "social",
        "Wiegand, Siegel and Ruppenhofer (2018), Overview of the GermEval 2018 Shared Task",
        "CC BY 4.0",
    ),
    "iraqi-ciad": Source("social", "Corpus of Iraqi Arabic Dialect (CIAD)", "CC0 1.0"),
    "isarcasm-egypt": Source(
        "social", "Abu Farha, Oprea, Wilson and Magdy (2022), SemEval-2022 Task 6", "MIT"
    ),
    "md3": Source(
        "speech",
        "Eisenstein, Prabhakaran, Rivera, Demszky and Sharma (2023), MD3: The Multi-Dialect "
        "Dataset of Dialogues",
        "None stated in the copy; understood to be CC BY-SA 4.0",
        group="match",
    ),
    "mozilla-web": Source("web", "Mozilla's volunteer localisers", "MPL-2.0", group="page"),
    "polis-austria": Source(
        "social", "The Computational Democracy Project, Polis open data", "CC BY 4.0", "author"
    ),
    "reddit-2013": Source("social", "Chris Dary (2013), Reddit Top 2.5 Million", "PDDL 1.0"),
    "regional-spanish": Source(
        "word counts",
        "Tellez, Moctezuma, Miranda, Graff and Ruiz (2023), Regionalized models for Spanish "
        "language variations based on Twitter",
        "MIT",
    ),
    "saudi-irony": Source(
        "social", "AlMazrua et al. (2022), Sa'7r: A Saudi Dialect Irony Dataset", "CC0 or CC BY 4.0"
    ),
    "senticorpus-pt": Source(
        "social",
        "Carvalho, Sarmento, Teixeira and Silva (2011), Liars and Saviors in a Sentiment "
        "Annotated Corpus of Comments to Political Debates",
        "None stated",
        group="block",
    ),
    "spanish-public-tweets": Source(
        "social",
        "Four repositories of tweets on GitHub, which give no citations",
        "Apache-2.0 for one; none stated for the others; posts belong to their authors",
        group="author",
    ),
    "told-br": Source(
        "social",
        "Leite, Silva, Bontcheva and Scarton (2020), Toxic Language Detection in Social Media "
        "for Brazilian Portuguese",
        "CC BY-SA 4.0",
    ),
    "twitteraae": Source(
        "word counts",
        "Blodgett, Green and O'Connor (2016), Demographic Dialectal Variation in Social Media",
        "MIT",
    ),
    "web-pages": Source(
        "web",
        "Barbaresi (2021), Trafilatura: A Web Scraping Library and Command-Line Tool",
        "Apache-2.0 for the repository; pages belong to their sites",
        group="outlet",
    ),
    "worldwide-newswire": Source(
        "news",
        "Shan, Bauer, Carlson and Manning (2023), Do “English” Named Entity Recognizers Work Well "
        "on Global Englishes?",
        "None stated; articles belong to their publishers",
    ),
}
