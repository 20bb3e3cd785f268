"""Configuration, from variables that start with `ISOGLOSS_`. docs/configuration.md lists them."""

import json
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, FilePath, SecretStr, ValidationError
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from isogloss.errors import InputError, spell
from isogloss.schemas.audits.systems import System
from isogloss.schemas.refusals import describe
from isogloss.schemas.workspaces import DEFAULT, Workspace

CommaList = Annotated[
    list[str],
    NoDecode,
    BeforeValidator(lambda v: [w.strip() for w in v.split(",")] if isinstance(v, str) else v),
]


class OfferedSystem(System):
    """A system that a server may call."""

    workspaces: list[Workspace | Literal["*"]] = Field([DEFAULT])
    """The workspaces that may call it. `*` stands for all."""


# `kubectl --from-env-file` keeps the quotes that a shell or Compose would take off.
Systems = Annotated[
    dict[str, OfferedSystem],
    NoDecode,
    BeforeValidator(lambda v: json.loads(v.strip("'")) if isinstance(v, str) else v),
]
Key = Annotated[SecretStr, Field(min_length=24)]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="ISOGLOSS_", env_ignore_empty=True, frozen=True)

    home: Path = Path("~/.local/share/isogloss")
    store: str | None = None
    redis_url: SecretStr | None = None
    redis_ca: FilePath | None = None
    featurizer_url: str | None = None
    classifier_url: str | None = None
    similarity_url: str | None = None
    systems: Systems = {}

    admin_key: Key | None = None
    service_key: Key | None = None
    allowed_hosts: CommaList = []
    rate_limit: float = Field(2000, gt=0)
    max_requests: int = Field(256, ge=1)

    job_slots: int = Field(2, ge=1)
    job_seconds: float = Field(6 * 3600, gt=0)
    lease_seconds: float = Field(15, gt=0)
    keep_days: float = Field(7, gt=0)
    heavy_slots: int = Field(2, ge=1)
    memory_megabytes: int | None = Field(None, ge=256)
    cache_megabytes: int = Field(512, ge=1)
    warm_up: bool = True
    log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR"] = "INFO"

    @property
    def store_location(self) -> str | Path:
        return self.store or self.home

    @property
    def beat_seconds(self) -> float:
        """How often leases are renewed and waiting jobs are looked for."""
        return self.lease_seconds / 5


def _variable(option: str) -> str:
    field, _, inner = option.partition(".")
    if field == "system":  # one of ISOGLOSS_SYSTEMS, whose fields are JSON
        return repr(inner)
    return f"ISOGLOSS_{field.upper()}" + (f" (at {inner})" if inner else "")


def read_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        raise InputError("bad_setting", spell(describe(error.errors()), _variable)) from None
