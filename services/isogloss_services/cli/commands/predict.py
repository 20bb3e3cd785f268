"""Say which variety each text is in.

MODEL is one of yours, a starter model (ar, de, en, es, fr, pt, ru), or `auto`, which picks a
starter by the language of each text.
"""

from collections.abc import Iterator
from typing import Any

import click

from isogloss.client.formats import format_of
from isogloss.schemas.models.classification import Prediction, PredictOptions
from isogloss.schemas.models.requests import StoredPredictions, TextFileOptions
from isogloss_services.cli.flags import flags
from isogloss_services.cli.session import Session, name_option, with_job_session
from isogloss_services.cli.terminal import say, table
from isogloss_services.kit.jobs.text_files import text_batches

_REASONS = {
    "no_words": "it has no words",
    "other_language": "it is in another language ({})",
    "too_little_evidence": "there is too little evidence",
}


@click.command()
@click.argument("model")
@click.argument("texts", nargs=-1)
@click.option("--input", "file", help="A table with a `text` column, or a .txt with a text a line.")
@click.option("--output", help="Judge --input as a job, and write a .csv, .tsv, .xlsx or .jsonl.")
@click.option("--keep", multiple=True, help="A column of --input to copy to --output.")
@click.option("--centre-on", help="Centre the scores on this file of unlabelled text.")
@name_option
@flags(PredictOptions)
@flags(TextFileOptions, "reading")
@with_job_session
def command(
    session: Session,
    model: str,
    texts: tuple[str, ...],
    file: str | None,
    output: str | None,
    centre_on: str | None,
    options: dict[str, Any],
    **job: Any,
) -> None:
    client, reading = session.client, TextFileOptions(**job["reading"])
    as_job = output or job["name"] or session.no_wait
    if bool(texts) == bool(file):
        raise click.UsageError("Give texts as arguments, or a file with --input.")
    if as_job and not file:
        raise click.UsageError("--output, --name and --no-wait need a file, given with --input.")
    if job["keep"] and not as_job:
        raise click.UsageError("--keep needs --output.")
    if output:
        format_of(output, "jsonl")
    if centre_on:
        options["centre"] = client.models.centre(model, _read(centre_on, reading))
    if file and as_job:
        result = session.wait(client.predictions.create(model, file, **options, **job))
        if output:
            client.predictions.save(result.id, output)
        session.show(result, _present_file)
        return
    for answer in client.models.stream(model, _read(file, reading) if file else texts, **options):
        session.show(answer, _present)


def _read(file: str, options: TextFileOptions) -> Iterator[str]:
    return (text for batch in text_batches(file, options) for text in batch.texts)


def _present(answer: Prediction) -> None:
    if answer.reason == "not_sure" and (region := answer.region):
        doubt = f"not sure which of {', '.join(region.varieties)}"
        say(f"{region.name}  {region.probability:.3f}  ({doubt})")
    elif answer.reason == "not_sure":
        likeliest = [f"{own} {answer.probabilities[own]:.2f}" for own in answer.candidates[:3]]
        say(f"Not sure.  (likeliest: {', '.join(likeliest)})")
    elif answer.reason:
        say(f"Declined: {_REASONS[answer.reason].format(answer.language)}.")
    else:
        details = [f"candidates: {', '.join(answer.candidates)}"]
        details += [f"fits: {', '.join(answer.varieties)}"] if answer.varieties else []
        details += ["unlike the training text"] if answer.unfamiliar else []
        say(f"{answer.variety}  {answer.probability:.3f}  ({'; '.join(details)})")
    for span in answer.spans or ():
        marker = span.marker
        detail = f": {marker.places} ({marker.meaning})" if marker else ""
        say(f"  {span.weight:+.2f}  {span.text}{detail}  {span.construction or ''}".rstrip())


def _present_file(result: StoredPredictions) -> None:
    declined = [(f"declined: {reason}", count) for reason, count in result.declined.items()]
    regions = [(f"of those not sure: {name}", count) for name, count in result.regions.items()]
    table(["answer", "texts"], [*result.varieties.items(), *declined, *regions])
    say(f"{result.unfamiliar:,} of {result.texts:,} texts are unlike the training text.")
    say(f"Stored as predictions/{result.name or result.id}.")
