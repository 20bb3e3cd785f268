"""How the command line names something stored: `KIND/NAME`, or `NAME` alone for a model."""

import click

from isogloss_services.kit import discovery


def kind_of(word: str) -> str:
    """The prefix of a kind of result, which may be given in the singular."""
    kinds = [prefix for service in discovery.SERVICES for prefix in discovery.prefixes(service)]
    plurals = [word, f"{word}s", word.removesuffix("y") + "ies", word.removesuffix("x") + "ces"]
    plurals += ["corpora"] if word == "corpus" else []
    for plural in plurals:
        if plural in kinds:
            return plural
    raise click.BadParameter(f"{word!r} is not a kind. Choose from: {', '.join(sorted(kinds))}.")


def _split(_context: object, _parameter: object, text: str) -> tuple[str, str]:
    kind, _, name = text.rpartition("/")
    if not name:
        raise click.BadParameter("The name is missing.")
    return kind_of(kind or "models"), name


reference_argument = click.argument("reference", metavar="[KIND/]NAME", callback=_split)
"""Passes `reference`, a pair of the kind and the name or id."""
