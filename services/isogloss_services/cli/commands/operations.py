"""List, follow and cancel jobs."""

from itertools import islice

import click
from pydantic import RootModel

from isogloss.schemas.operations import Operation
from isogloss_services.cli.session import Session, with_session
from isogloss_services.cli.terminal import progress_bar, say, spelt, table

Listing = RootModel[list[Operation]]

command = click.Group()


@command.command("list")
@click.option("--limit", default=20, type=click.IntRange(1), show_default=True)
@with_session
def list_newest(session: Session, limit: int) -> None:
    """List the newest jobs."""
    listing = Listing(list(islice(session.client.operations.list(), limit)))
    rows = [(o.id, o.task, o.state, f"{o.progress:.0%}", _news(o)) for o in listing.root]
    session.show(listing, lambda _: table(["id", "task", "state", "done", ""], rows))


@command.command()
@click.argument("id")
@with_session
def show(session: Session, id: str) -> None:
    """Show a job as it is now."""
    session.show(session.client.operations.get(id), _present)


@command.command()
@click.argument("id")
@with_session
def wait(session: Session, id: str) -> None:
    """Wait for a job to finish, and fail if it does."""
    with progress_bar() as progress:
        operation = session.client.operations.wait(id, progress)
    operation.require_result()
    session.show(operation, _present)


@command.command()
@click.argument("id")
@with_session
def cancel(session: Session, id: str) -> None:
    """Stop a job, and store nothing of it."""
    session.show(session.client.operations.cancel(id), _present)


def _news(operation: Operation) -> str:
    if operation.error:
        return spelt(operation.error.detail)
    if link := operation.result:
        return f"{link.kind}/{link.name or link.id}"
    return "" if operation.done else operation.step


def _present(operation: Operation) -> None:
    say(f"{operation.state}  {_news(operation)}")
