"""Store what an exported file holds."""

import click

from isogloss.files import as_source
from isogloss.store.archives import exported_kind
from isogloss_services.cli.references import kind_of
from isogloss_services.cli.session import Session, name_option, with_session
from isogloss_services.cli.terminal import say


@click.command()
@click.argument("file")
@name_option
@with_session
def command(session: Session, file: str, name: str | None) -> None:
    kind = kind_of(exported_kind(as_source(file)))
    result = session.client.results(kind).import_(file, name=name)
    session.show(result, lambda found: say(f"Stored {kind}/{found.name or found.id}."))
