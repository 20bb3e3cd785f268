"""The flags and the output that commands on word lists share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from isogloss.client.resources.atlases import names_a_file
from isogloss.errors import listed
from isogloss.schemas.phonetics.atlases import AtlasSummary
from isogloss.schemas.phonetics.costs import CostFileOptions
from isogloss.schemas.phonetics.wordlists import CoordinateOptions, WordListOptions, WordListSummary
from isogloss_services.cli.flags import Command, flags
from isogloss_services.cli.terminal import say

_SELDOM = ("column_names", "file_format", "header")

reading_flags = flags(WordListOptions, "reading")
cost_file_flags = flags(
    CostFileOptions,
    "cost_reading",
    skip=[f for f in CostFileOptions.model_fields if f != "forbid_above"],
)


def coordinate_flags(command: Command) -> Command:
    """Passes `coordinates`, `coordinate_reading` and `outline`."""
    command = flags(CoordinateOptions, "coordinate_reading", prefix="coordinates-", skip=_SELDOM)(
        command
    )
    help_text = "A KML or GeoJSON file, whose polygons replace the base map."
    command = click.option("--outline", metavar="FILE", help=help_text)(command)
    help_text = "A KML file, or a table of sites with latitudes and longitudes."
    return click.option("--coordinates", metavar="FILE", help=help_text)(command)


def costs_option(help_text: str) -> Callable[[Command], Command]:
    return click.option("--costs", default="unit", show_default=True, help=help_text)


def wordlist_input(given: str) -> tuple[list[str], dict[str, Any]]:
    """A file, a folder or a stored word list's name, as files and as a request's fields."""
    return (
        ([given], {}) if names_a_file(given) or Path(given).is_dir() else ([], {"wordlist": given})
    )


def say_roles(found: AtlasSummary | WordListSummary) -> None:
    """Say how a file was read, so that a wrong reading is seen at once."""
    if roles := found.roles:
        words = f" Words: {roles.words}." * (found.data_kind != "matrix")
        unused = f" Not measured: {listed(roles.metadata)}." * bool(roles.metadata)
        say(f"Kind: {found.data_kind}. Sites: {roles.sites}.{words}{unused}")
