"""Rewriting: its speed, how much it changes, and whether it moves text towards the variety."""

import gzip
import json
import re
import time
from collections import defaultdict
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from sacrebleu import CHRF

from benchmarks.harness import DATA, ISOGLOSS, report, run, seconds
from isogloss.rewriting import rewrite
from isogloss.schemas.text.rewrites import RewriteOptions
from isogloss.tables import open_table, write_table

_DIRECTIONS = ("en-US GB", "en-GB US", "pt-BR PT", "pt-PT BR", "es-ES AR", "es-ES MX", "es-AR ES")


def main() -> None:
    news = _sentences("worldwide-newswire")
    _speed(news)
    for name, sentences in (("news", news), ("forum", _sentences("reddit-2013"))):
        into = ["US-AAE", "IN", "SG", "HK"]
        found = rewrite(sentences, RewriteOptions(into=into, language="en"))
        for variety, own in zip(into, zip(*found, strict=True), strict=True):
            share = sum(bool(each.edits) for each in own) / len(own)
            report(f"Share of {name} sentences changed, {variety}", share)
    for direction in _DIRECTIONS:
        _towards(*direction.split())


def _sentences(corpus: str) -> list[str]:
    with gzip.open(DATA / "text" / corpus / "en.jsonl.gz", "rt", encoding="utf-8") as file:
        texts = [json.loads(line)["text"] for line in file]
    found = (s for text in texts for s in re.split(r"\n|(?<=[.!?]) (?=[A-Z])", text))
    return [sentence for sentence in found if len(sentence.split()) >= 5][:8_000]


def _speed(sentences: list[str]) -> None:
    options = RewriteOptions(into=["SG"])
    rate = len(sentences) / seconds(lambda: rewrite(sentences, options))
    report("News sentences rewritten, with the language detected", rate, "/s", at_least=3_000)
    if find_spec("en_core_web_sm"):  # from conda-forge, since PyPI does not have it
        import en_core_web_sm

        pipeline, start = en_core_web_sm.load(), time.perf_counter()
        parsed = sum(1 for _ in pipeline.pipe(sentences[:2_000]))
        report(
            "Against spaCy's pipeline alone",
            rate * (time.perf_counter() - start) / parsed,
            "×",
            at_least=5,
        )
    with TemporaryDirectory() as folder:
        file, output = Path(folder, "texts.csv"), Path(folder, "pairs.csv")
        for count in (10, 50_000):
            write_table(file, ["text"], ([sentences[at % len(sentences)]] for at in range(count)))
            command = (ISOGLOSS, "rewrite", file, "--into=SG", f"--output={output}")
            report(
                f"`isogloss rewrite`, {count:,} sentences",
                run(*command, env={"ISOGLOSS_HOME": folder})[0],
                "s",
            )


def _towards(source: str, into: str) -> None:
    language, versions = source[:2], defaultdict(list)
    with open_table(DATA / f"audit/mozilla-web/{language}.csv") as table:
        columns = table.read("variety", "text")
    for variety, text in zip(columns["variety"], columns["text"], strict=True):
        versions[variety].append(text)
    found = rewrite(versions[source], RewriteOptions(into=[into], language=language))
    before, after = (
        CHRF().corpus_score(texts, [versions[f"{language}-{into}"]]).score
        for texts in (versions[source], [own[0].text for own in found])
    )
    least = 1.5 if language == "pt" else 0
    report(f"Gain in chrF, {source} into {into}, from {before:.1f}", after - before, at_least=least)
