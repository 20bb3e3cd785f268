"""The parts of a model: its features, its weights, and its varieties' profiles."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from fastapi import APIRouter
from fastapi.responses import StreamingResponse

from isogloss.errors import ConflictError, NotFoundError
from isogloss.schemas.models.classification import StrongestFeatures
from isogloss.schemas.models.requests import StoredModel
from isogloss.schemas.models.similarity import Profiles
from isogloss.schemas.text.corpora import StoredCorpus
from isogloss_services.classifier.prediction import stored_model
from isogloss_services.kit.downloads import download_written, file_route
from isogloss_services.kit.http.routing import CurrentRuntime
from isogloss_services.kit.runtime import Runtime

if TYPE_CHECKING:
    from isogloss.corpus import Corpus
    from isogloss.varieties import Model

_Found = TypeVar("_Found")


def add_parts(router: APIRouter) -> None:
    @router.get("/{name}/weights", **file_route("npz"))
    def weights(name: str, runtime: CurrentRuntime) -> StreamingResponse:
        """A NumPy `.npz` file: `columns` that have any weight, and `weights` with a row of those
        for each of the model's `varieties`."""
        return download_written("weights.npz", stored_model(runtime, name).classifier.linear.write)

    @router.get("/{name}/profiles")
    def profiles(name: str, runtime: CurrentRuntime) -> Profiles:
        """The varieties of the model's corpus, compared by how often they use its features."""
        from isogloss.similarity.profiles import profiles_of

        model = runtime.catalog.get(StoredModel, name)
        if (found := _from_corpus(runtime, model, "profiles", profiles_of)) is None:
            raise ConflictError(
                "corpus_needed",
                f"Profiles need the corpus of the model {name!r}, which is not here.",
            )
        return found


def strongest(runtime: Runtime, name: str, top: int) -> StrongestFeatures:
    """A model's features and, if they are constructions and its corpus is here, their families."""
    loaded = stored_model(runtime, name)
    found = loaded.strongest(top)
    if loaded.features.spec.name != "constructions":
        return found
    from isogloss.varieties import construction_families

    model = runtime.catalog.get(StoredModel, name)
    families = _from_corpus(
        runtime, model, ("families", top), partial(construction_families, top=top)
    )
    return found.model_copy(update={"families": families})


def _from_corpus(
    runtime: Runtime,
    model: StoredModel,
    key: Hashable,
    measure: "Callable[[Model, Corpus], _Found]",
) -> _Found | None:
    """Measure a model on its own corpus, once. None if that is not stored."""
    from isogloss.corpus import Corpus

    try:
        corpus = model.corpus and runtime.catalog.resolve(StoredCorpus, model.corpus)
    except NotFoundError:
        corpus = None
    if not corpus:
        return None

    def make() -> _Found:
        loaded = stored_model(runtime, model.id)
        return runtime.catalog.load(
            StoredCorpus, corpus, lambda at: measure(loaded, Corpus.load(at))
        )

    return runtime.cache.derived(model.id, (key, corpus), make)
