"""One batch's requests: sending, retrying, and deciding whose fault a failure is."""

import asyncio
import os
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import httpx

from isogloss import limits
from isogloss.audit.systems.answers import Answer, is_cut_short, is_refusal, version_of
from isogloss.audit.systems.pacing import Pacer, backoff, retry_after
from isogloss.audit.systems.shapes import Shape
from isogloss.errors import InputError, IsoglossError
from isogloss.schemas.audits.systems import System
from isogloss.tables import parse_json

_MOST_THROTTLES = 20
_LONGEST_PAUSE = 900.0
_NAME = re.compile(r"[\w.\[\]-]{1,60}", re.ASCII)
_STOPS = {
    401: "Check its key.",
    402: "Check its account.",
    403: "Check its key.",
    404: "Check its URL and model.",
    405: "Check its URL.",
}


class SystemFaultError(IsoglossError):
    """The system under audit cannot be used. The message holds neither its URL nor its words."""

    status = 502


@dataclass(frozen=True)
class _Reply:
    status: int
    """0 if there was no answer."""
    body: Any = None
    pause: float | None = None
    cause: str = ""
    connected: bool = True

    @property
    def succeeded(self) -> bool:
        return 200 <= self.status < 300

    @property
    def error(self) -> dict[str, Any]:
        """As OpenAI-style APIs describe one."""
        found = self.body.get("error") if isinstance(self.body, dict) else None
        return found if isinstance(found, dict) else {}

    def described(self) -> str:
        """The status, with the error's code and parameter. Its message may quote a text."""
        names = (self.error.get(field) for field in ("code", "param"))
        known = [name for name in names if isinstance(name, str) and _NAME.fullmatch(name)]
        return f"HTTP {self.status}" + (f" ({', '.join(known)})" if known else "")


class Exchange:
    def __init__(self, system: System, shape: Shape, read: Callable[[Any], Answer]) -> None:
        self._system, self.shape, self._read = system, shape, read
        self._key = _key(system)
        self._pacer = Pacer(system.rate)
        headers = {"Content-Type": "application/json", "Accept": "application/json"}
        if self._key and system.key_header:
            headers[system.key_header] = self._key
        elif self._key:
            headers["Authorization"] = f"Bearer {self._key}"
        pool = httpx.Limits(max_connections=None, max_keepalive_connections=system.concurrency)
        self.http = httpx.AsyncClient(
            headers=headers, timeout=None, follow_redirects=False, limits=pool
        )

    async def ask(self, texts: list[str], retries: int) -> list[Answer] | Answer:
        """An answer for each text or, if the request as a whole went wrong, what happened."""
        shape = self.shape
        reply = await self._persist(shape.request(texts), retries)
        if shape.plainer and reply.status in (400, 422, 500) and not is_refusal(reply.body):
            shape = replace(shape, template=shape.plainer)
            reply = await self._persist(shape.request(texts), 0)
        if reply.succeeded and self.shape.plainer:  # the first request to work settles it
            self.shape = replace(shape, plainer=None)
        if is_refusal(reply.body):
            return Answer("refused", cause="it said that it refuses")
        if not reply.succeeded:
            return Answer("failed", cause=reply.cause or reply.described())
        if reply.cause:
            return Answer("unparseable", cause=reply.cause)
        if (values := self.shape.outputs(reply.body, len(texts))) is None:
            return Answer(
                "unparseable", cause="not one output for each text at the response's path"
            )
        version, cut = version_of(reply.body), is_cut_short(reply.body)
        return [self._read(value)._replace(version=version, cut_short=cut) for value in values]

    async def _persist(self, content: bytes, retries: int) -> _Reply:
        """Being throttled is no fault of a text's, so it uses up none of the retries."""
        failures = throttles = 0
        while True:
            await self._pacer.turn()
            reply = await self._send(content)
            # OpenAI answers 429 also for a request that no pause would let through.
            if is_refusal(reply.body) or "request too large" in str(reply.error).lower():
                return reply
            _stop_if_hopeless(reply)
            if reply.status == 429:
                throttles += 1
                if throttles > _MOST_THROTTLES:
                    message = "The system keeps answering HTTP 429. Lower its rate."
                    raise SystemFaultError("system_throttled", message)
                self._pacer.hold(reply.pause or backoff(throttles))
                continue
            if reply.status not in (0, 408) and reply.status < 500:
                return reply
            failures += 1
            self._pacer.hold(reply.pause or 0)
            if failures > (retries if reply.connected else self._system.retries):
                if reply.connected:
                    return reply
                message = "The system cannot be reached. Check its URL, and that it is running."
                raise SystemFaultError("system_unreachable", message)
            await asyncio.sleep(0 if reply.pause else backoff(failures))

    async def _send(self, content: bytes) -> _Reply:
        url, body = str(self._system.url), bytearray()
        try:
            async with (
                asyncio.timeout(self._system.timeout),
                self.http.stream("POST", url, content=content) as response,
            ):
                async for chunk in response.aiter_bytes():
                    body += chunk
                    if len(body) > limits.REQUEST_BYTES:
                        return _Reply(response.status_code, cause="a response that is too large")
        except TimeoutError:
            return _Reply(0, cause="no answer in time")
        except (httpx.ConnectError, httpx.ProxyError, httpx.InvalidURL):
            return _Reply(0, connected=False)
        except httpx.RequestError:
            return _Reply(0, cause="a broken connection")
        if len(self._key) >= 8:  # in case it is echoed
            body = body.replace(self._key.encode(), b"...")
        status, pause = response.status_code, retry_after(response.headers)
        try:
            reply = _Reply(status, parse_json(bytes(body)), pause)
        except InputError:
            return _Reply(
                status, None, pause, "a response that is not JSON" if status < 300 else ""
            )
        # OpenRouter answers 200 for what goes wrong once a model has begun.
        code = reply.error.get("code")
        late = reply.succeeded and isinstance(code, int) and code >= 400
        return replace(reply, status=code or 0) if late else reply


def _stop_if_hopeless(reply: _Reply) -> None:
    if 300 <= reply.status < 400:
        message = "The system answered with a redirect, and none is followed. Give its final URL."
        raise SystemFaultError("system_redirects", message)
    spent = "insufficient_quota" in (reply.error.get("code"), reply.error.get("type"))
    if spent or reply.status in _STOPS:
        message = (
            f"The system answered {reply.described()}. {_STOPS[402 if spent else reply.status]}"
        )
        raise SystemFaultError("system_rejects", message)
    if reply.status >= 400 and reply.pause and reply.pause > _LONGEST_PAUSE:
        message = f"The system asks for a pause of {reply.pause / 60:,.0f} minutes."
        raise SystemFaultError("system_throttled", message)


def _key(system: System) -> str:
    if system.key_variable is None:
        return ""
    key = os.environ.get(system.key_variable, "").strip()
    if not (key and key.isascii() and key.isprintable()):
        # The name is left out, in case it is the key itself.
        raise InputError("bad_system_key", "The system's key variable is unset, or holds no key.")
    return key
