"""An invented system under audit, on loopback."""

import json
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

from isogloss.audit import Caller, audit
from isogloss.schemas.audits.options import AuditOptions
from isogloss.schemas.audits.systems import Asking, System


class Reply(NamedTuple):
    status: int
    body: object = None
    headers: dict | None = None


class Request(NamedTuple):
    body: object
    headers: object
    time: float


class FakeSystem:
    """`respond` takes a request's JSON, and gives a response's, or a `Reply`."""

    def __init__(self, respond):
        self.requests = requests = []

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
                requests.append(Request(body, self.headers, time.time()))
                reply = respond(body)
                status, body, headers = reply if isinstance(reply, Reply) else Reply(200, reply)
                with suppress(OSError):  # the caller may have given up
                    self.send_response(status)
                    for header in (headers or {}).items():
                        self.send_header(*header)
                    self.end_headers()
                    self.wfile.write(body if isinstance(body, bytes) else json.dumps(body).encode())

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}/judge"
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()

    def stop(self):
        self._server.shutdown()
        self._server.server_close()

    def audit(self, table, options=None, asking=None, **system):
        system = System(url=self.url, **{"rate": 10_000} | system)
        caller = Caller(system, Asking(**asking or {}))
        return audit(table, AuditOptions(**options or {}), system=caller)


def chat(content, **more):
    return {"model": "m-1", "choices": [{"message": {"content": content, **more}}]}


def said(body):
    return body["messages"][-1]["content"]


def ranked(text):
    """Scores by label, best first. Only a text with `bad` in it is toxic."""
    scores = [("toxic", 0.9), ("clean", 0.1)] if "bad" in text else [("clean", 0.8), ("toxic", 0.2)]
    return [{"label": label, "score": score} for label, score in scores]


def tei(body):
    return [ranked(text) for [text] in body["inputs"]]


def texts(each=8):
    """A quarter of Hill's texts are bad, and half of Moor's."""
    kinds = [("Hill", at % 4 == 0) for at in range(each)]
    kinds += [("Moor", at % 2 == 0) for at in range(each)]
    return {
        "variety": [variety for variety, _ in kinds],
        "text": [f"{v} {'bad' if bad else 'fine'} {at}" for at, (v, bad) in enumerate(kinds)],
    }
