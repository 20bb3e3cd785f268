"""Make, list and revoke API keys.

Once a store has had a key, its servers answer no request without one.
"""

from typing import get_args

import click
from pydantic import RootModel

from isogloss.schemas.keys import Key, NewKey, Scope
from isogloss_services.cli.session import Session, with_session
from isogloss_services.cli.terminal import say, table, warn

Listing = RootModel[list[Key]]

command = click.Group()


@command.command()
@click.argument("name")
@click.option(
    "--scope",
    "scopes",
    multiple=True,
    default=["predict"],
    show_default=True,
    type=click.Choice(get_args(Scope)),
    help="What it may do. Repeat the flag for more.",
)
@click.option("--rate-limit", type=float, help="Requests a second on each replica.")
@with_session
def create(
    session: Session, name: str, scopes: tuple[Scope, ...], rate_limit: float | None
) -> None:
    """Make a key, and print it this once. It sees only the --workspace that it is made in."""
    key = session.client.keys.create(name, scopes=list(scopes), rate_limit=rate_limit)
    session.show(key, _present)


@command.command("list")
@with_session
def list_all(session: Session) -> None:
    """List the keys, without their secrets."""
    listing = Listing(list(session.client.keys.list()))
    session.show(listing, lambda found: present_keys(found.root))


@command.command()
@click.argument("name")
@with_session
def revoke(session: Session, name: str) -> None:
    """Revoke the key with this name or id."""
    session.show(session.client.keys.revoke(name), lambda key: say(f"Revoked {key.name}."))


def present_keys(keys: list[Key]) -> None:
    rows = [(key.name, key.id, key.scopes, key.workspace, key.revoked is not None) for key in keys]
    table(["name", "id", "scopes", "workspace", "revoked"], rows)


def _present(key: NewKey) -> None:
    say(key.key)
    warn("Keep the key now. Only its hash is stored, so it cannot be shown again.")
