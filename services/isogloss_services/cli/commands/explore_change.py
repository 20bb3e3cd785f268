"""Show the alignments of a site or a word in a stored study of change, or save a map of it."""

from typing import Any

import click

from isogloss.schemas.changes.exploring import ChangedForms, ChangeMapFileOptions
from isogloss.schemas.changes.requests import ChangeReportOptions
from isogloss_services.cli.flags import flags
from isogloss_services.cli.session import Session, with_session
from isogloss_services.cli.terminal import flag, say, table


@click.command()
@click.argument("study")
@click.option(
    "--output",
    "-o",
    metavar="FILE",
    help="Save the map as .svg, .pdf, .png or .geojson, or its numbers as .csv or .xlsx.",
)
@flags(ChangeMapFileOptions)
@with_session
def command(session: Session, study: str, output: str | None, options: dict[str, Any]) -> None:
    changes = session.client.changes
    if output:
        changes.save_map(study, output, **options)
        if not session.as_json:
            say(f"Wrote {output}.")
    elif others := options.keys() - ChangeReportOptions.model_fields.keys():
        raise click.UsageError(f"{flag(min(others))} is for a map. Give --output.")
    else:
        session.show(changes.alignments(study, **options), _present)


def _present(found: ChangedForms) -> None:
    def row(form: Any, role: str) -> str | None:
        aligned = " ".join(getattr(column, role) or "-" for column in form.columns)
        return aligned or getattr(form, role, None)

    table(
        ["Site", "Word", "Older", "Newer", "Standard", "Convergence", "Divergence"],
        [
            (
                *(form.site, form.word, row(form, "older"), row(form, "newer")),
                *(row(form, "standard"), form.convergence, form.divergence),
            )
            for form in found.forms
        ],
    )
