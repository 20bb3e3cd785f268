"""The texts that a command annotates: its arguments, or the rows of a file."""

import functools
from typing import Any

import click

from isogloss.schemas.models.requests import TextFileOptions
from isogloss_services.cli.flags import Command, flags


def with_texts(command: Command) -> Command:
    """Add TEXTS, and --input with its options, and pass a list of strings as `texts`."""

    @click.argument("texts", nargs=-1)
    @click.option(
        "--input", "file", help="A table with a `text` column, or a .txt with a text a line."
    )
    @flags(TextFileOptions, "reading")
    @functools.wraps(command)
    def run(texts: tuple[str, ...], file: str | None, reading: dict[str, Any], **rest: Any) -> Any:
        from isogloss_services.kit.jobs.text_files import text_batches

        if bool(texts) == bool(file):
            raise click.UsageError("Give texts as arguments, or a file with --input.")
        batches = text_batches(file, TextFileOptions(**reading)) if file else ()
        return command(texts=[*texts, *(text for b in batches for text in b.texts)], **rest)

    return run
