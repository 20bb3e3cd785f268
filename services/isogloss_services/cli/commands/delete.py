"""Delete something stored.

An id deletes one version, and a name all of its versions.
"""

import click

from isogloss_services.cli.references import reference_argument
from isogloss_services.cli.session import Session, with_session
from isogloss_services.cli.terminal import say


@click.command()
@reference_argument
@with_session
def command(session: Session, reference: tuple[str, str]) -> None:
    kind, name = reference
    session.client.results(kind).delete(name)
    if not session.as_json:
        say(f"Deleted {kind}/{name}.")
