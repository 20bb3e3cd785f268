"""Compile every kernel now, rather than on its first use."""

import click

from isogloss_services.cli.terminal import progress_bar


@click.command()
def command() -> None:
    from isogloss_services.kit.warming import compile_all

    with progress_bar() as progress:
        compile_all(progress)
