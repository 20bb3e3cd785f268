"""Swiss spelling of standard German."""

import re
from dataclasses import replace

from isogloss.rewriting.rules import ANY, Change, rule
from isogloss.rewriting.words import Word

# Every German noun has a capital, so only these can be told from names such as Weiß and Gießen.
_COMMON = re.compile(
    r"straßen?$|straßen(?:bahn|verkehr)|größe|grüße|gruß$|fuß(?:$|ball|gänger|boden)|füße|spaß"
    r"|maß(?:$|nahme|stab|gabe)|ausmaß|(?:ver|an|aus|vor)st[oö]ß|buß(?:e|geld)|soße|außen|äußer"
    r"|außer|schließ|groß(?:teil|stadt|städte|eltern|mutter|vater)|draußen|regelmäßig|begrüß"
)


@rule(ANY, "Viele Grüße von draußen.", "Viele Grüsse von draussen.")
def double_s(word: Word) -> Change | None:
    """Ss is written for ß."""
    if "ß" not in word.text:
        return None
    titled = word.prev.form in ("herr", "herrn", "frau") or (
        word.prev.name and word.prev.form.endswith("er")
    )
    if word.capital and (titled or not _COMMON.match(word.form)):
        return None
    return Change(word.start, word.end, word.text.replace("ß", "ss"))


RULES = {"CH": [replace(double_s, capitals=True)]}
