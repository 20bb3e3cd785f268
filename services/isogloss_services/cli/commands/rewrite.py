"""Give standard text the features of a variety, to test a system with.

FILE is a table with a `text` column, or a .txt with a text a line. The result is synthetic, and is
not how anyone speaks. --list shows the varieties or, with --into, their rules.
"""

from typing import Any

import click
import orjson

from isogloss.client.formats import format_of
from isogloss.rewriting.profiles import choose
from isogloss.schemas.models.requests import TextFileOptions
from isogloss.schemas.text.rewrites import SYNTHETIC, RewriteVarieties, RuleChoice
from isogloss_services.cli.flags import Sectioned, flags
from isogloss_services.cli.session import Session, with_session
from isogloss_services.cli.terminal import progress_bar, say, table, warn

_SHOWN = 30


@click.command(cls=Sectioned)
@click.argument("file", required=False)
@click.option("--into", multiple=True, help="A variety, such as US-AAE, IN or PT. Repeat for more.")
@click.option("--output", help="Write the rows to a .csv, .tsv, .xlsx or .jsonl.")
@click.option("--list", "listing", is_flag=True, help="List the varieties, or their rules.")
@flags(RuleChoice)
@flags(TextFileOptions, "reading")
@with_session
def command(
    session: Session,
    file: str | None,
    into: tuple[str, ...],
    output: str | None,
    listing: bool,
    options: dict[str, Any],
    reading: dict[str, Any],
) -> None:
    if listing:
        _list(session, into)
        return
    if not file or not into:
        raise click.UsageError("Give a file and a variety, as in: texts.csv --into US-AAE.")
    if output:
        format_of(output, "jsonl")
    with progress_bar() as progress:
        rows = session.client.rewrites.file(file, into, reading, progress, **options)
    if output:
        rows.save(output)
    if session.as_json:
        click.echo(b"\n".join(map(orjson.dumps, rows)))
    else:
        if not output:
            table(["pair", "variety", "text"], ([*row.values()][:3] for row in rows[:_SHOWN]))
        counts = [(code, n, of, f"{n / of:.0%}") for code, (n, of) in rows.changed().items()]
        table(["features of", "changed", "texts", "share"], counts)
        if output:
            say(f"Wrote {len(rows):,} rows to {output}.")
        elif len(rows) > _SHOWN:
            say(f"These are {_SHOWN} of {len(rows):,} rows. --output writes them all.")
    warn(*rows.notes, *([] if session.as_json else [SYNTHETIC]))


def _list(session: Session, into: tuple[str, ...]) -> None:
    known = session.client.rewrites.varieties()
    if not into:
        session.show(known, _present_varieties)
        return
    codes = {profile.code for profile in choose(into)}
    chosen = [variety for variety in known.varieties if variety.code in codes]
    session.show(known.model_copy(update={"varieties": chosen}), _present_rules)


def _present_varieties(known: RewriteVarieties) -> None:
    rows = [(v.code, v.language, v.name, len(v.rules)) for v in known.varieties]
    table(["code", "language", "features of", "rules"], rows)
    for credit in known.credits:
        say(credit)


def _present_rules(known: RewriteVarieties) -> None:
    for variety in known.varieties:
        rows = [(r.name, r.ewave, f"{r.rate:.0%}", *r.example) for r in variety.rules]
        table(["rule", "eWAVE", "rate", "before", "after"], rows, variety.name)
