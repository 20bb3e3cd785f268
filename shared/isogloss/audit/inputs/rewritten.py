"""Tables of rewritten text: making one from standard text, and reading one."""

from dataclasses import replace

import numpy as np
import orjson
from pydantic import ValidationError

from isogloss.audit.rows import CONTROL, Rows, edits_in
from isogloss.errors import InputError
from isogloss.progress import Progress
from isogloss.schemas.audits.options import AuditOptions
from isogloss.schemas.text.rewrites import ORIGINAL, RewriteOptions, RuleChoice
from isogloss.tables import Columns
from isogloss.tables.cells import unguard

_ADDED = ("pair", "variety", "edits", "synthetic")


def with_rewrites(
    table: Columns, columns: dict[str, str], options: AuditOptions, progress: Progress
) -> tuple[Columns, dict[str, str]]:
    """Each row, its rewrites, and for each that changed a control with as many typos as edits."""
    from isogloss.rewriting.rows import Original, rewrite_originals
    from isogloss.rewriting.typos import with_typos

    names = [name for name in table.cells if name != columns["text"]]
    originals = [
        Original.of(row, text, dict(zip(names, cells, strict=True)), table.file)
        for row, text, *cells in zip(
            table.rows, table[columns["text"]], *(table[name] for name in names), strict=True
        )
    ]
    choice = {name: getattr(options, name) for name in RuleChoice.model_fields}
    chosen = RewriteOptions(into=options.rewrite, **choice)
    rewrites = list(rewrite_originals(originals, chosen, progress))
    if not any(each.edits for _, own in rewrites for each in own):
        raise InputError(
            "nothing_rewritten",
            "No rule applies to any of these texts. Give more texts, or `rewrite` another variety.",
        )
    made = []
    for original, own in rewrites:
        made.append((original.row, ORIGINAL, "[]", original.text, original.cells))
        for each in own:
            edits = orjson.dumps(list(map(dict, each.edits))).decode()
            made.append((original.row, each.variety, edits, each.text, original.cells_for(each)))
            slipped = with_typos(original.text, len(each.edits), options.seed, original.spans)
            if slipped != original.text:
                made.append((original.row, each.variety + CONTROL, "[]", slipped, original.cells))
    numbers, varieties, listed, texts, others = map(list, zip(*made, strict=True))
    added = (
        list(map(str, numbers)),
        varieties,
        listed,
        [str(v != ORIGINAL).lower() for v in varieties],
    )
    roles = {role: f"rewritten {role}" if role in table.cells else role for role in _ADDED}
    cells = {name: [row[name] for row in others] for name in names} | {columns["text"]: texts}
    cells |= zip(roles.values(), added, strict=True)
    return replace(table, rows=numbers, cells=cells), columns | roles


def marked_synthetic(rows: Rows, table: Columns, columns: dict[str, str]) -> Rows:
    """A rewrite that changed nothing is taken out of its pair, since it would only hide a gap."""
    if rows.pair is None or not columns.keys() >= set(_ADDED):
        return rows
    cells, texts = table[columns["edits"]], table[columns["text"]]
    changed = np.zeros(len(rows), bool)
    for at, cell in enumerate(cells):
        try:
            changed[at] = bool(edits_in(cell))
        except ValidationError:
            place = table.place(columns["edits"], at)
            raise InputError("bad_cell", f"{place} is not a list of a rewrite's edits.") from None
    texts[:] = map(unguard, texts)
    marked = replace(rows, synthetic=True, cells=rows.cells | {"edits": cells})
    rewritten = np.array([cell.lower() == "true" for cell in table[columns["synthetic"]]])
    unchanged = rewritten & ~changed & ~np.isin(rows.variety, marked.controls)
    return replace(marked, pair=np.where(unchanged, np.int32(-1), rows.pair))
