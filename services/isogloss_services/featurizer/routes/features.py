"""From texts to sparse counts."""

from pathlib import Path
from typing import Annotated

from fastapi import Header, Response
from fastapi.responses import StreamingResponse

from isogloss.features import MEDIA_TYPE, FeatureSet, feature_set, pack
from isogloss.features.counts import binary_chunks, json_chunks
from isogloss.features.texts import pieces
from isogloss.schemas.models.requests import StoredModel, TrainedModel
from isogloss.schemas.text.feature_requests import FeatureChoice, FeatureRequest
from isogloss.schemas.text.features import FeatureBatch, FeatureSpec
from isogloss.schemas.text.grammar_requests import StoredGrammar
from isogloss.store.catalog import read_result
from isogloss.varieties.stored_features import load_feature_set
from isogloss_services.featurizer.routes.grammars import load_grammar
from isogloss_services.kit.http.routing import CurrentRuntime, needs, new_router
from isogloss_services.kit.http.weight import Weight
from isogloss_services.kit.runtime import Runtime

router = new_router("features")

_PIECE_BYTES = 1 << 18

Accept = Annotated[str, Header(include_in_schema=False)]


@router.post(
    "",
    response_model=FeatureBatch,
    responses={200: {"content": {MEDIA_TYPE: {}}}},
    openapi_extra=needs("predict"),
)
@Weight(over=_PIECE_BYTES)
def count_features(
    request: FeatureRequest, runtime: CurrentRuntime, accept: Accept = ""
) -> Response:
    """A sparse row for each text. `Accept: application/vnd.isogloss.counts` gets them in binary."""
    chosen = _chosen(request, runtime)
    batches = map(chosen.transform, pieces(pack(request.inputs), _PIECE_BYTES))
    binary = MEDIA_TYPE in accept
    chunks = binary_chunks(list(batches)) if binary else json_chunks(chosen.width, batches)
    media_type = MEDIA_TYPE if binary else "application/json"
    if sum(map(len, request.inputs)) < _PIECE_BYTES:
        return Response(b"".join(chunks), media_type=media_type)
    return StreamingResponse(chunks, media_type=media_type)


def _chosen(choice: FeatureChoice, runtime: Runtime) -> FeatureSet:
    if choice.model is not None:
        return runtime.cache.load(StoredModel, choice.model, _of_model)
    if choice.grammar is not None:
        return runtime.cache.load(StoredGrammar, choice.grammar, load_grammar)
    return feature_set(FeatureSpec(name=choice.features, language=choice.language))


def _of_model(folder: Path) -> FeatureSet:
    return load_feature_set(read_result(folder, TrainedModel).features, folder)
