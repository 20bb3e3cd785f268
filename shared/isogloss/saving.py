"""How a library object is kept in a folder: `NAME.json` beside the plain arrays of `NAME.npz`."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import orjson
from numpy.typing import NDArray
from pydantic import BaseModel

from isogloss.formats import FORMAT, require_format

Arrays = Mapping[str, NDArray[Any]]

_Facts = TypeVar("_Facts", bound=BaseModel)


def write(
    folder: Path,
    name: str,
    fields: Mapping[str, Any],
    arrays: Arrays,
    *,
    compressed: bool = False,
    version: int = FORMAT,
) -> None:
    Path(folder).mkdir(parents=True, exist_ok=True)
    save = np.savez_compressed if compressed else np.savez
    save(Path(folder, f"{name}.npz"), allow_pickle=False, **arrays)
    Path(folder, f"{name}.json").write_bytes(orjson.dumps({"format": version, **fields}))


def read(
    folder: Path, name: str, newest: int = FORMAT
) -> tuple[dict[str, Any], dict[str, NDArray[Any]]]:
    """The fields and arrays that `write` wrote."""
    fields = orjson.loads(Path(folder, f"{name}.json").read_bytes())
    require_format(fields["format"], f"{name}.json", newest)
    # Given a path, NumPy would leave a damaged file open.
    with (
        Path(folder, f"{name}.npz").open("rb") as file,
        np.load(file, allow_pickle=False) as arrays,
    ):
        return fields, dict(arrays)


def save_parts(folder: Path, name: str, facts: BaseModel, **arrays: NDArray[Any]) -> None:
    """As `write`, for fields that one schema describes."""
    write(folder, name, {name: orjson.Fragment(facts.model_dump_json())}, arrays)


def load_parts(
    folder: Path, name: str, schema: type[_Facts]
) -> tuple[_Facts, dict[str, NDArray[Any]]]:
    fields, arrays = read(folder, name)
    return schema.model_validate(fields[name]), arrays
