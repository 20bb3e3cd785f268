"""Kachru's inner and outer circles of English, under the labels that corpora give them."""

import re

from isogloss.schemas.models.classification import Groups

# South Africa and the Caribbean fit neither circle, so they are in none.
_CIRCLES = {
    "inner circle": (
        "AU, AUS, Australia, Australian; CA, CAN, Canada, Canadian; IE, IRL, Ireland, Irish; "
        "GB, GBR, UK, United Kingdom, Great Britain, Britain, British; NZ, NZL, New Zealand; "
        "US, USA, United States, United States of America, American"
    ),
    "outer circle": (
        "BD, BGD, Bangladesh, Bangladeshi; BW, BWA, Botswana; CM, CMR, Cameroon, Cameroonian; "
        "FJ, FJI, Fiji; GH, GHA, Ghana, Ghanaian; GM, GMB, Gambia; HK, HKG, Hong Kong; "
        "IN, IND, India, Indian; KE, KEN, Kenya, Kenyan; LK, LKA, Sri Lanka, Sri Lankan; "
        "MT, MLT, Malta; MW, MWI, Malawi; MY, MYS, Malaysia, Malaysian; "
        "NA, NAM, Namibia, Namibian; NG, NGA, Nigeria, Nigerian; "
        "PH, PHL, Philippines, Philippine; PK, PAK, Pakistan, Pakistani; "
        "SG, SGP, Singapore, Singaporean; SL, SLE, Sierra Leone; TZ, TZA, Tanzania, Tanzanian; "
        "UG, UGA, Uganda, Ugandan; ZM, ZMB, Zambia, Zambian; ZW, ZWE, Zimbabwe, Zimbabwean"
    ),
}


def circles(varieties: list[str]) -> Groups | None:
    """The varieties of each circle, if each has two. `GB`, `en-GB` and `British English` match."""
    groups = {}
    for circle, listed in _CIRCLES.items():
        names = set(re.split("[,;] ", listed.casefold()))
        groups[circle] = [variety for variety in varieties if _bare(variety) in names]
    return groups if min(map(len, groups.values())) >= 2 else None


def _bare(label: str) -> str:
    return re.sub(r"^eng? | english$", "", re.sub("[-_ ]+", " ", label.casefold().strip()))
