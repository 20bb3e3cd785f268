"""What each starter model is made of. Lists of sources and of varieties are split at spaces."""

from typing import NamedTuple


class Recipe(NamedTuple):
    varieties: str
    trained_on: str
    scored_on: str
    """Sources that only score and calibrate: those of one country, and any under a
    non-commercial licence or one of the GPL family."""
    kin: dict[str, str]
    """For a variety with no everyday text, those whose margins it shares."""
    follows: dict[str, str]
    """For a small variety, the large one whose entries in the lexicon hold for it too."""
    neighbours: list[str]
    """Groups within which an entry for one variety is often used in the others too."""
    regions: dict[str, str]
    features: int
    """As many as fit in the size that a starter model may have."""
    words: int = 80_000
    """The most that one variety of one source gives to training."""
    cost: float = 0.5
    """The SVM's C. It and `words` are lower where a close fit does not carry over."""
    counts: str | None = None


RECIPES = {
    "ar": Recipe(
        "AE BH DZ EG IQ JO KW LB LY MA OM PS QA SA SD SY TN YE",
        "shami aoc afrisenti arsarcasm-v2 iraqi-ciad isarcasm-egypt saudi-irony",
        "arabic-news mixat tsac twifil",
        kin=dict.fromkeys(["AE", "OM", "QA", "BH"], "SA")
        | {"KW": "SA IQ", "YE": "SA", "SY": "JO LB PS", "TN": "DZ", "LY": "DZ EG", "SD": "EG SA"},
        follows={},
        neighbours=["AE BH KW OM QA SA", "JO LB PS SY", "DZ MA TN", "LY TN", "IQ KW"],
        regions={
            "Gulf": "AE BH KW OM QA SA",
            "Gulf and Iraq": "AE BH IQ KW OM QA SA",
            "Arabian Peninsula and Iraq": "AE BH IQ KW OM QA SA YE",
            "Levant": "JO LB PS SY",
            "Northern Levant": "LB SY",
            "Southern Levant": "JO PS",
            "Nile Valley": "EG SD",
            "Maghreb": "DZ LY MA TN",
            "Morocco and Algeria": "DZ MA",
        },
        features=500_000,
    ),
    "de": Recipe(
        "AT CH DE LI",
        "legislation-de official-texts blogs web-pages",
        "germeval-2018 germs-at polis-austria reddit-2013",
        kin={"LI": "CH"},
        follows={"LI": "CH"},
        neighbours=["CH LI"],
        regions={"Swiss Standard German": "CH LI", "Germany and Austria": "AT DE"},
        features=500_000,
        words=30_000,
        cost=0.15,
    ),
    "en": Recipe(
        "AU CA GB GH HK IE IN KE MY NA NG NZ PH PK SG TT UG US US-AAE ZA",
        "official-texts dsl-tl worldwide-newswire english-city-tweets reddit-2013 md3 afrisenti",
        "mafand coraal",
        kin={"US-AAE": "US"},
        follows={"US-AAE": "US", "NA": "ZA"},
        neighbours=["AU NZ", "GB IE", "IN PK", "MY SG", "GH NG", "KE UG", "NA ZA", "CA US US-AAE"],
        regions={
            "United States": "US US-AAE",
            "North America": "CA US US-AAE",
            "American spelling": "CA PH US US-AAE",
            "Britain and Ireland": "GB IE",
            "Australia and New Zealand": "AU NZ",
            "Britain, Ireland and Australasia": "AU GB IE NZ",
            "South Asia": "IN PK",
            "Singapore and Malaysia": "MY SG",
            "East and Southeast Asia": "HK MY PH SG",
            "West Africa": "GH NG",
            "East Africa": "KE UG",
            "Southern Africa": "NA ZA",
            "Africa": "GH KE NA NG UG ZA",
            "British spelling": "AU CA GB GH HK IE IN KE MY NA NG NZ PK SG TT UG ZA",
        },
        features=400_000,
        words=150_000,
        counts="twitteraae",
    ),
    "es": Recipe(
        "AR BO CL CO CR CU DO EC ES GT HN MX NI PA PE PR PY SV UY VE",
        "official-texts dslcc dsl-tl spanish-public-tweets reddit-2013 mozilla-web",
        "activ-es catalonia-tweets chilean-comedy ud-everyday",
        kin={"UY": "AR", "PY": "AR", "BO": "PE CL"}
        | {"CR": "CO MX", "EC": "CO PE", "PA": "CO VE"}
        | dict.fromkeys(["GT", "HN", "NI", "SV"], "MX CO CR")
        | dict.fromkeys(["CU", "DO", "PR"], "VE CO PA"),
        follows={},
        neighbours=["AR UY", "GT HN NI SV", "CU DO PR"],
        regions={
            "River Plate": "AR UY",
            "River Plate and Paraguay": "AR PY UY",
            "Southern Cone": "AR CL PY UY",
            "Andes": "BO EC PE",
            "Andes and Colombia": "BO CO EC PE",
            "Colombia and Venezuela": "CO VE",
            "Antilles": "CU DO PR",
            "Caribbean": "CO CU DO PA PR VE",
            "Central America": "CR GT HN NI PA SV",
            "Mexico and Central America": "CR GT HN MX NI PA SV",
            "South America": "AR BO CL CO EC PE PY UY VE",
            "The Americas": "AR BO CL CO CR CU DO EC GT HN MX NI PA PE PR PY SV UY VE",
        },
        features=400_000,
        counts="regional-spanish",
    ),
    "fr": Recipe(
        "BE CA CD CH CI CM DZ FR GN LU MA MC MR SN TG",
        "official-texts dslcc french-web reddit-2013",
        "mafand qfrcola ud-everyday web-pages",
        kin={"BE": "FR", "CH": "FR", "LU": "FR", "MC": "FR", "MR": "MA SN"}
        | {"CM": "CD CI SN", "GN": "CI SN", "TG": "CD CI"},
        follows={"MC": "FR", "LU": "BE"},
        neighbours=["FR MC", "BE LU", "DZ MA MR", "CI GN SN TG"],
        regions={
            "France and Monaco": "FR MC",
            "Belgium and Luxembourg": "BE LU",
            "Europe": "BE CH FR LU MC",
            "Maghreb": "DZ MA MR",
            "West Africa": "CI GN MR SN TG",
            "Sub-Saharan Africa": "CD CI CM GN MR SN TG",
            "Africa": "CD CI CM DZ GN MA MR SN TG",
        },
        features=500_000,
        words=20_000,
        cost=0.3,
    ),
    "pt": Recipe(
        "AO BR MO MZ PT TL",
        "official-texts dslcc dsl-tl bosque mozilla-web",
        "told-br senticorpus-pt ud-everyday reddit-2013",
        kin={"AO": "PT", "MZ": "PT", "MO": "PT", "TL": "PT"},
        follows=dict.fromkeys(["AO", "MO", "MZ", "TL"], "PT"),
        neighbours=["AO MZ"],
        regions={"Angola and Mozambique": "AO MZ", "European norm": "AO MO MZ PT TL"},
        features=500_000,
    ),
    "ru": Recipe(
        "BY KG KZ RU UZ",
        "legislation-ru",
        "blogs tengrinews ud-everyday",
        kin={},
        follows={},
        neighbours=["KG KZ UZ"],
        regions={"Central Asia": "KG KZ UZ", "Russia and Belarus": "BY RU"},
        features=500_000,
    ),
}
