"""A system under audit: where it is, and how to ask it."""

from typing import Annotated, Literal, Self
from urllib.parse import urlsplit

import orjson
from pydantic import BeforeValidator, Field, JsonValue, field_validator, model_validator

from isogloss.schemas.base import Options
from isogloss.schemas.refusals import shaped

Preset = Literal["huggingface", "tei", "chat", "moderation", "kserve"]

Template = Annotated[
    dict[str, JsonValue] | list[JsonValue],
    BeforeValidator(lambda given: orjson.loads(given) if isinstance(given, str) else given),
]


class System(Options):
    """An HTTP endpoint that judges texts. A `preset` supplies the template and the path."""

    url: str | None = Field(None, repr=False)
    """The address to POST to."""
    preset: Preset | None = None
    """The kind of API."""
    model: str | None = None
    """The model to ask for, for {{model}}."""
    template: Template | None = Field(None, repr=False)
    """The request's JSON, with {{text}}, or {{texts}} or {{nested_texts}} for a batch."""
    path: str | None = None
    """Where the output is in the response, such as results[*].score."""
    key_variable: str | None = Field(
        None, pattern=shaped(r"^[A-Z_][A-Z0-9_]*$", "a variable's name, such as MY_KEY")
    )
    """The name of the environment variable that holds the system's key."""
    key_header: str | None = Field(
        None, pattern=shaped(r"^[A-Za-z0-9-]+$", "a header's name, such as X-Api-Key")
    )
    """The header in which to send the key, with no prefix. By default it is sent as a bearer
    token."""
    batch_size: int = Field(32, ge=1, le=10_000)
    """The most texts in a request, if the template takes a batch."""
    rate: float = Field(20, gt=0)
    """The most requests a second."""
    concurrency: int = Field(4, ge=1, le=64)
    """The most requests at once."""
    timeout: float = Field(60, gt=0, le=3600)
    """Seconds to wait for an answer."""
    retries: int = Field(4, ge=0, le=20)
    """How often to repeat a request that timed out or failed."""
    version: str | None = None
    """The release under audit, for the record."""

    @field_validator("url")
    @classmethod
    def _is_http(cls, url: str | None) -> str | None:
        if url is not None:
            parts = urlsplit(url)
            if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
                raise ValueError("it is not a URL like http://127.0.0.1:8080/predict")
        return url

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        if self.url is None:
            raise ValueError("a system needs its address, in `system.url`")
        if self.preset is None and self.template is None:
            raise ValueError(
                "a system needs a `system.preset`, or a `system.template` and a `system.path`"
            )
        return self


class Asking(Options):
    """How the system is asked."""

    prompt: str | None = Field(None, max_length=100_000)
    """The instruction that a chat model gets before each text, for {{prompt}}."""
    answer: list[str] = Field([], max_length=100)
    """An answer that the system may give. For a chat model, the default is the true classes."""
