"""From an address to its site and its country."""

import re
import unicodedata
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING
from urllib.parse import unquote

from isogloss.errors import InputError
from isogloss.mapping.places.countries import countries
from isogloss.schemas.text.mapping import EXCLUDED_DOMAINS, NOISY_DOMAINS, MapOptions

if TYPE_CHECKING:
    from tldextract import TLDExtract

_HOST = re.compile(r"[\s<]*(?:(?:[a-zA-Z][\w+.-]*:)?//)?(?:[^/?#\\]*@)?([^/?#\\:>\s]*)")


def host_of(url: str) -> str:
    """The host in lower case and in its own script, without a port or a final dot."""
    found = _HOST.match(url)
    host = unquote(found[1]) if found else ""
    host = unicodedata.normalize("NFKC", host).lower().replace("。", ".").strip(".")
    return ".".join(map(_in_own_script, host.split("."))) if "xn--" in host else host


def _in_own_script(label: str) -> str:
    with suppress(UnicodeError):
        if label.startswith("xn--") and len(label) < 64:
            return label[4:].encode().decode("punycode").encode().decode()
    return label


@cache
def country_domains() -> dict[str, str]:
    """The country of each top-level domain that has one."""
    return {domain: country.code for country in countries().values() for domain in country.domains}


def excluded_domains(options: MapOptions) -> set[str]:
    """The country domains that place nothing."""
    excluded = {*EXCLUDED_DOMAINS, *NOISY_DOMAINS, *map(_named_domain, options.exclude_domains)}
    return excluded - set(map(_named_domain, options.keep_domains))


def _named_domain(name: str) -> str:
    if (domain := host_of(name)) in country_domains():
        return domain
    message = f"{name!r} is not a country's top-level domain. Give one at a time, such as co."
    raise InputError("unknown_domain", message)


@cache
def _suffixes() -> "TLDExtract":
    from tldextract import TLDExtract

    return TLDExtract(suffix_list_urls=(), cache_dir=None)  # by default it downloads a list


def site_of(host: str) -> str:
    """The registered domain: `bbc.co.uk` for `news.bbc.co.uk`."""
    parts = _suffixes()(host)
    return f"{parts.domain}.{parts.suffix}" if parts.domain and parts.suffix else host
