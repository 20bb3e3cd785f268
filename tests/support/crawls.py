"""WARC and WET files for tests and benchmarks. The addresses are invented."""

import gzip


def record(url, content, kind="conversion", media_type="text/plain", length=None):
    content = content.encode() if isinstance(content, str) else content
    header = (
        f"WARC/1.0\r\nWARC-Type: {kind}\r\nWARC-Target-URI: {url}\r\n"
        "WARC-Date: 2024-05-18T01:58:10Z\r\n"
        "WARC-Record-ID: <urn:uuid:00000000-0000-4000-8000-000000000000>\r\n"
        f"Content-Type: {media_type}\r\nContent-Length: {length or len(content)}\r\n\r\n"
    )
    return header.encode() + content + b"\r\n\r\n"


def response(url, body, *headers, status="200 OK", media_type="text/html; charset=utf-8"):
    head = "\r\n".join([f"HTTP/1.1 {status}", f"Content-Type: {media_type}", *headers, "", ""])
    body = body.encode() if isinstance(body, str) else body
    return record(url, head.encode() + body, "response", "application/http; msgtype=response")


def page(*paragraphs):
    return (
        "<!DOCTYPE html><html><head><script>track(1)</script></head><body>"
        '<nav><a href="/">Home</a> <a href="/shop">Shop</a></nav><main>'
        + "".join(f"<p>{paragraph}</p>" for paragraph in paragraphs)
        + "</main><footer>All rights reserved</footer></body></html>"
    )


def write(path, records):
    """As crawlers do, gzip each record apart if the name ends in `.gz`."""
    with path.open("wb") as file:
        file.writelines(gzip.compress(r, 1) if path.suffix == ".gz" else r for r in records)
    return path
