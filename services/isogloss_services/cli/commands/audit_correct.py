"""Correct an audit of inferred varieties with a labelled sample.

The result is a new version of AUDIT. The exit statuses are those of `audit`.
"""

from typing import Any

import click

from isogloss.schemas.audits.options import CorrectionOptions
from isogloss_services.cli.flags import flags
from isogloss_services.cli.session import Session, name_option, with_job_session
from isogloss_services.cli.verdicts import gate, gate_options, present_audit


@click.command()
@click.argument("audit")
@click.argument("sample")
@name_option
@flags(CorrectionOptions)
@gate_options
@with_job_session
def command(
    session: Session,
    audit: str,
    sample: str,
    name: str | None,
    options: dict[str, Any],
    junit: str | None,
    fail_on: str,
) -> None:
    job = session.client.audits.correct(audit.removeprefix("audits/"), sample, name=name, **options)
    corrected = session.wait(job)
    session.show(corrected, present_audit)
    gate(corrected, junit, fail_on)
