"""A stored map's corpora as JSON Lines, with the texts that only its stored corpora hold."""

from collections.abc import Iterator

from isogloss.errors import ConflictError, NotFoundError
from isogloss.mapping.text_once import with_texts
from isogloss.schemas.text.corpora import StoredCorpus
from isogloss.schemas.text.map_requests import StoredLanguageMap
from isogloss.store.catalog import Record
from isogloss.store.streams import as_file
from isogloss_services.kit.runtime import Runtime


def whole_files(runtime: Runtime, record: Record) -> dict[str, Iterator[bytes]]:
    """The chunks of each corpus, by its file's name."""
    catalog = runtime.catalog
    found = catalog.get(StoredLanguageMap, record.id)

    def texts(corpus: str | None, language: str) -> Iterator[bytes]:
        try:
            yield from catalog.stream(catalog.find(StoredCorpus, corpus or ""), "text.bin")
        except NotFoundError:
            detail = f"The map's text in {language!r} was in its corpus, which has been deleted."
            raise ConflictError("corpus_needed", detail) from None

    return {
        (name := found.corpus_filename(each.language)): with_texts(
            as_file(catalog.stream(record, name)), as_file(texts(each.corpus, each.language))
        )
        for each in found.corpora
    }
