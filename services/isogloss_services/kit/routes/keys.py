"""Making and revoking API keys."""

from isogloss.schemas.keys import Key, KeyRequest, NewKey
from isogloss.schemas.resources import Page
from isogloss.store.keys import Keys
from isogloss_services.kit.http.routing import After, CurrentRuntime, Limit, needs, new_router

router = new_router("keys")


@router.post("", status_code=201, openapi_extra=needs("admin"))
def create_key(request: KeyRequest, runtime: CurrentRuntime) -> NewKey:
    """Make a key. From the first one on, every request to this store's servers needs a key."""
    return Keys(runtime.store).create(request)


@router.get("", openapi_extra=needs("admin"))
def list_keys(runtime: CurrentRuntime, limit: Limit = 100, after: After = None) -> Page[Key]:
    return Keys(runtime.store).page(limit, after)


@router.post("/{name}/revoke", openapi_extra=needs("admin"))
def revoke_key(name: str, runtime: CurrentRuntime) -> Key:
    """Stop a key, by its id or name. Every replica refuses it within a second."""
    return Keys(runtime.store).revoke(name)
