"""The work that needs every file at once: removing what is repeated, wherever it first appeared."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from isogloss.corpus.languages import NO_LANGUAGE, TOO_SHORT, detect
from isogloss.corpus.spans import running
from isogloss.mapping.crawls.sources import Drops
from isogloss.mapping.lines import fingerprints, select, texts_of, totals
from isogloss.mapping.parts import Parts
from isogloss.mapping.repeats import duplicates, repeated_lines
from isogloss.progress import Progress, part
from isogloss.schemas.text.mapping import MapOptions, Reason
from isogloss.tables import Labels

_SHORT, _NONE = TOO_SHORT.encode(), NO_LANGUAGE.encode()


@dataclass(frozen=True)
class Cleaned:
    """The parts, whose `texts` now describe what is left of each text in the file `text`."""

    parts: Parts
    text: Path
    kept: NDArray[np.bool_]
    registers: list[str]
    drops: Drops
    lines_removed: int


def clean(parts: Parts, options: MapOptions, scratch: Path, progress: Progress) -> Cleaned:
    """Drop duplicates, then repeated lines, then texts that have no language or are now equal."""
    texts, kept = parts.texts, np.ones(len(parts.texts), bool)
    drops: Drops = Counter()
    for report in parts.reports:
        drops.update({(reason, country): count for reason, country, count in report.drops})

    def drop(reason: Reason, which: NDArray[np.bool_]) -> None:
        countries, counts = np.unique(texts["country"][which & kept], return_counts=True)
        drops.update({(reason, c.decode()): int(n) for c, n in zip(countries, counts, strict=True)})
        kept[which] = False

    drop("too_short", texts["language"] == _SHORT)
    drop("duplicate", duplicates(texts["fingerprint"], kept))
    removed = repeated_lines(parts, kept, options.line_repeats, scratch, part(progress, 0, 0.2))
    changed = _rewrite(parts, kept, removed, options, scratch / "text", part(progress, 0.2, 1))
    drop("repeated_lines", changed & (texts["language"] == _SHORT))
    drop("too_short", texts["language"] == _SHORT)
    drop("no_language", (texts["language"] == _NONE) | (texts["words"] == 0))
    drop("duplicate", duplicates(texts["fingerprint"], kept))
    registers = _join_registers(parts)
    return Cleaned(parts, scratch / "text", kept, registers, drops, int(removed.sum()))


def _rewrite(
    parts: Parts,
    kept: NDArray[np.bool_],
    removed: NDArray[np.bool_],
    options: MapOptions,
    path: Path,
    progress: Progress,
) -> NDArray[np.bool_]:
    """Write and identify the texts without their `removed` lines. Say which lost any."""
    firsts, changed = running(parts.texts["lines"]), np.zeros(len(kept), bool)
    with path.open("wb") as file:
        for which, lines, data in parts.runs(text=True):
            progress(which.start / len(kept), "Identifying languages")
            own = parts.texts[which]
            stays = ~removed[firsts[which.start] : firsts[which.stop]]
            stays &= np.repeat(kept[which], own["lines"])
            data, lines, counts = select(data, lines, own["lines"], stays)
            file.write(data.data)
            changed[which], own["fingerprint"] = counts < own["lines"], fingerprints(lines, counts)
            own["bytes"], own["words"] = (totals(lines[f], counts) for f in ("bytes", "words"))
            unknown = np.flatnonzero(kept[which] & (changed[which] | (own["language"] == b"")))
            found = detect(texts_of(data, own["bytes"], unknown), options.min_characters)
            own["language"][unknown] = found
    return changed


def _join_registers(parts: Parts) -> list[str]:
    """Number the registers alike in every part."""
    labels, registers = Labels(), parts.texts["register"]
    for report, span in zip(parts.reports, parts.spans, strict=True):
        registers[span] = np.array(labels.codes(report.registers), np.int16)[registers[span]]
    return labels.names
