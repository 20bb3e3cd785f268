"""The work that one file needs, which any worker can do alone."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import ExitStack
from functools import lru_cache
from pathlib import Path

import numpy as np
import orjson

from isogloss import limits
from isogloss.corpus.languages import detect
from isogloss.files import FileLike, as_source
from isogloss.mapping import parts
from isogloss.mapping.crawls.sources import Reader, Text
from isogloss.mapping.lines import fingerprints, split_lines, texts_of, tidy, totals
from isogloss.mapping.places.placing import Placer
from isogloss.progress import Progress, silent
from isogloss.schemas.text.mapping import FileReport, MapOptions, PostOptions
from isogloss.tables import Labels, fold


def survey(
    file: FileLike,
    folder: str | os.PathLike[str],
    options: MapOptions | None = None,
    reading: PostOptions | None = None,
    progress: Progress = silent,
) -> None:
    """Read and place one file's texts, and leave them in `folder` as a part for `merge`."""
    source, folder, options = as_source(file), Path(folder), options or MapOptions()
    folder.mkdir(parents=True, exist_ok=True)
    reader, registers = Reader(Placer(options), reading or PostOptions(), progress), Labels()
    names = (parts.TEXTS_FILE, parts.LINES_FILE, parts.TEXT_FILE, parts.ORIGINS_FILE)
    with ExitStack() as stack:
        files = [stack.enter_context((folder / name).open("wb")) for name in names]
        for batch in _batches(reader.texts(source)):
            codes = registers.codes([text.register for text in batch])
            where = f"registers in {source.name}"
            limits.check(len(registers), limits.REGISTERS, where, "Rename the column 'register'.")
            for target, content in zip(files, _describe(batch, codes, options), strict=True):
                target.write(content)
    with source.path.open("rb") as whole:
        digest = hashlib.file_digest(whole, "sha256").hexdigest()
    report = parts.PartReport(
        file=FileReport(
            file=source.name,
            digest=digest,
            records=reader.records,
            state=reader.fault or "whole",
            unknown_countries=dict(reader.unknown_countries.most_common(100)),
        ),
        drops=[(*key, count) for key, count in reader.drops.items() if count],
        registers=registers.names,
    )
    (folder / parts.REPORT_FILE).write_bytes(report.model_dump_json().encode())


def _batches(texts: Iterator[Text]) -> Iterator[list[Text]]:
    batch, size = [], 0
    for text in texts:
        batch.append(text)
        if (size := size + len(text.text) + 100) > 1 << 20:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _describe(batch: list[Text], registers: list[int], options: MapOptions) -> list[bytes]:
    """What a batch adds to each of a part's files."""
    data, lines, counts = split_lines([tidy(text.text) for text in batch])
    origins = [orjson.dumps([text.group, text.url]) for text in batch]
    texts = np.zeros(len(batch), parts.TEXT)
    places = zip(*(text.place for text in batch), strict=True)
    texts["country"], _, texts["city"], texts["near_border"] = places
    texts["group"] = [_group_hash(text.group) for text in batch]
    texts["register"], texts["origin"] = registers, list(map(len, origins))
    texts["fingerprint"], texts["lines"] = fingerprints(lines, counts), counts
    texts["bytes"], texts["words"] = totals(lines["bytes"], counts), totals(lines["words"], counts)
    # A text that may lose some of its lines waits: a menu can be in another language than its page.
    settled = np.flatnonzero((counts <= 1) | (texts["group"] == 0) | (not options.line_repeats))
    found = detect(texts_of(data, texts["bytes"], settled), options.min_characters)
    texts["language"][settled] = found
    return [texts.tobytes(), lines.tobytes(), data.tobytes(), b"".join(origins)]


@lru_cache(1 << 16)
def _group_hash(group: str) -> int:
    """The same in every process, as Python's own hash is not."""
    key = fold(group).encode()
    return int.from_bytes(hashlib.blake2b(key, digest_size=8).digest()) if key else 0
