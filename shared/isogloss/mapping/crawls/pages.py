"""The main text of a web page."""

import re
from itertools import accumulate

import webencodings

from isogloss import limits
from isogloss.mapping.crawls.warc import Record
from isogloss.schemas.text.mapping import Reason

LOOKS_LIKE_HTML = re.compile(r"\s*<(?:!doctype html|html[\s>])", re.I)

_HTML_TYPES = ("text/html", "application/xhtml+xml")
_NESTING_TAG = re.compile(
    r"<(/?)(?!(?:br|hr|img|input|link|meta|option|source|area|col|wbr|path|p|li|t[dhr]|d[dt])\b)"
    r"[a-z]",
    re.I,
)


class UnreadableError(Exception):
    """A record has no text to give."""

    def __init__(self, reason: Reason) -> None:
        self.reason = reason


def main_text(html: str) -> str:
    """A page without its markup, menus, footers and the like."""
    from resiliparse.extract.html2text import extract_plain_text

    if html.count("<") > limits.HTML_DEPTH:  # The time taken grows as the square of the depth.
        steps = (-1 if closing else 1 for closing in _NESTING_TAG.findall(html))
        if max(accumulate(steps, lambda depth, step: max(0, depth + step), initial=0)) > (
            limits.HTML_DEPTH
        ):
            raise UnreadableError("bad_record")
    return str(extract_plain_text(html, main_content=True, list_bullets=False, alt_texts=False))


def record_text(record: Record) -> str:
    """The text of a WET conversion, an HTTP response or a stored resource."""
    if record.content is None:
        raise UnreadableError("bad_record")
    if record.media_type == b"text/plain" and record.kind == b"conversion":  # WET is UTF-8
        return record.content.decode(errors="replace").removeprefix("\ufeff")
    content, content_type = record.content, record.media_type.decode(errors="replace")
    if record.kind == b"response" and content.startswith(b"HTTP/"):
        content, content_type = _response(content)
    media_type = content_type.partition(";")[0].strip()
    charset = content_type.partition("charset=")[2].partition(";")[0].strip(" \"'")
    encoding = webencodings.lookup(charset) if charset else None
    if media_type == "text/plain" or (record.kind == b"conversion" and not media_type):
        return str(webencodings.decode(content, encoding or "utf-8")[0])
    if media_type in _HTML_TYPES or (
        not media_type and LOOKS_LIKE_HTML.match(content[:200].decode(errors="ignore"))
    ):
        return main_text(webencodings.decode(content, encoding or _page_encoding(content))[0])
    raise UnreadableError("not_text")


def _page_encoding(content: bytes) -> object:
    """As in a browser: what the page declares, or else what its bytes suggest."""
    from resiliparse.parse.encoding import detect_encoding

    name = detect_encoding(content, from_html_meta=True) or "utf-8"
    return webencodings.lookup(name) or webencodings.lookup(name.replace("_", "-")) or "utf-8"


def _response(message: bytes) -> tuple[bytes, str]:
    """The body of an HTTP response, unchunked and decompressed, and its content type."""
    from fastwarc.warc import WarcRecord

    header = b"WARC/1.1\r\nContent-Type: application/http\r\nContent-Length: %d\r\n\r\n"
    # Some crawlers store the decoded body under the headers that the server sent.
    for decoding in ("all", "content", "none"):
        try:
            response = WarcRecord.from_bytes(header % len(message) + message)
            response.parse_http(auto_decode=decoding, quirks_mode=True)
            if response.http_headers.status_code not in (200, 203, 206):
                raise UnreadableError("http_error")
            body = response.reader.read(limits.RECORD_BYTES + 1)
        except (OSError, ValueError):
            continue
        if len(body) <= limits.RECORD_BYTES:
            return body, (response.http_headers.get("Content-Type") or "").lower()
        break
    raise UnreadableError("bad_record")
