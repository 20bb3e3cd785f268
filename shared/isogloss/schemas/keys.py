"""API keys, and what each may do."""

from datetime import datetime
from typing import Literal

from pydantic import ConfigDict, Field

from isogloss.schemas.base import Options, Schema
from isogloss.schemas.resources import Name
from isogloss.schemas.workspaces import DEFAULT, Workspace

Scope = Literal["predict", "read", "write", "admin"]


class KeyRequest(Options):
    """Make a key."""

    model_config = ConfigDict(
        json_schema_extra={"examples": [{"name": "web shop", "scopes": ["predict"]}]}
    )

    name: Name
    """Who or what the key is for."""
    scopes: list[Scope] = Field(["predict"], min_length=1)
    """What it may do. `write` includes `read`, and `admin` includes everything."""
    rate_limit: float | None = Field(None, gt=0)
    """Requests a second on each replica, in place of the server's default."""
    workspace: Workspace | None = None
    """The workspace that it sees. By default, the one that this request acts in."""


class Key(Schema):
    """A key, without its secret."""

    id: str
    name: str
    scopes: list[Scope]
    workspace: str = DEFAULT
    rate_limit: float | None = None
    created: datetime
    revoked: datetime | None = None

    def allows(self, scope: Scope) -> bool:
        includes_read = scope == "read" and "write" in self.scopes
        return scope in self.scopes or "admin" in self.scopes or includes_read

    def may_enter(self, workspace: str) -> bool:
        return workspace == self.workspace or "admin" in self.scopes


class NewKey(Key):
    key: str
    """Send it as `Authorization: Bearer KEY`. It is shown this once: only its hash is stored."""
