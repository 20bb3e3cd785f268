"""Rewrite the end of NOTICE from the starter models' cards. Run it after they are rebuilt."""

import json
import textwrap
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).parents[1]
_LAST_WRITTEN_LINE = "from the models' cards.\n"


def notice() -> str:
    models = defaultdict(list)
    for card in sorted(ROOT.glob("shared/isogloss/bundled/models/*/result.json")):
        for source in json.loads(card.read_bytes())["sources"]:
            models[source["credit"], source["licence"]].append(card.parent.name)
    text = "".join((ROOT / "NOTICE").read_text("utf-8").partition(_LAST_WRITTEN_LINE)[:2])
    for (credit, licence), names in models.items():
        files = " ".join(f"bundled/models/{name}/*" for name in dict.fromkeys(names))
        text += "\n"
        for line in (f"Files: {files}", f"Source: {credit}.", f"Licence: {licence}."):
            text += textwrap.fill(line, 100, subsequent_indent="  ", break_on_hyphens=False) + "\n"
    return text


if __name__ == "__main__":
    (ROOT / "NOTICE").write_text(notice(), "utf-8")
