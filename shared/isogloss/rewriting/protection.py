"""The stretches of a text that no rule may touch."""

import re
from collections.abc import Iterable
from itertools import chain

from isogloss.schemas.text.rewrites import Span

_PATTERNS = (
    # Code: fenced, indented, inline, lines that end as statements do, and the arguments of calls.
    r"```[\s\S]*?(?:```|\Z)|~~~[\s\S]*?(?:~~~|\Z)|^(?: {4}|\t|>).*|``.{0,500}?''|`[^`\n]+`",
    r"<(?P<tag>code|pre|script|style|blockquote|q)\b[\s\S]*?(?:</(?P=tag)>|\Z)",
    r"^(?:def |class \w+[:(]|import \w|from \S+ import |SELECT |\$ ).*",
    r"^.*(?:[{}]|\);)[ \t]*$(?<!\w})(?<!}})",
    r"(?<=\w)\([^()\n]{0,200}\)",
    # Markup and placeholders.
    r"</?[A-Za-z!][^<>]{0,500}>|\{\{.{0,200}?\}\}|\{[^{}]{0,200}\}|\[[^\[\]\n]{0,200}\]",
    r"%(?:\(\w+\))?[sdif]\b|\$[A-Za-z_]\w*|\$[^\s\d$][^$\n]{0,200}(?<!\s)\$|\\\(.{0,200}?\\\)",
    # Quotations. One that is not closed runs to the end of its line.
    r'(?<!\d)"[^"\n]*(?:"|$)|“[^”]{0,2000}”|„[^“”]{0,2000}[“”]|«[^»]{0,2000}»|»[^«\n]{0,2000}«|[“„«].*',
    r"(?<![\w'’])['‘](?!(?:s|re|ve|ll|d|m|em|til|cause|n)\b|[\d\s]).{1,500}?['’](?!\w)",
    # Links, addresses, paths, handles, tags and identifiers.
    r"(?<!\S)(?=\S{0,200}?(?:\w[./\\_=@:]\w|://|[@#]\w|\w\(|(?<!\S)--?[a-z]))\S+",
)
_KEPT = re.compile("|".join(_PATTERNS), re.MULTILINE)


def protected(text: str, spans: Iterable[Span]) -> bytearray:
    """A 1 for each character of a span, a quotation, code, a link, markup or a placeholder."""
    kept = bytearray(len(text))
    for start, end in chain(spans, (found.span() for found in _KEPT.finditer(text))):
        kept[start:end] = b"\1" * (end - start)
    return kept
