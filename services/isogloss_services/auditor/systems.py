"""The systems that a workspace may call."""

from isogloss.errors import NotFoundError
from isogloss.schemas.audits.systems import System
from isogloss_services.kit.runtime import Runtime


def configured(runtime: Runtime, name: str) -> System:
    offered = {
        known_as: system
        for known_as, system in runtime.settings.systems.items()
        if {runtime.workspace, "*"} & set(system.workspaces)
    }
    if name not in offered:
        names = ", ".join(map(repr, offered)) or "none"
        raise NotFoundError(
            "unknown_system",
            "No system has that name. A server calls only those that its operator has named for "
            f"this workspace in ISOGLOSS_SYSTEMS: {names}.",
        )
    return offered[name]
