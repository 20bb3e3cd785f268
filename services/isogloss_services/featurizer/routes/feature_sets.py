"""What can be counted."""

from isogloss import features
from isogloss.schemas.resources import Page
from isogloss.schemas.text.features import FeatureSetInfo
from isogloss_services.kit.http.routing import new_router

router = new_router("feature-sets")


@router.get("")
def list_feature_sets() -> Page[FeatureSetInfo]:
    return Page[FeatureSetInfo](items=features.feature_sets())
