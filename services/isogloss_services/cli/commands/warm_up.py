"""Compile every kernel now, rather than on its first use."""

from importlib import import_module
from pathlib import Path

import click

import isogloss
from isogloss_services.cli.terminal import progress_bar


@click.command()
def command() -> None:
    areas = sorted(path.parent.name for path in Path(isogloss.__file__).parent.glob("*/warm_up.py"))
    with progress_bar() as progress:
        for done, area in enumerate(areas):
            progress(done / len(areas), f"compiling {area}")
            import_module(f"isogloss.{area}.warm_up").warm_up()
