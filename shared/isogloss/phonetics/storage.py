"""How a word list, a cost table or a matrix is kept: NAME.json beside NAME.npz."""

from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import orjson
from numpy.typing import NDArray
from pydantic import BaseModel

from isogloss.errors import InputError

FORMAT = 1

_Facts = TypeVar("_Facts", bound=BaseModel)


def save_parts(folder: Path, name: str, facts: BaseModel, **arrays: NDArray[Any]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    content = {"format": FORMAT, name: orjson.Fragment(facts.model_dump_json())}
    (folder / f"{name}.json").write_bytes(orjson.dumps(content))
    np.savez(folder / f"{name}.npz", allow_pickle=False, **arrays)


def load_parts(
    folder: Path, name: str, schema: type[_Facts]
) -> tuple[_Facts, dict[str, NDArray[Any]]]:
    content = orjson.loads((folder / f"{name}.json").read_bytes())
    if content["format"] != FORMAT:
        raise InputError(
            "unknown_format",
            f"{name}.json has format {content['format']}, and this release reads {FORMAT}. "
            "Upgrade isogloss.",
        )
    with np.load(folder / f"{name}.npz", allow_pickle=False) as arrays:
        return schema.model_validate(content[name]), dict(arrays)
