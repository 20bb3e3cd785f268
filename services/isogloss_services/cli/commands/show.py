"""Print something stored, as JSON."""

import click

from isogloss_services.cli.references import reference_argument
from isogloss_services.cli.session import Session, with_session


@click.command()
@reference_argument
@with_session
def command(session: Session, reference: tuple[str, str]) -> None:
    kind, name = reference
    result = session.client.results(kind).get(name)
    session.show(result, lambda found: click.echo(found.model_dump_json(indent=2)))
