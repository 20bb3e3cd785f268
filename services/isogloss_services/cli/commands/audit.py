"""Audit a system for gaps between varieties.

FILE is a table of the system's outputs, or of texts to send to it. The exit status is 0 if every
gap is within tolerance, 3 for a gap, and 4 if the result is inconclusive or has no verdict.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import click

from isogloss.schemas.audits.options import AuditOptions
from isogloss.schemas.audits.requests import AuditSources
from isogloss.schemas.audits.systems import System
from isogloss.schemas.base import checked
from isogloss_services.cli.flags import Sectioned, flags
from isogloss_services.cli.session import Session, name_option, with_job_session
from isogloss_services.cli.verdicts import gate, gate_options, output_path, present_audit

_OWN_SYSTEM = "command line"


@click.command(cls=Sectioned)
@click.argument("file")
@name_option
@flags(AuditOptions, skip=["register_column"])
@click.option("--register", help=AuditOptions.model_fields["register_column"].description)
@flags(AuditSources, "sources")
@flags(System, "own_system", prefix="system-")
@click.option("--answers", callback=output_path, help="Write the system's answers to this table.")
@gate_options
@with_job_session
def command(
    session: Session,
    file: str,
    name: str | None,
    options: dict[str, Any],
    register: str | None,
    sources: dict[str, Any],
    own_system: dict[str, Any],
    answers: str | None,
    junit: str | None,
    fail_on: str,
) -> None:
    if own_system and (session.remote or "system" in sources):
        raise click.UsageError(
            "The --system-* options are for a local command with no --system. A server calls only "
            "the systems that its operator has configured."
        )
    if answers and not (own_system or "system" in sources):
        raise click.UsageError("--answers needs a system to call.")
    request: dict[str, Any] = options | sources | ({"system": _OWN_SYSTEM} if own_system else {})
    with _calling(session, own_system) as session:
        audits = session.client.audits
        audit = session.wait(audits.create(file, name=name, register_column=register, **request))
        session.show(audit, present_audit)
        if answers:
            audits.answers(audit.id, answers)
    gate(audit, junit, fail_on)


@contextmanager
def _calling(session: Session, fields: dict[str, Any]) -> Iterator[Session]:
    """A session whose settings name the user's own system, so that no stored job has its URL."""
    if not fields:
        yield session
        return
    from isogloss_services.kit.settings import OfferedSystem, read_settings
    from isogloss_services.worker.foreground import local_client

    settings = read_settings()
    own = {_OWN_SYSTEM: checked(OfferedSystem, fields | {"workspaces": ["*"]})}
    with local_client(settings.model_copy(update={"systems": settings.systems | own})) as client:
        workspace = click.get_current_context().params["workspace"]
        yield replace(session, client=client.within(workspace) if workspace else client)
