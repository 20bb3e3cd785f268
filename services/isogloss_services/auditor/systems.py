"""The systems that a workspace may call."""

from isogloss.errors import NotFoundError
from isogloss.schemas.audits.systems import System
from isogloss_services.kit.runtime import Runtime


def offered(runtime: Runtime) -> dict[str, System]:
    return {
        name: system
        for name, system in runtime.settings.systems.items()
        if {runtime.workspace, "*"} & set(system.workspaces)
    }


def configured(runtime: Runtime, name: str) -> System:
    systems = offered(runtime)
    if name not in systems:
        names = ", ".join(map(repr, systems)) or "none"
        raise NotFoundError(
            "unknown_system",
            "No system has that name. A server calls only those that its operator has named for "
            f"this workspace in ISOGLOSS_SYSTEMS: {names}.",
        )
    return systems[name]
