"""Decides who is calling, and whether they may."""

import asyncio
import time
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import partial
from ipaddress import ip_address

from isogloss.errors import ForbiddenError, RateLimitError, UnauthorizedError, UnavailableError
from isogloss.schemas.keys import Key, Scope
from isogloss.store.keys import PREFIX, Keys, hashed
from isogloss_services.kit.runtime import Runtime

_TRUST_SECONDS = 1.0
"""How long an answer from the store is trusted, and so how soon a revoked key stops working."""


def is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ip_address(host.strip("[]")).is_loopback
    return host == "localhost"


class _ServiceKey(Key):
    """The services' own key, which carries the requests of every workspace."""

    def may_enter(self, workspace: str) -> bool:
        return True


@dataclass
class _Caller:
    """A key, with a bucket that holds one second's worth of its requests."""

    key: Key
    rate: float | None
    checked: float = float("inf")
    _tokens: float = float("inf")
    _filled: float = field(default_factory=time.monotonic)

    def spend(self, now: float) -> None:
        if self.rate is None:
            return
        self._tokens = min(max(self.rate, 1), self._tokens + (now - self._filled) * self.rate)
        self._filled = now
        if self._tokens < 1:
            detail = (
                f"This key may send {self.rate:g} requests a second. Slow down, or send batches."
            )
            raise RateLimitError("rate_limited", detail)
        self._tokens -= 1


class Access:
    """Keys are needed once one is configured or made. Until then, only this machine calls."""

    def __init__(self, runtime: Runtime) -> None:
        self._settings = settings = runtime.settings
        self._keys = Keys(runtime.store)
        self._lookout = runtime.lookout
        self._callers: dict[str, _Caller] = {}
        self._service_key = settings.service_key.get_secret_value() if settings.service_key else ""
        # One that was made by `keys create` is looked up like any other, so it can be revoked.
        if self._service_key and not self._service_key.startswith(PREFIX):
            self._configure(self._service_key, ["predict", "read"], None)
        if settings.admin_key:
            self._configure(settings.admin_key.get_secret_value(), ["admin"], settings.rate_limit)
        self.needs_keys = bool(self._callers) or self._keys.in_use()
        self._looked = time.monotonic()

    async def admit(self, headers: dict[bytes, bytes], *, public: bool) -> Key | None:
        """The caller's key, or None where none is needed. A caller who may not enter is refused."""
        if not self.needs_keys and not await self._keys_appeared():
            self._check_same_machine(headers)
            return None
        if public:
            return None
        scheme, _, secret = headers.get(b"authorization", b"").decode("latin-1").partition(" ")
        if scheme.lower() != "bearer":
            raise UnauthorizedError(
                "key_needed",
                "Send an API key as `Authorization: Bearer KEY`, or set ISOGLOSS_API_KEY.",
            )
        caller = await self._identify(secret.strip())
        caller.spend(time.monotonic())
        return caller.key

    def _configure(self, secret: str, scopes: list[Scope], rate: float | None) -> None:
        name = "admin" if "admin" in scopes else "service"
        key = _ServiceKey(id=name, name=name, scopes=scopes, created=datetime.now(UTC))
        self._callers[hashed(secret)] = _Caller(key, rate)

    async def _keys_appeared(self) -> bool:
        if time.monotonic() - self._looked > _TRUST_SECONDS:
            with suppress(UnavailableError):
                self.needs_keys = await asyncio.to_thread(self._lookout.ask, self._keys.in_use)
            self._looked = time.monotonic()
        return self.needs_keys

    async def _identify(self, secret: str) -> _Caller:
        digest, now = hashed(secret), time.monotonic()
        caller = self._callers.get(digest)
        if caller and now - caller.checked < _TRUST_SECONDS:
            return caller
        if caller:
            caller.checked = now
        try:
            verify = partial(self._keys.verify, secret)
            key = await asyncio.to_thread(partial(self._lookout.ask, verify) if caller else verify)
        except UnavailableError:
            if caller is None:
                raise
            return caller  # an outage of the store does not lock out those who were let in
        if key is None:
            self._callers.pop(digest, None)
            raise UnauthorizedError("bad_key", "The API key is unknown, or was revoked.")
        rate: float | None = key.rate_limit or self._settings.rate_limit
        if secret == self._service_key:  # it carries every user's requests, so it has no limit
            key, rate = _ServiceKey(**dict(key)), None
        return self._callers.setdefault(digest, _Caller(key, rate, now))

    def _check_same_machine(self, headers: dict[bytes, bytes]) -> None:
        """Keep out pages from other sites, which a browser on this machine would let through."""
        address = headers.get(b"host", b"").decode("latin-1").lower()
        host = address if address.endswith("]") else address.rsplit(":", 1)[0]
        if host not in ("127.0.0.1", *self._settings.allowed_hosts) and not is_loopback(host):
            raise ForbiddenError(
                "foreign_host",
                "A server with no keys answers to localhost only. Make a key with "
                "`isogloss keys create`, or add the name to ISOGLOSS_ALLOWED_HOSTS.",
            )
        origin = headers.get(b"origin")
        if origin is not None and origin.decode("latin-1").lower().partition("://")[2] != address:
            raise ForbiddenError(
                "foreign_origin", "Pages from other sites may not call this server."
            )
