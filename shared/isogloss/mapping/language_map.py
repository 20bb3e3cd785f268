"""A whole language map, from files or from the parts that workers made of them."""

import os
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from isogloss.display import Tabular
from isogloss.errors import InputError, listed
from isogloss.files import FileLike, as_sources
from isogloss.mapping import counting
from isogloss.mapping.cleaning import FATES, Cleaned
from isogloss.mapping.corpora import write_corpora
from isogloss.mapping.crawls.sources import Drops
from isogloss.mapping.parts import PartReport, read_report
from isogloss.mapping.surveying import survey
from isogloss.progress import Progress, part, silent
from isogloss.schemas.text.mapping import Dropped, MapOptions, MapSummary, PostOptions
from isogloss.scratch import scratch_folder
from isogloss.tables import Labels
from isogloss.teams import Alone, Team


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
    with scratch_folder() as scratch:
        parts, step = (
            [Path(scratch, str(i)) for i in range(len(sources))],
            0.5 / (len(sources) or 1),
        )
        for i, source in enumerate(sources):
            survey(source, parts[i], options, reading, part(progress, i * step, (i + 1) * step))
        return merge(parts, options, part(progress, 0.5, 1), folder)


def merge(
    surveys: Sequence[Path],
    options: MapOptions | None = None,
    progress: Progress = silent,
    folder: str | os.PathLike[str] | None = None,
    team: Team | None = None,
) -> LanguageMap:
    """Join the folders that `survey` filled under the same options.

    How records were divided among the files makes no difference. Their order decides only which
    copy of something repeated is kept.
    """
    options = options or MapOptions()
    target = Path(folder) if folder is not None and options.corpora else None
    with scratch_folder() as scratch:
        team = team or Alone(scratch / "parts")
        cleaned = Cleaned(surveys, options, team, scratch, part(progress, 0, 0.7))
        reports = list(map(read_report, surveys))
        if not any(report.file.records for report in reports):
            where = reports[0].file.file if len(reports) == 1 else "these files"
            raise InputError("no_text", f"No pages or rows could be read in {where}.")
        labels = Labels()  # so that a register is spelt alike in every survey
        registers = [[labels.names[code] for code in labels.codes(r.registers)] for r in reports]
        summary = _summary(cleaned, reports, registers, options)
        if target:
            target.mkdir(parents=True, exist_ok=True)
            writing = part(progress, 0.7, 1)
            corpora = write_corpora(cleaned, registers, summary.languages, options, target, writing)
            summary = summary.model_copy(update={"corpora": corpora})
    return LanguageMap(summary, target)


def _summary(
    cleaned: Cleaned, reports: list[PartReport], registers: list[list[str]], options: MapOptions
) -> MapSummary:
    tally, files = counting.Tally(), [report.file for report in reports]
    dropped: Drops = Counter()
    for report in reports:
        dropped.update({(reason, country): count for reason, country, count in report.drops})
    for run, texts, fates in cleaned:
        tally.add(texts[fates == 0], registers[run.survey])
        for fate, reason in enumerate(FATES):
            if reason:
                codes, counts = np.unique(texts["country"][fates == fate], return_counts=True)
                for code, count in zip(codes.astype(str).tolist(), counts.tolist(), strict=True):
                    dropped[reason, code] += count
    named = list(dict.fromkeys(name for own in registers for name in own))
    countries = counting.by_country(tally, named, options)
    drops = sorted(dropped.items(), key=lambda item: (-item[1], item[0]))
    warnings = [
        f"{file.file} is {file.state}. Records that could be read: {file.records:,}."
        for file in files
        if file.state != "whole"
    ]
    warnings += [f"{f.file} has no pages or rows." for f in files if not f.records]
    if unknown := sum((Counter(file.unknown_countries) for file in files), Counter[str]()):
        names = listed([name for name, _ in unknown.most_common()], most=20)
        warnings.append(f"These name no one country, so write a code such as GB for each: {names}.")
    return MapSummary(
        options=options,
        files=files,
        records=sum(file.records for file in files),
        texts=tally.texts.total(),
        words=sum(row.words for row in countries),
        lines_removed=cleaned.lines_removed,
        countries=countries,
        languages=counting.by_language(countries, options),
        regions=counting.by_region(countries),
        cities=counting.by_city(tally),
        dropped=[Dropped(reason=r, country=c or None, texts=count) for (r, c), count in drops],
        corpora=[],
        warnings=warnings,
    )
