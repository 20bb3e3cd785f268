"""A whole language map, from files or from the parts that workers made of them."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from isogloss.display import Tabular
from isogloss.errors import InputError
from isogloss.files import FileLike, as_sources
from isogloss.mapping import counting
from isogloss.mapping.cleaning import Cleaned, clean
from isogloss.mapping.corpora import write_corpora
from isogloss.mapping.parts import Parts
from isogloss.mapping.surveying import survey
from isogloss.progress import Progress, part, silent
from isogloss.schemas.text.mapping import Dropped, FileReport, MapOptions, MapSummary, PostOptions


@dataclass(frozen=True)
class LanguageMap(Tabular):
    """The counts, and the folder that holds a JSON Lines corpus for each language."""

    main_table = "countries"

    summary: MapSummary
    folder: Path | None

    def corpus_file(self, language: str) -> Path:
        """The file that `read_corpus` and `isogloss train` take."""
        filename = self.summary.corpus_filename(language)
        assert self.folder is not None  # or the summary would list no corpus
        return self.folder / filename


def map_languages(
    *files: FileLike,
    options: MapOptions | None = None,
    reading: PostOptions | None = None,
    progress: Progress = silent,
    folder: str | os.PathLike[str] | None = None,
) -> LanguageMap:
    """Map WARC and WET files and tables of posts, and write the corpora if a `folder` is given.

    Example:
        >>> map_languages("examples/located_posts.csv", folder="corpora").corpus_file("en").name
        'en.jsonl'
    """
    sources = as_sources(*files)
    with TemporaryDirectory(prefix="isogloss-") as scratch:
        parts, step = (
            [Path(scratch, str(i)) for i in range(len(sources))],
            0.5 / (len(sources) or 1),
        )
        for i, source in enumerate(sources):
            survey(source, parts[i], options, reading, part(progress, i * step, (i + 1) * step))
        return merge(parts, options, part(progress, 0.5, 1), folder)


def merge(
    surveys: Iterable[str | os.PathLike[str]],
    options: MapOptions | None = None,
    progress: Progress = silent,
    folder: str | os.PathLike[str] | None = None,
) -> LanguageMap:
    """Join the folders that `survey` filled under the same options.

    How records were divided among the files makes no difference. Their order decides only which
    copy of something repeated is kept.
    """
    options, parts = options or MapOptions(), Parts(list(map(Path, surveys)))
    files = [report.file for report in parts.reports]
    if not any(file.records for file in files):
        where = files[0].file if len(files) == 1 else "these files"
        raise InputError("no_text", f"No pages or rows could be read in {where}.")
    target = Path(folder) if folder is not None and options.corpora else None
    with TemporaryDirectory(prefix="isogloss-") as scratch:
        cleaned = clean(parts, options, Path(scratch), part(progress, 0, 0.7))
        summary = _summary(cleaned, files, options)
        if target:
            target.mkdir(parents=True, exist_ok=True)
            writing = part(progress, 0.7, 1)
            corpora = write_corpora(cleaned, summary.languages, options, target, writing)
            summary = summary.model_copy(update={"corpora": corpora})
    return LanguageMap(summary, target)


def _summary(cleaned: Cleaned, files: list[FileReport], options: MapOptions) -> MapSummary:
    texts = cleaned.parts.texts[cleaned.kept]
    countries = counting.by_country(texts, cleaned.registers, options)
    drops = sorted(cleaned.drops.items(), key=lambda item: (-item[1], item[0]))
    warnings = [
        f"{file.file} is {file.state}. Records that could be read: {file.records:,}."
        for file in files
        if file.state != "whole"
    ]
    warnings += [f"{f.file} has no pages or rows." for f in files if not f.records]
    return MapSummary(
        options=options,
        files=files,
        records=sum(file.records for file in files),
        texts=len(texts),
        words=sum(row.words for row in countries),
        lines_removed=cleaned.lines_removed,
        countries=countries,
        languages=counting.by_language(countries, options),
        regions=counting.by_region(countries),
        cities=counting.by_city(texts),
        dropped=[Dropped(reason=r, country=c or None, texts=count) for (r, c), count in drops],
        corpora=[],
        warnings=warnings,
    )
