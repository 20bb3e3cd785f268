"""The systems that this deployment may call."""

from isogloss.errors import NotFoundError
from isogloss.schemas.audits.systems import System
from isogloss_services.kit.settings import Settings


def configured(settings: Settings, name: str) -> System:
    if name not in settings.systems:
        names = ", ".join(map(repr, settings.systems)) or "none"
        raise NotFoundError(
            "unknown_system",
            "No system has that name. A server calls only those that its operator has named in "
            f"ISOGLOSS_SYSTEMS: {names}.",
        )
    return settings.systems[name]
