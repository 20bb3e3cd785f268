"""What the similarity service asks of a model: its weights, and its varieties' profiles."""

from pathlib import Path

from fastapi import APIRouter
from fastapi.responses import StreamingResponse

from isogloss.errors import ConflictError, NotFoundError
from isogloss.schemas.models.requests import StoredModel
from isogloss.schemas.models.similarity import Profiles
from isogloss.schemas.text.corpora import StoredCorpus
from isogloss_services.classifier.prediction import stored_model
from isogloss_services.kit.downloads import download_written, file_route
from isogloss_services.kit.http.routing import CurrentRuntime


def add_parts(router: APIRouter) -> None:
    @router.get("/{name}/weights", **file_route("npz"))
    def weights(name: str, runtime: CurrentRuntime) -> StreamingResponse:
        """A NumPy `.npz` file: `columns` that have any weight, and `weights` with a row of those
        for each of the model's `varieties`."""
        import numpy as np

        every = stored_model(runtime, name).weights()
        columns = np.flatnonzero(every.any(axis=0))

        def write(path: Path) -> None:
            np.savez(path, columns=columns, weights=every.take(columns, axis=1))

        return download_written("weights.npz", write)

    @router.get("/{name}/profiles")
    def profiles(name: str, runtime: CurrentRuntime) -> Profiles:
        """The varieties of the model's corpus, compared by how often they use its features."""
        from isogloss.corpus import Corpus
        from isogloss.similarity.profiles import profiles_of

        model = runtime.catalog.get(StoredModel, name)
        try:
            corpus = model.corpus and runtime.catalog.resolve(StoredCorpus, model.corpus)
        except NotFoundError:
            corpus = None
        if not corpus:
            raise ConflictError(
                "corpus_needed",
                f"Profiles need the corpus of the model {name!r}, which is not here.",
            )

        def make() -> Profiles:
            loaded = stored_model(runtime, model.id)
            return runtime.catalog.load(
                StoredCorpus, corpus, lambda at: profiles_of(loaded, Corpus.load(at))
            )

        return runtime.cache.derived(model.id, ("profiles", corpus), make)
