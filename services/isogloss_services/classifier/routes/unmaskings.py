"""Testing how much a model leans on a few features."""

from isogloss.schemas.models.requests import StoredModel
from isogloss.schemas.models.unmasking import StoredUnmasking, UnmaskRequest
from isogloss.schemas.operations import Operation
from isogloss_services.classifier.reports import of_unmasking
from isogloss_services.kit.http.resources import resource_router
from isogloss_services.kit.http.submission import Submit
from isogloss_services.kit.reports import add_report

router = resource_router(StoredUnmasking)
add_report(router, StoredUnmasking, of_unmasking)


@router.post("", status_code=202)
def unmask(request: UnmaskRequest, submit: Submit) -> Operation:
    """Refit a model as its strongest features are removed. The operation's `partial` holds the
    rounds so far."""
    return submit("classifier.unmask", request, stored={"model": StoredModel})
