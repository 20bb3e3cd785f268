"""A system that is described on the command line, and not in a server's settings."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import click

from isogloss.schemas.base import checked
from isogloss_services.cli.session import Session

OWN_SYSTEM = "command line"


@contextmanager
def calling(session: Session, fields: dict[str, Any], named: bool) -> Iterator[Session]:
    """A session whose settings name the user's own system, so that no stored job has its URL."""
    if not fields:
        yield session
        return
    if session.remote or named:
        raise click.UsageError(
            "The --system-* options are for a local command with no --system. A server calls only "
            "the systems that its operator has configured."
        )
    from isogloss_services.kit.settings import OfferedSystem, read_settings
    from isogloss_services.worker.foreground import local_client

    settings = read_settings()
    own = {OWN_SYSTEM: checked(OfferedSystem, fields | {"workspaces": ["*"]})}
    with local_client(settings.model_copy(update={"systems": settings.systems | own})) as client:
        workspace = click.get_current_context().params["workspace"]
        yield replace(session, client=client.within(workspace) if workspace else client)
