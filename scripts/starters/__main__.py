"""Rebuild the starter models from the reference data: all of them, or the languages named."""

import sys

from isogloss.schemas.models.requests import TrainedModel
from isogloss.store.catalog import RESULT
from isogloss.varieties.prediction.starters import FOLDER
from scripts.starters.building import build
from scripts.starters.recipes import RECIPES
from scripts.starters.texts import DATA

MOST_BYTES = 4_000_000


def main() -> None:
    if not DATA.is_dir():
        sys.exit("The reference data is not at ../shared/data.")
    for language in sys.argv[1:] or RECIPES:
        model, folder = build(language), FOLDER / language
        model.save(folder)
        (folder / RESULT).write_bytes(TrainedModel(**dict(model.card)).model_dump_json().encode())
        size = sum(path.stat().st_size for path in folder.iterdir())
        scores = ", ".join(f"{own.accuracy:.3f} ({own.length})" for own in model.card.unseen)
        print(f"{language}: {size / 1e6:.2f} MB, right on unseen sources {scores}", flush=True)
        if size > MOST_BYTES:
            sys.exit(f"That is over {MOST_BYTES / 1e6:g} MB. Lower its number of features.")


if __name__ == "__main__":
    main()
