"""API keys, stored as hashes. A key is random and long, so a fast hash is enough."""

import hashlib
import secrets
from datetime import UTC, datetime

from pydantic import BaseModel

from isogloss.errors import ConflictError, InputError, NotFoundError
from isogloss.schemas.keys import Key, KeyRequest, NewKey
from isogloss.schemas.resources import Page
from isogloss.schemas.workspaces import DEFAULT
from isogloss.store import ids
from isogloss.store.objects import Store

PREFIX = "isg_"


class StoredKey(BaseModel):
    key: Key
    sha256: str


def hashed(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def _proof(key: Key, secret: str) -> str:
    """It covers the workspace, so a release that knows none cannot take the key for `default`'s."""
    return hashed(secret if key.workspace == DEFAULT else f"{key.workspace} {secret}")


class Keys:
    """The keys of every workspace. A new one is for that of `store`, unless it names another."""

    def __init__(self, store: Store) -> None:
        self._store = store.top
        self._workspace = store.workspace

    def create(self, request: KeyRequest) -> NewKey:
        workspace = request.workspace or self._workspace
        if "admin" in request.scopes and workspace != DEFAULT:
            raise InputError(
                "admin_in_workspace",
                f"An admin key acts in every workspace, so it cannot be kept to {workspace!r}. "
                "Give this key the scopes write and predict instead.",
            )
        identifier = ids.new_id()
        secret = f"{PREFIX}{identifier}_{secrets.token_hex(24)}"
        fields = dict(request) | {"workspace": workspace}
        key = Key(id=identifier, created=ids.made_at(identifier), **fields)
        self.add(StoredKey(key=key, sha256=_proof(key, secret)))
        return NewKey(**dict(key), key=secret)

    def add(self, stored: StoredKey) -> None:
        self._store.within(stored.key.workspace).establish()
        self._store.create(f"keys/{stored.key.id}", stored)

    def verify(self, secret: str) -> Key | None:
        """The key that has this secret, unless it is revoked."""
        stored = self._load(secret.removeprefix(PREFIX).partition("_")[0])
        if stored is None or not secrets.compare_digest(stored.sha256, _proof(stored.key, secret)):
            return None
        return None if stored.key.revoked else stored.key

    def in_use(self) -> bool:
        """Whether a key was ever made. Revoking the last one must not open the server."""
        return bool(self._store.names("keys"))

    def revoke(self, reference: str) -> Key:
        """Revoke the key with this id, or the only live one with this name."""
        found = [stored for stored in self.stored() if stored.key.id == reference] or [
            stored
            for stored in self.stored()
            if stored.key.name == reference and not stored.key.revoked
        ]
        if not found:
            raise NotFoundError(
                "unknown_key", "No key has that id or name. List the keys to see them."
            )
        if len(found) > 1:
            raise ConflictError("ambiguous_key", "Several keys have that name. Give the id of one.")
        key = found[0].key
        key = key.model_copy(update={"revoked": key.revoked or datetime.now(UTC)})
        self._store.write(f"keys/{key.id}", StoredKey(key=key, sha256=found[0].sha256))
        return key

    def page(self, limit: int, after: str | None) -> Page[Key]:
        chosen, cursor = ids.page(self._store.names("keys"), limit, after)
        return Page[Key](items=[s.key for s in map(self._load, chosen) if s], next=cursor)

    def stored(self) -> list[StoredKey]:
        return [stored for stored in map(self._load, self._store.names("keys")) if stored]

    def _load(self, identifier: str) -> StoredKey | None:
        return self._store.load(f"keys/{identifier}", StoredKey) if ids.is_id(identifier) else None
