"""Read a word list, say what is in it, and store it.

FILE is a Gabmap table, a long table, a workbook, a CLDF folder, a ready matrix, or a folder or
zip of recordings.
"""

from typing import Any

import click

from isogloss.schemas.phonetics.wordlists import StoredWordList
from isogloss_services.cli.session import Session, name_option, with_job_session
from isogloss_services.cli.terminal import say, table, warn
from isogloss_services.cli.wordlists import coordinate_flags, reading_flags, say_roles


@click.command()
@click.argument("file")
@name_option
@reading_flags
@coordinate_flags
@with_job_session
def command(session: Session, file: str, **options: Any) -> None:
    session.show(session.wait(session.client.wordlists.create(file, **options)), _present)


def _present(found: StoredWordList) -> None:
    say_roles(found)
    symbols = found.inventory.segments
    shown = symbols[:40] + [symbol for symbol in symbols[40:] if symbol.kind == "unknown"]
    title = f"Segments ({len(shown)} of {len(symbols):,}; --json has all)"
    rows = [(s.symbol, s.kind, s.count, s.example) for s in shown]
    table(["Segment", "Class", "Count", "As in"], rows, title if shown != symbols else "")
    placed = len(found.sites) - len(found.sites_without_coordinates)
    table(
        ["Sites", "With coordinates", "Words", "Forms", "Gaps", "Cells with variants"],
        [
            (
                len(found.sites),
                placed,
                len(found.words),
                found.forms,
                found.gaps,
                found.cells_with_variants,
            )
        ],
    )
    if doubts := [doubt for doubt in found.doubts if doubt.form]:
        places = [(doubt.symbol, doubt.site, doubt.word, doubt.form) for doubt in doubts[:40]]
        part = f" (40 of {len(doubts):,}; --json has all)" * (len(doubts) > 40)
        table(["Symbol", "Site", "Word", "Form"], places, f"Doubtful symbols{part}")
    warn(*found.notes, *found.inventory.notes())
    say(f"Stored the word list {found.name or found.id}.")
