"""What can be counted."""

from isogloss import features
from isogloss.schemas.features import FeatureSetInfo
from isogloss.schemas.resources import Page
from isogloss_services.kit.routing import new_router

router = new_router("feature-sets")


@router.get("")
def list_feature_sets() -> Page[FeatureSetInfo]:
    return Page[FeatureSetInfo](items=features.feature_sets())
