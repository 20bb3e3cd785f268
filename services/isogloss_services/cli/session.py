"""What a command works with: a client, local or remote, and a way to wait and to print."""

import functools
import sys
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

import click
from pydantic import BaseModel

from isogloss.client import Client, Job
from isogloss.client.operations import Stored
from isogloss_services.cli import terminal
from isogloss_services.cli.flags import Command
from isogloss_services.cli.safeguards import safeguards

_Result = TypeVar("_Result", bound=BaseModel)

name_option = click.option("--name", help="Store the result under this name.")


@dataclass
class Session:
    client: Client
    remote: bool
    as_json: bool
    no_wait: bool

    def wait(self, job: Job[Stored]) -> Stored:
        """Follow a job to its result. Ctrl-C cancels it, and --no-wait ends the command here."""
        if self.no_wait:
            self.show(job.operation, lambda found: terminal.say(f"Started operation {found.id}."))
            sys.exit(0)
        return self.finish(job)

    def finish(self, job: Job[Stored]) -> Stored:
        """As `wait`, for a job that the command's main one depends on."""
        try:
            with terminal.progress_bar() as progress:
                return job.wait(progress)
        except KeyboardInterrupt:
            terminal.warn(f"Operation {job.operation.id} is {job.cancel().state}.")
            sys.exit(130)

    def show(self, result: _Result, present: Callable[[_Result], object]) -> None:
        """Print a result as one line of JSON if that was asked for, or else by `present`."""
        if self.as_json:
            click.echo(result.model_dump_json().encode())
        else:
            present(result)


def with_session(command: Command) -> Command:
    """Add --url, --workspace and --json, and pass a `Session` as the first argument."""

    @click.option("--url", envvar="ISOGLOSS_URL", help="Use this server, with ISOGLOSS_API_KEY.")
    @click.option("--workspace", envvar="ISOGLOSS_WORKSPACE", help="Act in this workspace.")
    @click.option("--json", "as_json", is_flag=True, help="Print only the result, as JSON.")
    @functools.wraps(command)
    def run(
        url: str | None, workspace: str | None, as_json: bool, no_wait: bool = False, **given: Any
    ) -> Any:
        if no_wait and not url:
            raise click.UsageError(
                "--no-wait needs --url, since with no server the job ends with the command."
            )
        with (
            safeguards(click.get_current_context(), remote=bool(url)),
            Client(url) if url else _local_client() as connected,
        ):
            client = connected.within(workspace) if workspace else connected
            return command(Session(client, bool(url), as_json, no_wait), **given)

    return run


def with_job_session(command: Command) -> Command:
    """As `with_session`, with --no-wait, for a command that starts a job."""
    help_text = "With --url, print the job's operation and return."
    return click.option("--no-wait", is_flag=True, help=help_text)(with_session(command))


def _local_client() -> Client:
    from isogloss_services.worker.foreground import local_client

    return local_client()
