"""Workspaces, which keep the applications of one deployment apart."""

from typing import Annotated

from pydantic import StringConstraints

from isogloss.schemas.refusals import shaped

DEFAULT = "default"
"""The workspace of every key and result that was given no other."""

HEADER = "Isogloss-Workspace"
"""Names the workspace that a request acts in, where that is not its key's own."""

WORKSPACE_PATTERN = r"^[a-z0-9][a-z0-9_-]{0,62}$"
WORKSPACE_SHAPE = "up to 63 small letters and digits, with - or _ after the first"

Workspace = Annotated[str, StringConstraints(pattern=shaped(WORKSPACE_PATTERN, WORKSPACE_SHAPE))]
"""A workspace's name, which is also the name of its folder in the store."""
