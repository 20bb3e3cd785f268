"""List what is stored: models, or another KIND such as corpora."""

import click
from pydantic import RootModel

from isogloss.schemas.resources import Resource
from isogloss_services.cli.references import kind_of
from isogloss_services.cli.session import Session, with_session
from isogloss_services.cli.terminal import table

Listing = RootModel[list[Resource]]


@click.command()
@click.argument("kind", default="models")
@with_session
def command(session: Session, kind: str) -> None:
    session.show(Listing(list(session.client.results(kind_of(kind)).list())), _present)


def _present(listing: Listing) -> None:
    rows = [(r.name, r.id, f"{r.created.astimezone():%Y-%m-%d %H:%M}") for r in listing.root]
    table(["name", "id", "created"], rows)
