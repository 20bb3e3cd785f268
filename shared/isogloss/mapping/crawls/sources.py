"""Archives and tables, each read as a stream of placed texts."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from isogloss import limits
from isogloss.errors import InputError
from isogloss.files import Source
from isogloss.mapping.crawls import warc
from isogloss.mapping.crawls.pages import LOOKS_LIKE_HTML, UnreadableError, main_text, record_text
from isogloss.mapping.crawls.salvage import Fault, Salvage
from isogloss.mapping.places.placing import NOWHERE, Place, Placer
from isogloss.progress import Progress
from isogloss.schemas.text.mapping import PostOptions, Reason
from isogloss.tables import Columns, Table, column_key, suffix
from isogloss.tables.opening import table_in
from isogloss.tables.table import Reading

Drops = Counter[tuple[Reason, str]]
"""How many records were dropped for each reason in each country, which may be unknown."""

_NOT_PAGES = {b"warcinfo", b"request", b"metadata", b"revisit", b"continuation"}
_COLUMNS = {
    "text": ("text", "html", "full_text", "content"),
    "url_column": ("url", "uri"),
    "lat": ("lat", "latitude"),
    "lon": ("lon", "longitude", "lng", "long"),
    "country": ("country", "country_code"),
    "group": ("group", "author", "author_id", "user", "user_id", "username", "site"),
    "register": ("register",),
}


class Text(NamedTuple):
    """A page or a post that has a place."""

    text: str
    place: Place
    group: str
    register: str
    url: str


class Reader:
    """Streams one file's texts, and counts the records that give none."""

    def __init__(self, placer: Placer, options: PostOptions, progress: Progress) -> None:
        self.records = 0
        self.drops: Drops = Counter()
        self.unknown_countries = Counter[str]()
        self.fault: Fault | None = None
        self._placer, self._options, self._progress = placer, options, progress

    def texts(self, source: Source) -> Iterator[Text]:
        with Salvage(source) as stream:
            named = suffix(source.name) in (".warc", ".wet")
            if named or not stream.start.strip() or warc.START.match(stream.start):
                yield from self._archive(stream)
            else:
                yield from self._rows(stream)
            self.fault = stream.fault

    def _rows(self, stream: Salvage) -> Iterator[Text]:
        expect = [name for names in _COLUMNS.values() for name in names]
        expect += filter(None, (getattr(self._options, field, None) for field in _COLUMNS))
        reading = Reading(self._options, frozenset(map(column_key, expect)))
        try:
            yield from self._table(table_in(stream, reading))
        except InputError as error:
            if error.code != "empty_file":
                raise
            return
        self.records += stream.bad_rows
        self.drops["bad_record", ""] += stream.bad_rows

    def _archive(self, stream: Salvage) -> Iterator[Text]:
        for number, record in enumerate(warc.Archive(stream)):
            if not number % 16:
                self._progress(stream.share, f"Reading {stream.name}")
            if record.kind in _NOT_PAGES:
                continue
            self.records += 1
            place, site = self._placer.place(record.url)
            try:
                if place.reason and record.content is not None:
                    self.drops[place.reason, place.country] += 1
                else:
                    yield Text(record_text(record), place, site, "web", record.url)
            except UnreadableError as error:
                self.drops[error.reason, place.country] += 1

    def _table(self, table: Table) -> Iterator[Text]:
        names = self._columns(table)
        markup = names["text"] == table.find("html")
        for batch in table.batches(*names.values()):
            self._progress(table.share, f"Reading {table.name}")
            self.records += len(batch)
            cells = [
                batch[names[f]] for f in ("text", "url_column", "country", "group", "register")
            ]
            points = self._points(batch, names["lat"], names["lon"])
            for point, text, url, country, group, register in zip(points, *cells, strict=True):
                place, site = self._placer.place(url, country, point)
                if place.reason == "unknown_country":
                    self._note_unknown(country[:40])
                try:
                    if place.reason or len(text) > limits.TEXT_CHARACTERS:
                        self.drops[place.reason or "bad_record", place.country] += 1
                        continue
                    if markup or LOOKS_LIKE_HTML.match(text):
                        text = main_text(text)
                    register = register or ("web" if site else "posts")
                    yield Text(text, place, group or site, register, url)
                except UnreadableError as error:
                    self.drops[error.reason, place.country] += 1

    def _columns(self, table: Table) -> dict[str, str]:
        """The column for each field. In JSON Lines, one that is absent may yet appear."""
        names = {}
        for field, usual in _COLUMNS.items():
            given, option = getattr(self._options, field, None), f"`{field}`"
            if given or field == "text":
                names[field] = table.require(*([given] if given else usual), option=option)
            else:
                names[field] = table.find(*usual) or usual[0]
        found = {field for field, name in names.items() if name in table.columns}
        if not (found & {"url_column", "country"} or found >= {"lat", "lon"}):
            raise InputError(
                "missing_column",
                f"{table.name} does not say where its texts are from. It needs a column 'url' or "
                "'country', or 'lat' and 'lon'. Name others with `url_column`, `country`, `lat` "
                "and `lon`.",
            )
        return names

    def _note_unknown(self, name: str) -> None:
        if name in self.unknown_countries or len(self.unknown_countries) < 10_000:
            self.unknown_countries[name] += 1

    def _points(self, batch: Columns, lat: str, lon: str) -> list[Place]:
        given = [bool(north or east) for north, east in zip(batch[lat], batch[lon], strict=True)]
        if not any(given):
            return [NOWHERE] * len(batch)
        return self._placer.points(_degrees(batch, lat), _degrees(batch, lon), given)


def _degrees(batch: Columns, name: str) -> NDArray[np.float64]:
    """Degrees have no thousands, so a comma can only be a decimal mark."""
    cells = {name: [cell.replace(",", ".") for cell in batch[name]]}
    return replace(batch, cells=cells, decimal=".").numbers(name, strict=False)
