"""The systems that can be audited."""

from isogloss.schemas.resources import Page
from isogloss_services.auditor.systems import offered
from isogloss_services.kit.http.routing import CurrentRuntime, new_router

router = new_router("systems")


@router.get("")
def list_systems(runtime: CurrentRuntime) -> Page[str]:
    """The names of the systems that the operator lets this workspace call."""
    return Page[str](items=list(offered(runtime)))
