"""Audit a system for gaps between varieties.

FILE is a table of the system's outputs, or of texts to send to it. The exit status is 0 if every
gap is within tolerance, 3 for a gap, and 4 if the result is inconclusive or has no verdict.
"""

from typing import Any

import click

from isogloss.schemas.audits.options import AuditOptions
from isogloss.schemas.audits.requests import AuditSources
from isogloss.schemas.audits.systems import System
from isogloss_services.cli.flags import Sectioned, flags
from isogloss_services.cli.own_system import OWN_SYSTEM, calling
from isogloss_services.cli.session import Session, name_option, with_job_session
from isogloss_services.cli.verdicts import gate, gate_options, output_path, present_audit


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
    if answers and not (own_system or "system" in sources):
        raise click.UsageError("--answers needs a system to call.")
    request: dict[str, Any] = options | sources | ({"system": OWN_SYSTEM} if own_system else {})
    with calling(session, own_system, "system" in sources) as session:
        audits = session.client.audits
        audit = session.wait(audits.create(file, name=name, register_column=register, **request))
        session.show(audit, present_audit)
        if answers:
            audits.answers(audit.id, answers)
    gate(audit, junit, fail_on)
